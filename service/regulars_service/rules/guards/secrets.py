"""Card numbers, bank accounts, PINs and passwords are never stored.

`context` is what the text answers: a question, or the name of its category.
"""

from collections.abc import Iterable, Sequence

from regulars_service.rules.guards.digits import Run
from regulars_service.rules.guards.ibans import ibans
from regulars_service.rules.guards.numbers import Numbers
from regulars_service.rules.guards.passwords import passwords
from regulars_service.rules.guards.words import Span, one_line, plain_words, spellings, words

MASK = "[redacted]"
# This many digits of a long secret give it away. Fewer, such as a card's last four, don't.
_TELLING = 8


def has_secret(text: str, context: str = "") -> bool:
    return bool(Scan(one_line(text), context).spans)


def mask_secrets(text: str, context: str = "") -> str:
    line = one_line(text)
    spans = Scan(line, context).spans
    return masked(line, spans) if spans else text


def masked(text: str, spans: Iterable[Span], start: int = 0, end: int | None = None) -> str:
    """The text from `start` to `end`, with what the spans cover replaced."""
    end = len(text) if end is None else end
    parts: list[str] = []
    for first, last in sorted(spans):
        if last > start and first < end:
            if first >= start or not parts:
                parts += [text[start:first], MASK]
            start = last
    return "".join([*parts, text[start:end]])


class Scan:
    """The secrets that a text shows by itself."""

    def __init__(self, text: str, context: str = "") -> None:
        self.text = text
        self.words = words(text)
        self.numbers = Numbers(text, self.words, context)
        self.passwords = list(passwords(text, context))
        self.spans: list[Span] = [
            *((run.start, run.end) for run in self.numbers.secret),
            *ibans(text, self.words, self.numbers.all),
            *self.passwords,
        ]


class KnownSecrets:
    """The secrets of one call, so that they are caught again without the words that marked them."""

    def __init__(self, scans: Sequence[Scan]) -> None:
        self._codes: set[str] = set()
        self._stretches: set[str] = set()
        self._passwords: set[str] = set()
        for scan in scans:
            for run in scan.numbers.secret:
                digits = run.digits
                self._codes.add(digits)
                if len(digits) < 13:
                    self._codes.update(group for group in run.groups if len(group) >= 4)
                self._stretches.update(_stretches(digits))
            for start, end in scan.passwords:
                password = scan.text[start:end]
                odd = [part for part in password.split() if not part.isalpha()]
                self._passwords.update("".join(plain_words(part)) for part in [password, *odd])
        self._passwords = {word for word in self._passwords if 4 <= len(word) <= 64}
        # A PIN may also be the caller's year of birth, which they gave as such.
        self._explained = {run.digits for scan in scans for run in scan.numbers.explained}
        self._passwords -= self._explained

    def spans(self, scan: Scan) -> list[Span]:
        repeated = ((run.start, run.end) for run in scan.numbers.all if self._repeats(run))
        return [*scan.spans, *repeated, *spellings(scan.words, self._passwords)]

    def mask(self, text: str, context: str = "") -> str:
        return masked(text, self.spans(Scan(text, context)))

    def _repeats(self, run: Run) -> bool:
        digits = run.digits
        if digits in self._explained and len(digits) < 13:
            return False
        if digits in self._codes:
            return True
        return bool(self._stretches) and not self._stretches.isdisjoint(_stretches(digits))


def _stretches(digits: str) -> Iterable[str]:
    return (digits[at : at + _TELLING] for at in range(len(digits) - _TELLING + 1))
