"""One module for each thing that a client can ask for."""
