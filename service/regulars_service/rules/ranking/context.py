"""How the turns before a query help to rank. The less the query says, the more they count."""

from collections.abc import Sequence

from regulars_service.domain.call import Turn
from regulars_service.language.packs import vocabulary
from regulars_service.language.words import content_words

# Embedding takes time by the word, and more than this found next to nothing more.
_CHARACTERS = 90
_ASSENT = content_words(" ".join(vocabulary("speech.yes speech.no speech.assent speech.go_on")))
# By how many telling words the query has. With more, it stands alone and costs one embedding.
_WEIGHTS = (2.0, 1.0, 1.0, 0.7, 0.5)


def text_of_context(turns: Sequence[Turn]) -> str:
    """The latest words, since those are what "that one" points to."""
    text = " ".join(turn.text[-_CHARACTERS:] for turn in turns)
    return (
        text
        if len(text) <= _CHARACTERS
        else text[-_CHARACTERS:].partition(" ")[2] or text[-_CHARACTERS:]
    )


def weight_of_context(query: str) -> float:
    telling = len(content_words(query[-_CHARACTERS:]) - _ASSENT)
    return _WEIGHTS[telling] if telling < len(_WEIGHTS) else 0
