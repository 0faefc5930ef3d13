"""What the flags of `regulars policy` do to a policy, and how a policy reads."""

from collections.abc import Iterable, MutableSequence
from dataclasses import dataclass

from regulars._text import name_key
from regulars.cli.errors import Exit, Failure
from regulars.cli.output import count, word
from regulars.periods import period_text, read_period
from regulars.policy_difference import changes, is_on
from regulars.v1.policy_pb2 import VALUE_TYPE_STRING, Category, Policy, ValueType

_TYPES = ("string", "number", "boolean", "date")


@dataclass(frozen=True)
class Edits:
    remember: tuple[str, ...] = ()
    forget: tuple[str, ...] = ()
    field: tuple[str, ...] = ()
    pin: tuple[str, ...] = ()
    unpin: tuple[str, ...] = ()
    require: tuple[str, ...] = ()
    verified_only: tuple[str, ...] = ()
    expire: tuple[str, ...] = ()
    share_with: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()
    language: tuple[str, ...] = ()
    tool: tuple[str, ...] = ()
    model: str | None = None
    enabled: bool | None = None

    def applied_to(self, base: Policy) -> Policy:
        """Changes what the flags name, and keeps the rest."""
        policy = Policy()
        policy.CopyFrom(base)
        for name in self.drop:
            lists = (policy.forget, policy.tools, policy.languages, policy.shared_with)
            if _remove_category(policy, name) + sum(_remove(each, name) for each in lists) == 0:
                raise Failure(f"--drop: the policy has no {name}.", Exit.BAD_INPUT)
        for name in self.forget:
            _remove_category(policy, name)
        for name in self.remember:
            _category(policy, name)
        for name in self.field:
            _make_field(policy, name)
        for name in self.pin:
            _category(policy, name).pinned = True
        for name in self.require:
            _category(policy, name).required = True
        for name in self.verified_only:
            _category(policy, name).verified_only = True
        for text in self.expire:
            _set_expiry(policy, text)
        for name in self.unpin:
            if (category := find_category(policy, name)) is None:
                raise Failure(f"--unpin: the policy has no {name}.", Exit.BAD_INPUT)
            category.pinned = False
        # Last, so that a phrase given for both lists reaches the server, which refuses it.
        _extend(policy.forget, self.forget)
        _extend(policy.tools, self.tool)
        _extend(policy.languages, self.language)
        _extend(policy.shared_with, self.share_with)
        if self.model is not None:
            policy.model = "" if self.model == "none" else self.model
        if self.enabled is not None:
            policy.enabled = self.enabled
        return policy


def find_category(policy: Policy, name: str) -> Category | None:
    key = name_key(name)
    return next((each for each in policy.remember if name_key(each.name) == key), None)


def rules(policy: Policy) -> list[tuple[str, str]]:
    """Returns the policy's rules for printing, each as its kind and its text."""
    return [
        *([] if is_on(policy) else [("switched", "off")]),
        *(("remember", _described(category)) for category in policy.remember),
        *(("forget", phrase) for phrase in policy.forget),
        *(("tool", name) for name in policy.tools),
        *(("language", tag) for tag in policy.languages),
        *(("share with", agent) for agent in policy.shared_with),
        *([("model", policy.model)] if policy.model else []),
    ]


def difference(before: Policy, after: Policy) -> list[str]:
    return [
        f"  {sign} {change.subject}: {text}"
        for change in changes(before, after)
        for sign, text in (("-", change.before), ("+", change.after))
        if text
    ]


def _described(category: Category) -> str:
    traits = {
        "field": category.single,
        word(ValueType.Name(category.type), "VALUE_TYPE"): category.type > VALUE_TYPE_STRING,
        "required": category.required,
        "pinned": category.pinned,
        "verified only": category.verified_only,
        f"expires after {period_text(category.expires_after)}": category.HasField("expires_after"),
        count(len(category.examples), "example"): bool(category.examples),
    }
    held = ", ".join(trait for trait, holds in traits.items() if holds)
    text = f"{category.name} ({held})" if held else category.name
    return f"{text}: {category.description}" if category.description else text


def _category(policy: Policy, name: str) -> Category:
    _remove(policy.forget, name)
    return find_category(policy, name) or policy.remember.add(name=name)


def _make_field(policy: Policy, text: str) -> None:
    name, typed, kind = text.partition(":")
    if typed and kind not in _TYPES:
        raise Failure(f"--field: the type must be one of {', '.join(_TYPES)}.", Exit.BAD_INPUT)
    category = _category(policy, name)
    category.single = True
    if typed:
        category.type = ValueType.Value(f"VALUE_TYPE_{kind.upper()}")


def _set_expiry(policy: Policy, text: str) -> None:
    name, _, period = text.rpartition(":")
    try:
        life = read_period(period if name else "")
    except ValueError:
        raise Failure("--expire: write it like medication:90d.", Exit.BAD_INPUT) from None
    _category(policy, name).expires_after.CopyFrom(life)


def _remove_category(policy: Policy, name: str) -> bool:
    category = find_category(policy, name)
    if category is not None:
        policy.remember.remove(category)
    return category is not None


def _remove(phrases: MutableSequence[str], name: str) -> bool:
    matches = [phrase for phrase in phrases if name_key(phrase) == name_key(name)]
    for phrase in matches:
        phrases.remove(phrase)
    return bool(matches)


def _extend(phrases: MutableSequence[str], more: Iterable[str]) -> None:
    for phrase in more:
        if name_key(phrase) not in map(name_key, phrases):
            phrases.append(phrase)
