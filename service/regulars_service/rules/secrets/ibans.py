"""Finds IBANs by their checksum. They may have letters anywhere, so a run of digits won't do."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from stdnum import iban, numdb

from regulars_service.language.digits import Run
from regulars_service.language.words import Span, Word

_COUNTRY = re.compile(r"(?<![^\W_])([A-Za-z])[ .,]{0,2}([A-Za-z])[ .,-]{0,2}$")


def ibans(text: str, said: Sequence[Word], runs: Sequence[Run]) -> Iterator[Span]:
    by_first_word = {run.first: run for run in runs}
    for run in runs:
        country = _COUNTRY.search(text, max(run.start - 6, 0), run.start)
        if not country:
            continue
        number = (country[1] + country[2]).upper()
        length = _length(number)
        for piece, end in _pieces(said, by_first_word, run.first):
            number += piece
            if len(number) == length and iban.is_valid(number, check_country=False):
                yield country.start(), end
            if len(number) >= length:
                break


@cache
def _length(country: str) -> int:
    """Returns the length of a country's IBANs, from a layout such as "4!a6!n8!n"."""
    layout = numdb.get("iban").info(country)[0][1].get("bban", "")
    return 4 + sum(map(int, re.findall(r"\d+", layout)))


def _pieces(said: Sequence[Word], runs: Mapping[int, Run], at: int) -> Iterator[tuple[str, int]]:
    """Yields each word or group of digits from `at` on, and where a mask over it would end."""
    while at < len(said):
        if run := runs.get(at):
            yield from ((group, run.end) for group in run.groups)
            at = run.last + 1
        else:
            yield said[at].text, said[at].end
            at += 1
