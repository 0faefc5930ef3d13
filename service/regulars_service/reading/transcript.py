"""A call as questions and answers, with its secrets found and masked."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate

from regulars_service.domain.call import Speaker, Turn
from regulars_service.domain.policy import Category, Policy
from regulars_service.language.digits import is_number
from regulars_service.language.packs import vocabulary
from regulars_service.language.words import FILLERS, Span, Word, one_line
from regulars_service.reading.repeats import without_repeats
from regulars_service.rules.secrets.labels import Label, guarded_in
from regulars_service.rules.secrets.scan import KnownSecrets, Scan, masked

_GO_ON = FILLERS | vocabulary("speech.yes speech.go_on")


@dataclass(frozen=True)
class Answer:
    """What the caller said between one thing that the agent said and the next, a turn a line."""

    question: str
    text: str
    words: Sequence[Word]
    secrets: Sequence[Span]
    # The last things that the caller said before, which a "he" or "she" may point to.
    earlier: str
    # For each line of `text`, the turn that it came from.
    turns: Sequence[Turn] = ()

    def turn_at(self, place: int) -> Turn:
        """Returns the turn that the character at `place` belongs to.

        It counts lines from the end, since a mask may take the place of a line break.
        """
        return self.turns[-1 - self.text.count("\n", place)]


@dataclass
class _Exchange:
    question: str = ""
    # Both lists hold indexes into the call's turns.
    answers: list[int] = field(default_factory=list)
    interjections: list[int] = field(default_factory=list)


class Transcript:
    def __init__(self, turns: Sequence[Turn], wanted: Collection[Label] = ()) -> None:
        """Finds and masks the secrets in the turns.

        `wanted` are the guarded kinds of number that some category asks for.
        """
        heard = [Turn(turn.speaker, one_line(turn.text)) for turn in turns]
        lines = without_repeats(heard)
        agent = {
            place: Scan(lines[place])
            for place, turn in enumerate(turns)
            if turn.speaker is Speaker.AGENT
        }
        exchanges = _exchanges(lines, agent)
        scans = [
            Scan("\n".join(lines[place] for place in exchange.answers), exchange.question)
            for exchange in exchanges
        ]
        # What was cut as a repeat may be the words that mark a secret.
        cut = [
            Scan(turn.text) for turn, line in zip(heard, lines, strict=True) if turn.text != line
        ]
        self.secrets = KnownSecrets([*scans, *agent.values(), *cut])

        self.answers: list[Answer] = []
        hidden = {place: self.secrets.spans(scan, wanted) for place, scan in agent.items()}
        earlier = ""
        for exchange, scan in zip(exchanges, scans, strict=True):
            spans = self.secrets.spans(scan, wanted)
            said = [turns[place] for place in exchange.answers]
            self.answers.append(
                Answer(exchange.question, scan.text, scan.words, spans, earlier, said)
            )
            earlier = f"{earlier}\n{scan.text}"[-300:]
            by_line = _by_line([lines[place] for place in exchange.answers], spans)
            hidden.update(zip(exchange.answers, by_line, strict=True))
            for place in exchange.interjections if spans else ():
                # The agent reads the digits back a few at a time.
                hidden[place] += [(run.start, run.end) for run in agent[place].numbers.all]
        self.masked_lines = [
            masked(line, hidden.get(place, [])) for place, line in enumerate(lines)
        ]
        # What an extractor is given.
        self.masked_turns = tuple(
            turn._replace(text=line)
            for turn, line in zip(turns, self.masked_lines, strict=True)
            if line
        )

    @property
    def caller_spoke(self) -> bool:
        return any(answer.words for answer in self.answers)


def masked_lines(turns: Sequence[Turn], policy: Policy) -> list[str]:
    return Transcript(turns, wanted_by(policy)).masked_lines


def wanted_by(policy: Policy) -> frozenset[Label]:
    return frozenset().union(*map(asks_for, policy.remember))


@lru_cache(4096)
def asks_for(category: Category) -> frozenset[Label]:
    return guarded_in(f"{category.name} {category.description}")


def lets_go_on(said: Sequence[Word]) -> bool:
    """Whether an agent's turn, such as "mm-hm", lets the caller carry on with the same answer."""
    return all(word.text in _GO_ON or is_number(word.text) for word in said)


def _exchanges(lines: Sequence[str], agent: dict[int, Scan]) -> list[_Exchange]:
    exchanges = [_Exchange()]
    for place, line in enumerate(lines):
        current = exchanges[-1]
        if place not in agent:
            if line:
                current.answers.append(place)
        elif lets_go_on(agent[place].words):
            current.interjections.append(place)
        elif current.answers:
            exchanges.append(_Exchange(line[-500:]))
        else:
            current.question = f"{current.question} {line}"[-500:].strip()
    return exchanges


def _by_line(lines: Sequence[str], spans: Sequence[Span]) -> list[list[Span]]:
    """Converts spans over the joined lines into spans within each line."""
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    found: list[list[Span]] = [[] for _ in lines]
    for start, end in spans:
        for line in range(bisect_right(starts, start) - 1, bisect_right(starts, end - 1)):
            found[line].append((max(start - starts[line], 0), end - starts[line]))
    return found
