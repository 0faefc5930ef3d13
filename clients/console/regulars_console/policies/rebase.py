"""Carries a supervisor's edits over to a policy that changed under them."""

from typing import TypeVar

from regulars.v1.policy_pb2 import Category, Policy
from regulars_console.policies.difference import LISTS, by_name, is_on

Value = TypeVar("Value")


def rebased(base: Policy, mine: Policy, theirs: Policy) -> Policy:
    """Both sets of edits to `base`. Where they clash, mine, so that no typing is lost."""
    policy = Policy(
        enabled=_pick(is_on(base), is_on(mine), is_on(theirs)),
        model=_pick(base.model, mine.model, theirs.model),
    )
    for field in LISTS:
        had, my, their = (getattr(each, field) for each in (base, mine, theirs))
        getattr(policy, field).extend(
            item
            for item in dict.fromkeys([*their, *my])
            if _pick(item in had, item in my, item in their)
        )
    before, my, their = by_name(base), by_name(mine), by_name(theirs)
    for name in their | my:
        if name in my and name in their:
            unedited = before.get(name, Category(name=name))
            policy.remember.append(_category(unedited, my[name], their[name]))
        elif survivor := _pick(before.get(name), my.get(name), their.get(name)):
            policy.remember.append(survivor)
    return policy


def _category(base: Category, mine: Category, theirs: Category) -> Category:
    return Category(
        **{
            name: _pick(getattr(base, name), getattr(mine, name), getattr(theirs, name))
            for name in Category.DESCRIPTOR.fields_by_name
        }
    )


def _pick(base: Value, mine: Value, theirs: Value) -> Value:
    return theirs if mine == base else mine
