"""Loads the language packs. `en.toml` has every key and explains it; another pack may lack any."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

_FILES = {
    file.name.removesuffix(".toml"): tomllib.loads(file.read_text("utf-8"))
    for file in files(__name__).iterdir()
    if file.name.endswith(".toml")
}
# Where two languages give a word different meanings, the earlier wins.
LANGUAGES = tuple(sorted(_FILES, key=lambda language: _FILES[language]["rank"]))


def entries(key: str, *languages: str) -> list[Any]:
    """Returns what each of these packs, or else every pack, has under "section.name"."""
    section, name = key.split(".")
    if name not in _FILES["en"][section]:
        raise KeyError(key)
    found = (_FILES.get(each, {}).get(section, {}).get(name) for each in languages or LANGUAGES)
    return [entry for entry in found if entry]


@cache
def vocabulary(keys: str, *languages: str) -> frozenset[str]:
    """Returns the words under one key, or under several with spaces between them."""
    lists = (entry for key in keys.split() for entry in entries(key, *languages))
    return frozenset(word for entry in lists for word in entry.split())


def table(key: str, *languages: str) -> dict[str, Any]:
    return {word: value for entry in entries(key, *languages) for word, value in entry.items()}


def alternatives(key: str, *languages: str) -> str:
    """Returns the packs' regular expressions as one group. With none, it matches nothing."""
    return f"(?:{'|'.join(each for entry in entries(key, *languages) for each in entry) or '(?!)'})"


@cache
def phrases(key: str, *languages: str) -> re.Pattern[str]:
    """Returns a pattern that matches any of `alternatives` as whole words, in any case."""
    return re.compile(rf"\b{alternatives(key, *languages)}(?!\w)", re.IGNORECASE)


def numbered(key: str, *languages: str, start: int = 1, step: int = 1) -> dict[str, int]:
    """Numbers the words of a list that is in order, such as the tens."""
    return {
        word: start + place * step
        for entry in entries(key, *languages)
        for place, word in enumerate(entry.split())
    }
