"""Adding a fact, summary or task."""

from collections.abc import Iterator

from grpc import RpcError
from starlette.responses import Response

from regulars.v1 import memory_pb2 as pb
from regulars.v1.contact_pb2 import Contact
from regulars.v1.entry_pb2 import KIND_FACT
from regulars_console.pages.contacts import contact_of
from regulars_console.web.links import contact_path, link
from regulars_console.web.problems import Problem, for_form
from regulars_console.web.routing import Pages
from regulars_console.web.visit import Visit
from regulars_console.wording import KINDS, who

_KIND_BY_NAME = {name: kind for kind, name in KINDS.items()}
_VIEWS = {"fact": "", "summary": "summaries", "task": "tasks"}
_ENDINGS_NAMED = 10
# Past this many agents, their categories are no longer suggested.
_AGENTS_SUGGESTED = 10

pages = Pages()


@pages.get("/new-entry", "change_memory")
async def new_entry(visit: Visit, problem: Problem | None = None) -> Response:
    listed = await visit.agents()
    agents = [agent.name for agent in listed]
    contact, profiles, values = None, [], dict(visit.form)
    if visit.query("contact"):
        contact = await contact_of(visit, contact_id=visit.query("contact"))
        # The form preselects the first profile, so an agent that knows that profile goes first.
        agents.sort(key=lambda agent: [agent not in each.agents for each in contact.profiles])
        chosen = visit.session.unseal_caller(values["who"]) if "who" in values else None
        for profile in contact.profiles:
            text = f"{who(profile.caller)}, known to {', '.join(profile.agents) or 'no agent'}"
            profiles.append((visit.session.seal_caller(profile.caller), text))
            if profile.caller == chosen:
                values["who"] = profiles[-1][0]
    categories = {
        category.name
        for agent in agents[:_AGENTS_SUGGESTED]
        for layer in (await visit.layers(agent)).values()
        for category in layer.policy.remember
    }
    idle = {agent.name for agent in listed if not agent.enabled}
    return visit.render(
        "contacts/new_entry.html",
        problem=problem,
        values=values,
        contact=contact,
        profiles=profiles,
        agents=[(agent, f"{agent} (not live)" if agent in idle else agent) for agent in agents],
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
    is_live = any(each.name == request.agent and each.enabled for each in await visit.agents())
    location = link(contact_path(contact.id), view=_VIEWS[KINDS[kind]])
    return visit.redirect(location, " ".join(_what_was_added(written, contact, is_live)))


def _what_was_added(written: pb.WriteResponse, contact: Contact, is_live: bool) -> Iterator[str]:
    entry, noun = written.entry, KINDS[written.entry.kind]
    yield f"That {noun} is in memory already." if written.existed else f"Added the {noun}."
    if written.ended:
        named = [f"“{each.value}”" for each in written.ended[:_ENDINGS_NAMED]]
        more = len(written.ended) - len(named)
        yield f"This ended {', '.join(named)}{f' and {more:,} more' if more else ''}."
    if not is_live:
        yield f"{entry.agent} isn’t live, so it recalls nothing until it is."
    elif len(contact.profiles) > 1:
        yield f"{entry.agent} recalls it only on calls from {who(entry.caller)}."
