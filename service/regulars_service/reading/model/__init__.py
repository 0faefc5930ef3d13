"""The trained reader. Training and serving share its inputs, heads and decoding."""
