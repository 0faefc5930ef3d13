"""Decides which of the policy's categories a fact belongs in, if any."""

from regulars_service.domain.call import Proposal, RefusalReason
from regulars_service.domain.entry import Kind, Op
from regulars_service.domain.policy import Category, Policy
from regulars_service.domain.text import name_key
from regulars_service.language.packs import vocabulary


def file_under(proposal: Proposal, policy: Policy) -> Category | RefusalReason:
    target = proposal.target
    if proposal.op is not Op.ADD and target is None:
        return RefusalReason.NOT_HELD
    name = proposal.category or (target.category if target else "")
    if policy.forgets(name):
        return RefusalReason.FORGET
    category = policy.category(name)
    if category is None and name_key(name) in vocabulary("categories.first_name"):
        category = policy.category("first_name")
    if target and (
        target.kind is not Kind.FACT
        or name_key(target.category) != name_key(category.name if category else name)
    ):
        return RefusalReason.WRONG_CATEGORY
    return category or RefusalReason.OUTSIDE_POLICY
