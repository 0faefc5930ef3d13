"""The `regulars` command: one module a verb, each a gRPC client of the service."""

from regulars.cli.root import main

__all__ = ["main"]
