"""Decides whether two stretches in one category are one fact, since a value must stand alone."""

from collections.abc import Sequence

from regulars_service.domain.policy import Category, ValueType
from regulars_service.language.packs import vocabulary
from regulars_service.reading.extractors.local import caution
from regulars_service.reading.extractors.local.selection import text_of
from regulars_service.reading.extractors.local.wording import bare
from regulars_service.reading.model.decoding import Stretch
from regulars_service.reading.model.exchanges import SpokenWord


def goes_on(
    words: Sequence[SpokenWord], last: Stretch, stretch: Stretch, category: Category, language: str
) -> bool:
    alike = last.category == stretch.category and last.kind is stretch.kind
    if not alike or not words[last.start].by_caller:
        return False
    between = words[last.end : stretch.start]
    if (category.single or category.type is ValueType.DATE) and not between:
        # The pieces of an address or a date may come in several turns, but in one sentence.
        end = words[last.end - 1]
        return end.text[-1] not in ".?!" or end.turn != words[stretch.start].turn
    before = words[last.start : last.end]
    links = vocabulary("words.function_words", language) - vocabulary("speech.and", language)
    paused = before[-1].text[-1] in ",.;?!"
    linked = len(between) == 1 and bare(between[0].text) in links and not paused
    # "I'm allergic to" goes on, and so does whatever starts with "it's".
    unfinished = not caution.telling_words(text_of(before), category, language)
    leans = bare(words[stretch.start].text) in vocabulary("people.pronouns", language)
    return len(between) <= 3 and (linked or unfinished or leans)
