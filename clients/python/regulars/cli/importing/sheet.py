"""A CSV's header and rows, whatever its separator and whatever stands above the header."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from regulars.cli.errors import Exit, Failure

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 30
# Excel writes this line to name the separator, and doesn't count it as a row.
_SEPARATOR_LINE = re.compile(r'"?sep=.?"?[ \t]*(\r\n?|\n)', re.IGNORECASE)
_AS_TEXT = re.compile(r"""="(.*)"|'([+=\-@\d].*)""", re.DOTALL)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a"))


class Row(NamedTuple):
    number: int
    cells: list[str]


def read_sheet(text: str, is_header: Callable[[list[str]], bool]) -> tuple[list[str], list[Row]]:
    if named := _SEPARATOR_LINE.match(text):
        text = text[named.end() :]
    found = [
        (row.number, -sum(map(bool, row.cells)), separator, row.cells)
        for separator in _SEPARATORS
        for row in _top(text, separator)
        if sum(map(bool, row.cells)) > 1 and is_header(row.cells)
    ]
    if not found:
        raise Failure(
            "There is no header with a number or id column and a column of facts.",
            Exit.BAD_INPUT,
            "Call the column `phone` or `id`, or name it with --number-column or --id-column.",
        )
    start, _, separator, header = min(found)
    rows = [
        row
        for row in _rows(text, separator)
        if row.number > start and any(row.cells) and row.cells != header
    ]
    return header, rows


def _top(text: str, separator: str) -> Iterator[Row]:
    lines = io.StringIO(text[:100_000], newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    for number, cells in enumerate(islice(reader, _ROWS_ABOVE_HEADER), 1):
        yield Row(number, [_clean(cell) for cell in cells])


def _rows(text: str, separator: str) -> Iterator[Row]:
    # Strict, since a stray quote would else put the next callers' rows into this one's fact.
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield Row(number, [_clean(cell) for cell in cells])
    except csv.Error as error:
        message = f"Row {number + 1} has a stray quotation mark, or an endless cell ({error})."
        raise Failure(message, Exit.BAD_INPUT, "Nothing was imported.") from None


def _clean(cell: str) -> str:
    """Returns the cell without padding, or the marks that make a spreadsheet keep it as text."""
    cell = " ".join(unicodedata.normalize("NFC", cell.translate(_INVISIBLE)).split())
    marked = _AS_TEXT.fullmatch(cell)
    return (marked[1] or marked[2] or "").strip() if marked else cell
