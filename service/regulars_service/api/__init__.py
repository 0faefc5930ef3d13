"""The API. Both transports, `grpc/` and `http/`, pass one gate to the same `handlers/`."""
