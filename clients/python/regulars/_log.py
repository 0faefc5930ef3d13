"""The SDK's log, which never has facts, speech or numbers."""

import logging

log = logging.getLogger("regulars")


def log_call(agent: str, call_id: str, level: int, message: str) -> None:
    # Only the id's end, since a chat thread's id is often its phone number.
    log.log(level, "agent %r, call ...%s: %s", agent, call_id[-4:], message)
