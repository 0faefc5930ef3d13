"""Catches a `forget` topic that was filed under something else."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import accumulate

from regulars_service.language.packs import vocabulary
from regulars_service.language.words import Span, plain_words
from regulars_service.reading.model.reader import Reader
from regulars_service.rules.secrets.scan import MASK

_GENERIC = vocabulary("categories.generic") | vocabulary("words.function_words", "en", "es")
_LINKS = "|".join(sorted(vocabulary("speech.and speech.because speech.but")))
_CLAUSE_BREAK = re.compile(rf"([.,;!?]?(?: (?:{_LINKS}) )|[.,;!?] )")


class Forgotten:
    """Finds `forget` topics in a text, by a topic's own words and by what the reader marks."""

    def __init__(self, topics: Sequence[str], reader: Reader) -> None:
        self._stems = [_stems(topic) - _GENERIC for topic in topics]
        self._found_in = cache(lambda text: reader.topics_in(text, topics))

    def covers(self, text: str, category: str = "") -> bool:
        return self._is_named(text, category) or bool(self._spans(text, category))

    def mask(self, quote: str, category: str) -> str:
        """Returns the quote with each clause on a forgotten topic masked."""
        parts, spans = _CLAUSE_BREAK.split(quote), self._spans(quote, category)
        edges = [0, *accumulate(map(len, parts))]
        for place in range(0, len(parts), 2):
            start, end = edges[place : place + 2]
            touched = any(first < end and start < last for first, last in spans)
            if touched or self._is_named(parts[place], category):
                parts[place] = MASK
        return "".join(parts)

    def _is_named(self, text: str, category: str) -> bool:
        # Whoever forgets "health" and remembers "health insurance" expects the word there.
        said = _stems(text) - _stems(category)
        return any(topic and topic <= said for topic in self._stems)

    def _spans(self, text: str, category: str) -> list[Span]:
        found = self._found_in(text)
        # Whoever forgets "health" and remembers "allergies" wants the allergies.
        wanted = {topic for topic, _ in self._found_in(category.replace("_", " "))} if found else ()
        return [span for topic, span in found if topic not in wanted]


def _stems(text: str) -> set[str]:
    return {
        word if word in _GENERIC else re.sub(r"(?<=\w{3})(?:ies|es|s|e|y)$", "", word)
        for word in plain_words(text)
    }
