"""Takes out what speech-to-text gave twice: the agent's echo, and turns that repeat the last."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rapidfuzz import fuzz

from regulars_service.domain.call import Speaker, Turn
from regulars_service.language.digits import is_number
from regulars_service.language.packs import phrases, vocabulary
from regulars_service.language.words import FILLERS, plain_words, sentences, words

_TURNS_BACK = 2
_LONGEST_ECHO = 400
# An echo may have one word in six misheard.
_ALIKE = 83
_CLAUSE = re.compile(r"[^,.;:!?]+")
# A caller who takes up the agent's words changes these: "you" becomes "I".
_PERSONS = vocabulary("people.i people.my people.you people.your")
_BARE = FILLERS | vocabulary("speech.yes speech.no speech.assent")


def without_repeats(turns: Sequence[Turn]) -> list[str]:
    """Returns each turn's text without its repeats. It is empty where nothing is left."""
    lines = [turn.text for turn in turns]
    callers = [place for place, turn in enumerate(turns) if turn.speaker is Speaker.CALLER]
    for place in callers:
        for other in turns[max(place - _TURNS_BACK, 0) : place]:
            if other.speaker is Speaker.AGENT:
                lines[place] = _without_echo(lines[place], other.text)

    pairs = list(pairwise(place for place in callers if lines[place]))
    grows = [_extends(lines[earlier], lines[later]) for earlier, later in pairs]
    heard = lines.copy()
    for number, (earlier, later) in enumerate(pairs):
        if not grows[number]:
            continue
        said, rest = heard[earlier], heard[later][len(heard[earlier].rstrip(".?!,")) :]
        in_a_run = any(grows[max(number - 1, 0) : number] + grows[number + 1 : number + 2])
        finished = rest[0] in ".?!" or (in_a_run and not rest[0].isalnum())
        if later - earlier > 1 and finished:
            lines[later] = rest.lstrip(".?!, ")
        elif later - earlier == 1 or said.count(" ") >= 2:
            # The later turn takes this one's place, less what this one had already lost.
            lines[later] = heard[later][len(said) - len(lines[earlier]) :]
            lines[earlier] = ""
    return lines


def _extends(earlier: str, later: str) -> bool:
    start = earlier.rstrip(".?!,")
    if later[: len(start)].lower() != start.lower() or not any(
        map(str.isalnum, later[len(start) :])
    ):
        return False
    return not all(word in _BARE or is_number(word) for word in plain_words(start))


def _without_echo(line: str, agent: str) -> str:
    said = words(line[:_LONGEST_ECHO])
    heard = [word.text for word in said]
    agent = agent[-_LONGEST_ECHO:]
    spoken = plain_words(agent)
    if len(set(heard[:6]).intersection(spoken)) < 3:
        return line
    whole = 3 < len(heard) <= len(spoken) and len(line) <= _LONGEST_ECHO
    if whole and (match := fuzz.partial_ratio_alignment(heard, spoken, score_cutoff=_ALIKE)):
        source = spoken[match.dest_start : match.dest_end]
        unchanged = _PERSONS.intersection(heard) == _PERSONS.intersection(source)
        if unchanged and _is_agents_own(" ".join(heard)) and (len(heard) > 5 or heard == source):
            return ""
    # The echo may run on into the caller's own words.
    taken = 0
    for sentence in sentences(agent):
        for clause in map(plain_words, _CLAUSE.findall(sentence)):
            if clause and heard[taken : taken + len(clause)] == clause:
                taken += len(clause)
    if taken < 3 or not _is_agents_own(" ".join(heard[:taken])):
        return line
    return line[said[taken - 1].end :].lstrip(",.;:!? ")


def _is_agents_own(text: str) -> bool:
    return not _PERSONS.isdisjoint(text.split()) or bool(
        phrases("people.introductions").search(text)
    )
