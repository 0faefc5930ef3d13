"""What went wrong, as one message and an exit code."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import IO, TYPE_CHECKING, Any

import click

from regulars.cli.output import json_line, safe

if TYPE_CHECKING:
    from regulars.cli.session import Session


class Exit(IntEnum):
    FAILED = 1
    BAD_INPUT = 2
    NOT_FOUND = 3
    DENIED = 4
    UNREACHABLE = 5


_EXITS = {
    "INVALID_ARGUMENT": Exit.BAD_INPUT,
    "NOT_FOUND": Exit.NOT_FOUND,
    "UNAUTHENTICATED": Exit.DENIED,
    "PERMISSION_DENIED": Exit.DENIED,
    "UNAVAILABLE": Exit.UNREACHABLE,
    "DEADLINE_EXCEEDED": Exit.UNREACHABLE,
    "CANCELLED": Exit.UNREACHABLE,
}
_HINTS = {
    "AMBIGUOUS_NUMBER": "To set a region: regulars workspace set --region ES",
    "BAD_KEY": "The key comes from --key-file, REGULARS_KEY, REGULARS_OWNER_KEY or, for a server "
    "on this machine, REGULARS_DATA_DIR.",
    "LEGAL_HOLD": "`regulars holds` lists the holds.",
    "STALE_REVISION": "Someone else changed it just now. Look at it, then try again.",
}


class Failure(click.ClickException):
    """An error that ends the command. `hint` says what to do about it."""

    def __init__(
        self, message: str, code: Exit = Exit.FAILED, hint: str = "", reason: str = ""
    ) -> None:
        super().__init__(message)
        self.exit_code = code  # type: ignore[misc]
        self.hint = hint
        self.reason = reason or code.name
        self.as_json = False

    def show(self, file: IO[Any] | None = None) -> None:
        if self.as_json:
            error = {"message": self.message, "reason": self.reason, "hint": self.hint}
            text = json_line({"error": error})
        else:
            text = f"Error: {safe(self.message)}\n{safe(self.hint)}".rstrip()
        click.echo(text, file, err=True)


@contextmanager
def explained(session: "Session") -> Iterator[None]:
    """Turns what a server or a file can refuse into a Failure, so that no traceback is shown."""
    try:
        yield
    except KeyboardInterrupt:
        raise click.exceptions.Exit(130) from None
    except (BrokenPipeError, click.exceptions.Exit):
        raise
    except Exception as error:
        failure = as_failure(error)
        if failure is None:
            raise
        failure.as_json = session.json
        raise failure from None


@contextmanager
def refusal_of(*codes: Exit) -> Iterator[list[Failure]]:
    """Catches a refusal with one of these exit codes, and leaves it in the list."""
    caught: list[Failure] = []
    try:
        yield caught
    except Exception as error:
        failure = as_failure(error)
        if failure is None or failure.exit_code not in codes:
            raise
        caught.append(failure)


def as_failure(error: Exception) -> Failure | None:
    if isinstance(error, Failure):
        return error
    if isinstance(error, UnicodeEncodeError):
        return Failure("Some of the text given is not valid Unicode.", Exit.BAD_INPUT)
    if isinstance(error, OSError):
        where = f"{error.filename}: " if error.filename else ""
        return Failure(f"{where}{error.strerror or error}")

    # Not at the top: `serve` configures gRPC before it is loaded, and --help never needs it.
    import grpc

    from regulars import RegularsError

    if isinstance(error, grpc.RpcError):
        error = RegularsError.from_rpc(error)
    if not isinstance(error, RegularsError):
        return None
    code = _EXITS.get(error.code.name, Exit.FAILED)
    hint = _HINTS.get(error.reason, "")
    if error.reason == "INTERNAL":
        hint = f"The server's log has it under the request id {error.request_id}."
    return Failure(error.message, code, hint, error.reason)
