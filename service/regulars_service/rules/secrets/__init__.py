"""Finds card numbers, bank accounts, PINs, passwords, national ids and access codes."""
