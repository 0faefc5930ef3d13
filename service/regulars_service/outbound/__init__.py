"""Requests to the URLs that tenants choose, which must not reach the server's own network."""
