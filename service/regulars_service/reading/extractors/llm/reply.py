"""The schema of the reply that the model is asked for, and the parser of what it sends."""

import json
import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import islice
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ValidationError

from regulars_service.domain.call import FailureCause, Proposal, Reading, ReadingFailed
from regulars_service.domain.entry import Entry, Kind, Op
from regulars_service.language.words import one_line


def _object(**properties: object) -> dict[str, object]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


_STRING = {"type": "string"}
# The same for every call, since providers cache schemas, and within what their strict modes take.
SCHEMA = _object(
    operations={
        "type": "array",
        "items": _object(
            op={"type": "string", "enum": [op.value for op in Op]},
            of={"anyOf": [{"type": "integer"}, {"type": "null"}]},
            category=_STRING,
            value=_STRING,
            quote=_STRING,
            confidence={"type": "number"},
        ),
    },
    summary=_STRING,
    open_tasks={"type": "array", "items": _STRING},
    speaker=_STRING,
    asked_to_be_forgotten={"type": "boolean"},
)

_REASONING_START = re.compile(r"\s*(?:<(?:think|thinking|reasoning)>|\[THINK\])")
_REASONING_END = re.compile(r"</(?:think|thinking|reasoning)>|\[/THINK\]")
_OBJECT_START = re.compile(r'\{\s*"')
_TRIES = 50


def _as_text(value: object) -> object:
    """Converts a field of the reply to text.

    A typed value may come as a JSON number or boolean, and an unused one as null.
    """
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return format(Decimal(str(value)), "f")
    return one_line(value) if isinstance(value, str) else "" if value is None else value


_Text = Annotated[str, BeforeValidator(_as_text)]


class _Operation(BaseModel):
    op: Annotated[Op, BeforeValidator(lambda op: str(op).strip().lower())]
    of: _Text = ""
    category: _Text = ""
    value: _Text = ""
    quote: _Text = ""
    confidence: float | None = None


class _Reply(BaseModel):
    operations: list[_Operation]
    summary: _Text = ""
    open_tasks: list[_Text] | None = None
    speaker: _Text = ""
    asked_to_be_forgotten: bool | None = None


def reading_in(text: str, shown: Sequence[Entry]) -> Reading:
    try:
        reply = _Reply.model_validate(_answer(text))
    except ValidationError as error:
        where = ".".join(map(str, error.errors()[0]["loc"]))
        raise _invalid(f"has a missing or malformed `{where}`") from None
    numbered = {str(place): entry for place, entry in enumerate(shown, 1)}
    notes = [(Kind.SUMMARY, reply.summary), *((Kind.TASK, task) for task in reply.open_tasks or ())]
    proposals = (
        *(
            Proposal(
                operation.op,
                category=operation.category,
                value=operation.value,
                quote=operation.quote,
                confidence=1.0 if operation.confidence is None else operation.confidence,
                target=numbered.get(operation.of.removesuffix(".0")),
            )
            for operation in reply.operations
        ),
        *(Proposal(Op.ADD, kind, value=value) for kind, value in notes if value),
    )
    asked = bool(reply.asked_to_be_forgotten)
    return Reading(proposals, speaker=reply.speaker, asked_to_be_forgotten=asked)


def _answer(text: str) -> object:
    """Returns the JSON object in a reply, skipping any reasoning, code fence or prose."""
    # Some chat templates open the reasoning block themselves, so only its end is in the reply.
    if not text.lstrip().startswith(("{", "```")):
        if end := _REASONING_END.search(text):
            text = text[end.end() :]
        elif _REASONING_START.match(text):
            raise _invalid("is all reasoning")
    decoder = json.JSONDecoder(strict=False)
    for start in islice(_OBJECT_START.finditer(text), _TRIES):
        try:
            found, _ = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            continue
        if "operations" in found:
            return found
    raise _invalid("holds no JSON object with `operations`")


def _invalid(fault: str) -> ReadingFailed:
    return ReadingFailed(FailureCause.REPLY_INVALID, f"The model's reply {fault}.")
