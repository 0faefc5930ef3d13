"""Every way that a request can be turned down. Messages never hold a caller's data."""

import traceback
from enum import StrEnum, auto


class Reason(StrEnum):
    BAD_INPUT = auto()
    TOO_LARGE = auto()
    AMBIGUOUS_NUMBER = auto()
    CALL_OF_ANOTHER_CALLER = auto()
    BAD_KEY = auto()
    NOT_ALLOWED = auto()
    SUSPENDED = auto()
    NOT_FOUND = auto()
    LEGAL_HOLD = auto()
    NO_DRAFT = auto()
    ERASED = auto()
    SERVER_KEY = auto()
    STALE_REVISION = auto()
    SUPERSEDED = auto()
    QUOTA = auto()
    OVERLOADED = auto()
    CURSOR_EXPIRED = auto()
    DATABASE_DOWN = auto()
    SHUTTING_DOWN = auto()
    INTERNAL = auto()
    DISK_FULL = auto()
    REQUEST_TOO_LARGE = auto()


class Refused(Exception):
    def __init__(self, reason: Reason, message: str, field: str = "") -> None:
        super().__init__(f"{field}: {message}" if field else message)
        self.reason = reason
        self.field = field


class BadInput(Refused):
    def __init__(self, field: str, message: str, reason: Reason = Reason.BAD_INPUT) -> None:
        super().__init__(reason, message, field)


class NotFound(Refused):
    def __init__(self, what: str) -> None:
        super().__init__(Reason.NOT_FOUND, f"no such {what}")


class DatabaseDown(Refused):
    def __init__(self) -> None:
        super().__init__(Reason.DATABASE_DOWN, "Postgres can't be reached; try again")


class DatabaseBusy(DatabaseDown):
    def __init__(self) -> None:
        Refused.__init__(self, Reason.OVERLOADED, "every connection is in use; try again")


class DiskFull(DatabaseDown):
    def __init__(self) -> None:
        message = "the disk that holds Postgres is full; make room on it, and try again"
        Refused.__init__(self, Reason.DISK_FULL, message)


class Outdated(Exception):
    """Raised when a cached key or policy has changed. The request must start again without it."""


class StartupError(Exception):
    """The server can't start. The message is fit to print."""


def describe(raised: BaseException) -> str:
    """Describes an exception by its types and code positions only.

    A message or a local variable may hold what a caller said.
    """
    lines: list[str] = []
    pending = [raised]
    seen: set[int] = set()
    while pending:
        error = pending.pop()
        if id(error) in seen:
            continue
        seen.add(id(error))
        lines.append(f"{type(error).__module__}.{type(error).__qualname__}")
        lines += [
            f"  {frame.f_code.co_filename}:{line} in {frame.f_code.co_name}"
            for frame, line in traceback.walk_tb(error.__traceback__)
        ]
        if cause := error.__cause__ or error.__context__:
            pending.append(cause)
        if isinstance(error, BaseExceptionGroup):
            pending += error.exceptions
    return "\n".join(lines)
