"""From remarks to categories."""
