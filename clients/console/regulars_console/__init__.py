"""The supervisors' console, a gRPC client of the service."""
