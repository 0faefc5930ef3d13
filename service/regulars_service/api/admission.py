"""How much work may be in flight. Past it a request is refused at once rather than queued."""

from collections import Counter

from regulars_service.api.pacing import Echo, Pacer
from regulars_service.domain.errors import Reason, Refused
from regulars_service.settings import Settings

# Only larger requests count toward the bytes in flight, so Recall never meets that limit.
_SMALL_BYTES = 64 * 2**10
_BYTES_IN_FLIGHT = 64 * 2**20


class Admission:
    """Each kind of request has its own allowance, so that none can crowd out Recall."""

    def __init__(self, settings: Settings, echo: Echo) -> None:
        self._most = {
            "Recall": settings.max_recalls,
            "Remember": settings.max_remembers,
            "Watch": settings.max_watchers,
            "other": settings.max_other_requests,
        }
        # Work that mostly waits for a model elsewhere gains nothing by taking turns.
        at_once = self._most | {"other": 8} | ({} if settings.embedder_url else {"Recall": 16})
        self._pacers = {lane: Pacer(count, echo) for lane, count in at_once.items()}
        self._in_flight: Counter[str] = Counter()
        self._bytes = 0

    def enter(self, rpc: str, size: int) -> Refused | None:
        """Unless it returns a refusal, `leave` must follow."""
        lane, weight = self._cost(rpc, size)
        self._pacers[lane].note_arrival(rpc)
        if self._in_flight[lane] >= self._most[lane] or self._bytes + weight > _BYTES_IN_FLIGHT:
            return overloaded()
        self._in_flight[lane] += 1
        self._bytes += weight
        return None

    def pacer(self, rpc: str) -> Pacer:
        return self._pacers[self._cost(rpc, 0)[0]]

    def leave(self, rpc: str, size: int) -> None:
        lane, weight = self._cost(rpc, size)
        self._in_flight[lane] -= 1
        self._bytes -= weight

    def _cost(self, rpc: str, size: int) -> tuple[str, int]:
        return rpc if rpc in self._most else "other", size if size > _SMALL_BYTES else 0


def overloaded() -> Refused:
    return Refused(Reason.OVERLOADED, "the server has too much in flight; try again")
