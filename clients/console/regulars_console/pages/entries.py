"""One fact, summary or task: reading, correcting, moving and retracting it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from grpc import RpcError
from starlette.responses import Response

from regulars.v1 import memory_pb2 as pb
from regulars.v1.contact_pb2 import Contact, GetContactRequest
from regulars.v1.entry_pb2 import KIND_TASK, Entry
from regulars_console.pages.contacts import contact_of, on_line_of
from regulars_console.web.links import contact_path, entry_path
from regulars_console.web.problems import NOT_FOUND, bad_input, for_form, is_stale
from regulars_console.web.routing import Pages
from regulars_console.web.visit import Visit
from regulars_console.wording import KINDS, label, name

pages = Pages()


class _Found(NamedTuple):
    contact: Contact
    entry: Entry
    versions: list[Entry]
    household: list[Contact]


@pages.get("/contacts/{contact}/entries/{entry}", "read_memory")
async def show_entry(visit: Visit) -> Response:
    return await _page(visit, await _load(visit))


@pages.post("/contacts/{contact}/entries/{entry}", "change_memory")
async def correct(visit: Visit) -> Response:
    contact, entry, *_ = found = await _load(visit)
    if visit.text("value") == entry.value and not entry.superseded:
        return visit.redirect(entry_path(contact.id, entry.id), "Nothing changed: it says that.")
    request = pb.CorrectRequest(agent=entry.agent, id=entry.id, value=visit.text("value"))
    try:
        corrected = await visit.ask(visit.client.memory.Correct, request)
    except RpcError as error:
        if is_stale(error):
            return await _overtaken(visit, "correction")
        return await _page(visit, found, problem=for_form(error))
    done = "That was held already, so there is one now." if corrected.existed else "Corrected."
    location = entry_path(contact.id, corrected.entry.id)
    return visit.redirect(location, f"{done} The old value stays in history.")


@pages.post("/contacts/{contact}/entries/{entry}/move", "change_memory")
async def move(visit: Visit) -> Response:
    found = await _load(visit)
    request = pb.MoveRequest(
        agent=found.entry.agent, id=found.entry.id, category=visit.text("category")
    )
    if visit.text("person"):
        request.person = visit.text("person")
    elif visit.text("member"):
        (request.person,) = visit.session.unseal(visit.text("member"), 1)
    elif not request.category:
        field = "category" if "category" in visit.form else "person"
        return await _page(visit, found, problem=bad_input(field, "Say where it should go."))
    try:
        moved = await visit.ask(visit.client.memory.Move, request)
    except RpcError as error:
        if is_stale(error):
            return await _overtaken(visit, "move")
        return await _page(visit, found, problem=for_form(error))
    contact = await contact_of(visit, moved.entry.caller)
    notice = f"Moved to {label(moved.entry) if request.category else name(contact)}."
    if moved.entry == found.entry:
        notice = "Nothing changed: it is filed there already."
    if moved.HasField("restored"):
        notice += f" “{moved.restored.value}”, which it had replaced, holds again."
    return visit.redirect(entry_path(contact.id, moved.entry.id), notice)


@pages.post("/contacts/{contact}/entries/{entry}/retract", "change_memory")
async def retract(visit: Visit) -> Response:
    contact, entry, *_ = await _load(visit)
    request = pb.RetractRequest(agent=entry.agent, id=entry.id)
    try:
        await visit.ask(visit.client.memory.Retract, request)
    except RpcError as error:
        if not is_stale(error):
            raise
        return await _overtaken(visit, "retraction")
    done = "Closed" if entry.kind == KIND_TASK else "Retracted"
    notice = f"{done} the {KINDS[entry.kind]}. It stays in history."
    return visit.redirect(contact_path(contact.id), notice)


async def _overtaken(visit: Visit, attempt: str) -> Response:
    """Shows the newest version of an entry that someone else changed, with whatever was typed."""
    found = await _load(visit)
    return await _page(visit, found._replace(entry=found.versions[0]), status=409, stale=attempt)


async def _page(visit: Visit, found: _Found, **context: Any) -> Response:
    entry = found.entry
    layers = reversed((await visit.layers(entry.agent)).values())
    categories = dict.fromkeys(each.name for layer in layers for each in layer.policy.remember)
    members = [
        (visit.session.seal(theirs.person), name(other))
        for other in found.household
        if (theirs := on_line_of(entry.caller, other))
    ]
    return visit.render(
        "contacts/entry.html",
        **found._asdict(),
        values={"value": entry.value} | visit.form,
        categories=[(each, each) for each in categories if each != entry.category],
        members=members,
        **context,
    )


async def _load(visit: Visit) -> _Found:
    """Loads the entry by its id alone, since a merge or a move may have changed its contact."""
    request = GetContactRequest(entry_id=visit.path("entry"))
    got = await visit.ask(visit.client.contacts.GetContact, request)
    by_id = {entry.id: entry for entry in (*got.entries, *got.history)}
    if visit.path("entry") not in by_id:
        raise NOT_FOUND.error()
    entry = by_id[visit.path("entry")]
    return _Found(got.contact, entry, _versions(entry, by_id), list(got.household))


def _versions(entry: Entry, by_id: Mapping[str, Entry]) -> list[Entry]:
    """The entry with all that it replaced and all that replaced it, newest first."""
    successors = {each.corrected_from: each for each in by_id.values()}
    # Each link is followed once, since an import can bring links that loop.
    newest = entry
    while successor := successors.pop(newest.id, None):
        newest = successor
    earlier = {key: each for key, each in by_id.items() if key != newest.id}
    versions = [newest]
    while before := earlier.pop(versions[-1].corrected_from, None):
        versions.append(before)
    return versions
