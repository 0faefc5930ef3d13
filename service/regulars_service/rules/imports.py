"""Checks exported entries, and adds them to a memory."""

from uuid import uuid4

from regulars_service.domain import limits
from regulars_service.domain.entry import Entry, Kind
from regulars_service.domain.errors import BadInput
from regulars_service.domain.policy import Policy
from regulars_service.domain.text import name_key
from regulars_service.rules import inputs
from regulars_service.rules.identity import somebody
from regulars_service.rules.owner_entries import statement
from regulars_service.rules.policy import protects_new
from regulars_service.rules.reconcile import Draft
from regulars_service.rules.secrets.scan import mask_secrets


def checked_entry(entry: Entry, policy: Policy, region: str, at: str) -> Entry:
    if not inputs.is_id(entry.id):
        raise BadInput(f"{at}id", "must be the id that the export gave")
    if entry.corrected_from and not inputs.is_id(entry.corrected_from):
        raise BadInput(f"{at}corrected_from", "must be the id that the export gave")
    if not 0 <= entry.confidence <= 1:
        raise BadInput(f"{at}confidence", "must be from 0 to 1")
    if entry.superseded and not entry.ended_at:
        raise BadInput(f"{at}ended_at", "is required for a superseded entry")
    for field in ("since", "created_at", "ended_at"):
        inputs.moment(getattr(entry, field), at + field)
    # It met the policy of its day, and changing a policy never removes what is stored.
    said = statement(Policy(), entry.kind, entry.category, entry.value, at)
    return entry._replace(
        vector_id=str(uuid4()),
        caller=somebody(entry.caller, region, f"{at}caller"),
        category=said.category,
        value=said.value,
        call_id=inputs.name(entry.call_id, f"{at}call_id"),
        quote=mask_secrets(inputs.text(entry.quote, f"{at}quote", limits.CHARACTERS_A_QUOTE)),
        speaker=mask_secrets(inputs.name(entry.speaker, f"{at}speaker")),
        verified=False,
        verified_only=entry.verified_only or protects_new(policy, entry.kind, entry.category),
    )


def replay(draft: Draft, exported: list[Entry], stored_ids: set[str]) -> None:
    """Adds the entries in order, and ends those that had ended, stored before or not."""
    current = {entry.id: entry for entry in draft.held}
    endings = {entry.id: entry.ended_at for entry in exported if entry.ended_at}
    for entry in exported:
        if entry.id in stored_ids:
            continue
        new = entry.before_it_ended()._replace(contact_id=draft.contact_id)
        old = current.pop(entry.corrected_from, None)
        current[entry.id] = draft.add(new, old, endings.get(entry.corrected_from, entry.since))
    for entry_id, ended_at in endings.items():
        if entry_id in current:
            draft.end(current[entry_id], ended_at)
    if draft.changes:
        _keep_latest_of_single_fields(draft)


def _keep_latest_of_single_fields(draft: Draft) -> None:
    latest: dict[str, Entry] = {}
    for fact in sorted(draft.held, key=lambda entry: entry.since):
        category = draft.policy.category(fact.category)
        if fact.kind is Kind.FACT and category and category.single:
            key = name_key(fact.category)
            if key in latest:
                draft.end(latest[key], fact.since)
            latest[key] = fact
