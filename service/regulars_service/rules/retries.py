"""Decides when to retry a call that could not be read, or an event that was not delivered."""

import random
from datetime import timedelta

from regulars_service.domain.call import FailureCause, ReadingFailed

KEEP_FOR = timedelta(hours=24)
_LONGEST_PAUSE_IN_AN_OUTAGE = 60
_LONGEST_BUDGET = 120
_LONGEST_PAUSE_OF_A_WEBHOOK, _LONGEST_RETRY_AFTER = 300, 3_600
_OUTAGES = {
    FailureCause.TIMEOUT,
    FailureCause.MODEL_UNREACHABLE,
    FailureCause.MODEL_RATE_LIMITED,
    FailureCause.MODEL_REJECTED,
    FailureCause.NO_PROVIDER_KEY,
}


def is_worth_keeping(failure: ReadingFailed) -> bool:
    """Whether a failed call is kept for a retry. One that the model refused is not.

    Sending a content filter the same words again could get the owner's account blocked.
    """
    return failure.cause is not FailureCause.MODEL_REFUSED


def is_outage(failure: ReadingFailed) -> bool:
    """Whether the caller's next call would fail too, and so loses nothing by waiting its turn."""
    return failure.cause in _OUTAGES and not failure.about_the_call


def pause(failure: ReadingFailed, failures: int, first: float) -> timedelta:
    """Returns how long to wait before a failed call is read again.

    Outside an outage each attempt may be billed, so the pauses grow faster and further.
    """
    steps = min(max(failures - 1, 0), 20)
    if is_outage(failure):
        seconds = min(first * 2**steps, max(first, _LONGEST_PAUSE_IN_AN_OUTAGE))
    else:
        seconds = min(first * 4**steps, KEEP_FOR.total_seconds())
    return timedelta(seconds=seconds * random.uniform(0.8, 1))


def budget(failures: int, first: float) -> float:
    """Returns the seconds allowed for a background attempt. A slow model gets longer each time."""
    return min(first * 2.0 ** min(max(failures, 1), 20), max(first, _LONGEST_BUDGET))


def webhook_pause(failures: int, first: float, retry_after: float) -> timedelta:
    """Returns how long to wait before a failed delivery is tried again.

    A webhook is never given up on, since its receiver would then miss erasures.
    """
    seconds = min(first * 2 ** min(failures, 20), _LONGEST_PAUSE_OF_A_WEBHOOK)
    asked = min(retry_after, _LONGEST_RETRY_AFTER)
    return timedelta(seconds=max(seconds * random.uniform(0.8, 1), asked))
