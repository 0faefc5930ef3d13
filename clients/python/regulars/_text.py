"""Speech as it can be sent, and when two wordings count as the same."""

import re
import unicodedata
from collections.abc import Sequence

_CLAUSE_MARKS = re.compile(r"""[.,;:!?…](?![^\s.,;:!?…])|[¿¡"“”«»。，、]""")
_SPACING = re.compile(r"[\s_-]+")


def sendable(text: str) -> str:
    """Protobuf refuses half a surrogate pair, and Postgres a NUL."""
    return text.encode(errors="replace").decode().replace("\0", " ").strip()


def fold(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())


def wording(text: str) -> str:
    """Without the case and clause punctuation that a final transcript adds. "1.5" and "O-" stay."""
    return " ".join(_CLAUSE_MARKS.sub(" ", fold(text)).split())


def name_key(name: str) -> str:
    """As the server matches names: without regard to case or spacing."""
    return _SPACING.sub("", unicodedata.normalize("NFKC", name).casefold())


def category_key(name: str) -> str:
    """Either apostrophe will do as well, since this compares what an app typed."""
    return name_key(fold(name))


def last_speech(messages: Sequence[str | None]) -> tuple[int, str]:
    """Where the caller's latest unbroken speech starts, and its words. None is anyone else's."""
    end = len(messages)
    while end and messages[end - 1] is None:
        end -= 1
    start = end
    while start and messages[start - 1] is not None:
        start -= 1
    return start if end else len(messages), " ".join(filter(None, messages[start:end]))


def open_speech(messages: Sequence[str | None]) -> str:
    """The caller's latest speech, if nobody has answered it."""
    return last_speech(messages)[1] if messages and messages[-1] is not None else ""
