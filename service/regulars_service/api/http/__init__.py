"""The HTTP transport: every RPC as JSON, and the webhooks of hosted platforms."""
