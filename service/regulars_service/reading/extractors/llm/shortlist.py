"""Chooses the held entries that the model is shown."""

import math
from collections import Counter
from collections.abc import Sequence

from regulars_service.domain.call import Call
from regulars_service.domain.entry import Entry, Kind
from regulars_service.domain.policy import Policy
from regulars_service.language.words import plain_words

# In characters of the prompt: about 4,000 tokens of facts and 1,000 of tasks.
_ROOM = {Kind.FACT: 16_000, Kind.TASK: 4_000}
_FRAMING = 40


def shortlist(call: Call, policy: Policy, held: Sequence[Entry]) -> list[Entry]:
    """Returns the held entries to show the model: all of them if they fit, else the most relevant.

    Facts come first and then open tasks, each in the order given.
    """
    shown: list[Entry] = []
    for kind, room in _ROOM.items():
        entries = [entry for entry in held if entry.kind is kind]
        if sum(map(_size, entries)) > room:
            chosen = set()
            for place in _by_relevance(entries, call, policy):
                room -= _size(entries[place])
                if room < 0:
                    break
                chosen.add(place)
            entries = [entries[place] for place in sorted(chosen)]
        shown += entries
    return shown


def _by_relevance(entries: Sequence[Entry], call: Call, policy: Policy) -> list[int]:
    """Returns the entries' indexes, the most relevant first.

    Fields and pinned facts lead, then those that share rare words with the call, then the newest.
    """
    spoken = {stem for turn in call.turns for stem in _stems(turn.text)}
    shared = [_stems(f"{entry.category} {entry.value}") & spoken for entry in entries]
    counts = Counter(stem for stems in shared for stem in stems)
    sizes = Counter(entry.category for entry in entries)

    def rank(place: int) -> tuple[bool, float, int]:
        name = entries[place].category
        category = policy.category(name)
        always = category is not None and (category.single or category.pinned) and sizes[name] <= 20
        # A change may share no word with what it replaces, so small categories get a bonus.
        start = 1 / sizes[name] if category else 0
        rarity = sum(math.log(len(entries) / counts[stem]) for stem in shared[place])
        return always, rarity + 10 * start, place

    return sorted(range(len(entries)), key=rank, reverse=True)


def _stems(text: str) -> set[str]:
    return {word[:6] for word in plain_words(text)}


def _size(entry: Entry) -> int:
    return len(entry.category) + len(entry.value) + _FRAMING
