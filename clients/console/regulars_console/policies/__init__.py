"""Policies as forms and as differences. No I/O."""
