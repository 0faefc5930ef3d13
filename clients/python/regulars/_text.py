"""Cleaning speech for sending, and normalising it for comparison."""

import re
import unicodedata
from collections.abc import Sequence

_CLAUSE_MARKS = re.compile(r"""[.,;:!?…](?![^\s.,;:!?…])|[¿¡"“”«»。，、]""")
_SPACING = re.compile(r"[\s_-]+")


def sendable(text: str) -> str:
    """Replaces half surrogate pairs, which Protobuf refuses, and NULs, which Postgres refuses."""
    return text.encode(errors="replace").decode().replace("\0", " ").strip()


def fold(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())


def wording(text: str) -> str:
    """Returns the text without the case and clause punctuation that a final transcript adds.

    The marks in "1.5" and "O-" stay.
    """
    return " ".join(_CLAUSE_MARKS.sub(" ", fold(text)).split())


def name_key(name: str) -> str:
    """Returns a name as the server matches it: without regard to case or spacing."""
    return _SPACING.sub("", unicodedata.normalize("NFKC", name).casefold())


def category_key(name: str) -> str:
    """Returns a `name_key` in which ’ and ' are the same, since this compares what an app typed."""
    return name_key(fold(name))


def last_speech(messages: Sequence[str | None]) -> tuple[int, str]:
    """Returns where the caller's latest unbroken speech starts, and its words.

    In `messages`, None stands for a message from anyone else.
    """
    end = len(messages)
    while end and messages[end - 1] is None:
        end -= 1
    start = end
    while start and messages[start - 1] is not None:
        start -= 1
    return start if end else len(messages), " ".join(filter(None, messages[start:end]))


def open_speech(messages: Sequence[str | None]) -> str:
    """Returns the caller's latest speech, or "" if it has been answered."""
    return last_speech(messages)[1] if messages and messages[-1] is not None else ""
