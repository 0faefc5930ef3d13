"""The export format: JSON Lines, each line a message with a `record` field that names its kind."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from google.protobuf.json_format import ParseDict, ParseError
from google.protobuf.message import Message

from regulars.cli.errors import Exit, Failure
from regulars.cli.output import json_line, plain
from regulars.v1.entry_pb2 import Entry
from regulars.v1.policy_pb2 import GetPolicyResponse

# In one person's export, for that person to read.
_NOT_IMPORTED = ("contact", "sandbox_entry")


class Export(NamedTuple):
    policies: dict[str, GetPolicyResponse]
    # Each with its line number, and serialised, which takes a fraction of the memory.
    entries: list[tuple[int, bytes]]
    agents: set[str]


def record_line(kind: str, message: Message, **more: str) -> bytes:
    return f"{json_line({'record': kind, **more, **plain(message, defaults=False)})}\n".encode()


def read_export(name: str, lines: Iterator[str]) -> Export:
    """Reads a whole export before any of it is imported, so that a damaged file changes nothing."""
    export = Export({}, [], set())
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                _add(export, number, json.loads(line))
        except (ValueError, RecursionError) as error:
            cause = f"it is not one JSON object ({getattr(error, 'msg', error)})"
            raise _bad_line(name, number, cause) from None
        except ParseError as error:
            raise _bad_line(name, number, _without_values(error)) from None
    return export


def _add(export: Export, number: int, data: object) -> None:
    if not isinstance(data, dict):
        raise ValueError("each line must hold one record")
    kind = data.pop("record", "entry")
    if kind == "entry":
        entry = ParseDict(data, Entry())
        export.entries.append((number, entry.SerializeToString()))
        export.agents.add(entry.agent)
    elif kind == "policy" and isinstance(agent := data.pop("agent", None), str):
        export.policies[agent] = ParseDict(data, GetPolicyResponse())
    elif kind not in _NOT_IMPORTED:
        raise ParseError("`record` must be entry, or policy with an agent")


def _without_values(error: ParseError) -> str:
    cause = str(error).splitlines()[0]
    # The parser's words after "Failed to parse NAME field" may quote a fact.
    return cause.partition(":")[0] if cause.startswith("Failed to parse") else cause


def _bad_line(name: str, number: int, cause: str) -> Failure:
    hint = "Nothing was imported. The file should be as `regulars export` writes it."
    return Failure(f"{name}, line {number}: {cause.rstrip('.')}.", Exit.BAD_INPUT, hint)
