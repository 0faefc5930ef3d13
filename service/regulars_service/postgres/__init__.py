"""The store that decides what exists."""
