"""Finding contacts, reading one, and merging."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from google.protobuf.timestamp_pb2 import Timestamp
from grpc import RpcError
from starlette.responses import Response

from regulars.v1 import contact_pb2 as pb
from regulars.v1.entry_pb2 import KIND_FACT, KIND_SUMMARY, KIND_TASK, Caller, Entry
from regulars_console.web.links import contact_path, entry_path, link
from regulars_console.web.problems import NOT_FOUND, bad_input, for_form
from regulars_console.web.rendering import ROWS_A_PAGE, Page
from regulars_console.web.routing import Pages
from regulars_console.web.visit import Visit

_ACCENTS = re.compile("[\u0300-\u036f]")

pages = Pages()


async def contact_of(
    visit: Visit, caller: Caller | None = None, contact_id: str = ""
) -> pb.Contact:
    """Returns a contact without its entries, of which there may be thousands.

    It asks for the contact as of 1970, when no entry held yet.
    """
    request = pb.GetContactRequest(id=contact_id, caller=caller, as_of=Timestamp())
    return (await visit.ask(visit.client.contacts.GetContact, request)).contact


@pages.get("/contacts", "read_memory")
async def list_contacts(visit: Visit) -> Response:
    return visit.render("contacts/list.html", agents=await visit.agents(), **await _found(visit))


@pages.post("/contacts", "read_memory")
async def search_contacts(visit: Visit) -> Response:
    return visit.redirect(link("/contacts", q=visit.sealed_search, agent=visit.text("agent")))


@pages.get("/find", "read_memory")
async def find_contact(visit: Visit) -> Response:
    """Redirects to a contact, for links from entries, which know only their caller."""
    if entry_id := visit.query("entry"):
        request = pb.GetContactRequest(entry_id=entry_id, as_of=Timestamp())
        found = await visit.ask(visit.client.contacts.GetContact, request)
        return visit.redirect(entry_path(found.contact.id, entry_id))
    contact = await contact_of(visit, visit.session.unseal_caller(visit.query("who")))
    return visit.redirect(contact_path(contact.id))


@pages.get("/contacts/{contact}", "read_memory")
async def show_contact(visit: Visit) -> Response:
    request = pb.GetContactRequest(id=visit.path("contact"))
    got = await visit.ask(visit.client.contacts.GetContact, request)
    by_kind: dict[int, list[Entry]] = {KIND_FACT: [], KIND_SUMMARY: [], KIND_TASK: []}
    for entry in got.entries:
        by_kind[entry.kind].append(entry)
    views: dict[str, Sequence[Entry]] = {
        "facts": sorted(by_kind[KIND_FACT], key=lambda fact: fact.category.casefold()),
        "summaries": by_kind[KIND_SUMMARY],
        "tasks": by_kind[KIND_TASK],
        "history": got.history,
    }
    view = visit.query("view") or "facts"
    if view not in views:
        raise NOT_FOUND.error()
    return visit.render(
        "contacts/contact.html",
        contact=got.contact,
        household=got.household,
        lines=[(profile, _alone(profile, got)) for profile in got.contact.profiles],
        views=views,
        view=view,
        search=visit.search,
        page=Page.of(_matching(views[view], visit.search), visit.query("page")),
    )


@pages.post("/contacts/{contact}", "read_memory")
async def filter_entries(visit: Visit) -> Response:
    path = contact_path(visit.path("contact"))
    return visit.redirect(link(path, view=visit.query("view"), q=visit.sealed_search))


@pages.get("/contacts/{contact}/merge", "change_memory")
async def choose_merge(visit: Visit, **context: Any) -> Response:
    contact = await contact_of(visit, contact_id=visit.path("contact"))
    found = await _found(visit)
    others = [other for other in found["contacts"] if other.id != contact.id]
    return visit.render("contacts/merge.html", contact=contact, others=others, **found | context)


@pages.post("/contacts/{contact}/merge/search", "change_memory")
async def search_merge(visit: Visit) -> Response:
    path = contact_path(visit.path("contact"))
    return visit.redirect(link(f"{path}/merge", q=visit.sealed_search))


@pages.post("/contacts/{contact}/merge", "change_memory")
async def merge(visit: Visit) -> Response:
    if not visit.text("other"):
        return await choose_merge(visit, problem=bad_input("other", "Choose the other contact."))
    request = pb.MergeContactsRequest(ids=[visit.path("contact"), visit.text("other")])
    merged = await visit.ask(visit.client.contacts.MergeContacts, request)
    return visit.redirect(contact_path(merged.contact.id), "Merged into one contact.")


@pages.post("/contacts/{contact}/unmerge", "change_memory")
async def unmerge(visit: Visit) -> Response:
    caller = visit.session.unseal_caller(visit.query("who"))
    # Looked up by caller, since an earlier unmerge may have given the contact another id.
    own = await contact_of(visit, caller)
    if len(own.profiles) == 1:
        return visit.redirect(contact_path(own.id), "That line had been unmerged already.")
    request = pb.UnmergeContactsRequest(id=own.id, caller=caller)
    apart = await visit.ask(visit.client.contacts.UnmergeContacts, request)
    rest = (each for each in apart.contacts if all(p.caller != caller for p in each.profiles))
    stays = next(rest, apart.contacts[0])
    return visit.redirect(contact_path(stays.id), "Unmerged. That line is its own contact again.")


def on_line_of(caller: Caller, contact: pb.Contact) -> Caller | None:
    """Returns the contact's own caller on the same line or app id, if it has one."""
    line = caller.id or caller.number
    own = (profile.caller for profile in contact.profiles)
    return next(
        (
            each
            for each in own
            if (each.id or each.number) == line and bool(each.id) == bool(caller.id)
        ),
        None,
    )


def _alone(profile: pb.Profile, got: pb.GetContactResponse) -> Caller:
    """Returns the caller with which to Reset this profile alone.

    A Reset erases everyone on the line unless its caller names a person.
    """
    caller = profile.caller
    is_shared = any(on_line_of(caller, other) for other in got.household)
    person = caller.person or (got.contact.name if is_shared else "")
    return Caller(id=caller.id, number=caller.number, person=person)


async def _found(visit: Visit) -> dict[str, Any]:
    """Runs the URL's search, and returns one page of results as a template's context."""
    request = pb.ListContactsRequest(
        query=visit.search,
        agent=visit.query("agent"),
        page_size=ROWS_A_PAGE,
        page_token=visit.query("page"),
    )
    try:
        listed, problem = await visit.ask(visit.client.contacts.ListContacts, request), None
    except RpcError as error:
        listed, problem = pb.ListContactsResponse(), for_form(error)
        if problem.field != "query":
            raise
    return {
        "search": request.query,
        "contacts": listed.contacts,
        "next_page": listed.next_page_token,
        "problem": problem,
    }


def _matching(entries: Sequence[Entry], search: str) -> Sequence[Entry]:
    words = _plain(search).split()
    if not words:
        return entries
    texts = (_plain(f"{entry.category} {entry.value} {entry.quote}") for entry in entries)
    return [
        entry
        for entry, text in zip(entries, texts, strict=True)
        if all(word in text for word in words)
    ]


def _plain(text: str) -> str:
    """Returns the text without case or accents."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()
