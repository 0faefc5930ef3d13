"""Printing. Stored text is a caller's, so none of it reaches a terminal unescaped."""

import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from google.protobuf.message import Message
    from google.protobuf.timestamp_pb2 import Timestamp

# Control characters, line separators and the marks that reorder text.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
# A longer cell overruns its column, rather than stretch every row.
_WIDEST_COLUMN = 70


def safe(text: str) -> str:
    """Escapes control characters, so that a terminal shows the text on one line and runs none."""
    return _ACTIVE.sub(lambda match: ascii(match[0])[1:-1], text)


def say(line: str = "", *, bold: bool = False, err: bool = False) -> None:
    click.secho(safe(line), bold=bold or None, err=err)


def table(header: Sequence[str], rows: Iterable[Sequence[object]], *, empty: str = "") -> None:
    """Prints aligned columns, leaving out those with nothing in them, or `empty` for no rows."""
    cells = [[safe(str(cell)) for cell in row] for row in rows]
    if not cells:
        if empty:
            say(empty)
        return
    titles = [title.upper() for title in header] or [""] * len(cells[0])
    columns = [(title, *rest) for title, *rest in zip(titles, *cells, strict=True) if any(rest)]
    lines = ["  ".join(row).rstrip() for row in zip(*map(_padded, columns), strict=True)]
    if header:
        click.secho(lines[0], dim=True)
    click.echo("\n".join(lines[1:]))


def _padded(column: Sequence[str]) -> list[str]:
    widths = [_width(cell) for cell in column]
    widest = max(width for width in (0, *widths) if width <= _WIDEST_COLUMN)
    return [cell + " " * (widest - width) for cell, width in zip(column, widths, strict=True)]


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    shown = (c for c in text if not unicodedata.combining(c))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in shown)


def plain(message: "Message", *, defaults: bool = True) -> dict[str, Any]:
    """Returns a message as JSON data, with the protos' own field names."""
    from google.protobuf.json_format import MessageToDict

    return MessageToDict(
        message, preserving_proto_field_name=True, always_print_fields_with_no_presence=defaults
    )


def json_line(data: object) -> str:
    """Returns `data` as one line of JSON. Protobuf messages may stand anywhere in it."""
    text = json.dumps(data, default=plain, ensure_ascii=False)
    return _ACTIVE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def print_json(data: object) -> None:
    # JSON is UTF-8 whatever the locale.
    click.echo(json_line(data).encode(errors="backslashreplace"))


def day(at: "Timestamp") -> str:
    """Returns the date in UTC, as the JSON has it, or "" if it is unset."""
    return at.ToJsonString()[:10] if at.ByteSize() else ""


def moment(at: "Timestamp") -> str:
    return at.ToJsonString()[:19].replace("T", " ") if at.ByteSize() else ""


def word(enum_name: str, prefix: str) -> str:
    """Returns an enum value in plain words: ("ROLE_OWNER", "ROLE") gives "owner"."""
    return enum_name.removeprefix(f"{prefix}_").lower().replace("_", " ")


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
