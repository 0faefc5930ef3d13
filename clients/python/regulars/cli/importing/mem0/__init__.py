"""Loading what Mem0's get_all() returns."""
