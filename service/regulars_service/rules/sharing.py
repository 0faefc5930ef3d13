"""Decides which own and shared entries a call may recall, and whose it may change.

A giver is an agent that shares its memory, and the receiver is the agent that it shares with.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from regulars_service.domain.call import Proposal
from regulars_service.domain.entry import FORGET_REQUEST, Entry, Kind, Op
from regulars_service.domain.policy import Grants, Layers, Policy
from regulars_service.domain.text import name_key, statement_key
from regulars_service.language.values import normalise
from regulars_service.rules.policy import live, needs_verification
from regulars_service.rules.tools import has_identifier, names_tool


def grants_among(agents: Mapping[str, Layers], agent: str, sandbox: str) -> Grants | None:
    """Returns the agent's live policy, with those of the agents that share with it.

    Returns None if the agent is to remember and recall nothing. Only a giver's own policy can grant
    access to its memory.
    """
    policies = {name: live(layers, sandbox) for name, layers in agents.items()}
    if (own := policies.pop(agent)) is None:
        return None
    givers = {name: each for name, each in policies.items() if each and agent in each.shared_with}
    return Grants(agent, own, givers)


def is_protected(entry: Entry, grants: Grants) -> bool:
    if needs_verification(entry, grants.policies[entry.agent]):
        return True
    return entry.kind is Kind.FACT and needs_verification(entry, grants.policy)


def may_receive(entry: Entry, grants: Grants) -> bool:
    """Whether the receiver's guards pass the entry, as far as that shows without the reader."""
    policy = grants.policy
    if entry.agent == grants.agent:
        return True
    if entry.category and policy.forgets(entry.category):
        return False
    names_a_tool = names_tool if entry.kind is Kind.FACT else has_identifier
    return not (policy.tools and entry.call_id and names_a_tool(entry.value, policy.tools))


def visible(entries: Sequence[Entry], grants: Grants, verified: bool) -> list[Entry]:
    """Returns the entries that a call may recall, in the order given."""
    shown = list(entries) if verified else [e for e in entries if not is_protected(e, grants)]
    # The sentence that taught an open fact may have held a protected one too.
    if not verified and (grants.policy.protected or len(shown) < len(entries)):
        shown = [entry._replace(quote="") for entry in shown]
    if not grants.givers:
        return shown
    return [e if e.agent == grants.agent else e._replace(quote="") for e in shown]


def without_repeats(entries: Sequence[Entry], grants: Grants) -> list[Entry]:
    """Returns the entries without repeats between agents.

    Where agents hold the same, or differ on a field with one value, the latest stated stays.
    """
    if len({entry.agent for entry in entries}) < 2:
        return list(entries)
    keys = [_subject(entry, grants) for entry in entries]
    latest: dict[object, Entry] = {}
    for key, entry in zip(keys, entries, strict=True):
        if key not in latest or entry.stated_at > latest[key].stated_at:
            latest[key] = entry
    kept = {
        _statement(e): e
        for key, e in zip(keys, entries, strict=True)
        if latest[key].agent == e.agent
    }
    return list(kept.values())


def policy_for_reading(grants: Grants, held: Iterable[Entry]) -> Policy:
    """Returns the policy plus the shared facts' categories, so that the call can update those."""
    borrowed = {
        name_key(entry.category): category
        for entry in held
        if entry.agent != grants.agent
        and not grants.policy.category(entry.category)
        and (category := grants.policies[entry.agent].category(entry.category))
    }
    return replace(grants.policy, remember=(*grants.policy.remember, *borrowed.values()))


def destinations(
    proposal: Proposal, held: Sequence[Entry], grants: Grants
) -> Iterator[tuple[str, Proposal]]:
    """Yields each agent whose memory the proposal goes into, with the proposal for that agent.

    A giver gets it only if it touches an entry that the giver holds. `held` is what the call may
    touch. Nothing is yielded for a new fact outside the call's policy.
    """
    target, own = proposal.target, grants.agent
    touched = _touched(proposal, held, grants) if grants.givers else {}
    if target and target.agent in grants.policies:
        touched[target.agent] = target
    taken = False
    for agent, entry in touched.items():
        aimed = replace(proposal, target=entry if target else None)
        if passed := aimed if agent == own else _for_giver(aimed, agent, grants):
            taken = True
            yield agent, passed
    is_own = proposal.kind is not Kind.FACT or grants.policy.category(proposal.category)
    if not taken and is_own and proposal.op is not Op.INVALIDATE:
        yield own, replace(proposal, op=Op.ADD, target=None)


def _touched(proposal: Proposal, held: Sequence[Entry], grants: Grants) -> dict[str, Entry]:
    """Returns, by agent, the entry that the proposal restates or displaces."""
    about, touched = proposal.target or proposal, {}
    if about.kind is Kind.SUMMARY or about.value == FORGET_REQUEST:
        return {}
    for entry in held:
        if entry.kind is about.kind and name_key(entry.category) == name_key(about.category):
            is_twin = statement_key(entry.value) == statement_key(about.value)
            replaces = proposal.op is not Op.INVALIDATE and _is_single(entry, grants)
            own = grants.policy.category(entry.category)
            if is_twin or (replaces and (own is None or own.single)):
                touched[entry.agent] = entry
    return touched


def _for_giver(proposal: Proposal, giver: str, grants: Grants) -> Proposal | None:
    """Returns the proposal as it goes into a giver's memory, or None if the giver refuses it.

    Sharing is one-way, so the quote from the call is removed.
    """
    protected = name_key(proposal.category) in grants.policy.protected
    passed = replace(proposal, quote="", verified_only=protected)
    if proposal.op is Op.INVALIDATE or proposal.kind is not Kind.FACT:
        return passed
    policy = grants.givers[giver]
    if (category := policy.category(proposal.category)) and giver not in proposal.refused_by:
        with suppress(ValueError):
            value = normalise(proposal.value, category.type, policy.languages, category.name)
            return replace(passed, category=category.name, value=value)
    return None


def _is_single(entry: Entry, grants: Grants) -> bool:
    category = grants.policies[entry.agent].category(entry.category)
    return category is not None and category.single


def _subject(entry: Entry, grants: Grants) -> object:
    return name_key(entry.category) if _is_single(entry, grants) else _statement(entry)


def _statement(entry: Entry) -> object:
    if entry.kind is Kind.SUMMARY:
        return entry.id
    return entry.kind, name_key(entry.category), statement_key(entry.value)
