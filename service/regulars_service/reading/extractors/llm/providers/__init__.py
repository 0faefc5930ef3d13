"""The wire protocols. Each module imports its SDK, which is slow, so load it only on need."""
