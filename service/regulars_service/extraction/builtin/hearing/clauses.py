"""Cuts speech into clauses and trims them of fillers, keeping where each was said."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from regulars_service.extraction.builtin.lexicon.grammar import Grammar
from regulars_service.extraction.builtin.lexicon.patterns import plain

_TOKEN = re.compile(r"\.{2,}|…|\n|(?:[^\s.…。！？]|\.(?!\.)){1,80}[。！？]?")
_ABBREVIATION = re.compile(r"(?i:dra?|mrs?|ms|sra?|st|avda|prof|approx|e\.g|[ap]\.m)\.|[A-HJ-Z]\.")
_DASHES = ("-", "--", "–", "—", "…")
_NUMBER_WORD = re.compile(r"\d|^(oh|zero|one|two|three|four|five|six|seven|eight|nine|\w)$")
_MARKS = ",;:.!?¿¡。！？"
# Speech with no full stops is cut here, which bounds the cost of every pattern.
_WORDS_A_SENTENCE = 60
_LONGEST_OPENER = 7


class Word(NamedTuple):
    text: str
    plain: str
    start: int
    end: int
    # A comma, or the like, follows.
    pause: bool


@dataclass(frozen=True, slots=True)
class Clause:
    text: str
    plain: str
    # The plain words trimmed from its front, such as "no wait".
    lead: str
    # Its place in the turn.
    start: int
    end: int
    opens_sentence: bool
    question: bool


def sentences(turn: str) -> Iterator[list[Word]]:
    words: list[Word] = []
    for match in _TOKEN.finditer(turn):
        token = match[0]
        if spoken := plain(token):
            words.append(Word(token, spoken, *match.span(), token[-1] in ",;:"))
        elif words and (token in _DASHES or token in ",;:" or token.startswith("..")):
            words[-1] = words[-1]._replace(pause=True)
            continue
        elif words and token in "?!":
            words[-1] = words[-1]._replace(text=words[-1].text + token)
        ends = token.rstrip("\"')”»")[-1:] in ".!?\n。！？" and not _ABBREVIATION.fullmatch(token)
        if ends or len(words) >= _WORDS_A_SENTENCE:
            yield words
            words = []
    yield words


def clauses(sentence: list[Word], grammar: Grammar) -> list[Clause]:
    if not sentence:
        return []
    rising = sentence[-1].text.rstrip("!\"')”»").endswith(("?", "？"))
    parts = _parts(_without_stutters(_without_fillers(sentence, grammar)), grammar)
    found: list[Clause] = []
    for part in parts:
        opening = _opening(part, grammar)
        body = part[opening:]
        while body and grammar.conjunction.fullmatch(body[-1].plain):
            body.pop()
        said = _plain(body)
        asks = (
            any("¿" in word.text for word in part)
            or bool(grammar.question.match(said))
            or (rising and part is parts[-1] and not grammar.declarative.match(said))
        )
        place = part[0].start, part[-1].end
        found.append(
            Clause(_text(body, grammar), said, _plain(part[:opening]), *place, not found, asks)
        )
    return found


def _without_fillers(words: list[Word], grammar: Grammar) -> list[Word]:
    kept: list[Word] = []
    at = 0
    while at < len(words):
        word = words[at]
        set_off = not kept or kept[-1].pause
        # "ER", "12 mm" and "four oh five" are not hesitations.
        in_number = kept and (kept[-1].plain.isdigit() or _NUMBER_WORD.fullmatch(kept[-1].plain))
        meant = word.text.isupper() or (in_number and not set_off and kept[-1].plain not in "ia")
        if not meant and grammar.filler.fullmatch(word.plain):
            at += 1
        elif set_off and (aside := _aside(words[at : at + 3], grammar)):
            at += aside
        else:
            kept.append(word)
            at += 1
    return kept


def _aside(words: list[Word], grammar: Grammar) -> int:
    length = next((n for n, word in enumerate(words, 1) if word.pause), 0)
    return length if grammar.aside.fullmatch(_plain(words[:length])) else 0


def _without_stutters(words: list[Word]) -> list[Word]:
    kept: list[Word] = []
    for word in words:
        kept.append(word)
        for length in range(1, min(4, len(kept) // 2) + 1):
            if kept[-1 - length].plain == word.plain and _repeats(kept, length):
                start = kept[-2 * length].start
                del kept[-2 * length : -length]
                kept[-length] = kept[-length]._replace(start=start)
                break
    return kept


def _repeats(words: list[Word], length: int) -> bool:
    first, second = words[-2 * length : -length], words[-length:]
    if _plain(first) != _plain(second):
        return False
    # Digits and spelt-out letters repeat on purpose, and so does Bora Bora.
    spelt = all(_NUMBER_WORD.search(word.plain) for word in second)
    name = length == 1 and second[0].text.isalpha() and second[0].text.istitle()
    return second[0].plain in ("i", "a") or not (spelt or (name and not first[0].pause))


def _parts(words: list[Word], grammar: Grammar) -> list[list[Word]]:
    unpunctuated = not any(word.pause or word.text[-1] in _MARKS for word in words)
    parts: list[list[Word]] = []
    for at, word in enumerate(words):
        if not parts or _starts_clause(parts[-1], words[at : at + 6], unpunctuated, grammar):
            parts.append([])
        parts[-1].append(word)
    return parts


def _starts_clause(
    so_far: list[Word], ahead: list[Word], unpunctuated: bool, grammar: Grammar
) -> bool:
    first, coming, pause = ahead[0].plain, _plain(ahead), so_far[-1].pause
    if grammar.embedded.match(coming) and grammar.question.match(_plain(so_far)):
        # "Is it a problem that I'm allergic?" asks one thing and states another.
        return True
    if grammar.declaration.match(coming):
        # "My mum says I'm allergic" is about the caller. "I never said I'm allergic" stays whole.
        report = _plain(so_far)
        if grammar.reporting.search(report) and not grammar.negation.search(report):
            return True
    if grammar.conjunction.fullmatch(first) or (pause and grammar.reason.fullmatch(first)):
        rest = _plain(ahead[1:])
        one_subject = _is_bare_relative(so_far, grammar) and grammar.together.match(coming)
        starts = not one_subject and bool(
            grammar.starter.match(rest) or grammar.predicate.match(rest)
        )
    elif pause:
        starts = (
            bool(grammar.starter.match(coming) or grammar.tag.match(coming)) or "¿" in ahead[0].text
        )
    else:
        leads_in = grammar.leads_in.fullmatch(so_far[-1].plain)
        starts = unpunctuated and not leads_in and bool(grammar.run_on.match(coming))
    if not starts:
        return False
    before = _plain(so_far[_opening(so_far, grammar) :])
    # "When I take it, I swell up" says nothing in halves.
    return bool(before) and not grammar.subordinate.match(before)


def _is_bare_relative(words: list[Word], grammar: Grammar) -> bool:
    short = len(words) - _opening(words, grammar) <= 3
    return short and bool(grammar.relative.fullmatch(words[-1].plain))


def _opening(words: list[Word], grammar: Grammar) -> int:
    """How many words at the front only lead up to what is said."""
    at = 0
    while at < len(words):
        ahead = words[at : at + _LONGEST_OPENER + 1]
        text = _plain(ahead)
        match = grammar.opener.match(text) or grammar.interjection.match(text)
        length = _words_in(ahead, match.end()) if match else 0
        if not match or not length:
            break
        stands_alone = ahead[length - 1].pause or at + length == len(words)
        if match.re is grammar.interjection and not stands_alone:
            break
        at += length
    return at


def _words_in(words: list[Word], characters: int) -> int:
    """How many words fill exactly that much of their plain form."""
    for count, word in enumerate(words, 1):
        characters -= len(word.plain) + 1
        if characters < 0:
            return count if characters == -1 else 0
    return 0


def _plain(words: list[Word]) -> str:
    return " ".join([word.plain for word in words])


def _text(words: list[Word], grammar: Grammar) -> str:
    shown = []
    for word in words:
        text = word.text.rstrip(",")
        comma = word.pause and text[-1] not in _MARKS and not grammar.binding.fullmatch(word.plain)
        shown.append(text + "," * comma)
    return " ".join(shown).strip(_MARKS + " ")
