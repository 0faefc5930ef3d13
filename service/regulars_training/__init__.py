"""Trains the reader: `make train`. It needs torch, and is not part of the installed package."""
