"""What makes a policy valid, which layer applies, and what it hides."""

import re
from dataclasses import replace

from regulars_service.domain import limits
from regulars_service.domain.entry import Entry, Kind
from regulars_service.domain.errors import BadInput
from regulars_service.domain.policy import Category, Layer, Layers, Policy
from regulars_service.domain.text import name_key
from regulars_service.rules import inputs

PROVIDERS = ("openai", "anthropic")
_MODEL = re.compile(rf"(?:{'|'.join(PROVIDERS)}):(?!.*://)[\w./:@+-]+")
_TOP_DOWN = (Layer.PERSONAL, Layer.TEAM, Layer.PRODUCTION)


def checked(policy: Policy) -> Policy:
    forget = inputs.names(policy.forget, "policy.forget")
    forgotten = {name_key(phrase) for phrase in forget}
    remember: dict[str, Category] = {}
    for place, given in enumerate(policy.remember):
        field = f"policy.remember[{place}]"
        category = _checked_category(given, field)
        key = name_key(category.name)
        if key in forgotten:
            raise BadInput(f"{field}.name", f"{category.name!r} is in both remember and forget")
        if key in remember:
            raise BadInput(f"{field}.name", f"{category.name!r} is listed twice")
        remember[key] = category
    model = inputs.name(policy.model, "policy.model")
    if model and not _MODEL.fullmatch(model):
        raise BadInput("policy.model", "must be openai:NAME or anthropic:NAME, and never a URL")
    inputs.at_most(policy.languages, limits.ITEMS_A_LIST, "policy.languages")
    languages = (inputs.language(tag, "policy.languages") for tag in policy.languages)
    return replace(
        policy,
        remember=tuple(remember.values()),
        forget=forget,
        tools=inputs.names(policy.tools, "policy.tools"),
        model=model,
        languages=tuple(dict.fromkeys(languages)),
    )


def category_name(given: str, field: str) -> str:
    name = " ".join(inputs.name(given, field, required=True).split())
    if not name_key(name):
        raise BadInput(field, "needs a letter or a digit")
    return name


def at_or_beneath(layers: Layers, top: Layer) -> Policy | None:
    candidates = _TOP_DOWN[_TOP_DOWN.index(top) :]
    return next((layers[layer].policy for layer in candidates if layer in layers), None)


def in_force(layers: Layers, sandbox: str) -> Policy | None:
    return at_or_beneath(layers, Layer.PERSONAL if sandbox else Layer.PRODUCTION)


def live(layers: Layers, sandbox: str) -> Policy | None:
    policy = in_force(layers, sandbox)
    return policy if policy and policy.enabled else None


def no_longer_protected(old: Policy, new: Policy) -> list[str]:
    """The category keys that `old` protects and `new` doesn't. "" is summaries and tasks."""
    names = [
        c.name for c in old.remember if not protects_new(new, Kind.FACT, c.name) and c.verified_only
    ]
    return [*map(name_key, names), *([""] if old.protects and not new.protects else [])]


def protects_new(policy: Policy, kind: Kind, category_name: str) -> bool:
    """A summary or task could repeat any fact, so one protected category protects them all."""
    if kind is not Kind.FACT:
        return policy.protects
    category = policy.category(category_name)
    return category is not None and category.verified_only


def needs_verification(entry: Entry, policy: Policy) -> bool:
    return entry.verified_only or (
        policy.protects and protects_new(policy, entry.kind, entry.category)
    )


def visible(entries: list[Entry], policy: Policy, verified: bool) -> list[Entry]:
    """What a call may hear."""
    if verified:
        return entries
    shown = [entry for entry in entries if not needs_verification(entry, policy)]
    if policy.protects or len(shown) < len(entries):
        # The sentence that taught an open fact may have held a protected one too.
        return [entry._replace(quote="") for entry in shown]
    return shown


def _checked_category(category: Category, field: str) -> Category:
    inputs.at_most(category.examples, limits.EXAMPLES_A_CATEGORY, f"{field}.examples")
    return replace(
        category,
        name=category_name(category.name, f"{field}.name"),
        description=inputs.text(
            category.description, f"{field}.description", limits.CHARACTERS_A_DESCRIPTION
        ),
        examples=tuple(
            inputs.text(example, f"{field}.examples", limits.CHARACTERS_A_VALUE, required=True)
            for example in category.examples
        ),
    )
