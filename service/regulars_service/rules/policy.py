"""What makes a policy valid, which layer applies, and what it hides."""

import re
from dataclasses import replace
from datetime import timedelta

from regulars_service.domain import limits
from regulars_service.domain.entry import Entry, Kind
from regulars_service.domain.errors import BadInput
from regulars_service.domain.policy import Category, Layer, Layers, Policy
from regulars_service.domain.text import name_key
from regulars_service.rules import inputs

PROVIDERS = ("openai", "anthropic")
_MODEL = re.compile(rf"(?:{'|'.join(PROVIDERS)}):(?!.*://)[\w./:@+-]+")
_SHORTEST_LIFE, _LONGEST_LIFE = timedelta(seconds=1), timedelta(days=365 * 200)
_TOP_DOWN = (Layer.PERSONAL, Layer.TEAM, Layer.PRODUCTION)


def checked(policy: Policy) -> Policy:
    forget = inputs.listed(policy.forget, "policy.forget")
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
        tools=inputs.listed(policy.tools, "policy.tools"),
        shared_with=tuple(
            inputs.agent(agent, "policy.shared_with")
            for agent in inputs.listed(policy.shared_with, "policy.shared_with")
        ),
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


def protects_new(policy: Policy, kind: Kind, category_name: str) -> bool:
    """Whether the policy makes a new entry `verified_only`.

    For a summary or task, this is the answer when it is not known which facts it may repeat.
    """
    if kind is not Kind.FACT:
        return bool(policy.protected)
    return name_key(category_name) in policy.protected


def needs_verification(entry: Entry, policy: Policy) -> bool:
    if entry.verified_only or not policy.protected:
        return entry.verified_only
    if entry.kind is Kind.FACT:
        return name_key(entry.category) in policy.protected
    return not policy.protected.issubset(entry.clear_of)


def _checked_category(category: Category, field: str) -> Category:
    inputs.at_most(category.examples, limits.EXAMPLES_A_CATEGORY, f"{field}.examples")
    if category.expires_after and not _SHORTEST_LIFE <= category.expires_after <= _LONGEST_LIFE:
        raise BadInput(f"{field}.expires_after", "must be from one second to 200 years")
    return replace(
        category,
        expires_after=category.expires_after or None,
        name=category_name(category.name, f"{field}.name"),
        description=inputs.text(
            category.description, f"{field}.description", limits.CHARACTERS_A_DESCRIPTION
        ),
        examples=tuple(
            inputs.text(example, f"{field}.examples", limits.CHARACTERS_A_VALUE, required=True)
            for example in category.examples
        ),
    )
