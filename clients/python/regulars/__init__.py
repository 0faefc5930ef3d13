"""Caller memory for voice agents."""
