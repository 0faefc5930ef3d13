"""Normal forms of text, which decide when two spellings count as the same."""

import re
import unicodedata
from functools import lru_cache

_ACCENTS = re.compile("[\u0300-\u036f]")
_SPACING = re.compile(r"[\s_-]+")
# Punctuation that ends a clause says nothing; inside "1.5" or after "O" in "O-" it does.
_CLAUSE_MARKS = re.compile(r"""[.,;:!?]+(?=\s|$)|[¿¡"“”«»。，]""")


def fold(text: str) -> str:
    """Returns the text without case or accents."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """Returns a category's name without case or spacing, so "First name" equals "first_name"."""
    return _SPACING.sub("", unicodedata.normalize("NFKC", name).casefold())


def statement_key(value: str) -> str:
    """Returns a key that is equal for values that differ only in case, spacing or punctuation.

    Only the punctuation of clauses is ignored, so "1.5" keeps its point.
    """
    plain = unicodedata.normalize("NFKC", value).casefold().replace("’", "'")
    return " ".join(_CLAUSE_MARKS.sub(" ", plain).split())
