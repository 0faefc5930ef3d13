"""Reads a call without a language model, keeping the caller's own words."""

from regulars_service.extraction.builtin.extractor import BuiltinExtractor

__all__ = ["BuiltinExtractor"]
