"""The text by which a fact is found."""

import re
from functools import lru_cache

from regulars_service.domain.entry import Entry

_WORD_BREAK = re.compile(r"[\s_-]+|(?<=[a-z])(?=[A-Z])")


def statement(fact: Entry) -> str:
    """The value, under its category: "Dr. Vega" alone is no "usual doctor"."""
    heading = _heading(fact.category)
    return fact.value if heading in fact.value.lower() else f"{heading}: {fact.value}"


@lru_cache(maxsize=4096)
def _heading(category: str) -> str:
    """Empty for a code, such as a CRM's "c12"."""
    words = _WORD_BREAK.split(category)
    return " ".join(word.lower() for word in words if len(word) > 1 and word.isalpha())
