"""Checks the entries that an owner stores."""

from dataclasses import replace
from datetime import datetime

from regulars_service.domain import limits
from regulars_service.domain.call import Proposal
from regulars_service.domain.entry import Kind, Op
from regulars_service.domain.errors import BadInput
from regulars_service.domain.policy import Policy
from regulars_service.language.detection import detect, primary
from regulars_service.language.values import normalise
from regulars_service.rules import inputs
from regulars_service.rules.endings import own_end
from regulars_service.rules.policy import category_name
from regulars_service.rules.secrets.scan import has_secret


def with_its_end(said: Proposal, policy: Policy, at: datetime) -> Proposal:
    """Returns the proposal with `holds_until` set to the end that a fact's words give.

    An owner's words themselves are never rewritten. `at` must have a time zone.
    """
    if said.kind is not Kind.FACT:
        return said
    language = detect([said.value], primary(policy.languages[0]) if policy.languages else "en")
    return replace(said, holds_until=own_end(said.value, said.category, at, language))


def statement(policy: Policy, kind: Kind, category: str, value: str, at: str = "") -> Proposal:
    """Checks an owner's entry, and returns it as it will be stored.

    `at` goes before the field's name in an error.
    """
    value = inputs.text(value, f"{at}value", limits.CHARACTERS_A_VALUE, required=True)
    category = category_name(category, f"{at}category") if kind is Kind.FACT else ""
    if category and policy.forgets(category):
        raise BadInput(f"{at}category", "is under the policy's forget list")
    if known := policy.category(category):
        category = known.name
        try:
            value = normalise(value, known.type, policy.languages, category)
        except ValueError as error:
            raise BadInput(f"{at}value", str(error)) from None
    if has_secret(value, category):
        message = "holds a card number, bank account, PIN or password, which are never stored"
        raise BadInput(f"{at}value", message)
    return Proposal(Op.ADD, kind, category, value)
