"""How the turns before a query help to rank. The less the query says, the more they count."""

from collections.abc import Sequence

from regulars_service.domain.call import Turn
from regulars_service.language.packs import vocabulary
from regulars_service.language.words import content_words

# Each word takes time to embed, and a longer context found almost no more facts.
_CHARACTERS = 90
_ASSENT = content_words(" ".join(vocabulary("speech.yes speech.no speech.assent speech.go_on")))
# The context's weight, by how many content words the query has. A query with more is used alone,
# and costs one embedding.
_WEIGHTS = (2.0, 1.0, 1.0, 0.7, 0.5)


def text_of_context(turns: Sequence[Turn]) -> str:
    """Returns the last words of the turns, since those are what "that one" refers to."""
    text = " ".join(turn.text[-_CHARACTERS:] for turn in turns)
    return (
        text
        if len(text) <= _CHARACTERS
        else text[-_CHARACTERS:].partition(" ")[2] or text[-_CHARACTERS:]
    )


def weight_of_context(query: str) -> float:
    telling = len(content_words(query[-_CHARACTERS:]) - _ASSENT)
    return _WEIGHTS[telling] if telling < len(_WEIGHTS) else 0
