"""Finds tool names in text. An entry that names a tool could instruct the agent in later calls."""

import re
from collections.abc import Iterable
from functools import lru_cache

from regulars_service.language.words import Spellings, one_line, plain_words, words

_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|['’]")
_NAMESPACE = re.compile(r"__|[./:]")
# Cyrillic and Greek letters that pass for Latin ones.
_LOOKALIKES = str.maketrans("аеорсухіѕјкοαιν", "aeopcyxisjkoaiv")


def names_tool(text: str, tools: Iterable[str]) -> bool:
    """Whether the text names one of the tools, in any spelling: book_slot, bookSlot, "book slot".

    A part of a name does not count.
    """
    spaced = _HUMP.sub(" ", one_line(text)).lower().translate(_LOOKALIKES)
    return any(_names(tuple(tools)).find(words(spaced)))


def has_identifier(text: str, tools: Iterable[str]) -> bool:
    """Whether the text names one of the tools as a single word: "book_slot" or "bookSlot".

    Separate words don't count, since a task may well be to "book a slot".
    """
    return any(names_tool(word, tools) for word in one_line(text).split())


@lru_cache(maxsize=64)
def _names(tools: tuple[str, ...]) -> Spellings:
    names = list(tools)
    for tool in tools:
        # "calendar.book_slot" is also "book_slot", but "calendar.list" is not "list".
        last = _NAMESPACE.split(tool)[-1]
        if sum(map(str.isalpha, plain_words(_HUMP.sub(" ", last)))) > 1:
            names.append(last)
    joined = ("".join(plain_words(name.lower().translate(_LOOKALIKES))) for name in names)
    return Spellings(set(filter(None, joined)))
