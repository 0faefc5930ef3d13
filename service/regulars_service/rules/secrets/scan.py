"""Finds and masks card numbers, bank accounts, PINs and passwords, which are never stored.

A call's national ids and access codes are kept only under a category that asks for them. `context`
is what the text answers: a question, or the name of its category.
"""

from collections.abc import Collection, Iterable, Sequence

from regulars_service.language.digits import Run
from regulars_service.language.words import Span, Spellings, one_line, plain_words, words
from regulars_service.rules.secrets.ibans import ibans
from regulars_service.rules.secrets.labels import Label
from regulars_service.rules.secrets.numbers import Numbers
from regulars_service.rules.secrets.passwords import passwords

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
    """Returns the text from `start` to `end`, with what the spans cover masked."""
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
        spelt: set[str] = set()
        self._guarded = {
            run.digits: label for scan in scans for run, label in scan.numbers.guarded.items()
        }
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
                spelt.update("".join(plain_words(part)) for part in [password, *odd])
        # A PIN may also be the caller's year of birth, which they gave as such.
        self._explained = {run.digits for scan in scans for run in scan.numbers.explained}
        spelt -= self._explained
        self._passwords = Spellings({word for word in spelt if 4 <= len(word) <= 64})

    def spans(self, scan: Scan, wanted: Collection[Label] = ()) -> list[Span]:
        """Returns the spans to mask in a scanned text, including repeats of the call's secrets.

        `wanted` are the guarded kinds of number that may stay.
        """
        numbers = scan.numbers
        hidden = [
            run
            for run in numbers.all
            if self._repeats(run)
            or (numbers.guarded.get(run) or self._guarded_as(run)) not in (None, *wanted)
        ]
        repeated = ((run.start, run.end) for run in hidden)
        return [*scan.spans, *repeated, *self._passwords.find(scan.words)]

    def mask(self, text: str, context: str = "", wanted: Collection[Label] = ()) -> str:
        return masked(text, self.spans(Scan(text, context), wanted))

    def _guarded_as(self, run: Run) -> Label | None:
        return None if run.digits in self._explained else self._guarded.get(run.digits)

    def _repeats(self, run: Run) -> bool:
        digits = run.digits
        if digits in self._explained and len(digits) < 13:
            return False
        if digits in self._codes:
            return True
        return bool(self._stretches) and not self._stretches.isdisjoint(_stretches(digits))


def _stretches(digits: str) -> Iterable[str]:
    return (digits[at : at + _TELLING] for at in range(len(digits) - _TELLING + 1))
