"""Finds where a caller says who they are. It uses patterns alone, so that Recall can afford it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from regulars_service.domain.call import Speaker, Turn
from regulars_service.language.digits import is_number
from regulars_service.language.names import is_given_name
from regulars_service.language.packs import alternatives, phrases, vocabulary
from regulars_service.language.words import FILLERS, Word, words

# People say who they are at the start of a turn.
_CHARACTERS_A_TURN = 300
_MOST_WORDS = 3
_STATED, _BEFORE, _AFTER, _ANSWERING, _GREETING, _ASKING, _GUESSING, _HANDING_OVER = (
    phrases(f"names.{key}")
    for key in (
        "stated", "before", "after", "answering", "greetings", "asking", "guessing", "handing_over"
    )
)  # fmt: skip
_TITLES = vocabulary("names.titles")
_PARTICLES = vocabulary("detection.name_particles")
_YES_OR_NO = vocabulary("speech.yes speech.no")
_RELATIVES = vocabulary("people.relatives")
_DATES = vocabulary("dates.weekdays dates.months")
_SPOKEN = ("en", "es", "pt", "fr", "de")
_ORDINARY = (
    vocabulary("detection.function_words detection.everyday_words", *_SPOKEN)
    | vocabulary("people.i people.you people.he people.openers speech.assent speech.negations")
    | vocabulary("speech.go_on speech.but speech.because dates.weekdays")
    | _YES_OR_NO
    | _RELATIVES
    | FILLERS
)
# What may stand before the name in "No, her daughter Amara".
_LEADING = _YES_OR_NO | _RELATIVES | FILLERS | vocabulary("people.their people.your people.openers")
_POSSESSIVE = re.compile("['’]s$", re.IGNORECASE)
_CLAUSE_START = re.compile(rf"^|[.,!?] |\b{alternatives('names.greetings')},? ", re.IGNORECASE)


class Introduction(NamedTuple):
    # The turn's place.
    place: int
    name: str
    # They said in so many words that it is their name.
    is_stated: bool
    # They greeted the agent, as someone who has just taken the phone does.
    greets: bool


def introductions(turns: Sequence[Turn]) -> Iterator[Introduction]:
    question, has_spoken = "", False
    for place, turn in enumerate(turns):
        if turn.speaker is Speaker.AGENT:
            question = turn.text[-_CHARACTERS_A_TURN:]
            continue
        text = turn.text[:_CHARACTERS_A_TURN]
        greets = bool(_GREETING.search(text, 0, 30))
        if name := next(_after_any(_STATED, text, sure=True), ""):
            yield Introduction(place, name, True, greets)
        elif name := next(_names(text, question, is_opening=greets or not has_spoken), ""):
            yield Introduction(place, name, bool(_ASKING.search(question)), greets)
        question, has_spoken = "", True


def hands_over(turn: Turn) -> bool:
    return turn.speaker is Speaker.CALLER and bool(_HANDING_OVER.search(turn.text))


def _names(text: str, question: str, *, is_opening: bool) -> Iterator[str]:
    yield from _after_any(_BEFORE, text)
    for cue in _AFTER.finditer(text):
        for start in _CLAUSE_START.finditer(text, 0, cue.start()):
            clause = text[start.end() : cue.start()]
            if (name := _name_in(clause, starts_sentence=True)) and clause.rstrip(", ").endswith(
                name
            ):
                yield name
    is_asked = bool(_ASKING.search(question))
    is_guessed = not is_asked and any(_after_any(_GUESSING, question))
    if is_opening or is_asked or is_guessed:
        yield from _after_any(_ANSWERING, text, skipping=is_guessed)
    if is_asked or is_guessed:
        is_short = is_asked and len(text.split()) <= _MOST_WORDS
        yield from filter(
            None, [_name_in(text, sure=is_short, skipping=True, starts_sentence=True)]
        )


def _after_any(
    cues: re.Pattern[str], text: str, *, sure: bool = False, skipping: bool = False
) -> Iterator[str]:
    for cue in cues.finditer(text):
        if name := _name_in(text[cue.end() :], sure=sure, skipping=skipping):
            yield name


def _name_in(
    text: str, *, sure: bool = False, skipping: bool = False, starts_sentence: bool = False
) -> str:
    """The name that the text starts with. Unless `sure`, it must be a known one."""
    said = words(text[:80])
    while said and said[0].text in (_LEADING if skipping else FILLERS) - _TITLES:
        del said[0]
    start = said[0].start if said else 0
    has_title = len(said) > 1 and said[0].text in _TITLES
    if not (said := said[has_title:]) or not _may_be_in_name(text, said[0]):
        return ""
    rest = list(_rest_of_name(text, said))
    is_capital = text[said[0].start].isupper()
    # A capital alone won't do: "I'm Catholic", "This is Barclays".
    by_capitals = is_capital and (has_title or (bool(rest) and not starts_sentence))
    is_known = is_given_name(said[0].text) and (said[0].text not in _DATES or bool(rest))
    # Where a recogniser writes capitals, "I'm frank" gives no name.
    if not (sure or by_capitals or (is_known and (is_capital or text.islower()))):
        return ""
    last = (rest or said[:1])[-1]
    return "" if _POSSESSIVE.search(text[: last.end]) else text[start : last.end]


def _rest_of_name(text: str, said: Sequence[Word]) -> Iterator[Word]:
    """With no capitals to go by, only a word that ends the clause is taken for a surname."""
    is_capital = text[said[0].start].isupper()
    for place, word in enumerate(said[1 : _MOST_WORDS + 1], 1):
        gap = text[said[place - 1].end : word.start]
        if gap not in (" ", "-"):
            return
        if is_capital and word.text in _PARTICLES:
            continue
        ends_clause = place == 1 and text[word.end :].strip()[:1] in ("", ",", ".")
        fits = text[word.start].isupper() if is_capital else ends_clause or is_given_name(word.text)
        if not (_may_be_in_name(text, word) and (fits or gap == "-")) or _AFTER.fullmatch(
            word.text
        ):
            return
        yield word


def _may_be_in_name(text: str, word: Word) -> bool:
    is_written_as_name = text[word.start].isupper() and is_given_name(word.text)
    is_ordinary = word.text in _ORDINARY or is_number(word.text) or len(word.text) < 2
    return is_written_as_name or not is_ordinary
