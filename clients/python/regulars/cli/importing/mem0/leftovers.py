"""The memories that were left out, as a CSV that `regulars import` can load once filled in."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from regulars.cli.files import private_output
from regulars.v1.entry_pb2 import Caller

_FORMULA_STARTS = ("=", "+", "-", "@")


class Leftover(NamedTuple):
    caller: Caller
    category: str
    value: str
    since: str
    reason: str
    mem0_id: str


def write_leftovers(path: Path, leftovers: Sequence[Leftover]) -> str:
    """Writes the CSV, and returns the options that `regulars import` needs to load it."""
    ways = [way for way in ("id", "number") if any(getattr(e.caller, way) for e in leftovers)]
    ways = ways or ["id"]
    text = io.StringIO()
    sheet = csv.writer(text)
    sheet.writerow([*ways, *Leftover._fields[1:]])
    for caller, *cells in leftovers:
        names = [getattr(caller, way) for way in ways]
        # A spreadsheet would round a long id, and drop its leading zeros.
        names = [f"'{name}" if name[:1].isdigit() else name for name in names]
        sheet.writerow(map(_inert, [*names, *map(str, cells)]))
    with private_output(path) as file:
        # Without the mark, Excel does not take it for UTF-8.
        file.write(text.getvalue().encode("utf-8-sig"))
    return " --id-column id" if len(ways) > 1 else ""


def _inert(cell: str) -> str:
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell
