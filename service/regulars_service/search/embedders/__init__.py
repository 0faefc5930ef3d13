"""What turns text into vectors: a local model or an endpoint."""
