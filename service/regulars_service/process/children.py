"""Child processes that run for as long as the server does."""

import subprocess
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

import structlog

from regulars_service.domain.errors import StartupError
from regulars_service.process.signals import pause

log = structlog.get_logger()

Child = subprocess.Popen[bytes]

_FIRST_REST_SECONDS = 0.2
_LONGEST_REST_SECONDS = 10.0


@contextmanager
def kept_running(name: str, run: Callable[[], AbstractContextManager[Child]]) -> Iterator[None]:
    """Keeps a child process running: enters `run()`, and again whenever the process has died."""
    leaving = threading.Event()
    current = ExitStack()
    child = current.enter_context(run())

    def revive(child: Child) -> None:
        rest, failure = _FIRST_REST_SECONDS, None
        while not leaving.wait(rest):
            if child.poll() is None:
                rest = _FIRST_REST_SECONDS
                continue
            if not failure:
                log.error("child_died", child=name, status=child.returncode)
            current.close()
            try:
                child = current.enter_context(run())
                log.info("child_restarted", child=name)
                failure = None
            except (StartupError, OSError) as error:
                if str(error) != failure:
                    log.error("child_restart_failed", child=name, cause=str(error))
                rest, failure = min(rest * 2, _LONGEST_REST_SECONDS), str(error)

    reviver = threading.Thread(target=revive, args=[child], name=f"keep-{name}", daemon=True)
    with current:
        reviver.start()
        try:
            yield
        finally:
            leaving.set()
            reviver.join()


def came_up(child: Child, answers: Callable[[], bool]) -> bool:
    """Waits until the child answers or exits. No time limit: crash recovery can take minutes."""
    while child.poll() is None:
        if answers():
            return True
        pause()
    return False


def succeeds(child: Child) -> bool:
    """Waits for a child that should end by itself, and ends it if start-up is stopped."""
    with child:
        try:
            came_up(child, lambda: False)
        finally:
            child.terminate()
    return child.returncode == 0
