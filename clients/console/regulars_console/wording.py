"""The service's values in plain words, as template filters."""

from collections.abc import Callable
from datetime import UTC, date, datetime
from typing import NamedTuple

from google.protobuf.timestamp_pb2 import Timestamp
from jinja2 import pass_context
from jinja2.runtime import Context

from regulars.v1 import entry_pb2, memory_pb2
from regulars.v1.contact_pb2 import Contact


class Cause(NamedTuple):
    what: str
    advice: str


KINDS = {
    entry_pb2.KIND_FACT: "fact",
    entry_pb2.KIND_SUMMARY: "summary",
    entry_pb2.KIND_TASK: "task",
}
OPS = {entry_pb2.OP_ADD: "Added", entry_pb2.OP_UPDATE: "Updated", entry_pb2.OP_INVALIDATE: "Ended"}
OUTCOMES = {
    memory_pb2.OUTCOME_NOBODY: "That number counts as withheld, so nothing was kept.",
    memory_pb2.OUTCOME_NO_POLICY: "The policy is missing or switched off, so nothing was kept.",
    memory_pb2.OUTCOME_ERASED: "This caller was reset after the call began, so nothing was kept.",
}
REFUSALS = {
    memory_pb2.REFUSAL_REASON_OUTSIDE_POLICY: "The policy doesn’t list this category.",
    memory_pb2.REFUSAL_REASON_FORGET: "The policy says never to keep this.",
    memory_pb2.REFUSAL_REASON_WRONG_TYPE: "It isn’t the type of value that its category takes.",
    memory_pb2.REFUSAL_REASON_NO_EVIDENCE: "The caller didn’t say this.",
    memory_pb2.REFUSAL_REASON_NOT_HELD: "It changes something that isn’t in memory.",
    memory_pb2.REFUSAL_REASON_WRONG_CATEGORY: "It would replace a fact of another category.",
    memory_pb2.REFUSAL_REASON_DUPLICATE: "The agent knows this already.",
    memory_pb2.REFUSAL_REASON_TOOL_NAME: (
        "It names one of the agent’s tools, so it could plant an order for later calls."
    ),
    memory_pb2.REFUSAL_REASON_SECRET: (
        "It holds a card number, bank account, PIN, password, national id or access code."
    ),
    memory_pb2.REFUSAL_REASON_BAD_VALUE: "It is empty, or longer than 300 characters.",
    memory_pb2.REFUSAL_REASON_STALE: "Something newer than this call says otherwise.",
    memory_pb2.REFUSAL_REASON_UNVERIFIED: "Only a verified call may change this.",
    memory_pb2.REFUSAL_REASON_QUOTA: "The workspace or this caller has no room for more facts.",
    memory_pb2.REFUSAL_REASON_UNSURE: (
        "The reader wasn’t sure of it. A description or examples for the category may help."
    ),
}
CAUSES = {
    memory_pb2.FAILURE_CAUSE_TIMEOUT: Cause(
        "Reading the call took too long",
        "The built-in reader may be busy, or still downloading. "
        "With a language model, choose a faster one if it keeps happening.",
    ),
    memory_pb2.FAILURE_CAUSE_MODEL_UNREACHABLE: Cause(
        "The model couldn’t be reached", "Check the provider’s status."
    ),
    memory_pb2.FAILURE_CAUSE_MODEL_RATE_LIMITED: Cause(
        "The provider’s rate limit was reached", "Wait, or raise the limit with the provider."
    ),
    memory_pb2.FAILURE_CAUSE_MODEL_REJECTED: Cause(
        "The provider rejected the request",
        "Check the model’s name, the provider key and the account’s credit.",
    ),
    memory_pb2.FAILURE_CAUSE_MODEL_REFUSED: Cause(
        "The model declined to read the call", "Another model may accept it."
    ),
    memory_pb2.FAILURE_CAUSE_REPLY_TRUNCATED: Cause(
        "The model’s reply was cut short", "If it keeps happening, choose another model."
    ),
    memory_pb2.FAILURE_CAUSE_REPLY_INVALID: Cause(
        "The model’s reply couldn’t be read", "Choose a model that supports structured output."
    ),
    memory_pb2.FAILURE_CAUSE_NO_PROVIDER_KEY: Cause(
        "There is no key for the policy’s model",
        "Give the workspace a provider key, or empty the policy’s model.",
    ),
    memory_pb2.FAILURE_CAUSE_EMBEDDER_DOWN: Cause(
        "The embedder was down", "Release 0.1.0 needed it to read calls. This one doesn’t."
    ),
    memory_pb2.FAILURE_CAUSE_READER_DOWN: Cause(
        "The reader couldn’t run", "Check the server’s memory and its log."
    ),
    memory_pb2.FAILURE_CAUSE_ENCRYPTION_KEY_CHANGED: Cause(
        "The server’s encryption key changed after the call was queued",
        "Only a server with the key that it was queued under can read it.",
    ),
}


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def _local(context: Context, at: Timestamp) -> datetime:
    access = context.get("access")
    return at.ToDatetime(access.zone if access else UTC)


@pass_context
def day(context: Context, at: Timestamp) -> str:
    # An imported date is midnight in UTC, which further west would read as the day before.
    is_date = not (at.seconds % 86_400 or at.nanos)
    return date_text(at.ToDatetime() if is_date else _local(context, at))


@pass_context
def clock(context: Context, at: Timestamp) -> str:
    return f"{_local(context, at):%H:%M}"


@pass_context
def instant(context: Context, at: Timestamp) -> str:
    moment = _local(context, at)
    return f"{date_text(moment)}, {moment:%H:%M %Z}"


@pass_context
def ago(context: Context, at: Timestamp) -> str:
    minutes = int((datetime.now(UTC) - at.ToDatetime(UTC)).total_seconds() // 60)
    if minutes < 1:
        return "just now"
    if minutes < 60:
        return f"{minutes} min ago"
    if minutes < 24 * 60:
        return f"{counted(minutes // 60, 'hour')} ago"
    return date_text(_local(context, at))


def date_text(when: date) -> str:
    return f"{when.day} {when:%b %Y}"


def who(caller: entry_pb2.Caller, speaker: str = "") -> str:
    """Returns a caller's id, number and name as one label.

    `speaker` is the name that they gave, which keeps the capitals that `person` has lost.
    """
    line = " on ".join(filter(None, (caller.id, caller.number)))
    if speaker and caller.person in ("", speaker.casefold()):
        return f"{speaker}, {line}"
    return f"{line} ({caller.person})" if caller.person else line


def name(contact: Contact) -> str:
    return contact.full_name or who(contact.profiles[0].caller)


def asks_to_be_forgotten(task: entry_pb2.Entry) -> bool:
    return task.value == "The caller asked to be forgotten."


def label(entry: entry_pb2.Entry | memory_pb2.Refusal) -> str:
    words = entry.category.replace("_", " ") or KINDS.get(entry.kind, "fact")
    return words[:1].upper() + words[1:]


FILTERS: dict[str, Callable[..., object]] = {
    **{
        each.__name__: each
        for each in (counted, day, date_text, clock, instant, ago, who, name, label)
    },
    "asks_to_be_forgotten": asks_to_be_forgotten,
    "kind": KINDS.get,
    "op": OPS.get,
    "outcome": OUTCOMES.get,
    "refusal": REFUSALS.get,
    "failure": CAUSES.get,
}
