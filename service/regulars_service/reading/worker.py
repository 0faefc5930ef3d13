"""A worker process: it takes jobs from the socket on its standard input, one at a time."""

import os
import pickle
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

from regulars_service.domain.call import ReadingFailed
from regulars_service.domain.errors import describe
from regulars_service.reading.model.files import ModelMissing

# Workers run at a low priority, so that Recall gets a core as soon as it needs one.
_NICENESS = 10


class Crash(Exception):
    """An unexpected error in a job. `args` describes it, with none of a caller's words."""


def frame(message: object) -> bytes:
    body = pickle.dumps(message)
    return len(body).to_bytes(4) + body


def serve() -> None:
    os.nice(_NICENESS)
    server = socket.socket(fileno=sys.stdin.fileno())
    with suppress(ConnectionError), server.makefile("rb") as requests:
        while size := int.from_bytes(requests.read(4)):
            server.sendall(frame(_outcome(*pickle.loads(requests.read(size)))))


def _outcome(job: Callable[..., object], arguments: tuple[object, ...]) -> object:
    try:
        return job(*arguments)
    except (ReadingFailed, ModelMissing) as failure:
        return failure
    except Exception as error:
        return Crash(describe(error))
