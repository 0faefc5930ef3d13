"""gRPC handlers. They translate only, and protobuf types stop here."""
