"""Judges whether a memory was kept whole. In doubt it says no, which only costs a review."""

import re
from collections.abc import Sequence

from regulars._text import fold
from regulars.cli.importing.account import reason_of
from regulars.cli.importing.sending import LeftOut
from regulars.v1.entry_pb2 import OP_INVALIDATE
from regulars.v1.memory_pb2 import RememberResponse

SECRET, FORGET = "secret", "forget"
_CLAUSE_END = re.compile(r"[,;] | (?:and|but|or|y|pero|et|mais|und|aber|e|mas) ")
_WORD = re.compile(r"\w[\w']{2,}")
# As in "User's name is" and "Works as a", which a value does without.
_LEADING_WORDS = 2
_SHORTEST_NOUN = 4


def shortfall(text: str, read: RememberResponse) -> LeftOut | None:
    kept = [each.entry for each in read.operations if each.op != OP_INVALIDATE]
    dropped = {reason_of(each): each.category for each in read.refusals}
    is_held = dropped.pop("duplicate", None) is not None
    clauses = [_WORD.findall(clause) for clause in _CLAUSE_END.split(fold(text))]
    if dropped:
        why = next((each for each in (SECRET, FORGET) if each in dropped), next(iter(dropped)))
        under = f" under {dropped[why]}" if dropped[why] else ""
        return LeftOut(why, f"{'part of it' if kept else 'it'} was dropped{under}.")
    if not (kept or is_held):
        return LeftOut("no category", "nothing in it was found to fit the policy's categories.")
    if any(entry.caller.person for entry in kept):
        return LeftOut("other person", "it gives a second name, so it was kept for someone else.")
    words = set(_WORD.findall(fold(" ".join(f"{e.category} {e.value}" for e in kept))))
    # A response does not say which words were held already, so they stand for any one clause.
    if sum(not _is_covered(clause, words) for clause in clauses) > is_held:
        return LeftOut("kept in part", "it says more than what was kept of it.")
    return None


def _is_covered(clause: Sequence[str], kept: set[str]) -> bool:
    rest = (word for word in clause[_LEADING_WORDS:] if len(word) >= _SHORTEST_NOUN)
    return not clause or (not kept.isdisjoint(clause) and kept.issuperset(rest))
