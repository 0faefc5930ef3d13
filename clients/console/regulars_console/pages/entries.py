"""One fact, summary or task: adding, reading, correcting and retracting."""

from collections.abc import Mapping

from grpc import RpcError
from starlette.responses import Response

from regulars.v1 import memory_pb2 as pb
from regulars.v1.contact_pb2 import Contact
from regulars.v1.entry_pb2 import KIND_FACT, KIND_TASK, Entry
from regulars_console.pages.contacts import contact_of, get_contact
from regulars_console.web.links import contact_path, entry_path, link
from regulars_console.web.problems import NOT_FOUND, Problem, for_form, is_stale
from regulars_console.web.routing import Pages
from regulars_console.web.visit import Visit
from regulars_console.wording import KINDS, who

_KIND_BY_NAME = {name: kind for kind, name in KINDS.items()}
_VIEWS = {"fact": "", "summary": "summaries", "task": "tasks"}
# Past this many agents, their categories are no longer suggested.
_AGENTS_SUGGESTED = 10

pages = Pages()


@pages.get("/new-entry", "change_memory")
async def new_entry(visit: Visit, problem: Problem | None = None) -> Response:
    agents = [agent.name for agent in await visit.agents()]
    contact, profiles, values = None, [], dict(visit.form)
    if visit.query("contact"):
        contact = await contact_of(visit, contact_id=visit.query("contact"))
        known_to = {agent for profile in contact.profiles for agent in profile.agents}
        agents.sort(key=lambda agent: agent not in known_to)
        chosen = visit.session.unseal_caller(values["who"]) if "who" in values else None
        for profile in contact.profiles:
            profiles.append((visit.session.seal_caller(profile.caller), who(profile.caller)))
            if profile.caller == chosen:
                values["who"] = profiles[-1][0]
    categories = {
        category.name
        for agent in agents[:_AGENTS_SUGGESTED]
        for layer in (await visit.layers(agent)).values()
        for category in layer.policy.remember
    }
    return visit.render(
        "contacts/new_entry.html",
        problem=problem,
        values=values,
        contact=contact,
        profiles=profiles,
        agents=[(agent, agent) for agent in agents],
        categories=sorted(categories),
    )


@pages.post("/new-entry", "change_memory")
async def add_entry(visit: Visit) -> Response:
    sealed, kind = visit.text("who"), _KIND_BY_NAME.get(visit.text("kind"), KIND_FACT)
    request = pb.WriteRequest(
        agent=visit.text("agent"),
        caller=visit.session.unseal_caller(sealed) if sealed else visit.typed_caller(),
        kind=kind,
        category=visit.text("category") if kind == KIND_FACT else "",
        replace=kind == KIND_FACT and bool(visit.text("replace")),
        value=visit.text("value"),
        request_id=visit.request_id,
    )
    try:
        written = await visit.ask(visit.client.memory.Write, request)
    except RpcError as error:
        return await new_entry(visit, for_form(error))
    contact = await contact_of(visit, written.entry.caller)
    if written.entry.superseded:
        return visit.redirect(
            link(contact_path(contact.id), view="history"),
            f"That {KINDS[kind]} is in history only, since something newer replaced or ended it. "
            "The agent won’t recall it.",
        )
    return visit.redirect(
        link(contact_path(contact.id), view=_VIEWS[KINDS[kind]]),
        f"That {KINDS[kind]} is in memory already."
        if written.existed
        else f"Added the {KINDS[kind]}.",
    )


@pages.get("/contacts/{contact}/entries/{entry}", "read_memory")
async def show_entry(visit: Visit) -> Response:
    contact, entry, versions = await _load(visit)
    return _page(visit, contact, entry, versions, values={"value": entry.value})


@pages.post("/contacts/{contact}/entries/{entry}", "change_memory")
async def correct(visit: Visit) -> Response:
    contact, entry, versions = await _load(visit)
    if visit.text("value") == entry.value and not entry.superseded:
        return visit.redirect(entry_path(contact.id, entry.id), "Nothing changed: it says that.")
    request = pb.CorrectRequest(agent=entry.agent, id=entry.id, value=visit.text("value"))
    try:
        corrected = await visit.ask(visit.client.memory.Correct, request)
    except RpcError as error:
        if is_stale(error):
            return await _overtaken(visit, "correction")
        return _page(visit, contact, entry, versions, problem=for_form(error))
    location = entry_path(contact.id, corrected.entry.id)
    return visit.redirect(location, "Corrected. The old value stays in history.")


@pages.post("/contacts/{contact}/entries/{entry}/retract", "change_memory")
async def retract(visit: Visit) -> Response:
    contact, entry, _ = await _load(visit)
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
    """Shows the newest version, with whatever was typed."""
    contact, _, versions = await _load(visit)
    values = {"value": versions[0].value} | visit.form
    return _page(visit, contact, versions[0], versions, status=409, stale=attempt, values=values)


def _page(
    visit: Visit, contact: Contact, entry: Entry, versions: list[Entry], **context: object
) -> Response:
    return visit.render(
        "contacts/entry.html", contact=contact, entry=entry, versions=versions, **context
    )


async def _load(visit: Visit) -> tuple[Contact, Entry, list[Entry]]:
    got = await get_contact(visit, visit.path("contact"))
    by_id = {entry.id: entry for entry in (*got.entries, *got.history)}
    if visit.path("entry") not in by_id:
        raise NOT_FOUND.error()
    entry = by_id[visit.path("entry")]
    return got.contact, entry, _versions(entry, by_id)


def _versions(entry: Entry, by_id: Mapping[str, Entry]) -> list[Entry]:
    """The entry with all that it replaced and all that replaced it, newest first."""
    successors = {each.corrected_from: each for each in by_id.values()}
    # Each link is followed once, since an import can bring links that loop.
    newest = entry
    while successor := successors.pop(newest.id, None):
        newest = successor
    earlier = {name: each for name, each in by_id.items() if name != newest.id}
    versions = [newest]
    while before := earlier.pop(versions[-1].corrected_from, None):
        versions.append(before)
    return versions
