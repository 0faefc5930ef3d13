"""Chooses what the reader spends its time on, when a call or a policy is too long to read whole.

Work is counted in tokens, not seconds, so that a busy machine reads a call as an idle one does.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from math import log

from regulars_service.domain.entry import Entry
from regulars_service.domain.policy import Category
from regulars_service.language.words import stems
from regulars_service.reading.model.exchanges import Exchange, SpokenWord
from regulars_service.reading.model.inputs import Inputs, label_texts
from regulars_service.reading.model.skimming import skim

# Every exchange is read up to the first number of tokens, and likely ones up to the second.
_TOKENS_FOR_ANY = 1_300
_TOKENS_FOR_LIKELY = 2_000
_LIKELY = 0.7
# Masking and skimming this many words takes as long as reading one token.
_WORDS_A_TOKEN = 100
_TOKENS_FOR_POLICY = 900


def text_of(words: Sequence[SpokenWord]) -> str:
    return " ".join(word.text for word in words)


def chosen_exchanges(
    inputs: Inputs,
    words: Sequence[SpokenWord],
    exchanges: Sequence[Exchange],
    categories: Sequence[Category],
    held: Sequence[Entry],
) -> list[Exchange]:
    """Returns the exchanges to read within the token budget, in the call's order."""
    sizes = accumulate(len(inputs.window(words, exchange).ids) for exchange in exchanges)
    if all(size <= _TOKENS_FOR_ANY for size in sizes):
        return list(exchanges)
    sides = {
        (text_of(words[each.start : each.reply]), text_of(words[each.reply : each.end])): each
        for each in exchanges
    }
    wanted = stems(" ".join(map(_about, categories)))
    wanted |= stems(" ".join(entry.value for entry in held))
    shared = {side: stems(" ".join(side)) & wanted for side in sides}
    counts = Counter(stem for each in shared.values() for stem in each)

    def chance(side: tuple[str, str]) -> float:
        # A word of the policy's that few exchanges have points to the one that matters.
        rarest = min((counts[stem] for stem in shared[side]), default=0)
        return skim(*side).telling + (1 / (1 + log(rarest)) if rarest else 0)

    chosen, spent = [], len(words) // _WORDS_A_TOKEN
    for likelihood, exchange in sorted(((chance(s), e) for s, e in sides.items()), reverse=True):
        spent += len(inputs.window(words, exchange).ids)
        if spent > (_TOKENS_FOR_LIKELY if likelihood >= _LIKELY else _TOKENS_FOR_ANY):
            break
        chosen.append(exchange)
    return sorted(chosen)


def chosen_categories(inputs: Inputs, categories: Sequence[Category], said: str) -> list[Category]:
    """Returns the categories, cut down to fit the token budget.

    It leaves out the last examples, then descriptions, then categories, until the rest fit.
    """

    def size(text: str) -> int:
        return len(inputs.label(text).ids)

    room = _TOKENS_FOR_POLICY
    order = list(range(len(categories)))
    if sum(size(each.name) for each in categories) > room // 2:
        spoken = stems(said)
        order.sort(key=lambda place: (-len(stems(_about(categories[place])) & spoken), place))
    chosen: dict[int, Category] = {}
    for place in order:
        if (room := room - size(categories[place].name)) < 0:
            break
        chosen[place] = replace(categories[place], description="", examples=())
    for place, bare in chosen.items():
        described = replace(bare, description=categories[place].description)
        cost = size(label_texts(described)[0]) - size(bare.name)
        if cost <= room:
            chosen[place], room = described, room - cost
    for count in range(1, max((len(each.examples) for each in categories), default=0) + 1):
        for place in chosen:
            examples = categories[place].examples[:count]
            if len(examples) == count and (room := room - size(examples[-1])) >= 0:
                chosen[place] = replace(chosen[place], examples=examples)
    return [chosen[place] for place in sorted(chosen)]


def _about(category: Category) -> str:
    return " ".join(label_texts(category)[:3])[:300]
