"""A call as questions and answers, with its secrets found."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from regulars_service.domain.call import Speaker, Turn
from regulars_service.rules.guards.digits import is_number
from regulars_service.rules.guards.secrets import KnownSecrets, Scan, masked
from regulars_service.rules.guards.words import FILLERS, Span, Word, one_line, vocabulary

# An agent's turn made only of these lets the caller carry on with the same answer.
_GO_ON = FILLERS | vocabulary(
    "ok okay yes yeah yep right sure huh go on ahead got it thanks thank you and the next last "
    "rest digits number please continue i see im ready whats what is sorry again repeat that can "
    "could say great good perfect alright all then when youre vale si aja ya bien muy claro siga "
    "adelante digame gracias y los siguientes ultimos digitos perfecto de acuerdo por favor perdon "
    "repita puede repetir"
)
# Scanning a text costs about this many times what a plain pass over it does.
_SCAN_OVER_PASS = 20


@dataclass(frozen=True)
class Answer:
    """What the caller said between one thing that the agent said and the next, a turn a line."""

    question: str
    text: str
    words: Sequence[Word]
    secrets: Sequence[Span]
    # The last things that the caller said before, which a "he" or "she" may point to.
    earlier: str


@dataclass
class _Exchange:
    question: str = ""
    # Places in the call.
    answers: list[int] = field(default_factory=list)
    interjections: list[int] = field(default_factory=list)


class Transcript:
    """Of no use until `read` has run to its end."""

    def read(self, turns: Sequence[Turn]) -> Iterator[int]:
        """Pauses before each step, and yields what it will cost, in characters scanned."""
        one_pass = sum(len(turn.text) for turn in turns) // _SCAN_OVER_PASS
        yield one_pass
        lines = [one_line(turn.text) for turn in turns]
        agent: dict[int, Scan] = {}
        for place, turn in enumerate(turns):
            if turn.speaker is Speaker.AGENT:
                yield len(lines[place])
                agent[place] = Scan(lines[place])
        yield one_pass
        exchanges = _exchanges(lines, agent)
        scans = []
        for exchange in exchanges:
            said = "\n".join(lines[place] for place in exchange.answers)
            yield len(said)
            scans.append(Scan(said, exchange.question))
        yield one_pass
        self.secrets = KnownSecrets([*scans, *agent.values()])
        self.answers: list[Answer] = []
        earlier = ""
        for exchange, scan in zip(exchanges, scans, strict=True):
            yield len(scan.text)
            spans = self.secrets.spans(scan)
            self.answers.append(Answer(exchange.question, scan.text, scan.words, spans, earlier))
            earlier = f"{earlier}\n{scan.text}"[-300:]

        hidden: dict[int, list[Span]] = {}
        for place, scan in agent.items():
            yield len(scan.text)
            hidden[place] = self.secrets.spans(scan)
        yield one_pass
        for exchange, answer in zip(exchanges, self.answers, strict=True):
            by_line = _by_line([lines[place] for place in exchange.answers], answer.secrets)
            hidden.update(zip(exchange.answers, by_line, strict=True))
            for place in exchange.interjections if answer.secrets else ():
                # The agent reads the digits back a few at a time.
                hidden[place] += [(run.start, run.end) for run in agent[place].numbers.all]
        # What an extractor is given.
        self.masked_turns = tuple(
            Turn(turn.speaker, masked(lines[place], hidden[place]))
            for place, turn in enumerate(turns)
            if lines[place]
        )

    @property
    def caller_spoke(self) -> bool:
        return any(answer.words for answer in self.answers)


def _exchanges(lines: Sequence[str], agent: dict[int, Scan]) -> list[_Exchange]:
    exchanges = [_Exchange()]
    for place, line in enumerate(lines):
        current = exchanges[-1]
        if place not in agent:
            if line:
                current.answers.append(place)
        elif all(word.text in _GO_ON or is_number(word.text) for word in agent[place].words):
            current.interjections.append(place)
        elif current.answers:
            exchanges.append(_Exchange(line[-500:]))
        else:
            current.question = f"{current.question} {line}"[-500:].strip()
    return exchanges


def _by_line(lines: Sequence[str], spans: Sequence[Span]) -> list[list[Span]]:
    """Spans over the joined lines, as spans within each."""
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    found: list[list[Span]] = [[] for _ in lines]
    for start, end in spans:
        for line in range(bisect_right(starts, start) - 1, bisect_right(starts, end - 1)):
            found[line].append((max(start - starts[line], 0), end - starts[line]))
    return found
