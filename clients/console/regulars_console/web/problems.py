"""What went wrong, in words for a supervisor."""

import re
from dataclasses import dataclass, replace

from grpc import RpcError, StatusCode

from regulars import RegularsError


@dataclass(frozen=True)
class Problem:
    status: int
    title: str
    message: str
    # The form control to show it beside.
    field: str = ""

    @property
    def passing(self) -> bool:
        """Whether the same request may work later."""
        return self.status >= 500

    def error(self) -> "ProblemError":
        return ProblemError(self)


class ProblemError(Exception):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.title)
        self.problem = problem


NOT_FOUND = Problem(
    404, "Not found", "It may have been erased or merged, or your key may not be able to see it."
)
STALE_LINK = Problem(
    404,
    "This link has lapsed",
    "Links that name a caller, a call or a search work only until you sign out.",
)
NOT_ALLOWED = Problem(
    403, "Not allowed", "Your key doesn’t allow this. An owner can give you one that does."
)
FORGED = Problem(
    403,
    "This form wasn’t accepted",
    "It came from another site, or from before you last signed in, so nothing was changed. "
    "Open the page again and retry. Signing in needs cookies.",
)
BAD_KEY = Problem(401, "Wrong key", "That key isn’t valid. It may be mistyped or revoked.", "key")
FAULT = Problem(500, "Something went wrong", "The fault is ours, and the server’s log has it.")
_DOWN = Problem(
    503,
    "The server isn’t answering",
    "It may be restarting. Nothing that is stored is lost, so try again in a moment.",
)

_BY_REASON = {
    "SUSPENDED": Problem(403, "Workspace suspended", "Nothing can be written until it is resumed."),
    "LEGAL_HOLD": Problem(
        409,
        "Under a legal hold",
        "A legal hold covers this caller. An owner must release it before they can be erased.",
    ),
    "QUOTA": Problem(
        409,
        "No room for another fact",
        "The workspace is at its quota, or this caller at 5,000 facts. Retract one to make room.",
    ),
    "OVERLOADED": Problem(503, "The server is busy", "Try again in a moment."),
    "DISK_FULL": Problem(
        507,
        "The server’s disk is full",
        "The disk that holds Postgres is full. Make room on it, and try again.",
    ),
    "DATABASE_DOWN": replace(_DOWN, title="The server can’t reach its database"),
}
_BY_CODE = {
    StatusCode.UNAUTHENTICATED: BAD_KEY,
    StatusCode.PERMISSION_DENIED: NOT_ALLOWED,
    StatusCode.NOT_FOUND: NOT_FOUND,
    StatusCode.UNAVAILABLE: _DOWN,
    StatusCode.DEADLINE_EXCEEDED: _DOWN,
    StatusCode.CANCELLED: _DOWN,
}
_STATUS_BY_CODE = {
    StatusCode.INVALID_ARGUMENT: 400,
    StatusCode.FAILED_PRECONDITION: 409,
    StatusCode.ABORTED: 409,
}
_LAST_INDEX = re.compile(r"\[\d+\]$")
# The server's messages finish a sentence that starts with the field.
_SUBJECTS = {
    "value": "the text",
    "query": "the search",
    "id": "the app id",
    "forget": "a phrase never to keep",
    "remember": "the list of categories",
    "examples": "the list of examples",
    "tools": "a tool’s name",
    "languages": "each language",
    "shared_with": "an agent’s name",
    "expires_after": "the time",
    "time_zone": "the time zone",
    "person": "the name",
    "other_person": "that",
    "page_token": "this link’s place in the list",
}


def bad_input(field: str, message: str) -> Problem:
    return Problem(400, "That can’t be done", message, field)


def explained(rpc_error: RpcError) -> Problem:
    error = RegularsError.from_rpc(rpc_error)
    if known := _BY_REASON.get(error.reason) or _BY_CODE.get(error.code):
        return known
    if error.code not in _STATUS_BY_CODE:
        return replace(FAULT, message=f"{FAULT.message} Look for request {error.request_id}.")
    said = error.message.removeprefix(f"{error.field}: ")
    # A list is one control, whichever of its items is wrong.
    named = _LAST_INDEX.sub("", error.field)
    if name := named.rpartition(".")[2]:
        said = f"{_SUBJECTS.get(name, f'the {name}')} {said}"
    # An error about the caller as a whole is shown beside the number, which is how to fix it.
    field = "caller.number" if named == "caller" else named.removeprefix("policy.")
    problem = bad_input(field, f"{said[:1].upper()}{said[1:]}.")
    return replace(problem, status=_STATUS_BY_CODE[error.code])


def for_form(error: RpcError) -> Problem:
    """Returns the error as a problem, if it belongs on the form that caused it.

    Any other error is raised again, and gets a page of its own.
    """
    problem = explained(error)
    if problem.status not in (400, 409):
        raise error
    return problem


def is_stale(error: RpcError) -> bool:
    """Whether the request failed because someone else changed the same thing first."""
    return RegularsError.from_rpc(error).reason in ("STALE_REVISION", "SUPERSEDED", "NO_DRAFT")
