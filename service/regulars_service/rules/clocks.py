"""Puts a client's times on the server's clock, which decides what is newest."""

from dataclasses import replace
from datetime import datetime, timedelta

from regulars_service.domain import limits
from regulars_service.domain.call import Submission

# A request may take this long to arrive, so a smaller gap does not show that a clock is behind.
_TRANSIT = timedelta(seconds=2)
_NONE = timedelta(0)


def on_server_clock(given: Submission, now: datetime, recalled_at: datetime | None) -> Submission:
    """Returns the submission with its start and its turns' times moved to the server's clock.

    `recalled_at` is when Recall first named the call, which was then under way.
    """
    error = _error(given, now, recalled_at)

    def corrected(claim: datetime) -> datetime:
        age = now - claim - error
        return now - min(max(age, _NONE), now - limits.EARLIEST_TIME)

    return replace(
        given,
        started_at=given.started_at and corrected(given.started_at),
        turns=tuple(t._replace(at=corrected(t.at)) if t.at else t for t in given.turns),
    )


def _error(given: Submission, now: datetime, recalled_at: datetime | None) -> timedelta:
    """Returns how far the client's clock is behind the server's, as far as the request shows."""
    if given.sent_at:
        return _gap(given.sent_at, now)
    times = [turn.at for turn in given.turns if turn.at]
    if not times:
        return _gap(given.started_at, recalled_at) if given.started_at and recalled_at else _NONE
    # The last turn came after the first Recall, and before now.
    latest = max(times)
    if recalled_at and given.turns[-1].at and latest < recalled_at:
        return _gap(latest, recalled_at)
    return min(now - latest, _NONE)


def _gap(claim: datetime, truth: datetime) -> timedelta:
    return _NONE if _NONE <= truth - claim <= _TRANSIT else truth - claim
