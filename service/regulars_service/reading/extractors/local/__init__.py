"""Extraction by the trained reader, which needs no key."""
