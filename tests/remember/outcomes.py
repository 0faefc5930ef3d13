"""A clinic's policy, and responses in a form that is short to compare."""

from datetime import UTC, datetime, timedelta

from regulars.v1 import entry_pb2, memory_pb2

CLINIC = {
    "remember": [
        "allergies",
        "Preferences",
        "usual doctor",
        "notes",
        {"name": "first_name", "single": True},
        {"name": "children", "type": "VALUE_TYPE_NUMBER"},
        {"name": "smoker", "type": "VALUE_TYPE_BOOLEAN"},
        {"name": "date of birth", "type": "VALUE_TYPE_DATE"},
    ],
    "forget": ["payments"],
    "tools": ["book_slot", "findPatient"],
}


def days_ago(days):
    return datetime.now(UTC) - timedelta(days=days)


def outcome(response):
    return _short(memory_pb2.Outcome, response.outcome, "OUTCOME_")


def cause(response):
    """Why it failed. It must have, and with nothing written."""
    assert outcome(response) == "failed" and not response.operations
    return _short(memory_pb2.FailureCause, response.failure.cause, "FAILURE_CAUSE_")


def done(response):
    """What was committed, as (op, value). It must not have failed."""
    assert outcome(response) == "remembered", response
    return [
        (_short(entry_pb2.Op, each.op, "OP_"), each.entry.value) for each in response.operations
    ]


def dropped(response):
    reasons = memory_pb2.RefusalReason
    return [_short(reasons, each.reason, "REFUSAL_REASON_") for each in response.refusals]


def history(api):
    """Every row in the workspace, newest first."""
    return list(api.memory.Changes(memory_pb2.ChangesRequest()).history)


def _short(enum, number, prefix):
    return enum.Name(number).removeprefix(prefix).lower()
