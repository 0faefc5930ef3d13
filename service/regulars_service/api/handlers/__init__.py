"""Each RPC's translation between its messages and a use case."""
