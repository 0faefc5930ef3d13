"""Reads the objects in JSON Lines, arrays or pages of an API, without holding the whole file."""

import io
import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, NamedTuple, cast

from regulars.cli.files import STANDARD

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
LARGEST_REQUEST = 8 * 2**20
# The names under which APIs and scripts put a list.
_LISTS = ("items", "results", "calls", "conversations", "memories", "data")
# Files that were joined with `cat` have byte order marks inside.
_GAP = re.compile(r"[\s,\ufeff\x1a]*")
_KEY = re.compile(r'[\s,]*"((?:[^"\\]|\\.)*)"\s*:\s*')
_CLOSE = re.compile(r"[\s,]*}")
_UNDECODED = re.compile("[\ud800-\udfff]")
_decode = json.JSONDecoder(strict=False).raw_decode


class Place(NamedTuple):
    file: str
    line: int
    # Which record of its line, since a whole list may be on one.
    item: int = 1

    def __str__(self) -> str:
        item = f", record {self.item}" if self.item > 1 else ""
        return f"{self.file}, line {self.line}{item}"


class Record(NamedTuple):
    place: Place
    fields: dict[str, Any]
    # Why it has no fields.
    problem: str = ""


def open_text(path: Path) -> IO[str]:
    """Opens a file as text, so that undecodable bytes spoil only the record that they are in."""
    raw = sys.stdin.buffer if path == STANDARD else path.open("rb", buffering=0)
    stream = io.BufferedReader(cast(io.RawIOBase, raw))
    return io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)), "surrogateescape")


class JsonRecords:
    def __init__(self, name: str, stream: IO[str]) -> None:
        self._name, self._stream = name, stream
        self._text, self._at, self._ended = "", 0, False
        self._line, self._item = 1, 0
        # For each list that is open, whether an object wraps it.
        self._lists: list[bool] = []
        self._move_to(0)

    @property
    def is_empty(self) -> bool:
        return bool(_GAP.fullmatch(self._text))

    @property
    def looks_like_json(self) -> bool:
        return bool(re.search(r'^[ \t\ufeff]*(\{\s*["}]|\[\s*[\[\]{])', self._text, re.MULTILINE))

    def __iter__(self) -> Iterator[Record]:
        while first := self._next_character():
            if first == "]" and self._lists:
                self._move_to(self._at + 1)
                if self._lists.pop():
                    self._leave_wrapper()
            elif start := self._start_of_list():
                self._lists.append(first == "{")
                self._move_to(start)
            else:
                yield self._record()
        if self._lists:
            cause = "the file ends inside a list, so it may have been cut short."
            yield Record(Place(self._name, self._line), {}, cause)

    def _record(self) -> Record:
        self._item += 1
        place = Place(self._name, self._line, self._item)
        try:
            fields, end = _decode(self._text, self._at)
        except (ValueError, RecursionError) as error:
            return Record(place, {}, self._skip_broken(error))
        undecoded = _UNDECODED.search(self._text, self._at, end)
        self._move_to(end)
        if undecoded:
            return Record(place, {}, "it is not UTF-8 text. Save the file as UTF-8.")
        if not isinstance(fields, dict):
            return Record(place, {}, "it is not a JSON object.")
        return Record(place, fields)

    def _skip_broken(self, error: Exception) -> str:
        """Skips to the next line that is indented no deeper, and returns what was wrong."""
        cause = f"it is not valid JSON ({getattr(error, 'msg', 'too deep').removesuffix(' at')})"
        before = self._text[self._text.rfind("\n", 0, self._at) + 1 : self._at]
        indent, first_line = len(before) - len(before.lstrip()), self._line
        resume = re.compile(rf"\n(?=[ \t]{{0,{indent}}}[^\s}}])")
        if not (resume.search(self._text, self._at) or self._ended):
            cause += ", or is over 8 MiB"
        while not (found := resume.search(self._text, self._at)) and not self._ended:
            self._move_to(len(self._text) - indent - 1)
        end = found.start() if found else len(self._text)
        lines = self._text[self._at : end].rstrip().count("\n")
        last_line = self._line + lines
        self._move_to(end)
        if before.strip():
            self._lists.clear()
        if last_line > first_line:
            return f"{cause}. Nothing from there to line {last_line} was read."
        return f"{cause}. The rest of the line was not read." if before.strip() else f"{cause}."

    def _start_of_list(self) -> int | None:
        """Returns where the items begin, if the next value is a list or wraps one."""
        if self._text[self._at] == "[":
            return self._at + 1
        if self._text[self._at] == "{":
            for key, at in self._members(self._at + 1):
                if key in _LISTS and self._text.startswith("[", at):
                    return at + 1
        return None

    def _leave_wrapper(self) -> None:
        *_, (_, end) = self._members(self._at)
        if closed := _CLOSE.match(self._text, end):
            self._move_to(closed.end())

    def _members(self, at: int) -> Iterator[tuple[str | None, int]]:
        """Yields each key of an object with where its value starts, then None with their end."""
        with suppress(ValueError, RecursionError):
            while key := _KEY.match(self._text, at):
                yield key[1], key.end()
                _, at = _decode(self._text, key.end())
        yield None, at

    def _next_character(self) -> str:
        while (gap := _GAP.match(self._text, self._at)) and gap.end() > self._at:
            self._move_to(gap.end())
        return self._text[self._at : self._at + 1]

    def _move_to(self, end: int) -> None:
        """Moves to `end`, and reads far enough ahead to hold any record that could be sent."""
        if lines := self._text.count("\n", self._at, end):
            self._line, self._item = self._line + lines, 0
        self._at = end
        if not self._ended and len(self._text) - end < LARGEST_REQUEST:
            more = self._stream.read(LARGEST_REQUEST)
            # A little is kept behind, to tell how a line is indented.
            self._at = min(end, 200)
            self._text = self._text[end - self._at :] + more
            self._ended = len(more) < LARGEST_REQUEST
