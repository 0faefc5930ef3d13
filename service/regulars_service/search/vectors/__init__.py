"""Where vectors are kept: embedded Qdrant or a Qdrant server."""
