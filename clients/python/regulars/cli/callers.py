"""Reading CONTACT, which may be a number, a channel's handle or an app id.

"4155550123" could be either a number or an app id, so the server is asked which one it holds.
"""

import re
from typing import NamedTuple

from regulars.cli.errors import Exit, Failure, refusal_of
from regulars.cli.paging import pages
from regulars.cli.session import Session
from regulars.v1.contact_pb2 import Contact, GetContactRequest, ListContactsRequest
from regulars.v1.entry_pb2 import Caller

CONTACT_HELP = (
    "CONTACT is a number in any spelling, a handle such as client:ana, or an app id. "
    "Where it could be either, write number:4155550123 or id:4155550123."
)
SAY_WHICH = "Put number: or id: before it."

_CERTAIN_LINE = re.compile(
    r"[^\w+]*\+[^\w+]*\d"
    r"|([^<]*<)?(tel|sips?|whatsapp|sms|rcs|client|messenger|instagram|telegram):"
    r"|\d[\d:._]*@(s\.whatsapp\.net|c\.us|hosted|(hosted\.)?lid)$"
    r"|sip_\+|(?-i:[A-Z]{2})\.(ENT\.)?\d{10}",
    re.IGNORECASE,
)
_DIGITS = re.compile(r"[\W\d]+")
_SHORTEST_NUMBER = 6
_OPAQUE_ID = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}")


class Lookup(NamedTuple):
    caller: Caller
    # Everyone on it, as Reset would find them.
    contacts: list[Contact]
    # False when nothing is held and the spelling alone chose between a number and an id.
    certain: bool


def caller_by_shape(text: str, person: str = "") -> Caller:
    """Reads CONTACT by its spelling alone.

    The prefix `id:` or `number:` says which it is. Without one, it is a number if it looks like
    one.
    """
    text = text.strip()
    prefix, name = text.split(":", 1) if _is_prefixed(text) else ("", text)
    if not name.strip():
        raise Failure("The contact is empty.", Exit.BAD_INPUT)
    digits = _DIGITS.fullmatch(text) and sum(map(str.isdigit, text)) >= _SHORTEST_NUMBER
    if prefix == "number" or (not prefix and (digits or _CERTAIN_LINE.match(text))):
        return Caller(number=name, person=person)
    return Caller(id=name, person=person)


def look_up(session: Session, text: str, person: str = "") -> Lookup:
    """Looks for CONTACT as a number and as an app id, and refuses to choose if both are held."""
    text = text.strip()
    shaped = caller_by_shape(text, person)
    certain = _is_prefixed(text) or bool(_CERTAIN_LINE.match(text))
    other = Caller(**{"id" if shaped.number else "number": text}, person=shaped.person)

    found = [_held(session, shaped)]
    if not _is_prefixed(text):
        found.append(_held(session, other))
    held = [
        Lookup(caller, contacts, True)
        for caller, contacts in zip((shaped, other), found, strict=False)
        if isinstance(contacts, list) and contacts
    ]
    if len(held) > 1:
        raise Failure("That is both a number and an app id here.", Exit.BAD_INPUT, SAY_WHICH)
    if held:
        return held[0]
    # A key that can't list contacts must go by the spelling.
    if isinstance(found[0], Failure) and found[0].exit_code != Exit.DENIED:
        if not certain:
            found[0].hint = f"{found[0].hint} (If it is an app id, put id: before it.)".strip()
        raise found[0]
    return Lookup(shaped, [], certain)


def contacts_named(session: Session, text: str, person: str = "") -> list[Contact]:
    """Returns the contacts that CONTACT names, and fails if there is none.

    A contact's own id, as `regulars contacts` prints it, is accepted too.
    """
    lookup = look_up(session, text, person)
    if lookup.contacts:
        return lookup.contacts
    opaque = _OPAQUE_ID.fullmatch(text) and not person
    with refusal_of(Exit.NOT_FOUND):
        request = GetContactRequest(id=text) if opaque else GetContactRequest(caller=lookup.caller)
        return [session.client.contacts.GetContact(request).contact]
    hint = "`regulars contacts TEXT` searches by part of a number, an id or a name."
    raise Failure("Nothing is held about that contact.", Exit.NOT_FOUND, hint)


def label(caller: Caller) -> str:
    """Returns a caller as text, with its number or id spelt as CONTACT accepts it."""
    name = f"id:{caller.id}" if caller.id else caller.number
    return f"{name} ({caller.person})" if caller.person else name


def contact_label(contact: Contact) -> str:
    known_as = ", ".join(label(profile.caller) for profile in contact.profiles)
    return f"{contact.name}, {known_as}" if contact.name else known_as


def _is_prefixed(text: str) -> bool:
    return text.startswith(("id:", "number:"))


def _held(session: Session, caller: Caller) -> list[Contact] | Failure:
    with refusal_of(Exit.BAD_INPUT, Exit.DENIED) as refused:
        found = pages(session.client.contacts.ListContacts, ListContactsRequest(caller=caller))
        return [contact for page in found for contact in page.contacts]
    return refused[0]
