"""The providers' protocols. Each imports its SDK, which is slow, so load one only when needed."""
