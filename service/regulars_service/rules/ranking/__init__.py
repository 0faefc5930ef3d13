"""Scores how well each of a caller's facts answers what they just said."""
