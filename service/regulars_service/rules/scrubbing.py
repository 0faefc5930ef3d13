"""Masks a person's details in the records that are kept after they are erased."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby

from regulars_service.domain.caller import Caller
from regulars_service.domain.text import fold
from regulars_service.language.packs import vocabulary

_MASK = "***"
# Thai, Lao, Burmese, Khmer, Japanese, Chinese and Korean join a name to the words around it.
_JOINED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_RUN = re.compile(f"[{_JOINED}]+")
# With the accents and vowel signs that are no letters by themselves.
_WORD = re.compile(rf"(?:[^\W_{_JOINED}]|[\u0300-\u036f\u064b-\u065f\u0900-\u0963\u0966-\u0dff])+")
_LONG_NUMBER = re.compile(r"\+?\d(?:[\s().-]{0,2}\d){5,}")
_ADDRESS = re.compile(r"\S+@\S+")
_HARMLESS = vocabulary("audit.harmless")


def reason_without(reason: str, caller: Caller, erased_texts: Iterable[str]) -> str:
    """Returns a Reset's reason with long numbers, email addresses and the erased words masked."""
    texts = [unicodedata.normalize("NFKC", text) for text in (*caller, *erased_texts)]
    told = {word for text in texts for word in _WORD.findall(fold(text))}
    names = {*_WORD.findall(fold(caller.person)), *(n for text in texts for n in _names(text))}
    names |= told.intersection(_names(reason))
    telling = {word for word in told - _HARMLESS if len(word) > 2 or not word.isdecimal()} | names
    pairs = {run[at : at + 2] for run in _RUN.findall(" ".join(texts)) for at in _starts(run)}

    if caller.id:
        reason = re.sub(rf"(?<!\w){re.escape(caller.id)}(?!\w)", _MASK, reason)
    reason = _LONG_NUMBER.sub(_MASK, _ADDRESS.sub(_MASK, unicodedata.normalize("NFKC", reason)))
    reason = _RUN.sub(lambda run: _without_pairs(run[0], pairs), reason)
    return _WORD.sub(lambda word: _MASK if fold(word[0]) in telling else word[0], reason)


def _names(text: str) -> Iterator[str]:
    """Yields the words that look like names, folded.

    Words such as "He" and "Das" count as names unless the start of a sentence explains the capital.
    """
    for sentence in re.split(r"[.!?:\n]", text):
        words = _WORD.findall(sentence)
        starts_with_name = all(word[0].isupper() for word in words[:2])
        for word in words if starts_with_name else words[1:]:
            if word[0].isupper() and len(word) > 1:
                yield fold(word)


def _starts(run: str) -> range:
    """Returns the start of each pair of characters. A run of one character counts as a pair."""
    return range(max(len(run) - 1, 1))


def _without_pairs(run: str, pairs: set[str]) -> str:
    hidden = {at + step for at in _starts(run) if run[at : at + 2] in pairs for step in (0, 1)}
    parts = groupby(range(len(run)), lambda at: at in hidden or run[at] in pairs)
    return "".join(_MASK if hide else "".join(run[at] for at in part) for hide, part in parts)


def loggable(call_id: str, caller: Caller) -> str:
    """Returns the call id with the caller's number and id masked.

    Apps often build a thread's id from the caller's number or id.
    """
    line_tail = re.sub(r"\D", "", caller.number)[-7:]
    if line_tail and line_tail in re.sub(r"\D", "", call_id):
        call_id = _LONG_NUMBER.sub(_MASK, call_id)
    for name in (caller.id, caller.number.rpartition(":")[2]):
        if len(name) > 2:
            call_id = call_id.replace(name, _MASK)
    return call_id
