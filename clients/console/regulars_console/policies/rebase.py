"""Carries a supervisor's edits over to a policy that changed under them."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple, TypeVar

from regulars.policy_difference import LISTS, Change, by_name, is_on, properties
from regulars.v1.policy_pb2 import Category, Policy

Value = TypeVar("Value")


class Rebased(NamedTuple):
    policy: Policy
    # Where both changed one thing: theirs is `before`, and mine, which stands, is `after`.
    clashes: list[Change]


def rebased(base: Policy, mine: Policy, theirs: Policy) -> Rebased:
    """Applies both sets of edits to `base`. Where they clash `mine` wins, so no typing is lost."""
    policy = Policy(
        enabled=_pick(is_on(base), is_on(mine), is_on(theirs)),
        model=_pick(base.model, mine.model, theirs.model),
    )
    clashes = list(_clash("Model", base.model, mine.model, theirs.model))
    for field in LISTS:
        getattr(policy, field).extend(
            _merged(*(getattr(each, field) for each in (base, mine, theirs)))
        )

    before, my, their = by_name(base), _by_old_name(base, mine), _by_old_name(base, theirs)
    for name in their | my:
        if name in my and name in their:
            versions = before.get(name, Category(name=name)), my[name], their[name]
            policy.remember.append(_category(*versions))
            clashes += _clashes(*versions)
            continue
        if survivor := _pick(before.get(name), my.get(name), their.get(name)):
            policy.remember.append(survivor)
        if name in before and (my.get(name) or their[name]) != before[name]:
            states = ("Removed", "Edited") if name in my else ("Edited", "Removed")
            clashes.append(Change(name, *states))
    return Rebased(policy, clashes)


def _by_old_name(base: Policy, edited: Policy) -> dict[str, Category]:
    """Returns the edited policy's categories, keyed by the names that they had in `base`.

    A new name in the place of one that has gone counts as a renaming.
    """
    old, new = list(by_name(base)), list(by_name(edited))
    renamed: dict[str, str] = {}
    for tag, start, end, new_start, new_end in SequenceMatcher(None, old, new, False).get_opcodes():
        gone = [name for name in old[start:end] if name not in new]
        come = [name for name in new[new_start:new_end] if name not in old]
        if tag == "replace":
            renamed |= dict(zip(come, gone, strict=False))
    return {renamed.get(name, name): category for name, category in by_name(edited).items()}


def _category(base: Category, mine: Category, theirs: Category) -> Category:
    fields = {
        name: _pick(getattr(base, name), getattr(mine, name), getattr(theirs, name))
        for name in Category.DESCRIPTOR.fields_by_name
    }
    if base.examples not in (mine.examples, theirs.examples):
        fields["examples"] = _merged(base.examples, mine.examples, theirs.examples)
    if not fields["expires_after"].ByteSize():
        del fields["expires_after"]
    return Category(**fields)


def _clashes(base: Category, mine: Category, theirs: Category) -> Iterator[Change]:
    had, my, their = ({"name": each.name} | properties(each) for each in (base, mine, theirs))
    for what in had:
        if what != "examples":
            yield from _clash(f"{base.name}: {what}", had[what], my[what], their[what])


def _clash(subject: str, base: str, mine: str, theirs: str) -> Iterator[Change]:
    if len({base, mine, theirs}) == 3:
        yield Change(subject, theirs or "Nothing", mine or "Nothing")


def _merged(had: Sequence[str], my: Sequence[str], their: Sequence[str]) -> list[str]:
    every = dict.fromkeys([*their, *my])
    return [item for item in every if _pick(item in had, item in my, item in their)]


def _pick(base: Value, mine: Value, theirs: Value) -> Value:
    return theirs if mine == base else mine
