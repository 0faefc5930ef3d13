"""Logs go to standard error, as JSON unless it is a terminal, and never quote an exception."""

import logging
import sys
import threading
import traceback
from types import TracebackType

import structlog
from structlog.typing import EventDict, WrappedLogger

LEVELS = ("debug", "info", "warning", "error")

log = structlog.get_logger()


def configure_logging(level: str) -> None:
    structlog.configure(
        processors=[
            structlog.contextvars.merge_contextvars,
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.processors.ExceptionRenderer(_describe),
            _escape_controls_and_render if sys.stderr.isatty() else _JSON,
        ],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
        cache_logger_on_first_use=True,
    )
    logging.basicConfig(level=logging.WARNING, handlers=[_LibraryHandler()], force=True)
    logging.captureWarnings(True)
    sys.excepthook = lambda _type, error, _traceback: _log_crash(error)
    threading.excepthook = lambda failure: _log_crash(failure.exc_value)
    sys.unraisablehook = lambda failure: _log_crash(failure.exc_value)


_JSON = structlog.processors.JSONRenderer()
_TERMINAL = structlog.dev.ConsoleRenderer()


def _escape_controls_and_render(logger: WrappedLogger, method: str, event: EventDict) -> str:
    for name, value in event.items():
        if name != "exception" and isinstance(value, str) and not value.isprintable():
            event[name] = ascii(value)
    return _TERMINAL(logger, method, event)


def _log_crash(error: BaseException | None) -> None:
    log.error("crashed", exc_info=error)


def _describe(exc_info: tuple[type[BaseException], BaseException, TracebackType | None]) -> str:
    """Types and code positions only: a message or a local may hold what a caller said."""
    lines: list[str] = []
    pending = [exc_info[1]]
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


class _LibraryHandler(logging.Handler):
    """Passes on libraries' warnings without their arguments, which may quote a request."""

    def emit(self, record: logging.LogRecord) -> None:
        log.log(
            logging.ERROR if record.levelno >= logging.ERROR else logging.WARNING,
            "library_message",
            library=record.name,
            template=record.msg.partition("\n")[0] if isinstance(record.msg, str) else "",
            exc_info=record.exc_info[1] if record.exc_info else None,
        )
