"""The form of text that the shipped patterns are written for."""

import re
import tomllib
from importlib.resources import files
from typing import Any

from regulars_service.domain.text import fold

NEVER = "(?!)"

_WRITTEN_OUT = {
    "im": "i am", "ive": "i have", "cant": "can not", "cannot": "can not", "wont": "will not",
    "dont": "do not", "doesnt": "does not", "didnt": "did not", "isnt": "is not",
    "havent": "have not", "thats": "that is", "its": "it is", "can't": "can not",
    "won't": "will not", "let's": "let us", "n't": " not", "'m": " am", "'re": " are",
    "'ve": " have", "'ll": " will", "'d": " would", "'s": " is",
}  # fmt: skip
_CONTRACTION = re.compile(
    r"\b(?:im|ive|cant|cannot|wont|dont|doesnt|didnt|isnt|havent|thats|its|can't|won't|let's)\b"
    r"|n't\b|'(?:m|re|ve|ll|d)\b"
    r"|(?:(?<=\bit)|(?<=he)|(?<=hat)|(?<=\bwho)|(?<=here)|(?<=\bmine)|(?<=\bhow))'s\b"
)
# The trade would otherwise be the pronoun.
_IT = re.compile(r"\bIT\b(?!['’])")
_WORD = re.compile(r"[^\W_]+")


def plain(text: str) -> str:
    """Words alone, without case or accents, and with contractions written out."""
    folded = fold(_IT.sub("infotech", text)).replace("’", "'")
    return " ".join(_WORD.findall(_CONTRACTION.sub(lambda m: _WRITTEN_OUT[m[0]], folded)))


def words_pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """Matches whole words. An empty source matches nothing."""
    joined = source.replace("\n", "")
    return re.compile(rf"\b(?:{joined})\b" if joined else NEVER, flags)


def shipped(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(name).read_text(encoding="utf-8"))
