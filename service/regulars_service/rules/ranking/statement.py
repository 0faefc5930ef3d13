"""The text by which a fact is found."""

import re
from functools import lru_cache

from regulars_service.domain.entry import Entry

_WORD_BREAK = re.compile(r"[\s_-]+|(?<=[a-z])(?=[A-Z])")


def statement(fact: Entry) -> str:
    """Returns the fact's value, after its category unless the value already names that.

    A search for "usual doctor" would not find "Dr. Vega" alone.
    """
    heading = _heading(fact.category)
    return fact.value if heading in fact.value.lower() else f"{heading}: {fact.value}"


@lru_cache(maxsize=4096)
def _heading(category: str) -> str:
    """Returns a category's name as lower-case words, or "" for a code such as a CRM's "c12"."""
    words = _WORD_BREAK.split(category)
    return " ".join(word.lower() for word in words if len(word) > 1 and word.isalpha())
