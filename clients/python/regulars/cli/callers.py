"""Reading CONTACT, which may be a number, a channel's handle or an app id."""

import re

from regulars.v1.entry_pb2 import Caller

_LINE = re.compile(r"[+\d\s().\-/]+$|.*\b(tel|sips?|whatsapp|client):", re.IGNORECASE)


def caller_by_shape(text: str, person: str = "") -> Caller:
    """`id:` and `number:` say which it is. Else it is a number if it looks like one."""
    prefix, _, rest = text.partition(":")
    if prefix in ("id", "number"):
        return Caller(**{prefix: rest}, person=person)
    if _LINE.match(text):
        return Caller(number=text, person=person)
    return Caller(id=text, person=person)
