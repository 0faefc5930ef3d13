"""Child processes that run for as long as the server does."""

import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

import structlog

from regulars_service.domain.errors import StartupError

log = structlog.get_logger()

Child = subprocess.Popen[bytes]

_FIRST_PAUSE_SECONDS = 0.2
_LONGEST_PAUSE_SECONDS = 10.0


@contextmanager
def kept_running(name: str, run: Callable[[], AbstractContextManager[Child]]) -> Iterator[None]:
    """Enters `run()`, and enters it anew whenever its process has died."""
    leaving = threading.Event()
    current = ExitStack()
    child = current.enter_context(run())

    def revive(child: Child) -> None:
        pause = _FIRST_PAUSE_SECONDS
        while not leaving.wait(pause):
            if child.poll() is None:
                pause = _FIRST_PAUSE_SECONDS
                continue
            log.error("child_died", child=name, status=child.returncode)
            current.close()
            try:
                child = current.enter_context(run())
                log.info("child_restarted", child=name)
            except (StartupError, OSError) as error:
                log.error("child_restart_failed", child=name, cause=str(error))
                pause = min(pause * 2, _LONGEST_PAUSE_SECONDS)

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
        time.sleep(0.02)
    return False
