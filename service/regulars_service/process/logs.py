"""Sets up logging to standard error, as JSON unless that is a terminal.

An exception's message is never logged.
"""

import logging
import os
import sys
import threading
from contextlib import suppress

import structlog
from structlog.typing import EventDict, WrappedLogger

from regulars_service.domain.errors import describe

LEVELS = ("debug", "info", "warning", "error")

log = structlog.get_logger()


def configure_logging(level: str) -> None:
    structlog.configure(
        processors=[
            structlog.contextvars.merge_contextvars,
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.processors.ExceptionRenderer(lambda exc_info: describe(exc_info[1])),
            _escape_controls_and_render if sys.stderr.isatty() else _JSON,
        ],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: _Writer(),
        cache_logger_on_first_use=True,
    )
    logging.basicConfig(level=logging.WARNING, handlers=[_LibraryHandler()], force=True)
    logging.captureWarnings(True)
    sys.excepthook = lambda _type, error, _traceback: _log_crash(error)
    threading.excepthook = lambda failure: _log_crash(failure.exc_value)
    sys.unraisablehook = lambda failure: _log_crash(failure.exc_value)


_JSON = structlog.processors.JSONRenderer()
_TERMINAL = structlog.dev.ConsoleRenderer()


class _Writer:
    def msg(self, line: str) -> None:
        # A log on a full disk loses lines, and must not fail the request that wrote one.
        with suppress(OSError):
            os.write(sys.stderr.fileno(), f"{line}\n".encode(errors="backslashreplace"))

    debug = info = warning = error = msg


def _escape_controls_and_render(logger: WrappedLogger, method: str, event: EventDict) -> str:
    for name, value in event.items():
        if name != "exception" and isinstance(value, str) and not value.isprintable():
            event[name] = ascii(value)
    return _TERMINAL(logger, method, event)


def _log_crash(error: BaseException | None) -> None:
    log.error("crashed", exc_info=error)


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
