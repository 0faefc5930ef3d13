"""Keeps a person out of the records that outlive them."""

import re
from collections.abc import Iterable

from regulars_service.domain.caller import Caller
from regulars_service.domain.text import fold
from regulars_service.language.packs import vocabulary

_MASK = "***"
_WORD = re.compile(r"\w+")
_LONG_NUMBER = re.compile(r"\+?\d(?:[\s().-]{0,2}\d){5,}")
_ADDRESS = re.compile(r"\S+@\S+")
_HARMLESS = vocabulary("audit.harmless")


def reason_without(reason: str, caller: Caller, erased_texts: Iterable[str]) -> str:
    """A Reset's reason without long numbers, addresses, or any word of what it erased."""
    told = {word for text in (*caller, *erased_texts) for word in _WORD.findall(fold(text))}

    def masked(word: re.Match[str]) -> str:
        plain = fold(word[0])
        return _MASK if plain in told and len(plain) > 2 and plain not in _HARMLESS else word[0]

    if caller.id:
        reason = re.sub(rf"(?<!\w){re.escape(caller.id)}(?!\w)", _MASK, reason)
    return _WORD.sub(masked, _LONG_NUMBER.sub(_MASK, _ADDRESS.sub(_MASK, reason)))


def loggable(call_id: str, caller: Caller) -> str:
    """Apps often build a thread's id from the caller's number or id."""
    line_tail = re.sub(r"\D", "", caller.number)[-7:]
    if line_tail and line_tail in re.sub(r"\D", "", call_id):
        call_id = _LONG_NUMBER.sub(_MASK, call_id)
    for name in (caller.id, caller.number.rpartition(":")[2]):
        if len(name) > 2:
            call_id = call_id.replace(name, _MASK)
    return call_id
