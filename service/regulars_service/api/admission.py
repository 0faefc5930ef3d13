"""Limits the work in flight. Past a limit, a request is refused at once."""

from collections import Counter
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass

from regulars_service.api.work_queue import WorkQueue, overloaded
from regulars_service.domain.errors import Refused
from regulars_service.settings import Settings

# Only larger requests count toward the bytes in flight, so Recall never meets that limit.
_SMALL_BYTES = 64 * 2**10
_BYTES_IN_FLIGHT = 64 * 2**20


@dataclass
class Place:
    """One request's share of what is in flight."""

    lane: str
    weight: int
    # The id of the request's workspace, or the request's key until that id is known.
    tenant: str


class Admission:
    """Counts the requests in flight, and refuses those past a limit.

    Each kind of request has its own allowance, so that none can crowd out Recall. One tenant may
    use a whole allowance of Remembers or Watches. Another then still gets a fair share, from a
    reserve of the same size.
    """

    def __init__(self, settings: Settings) -> None:
        self._most = {
            "Recall": settings.max_recalls,
            "Remember": settings.max_remembers,
            "Watch": settings.max_watchers,
            "other": settings.max_other_requests,
            # A hosted platform's request, until its signature has been checked.
            "hook": settings.max_other_requests,
        }
        self.largest_allowance = max(self._most.values())
        # Work that mostly waits for a model, here or elsewhere, gains nothing by taking turns.
        self._queues = {"other": WorkQueue(at_once=4, turn_seconds=0.1)}
        if not settings.embedder_url:
            self._queues["Recall"] = WorkQueue(at_once=4, turn_seconds=0.05)
        self._in_flight: Counter[str] = Counter()
        self._tenants: dict[str, Counter[str]] = {"Remember": Counter(), "Watch": Counter()}
        self._bytes = 0

    def enter(
        self, rpc: str, size: int, tenant: str, remaining: float | None = None
    ) -> Place | Refused:
        """Admits a request and returns its place, which `leave` must free, or returns a refusal.

        `remaining` is the number of seconds in which the request has to finish.
        """
        lane = rpc if rpc in self._most else "other"
        place = Place(lane, size if size > _SMALL_BYTES else 0, tenant)
        if not self._has_room(place) or self._bytes + place.weight > _BYTES_IN_FLIGHT:
            return overloaded()
        queue = self._queues.get(lane)
        if queue and remaining is not None and not queue.has_time_for(remaining):
            return overloaded()
        self._count(place, 1)
        return place

    def assign(self, place: Place, workspace_id: str) -> None:
        """Counts a request against its workspace, so that more keys don't mean more shares."""
        if place.lane in self._tenants and place.tenant != workspace_id:
            self._count(place, -1)
            place.tenant = workspace_id
            has_room = self._has_room(place)
            self._count(place, 1)
            if not has_room:
                raise overloaded()

    def turn(self, place: Place, remaining: float | None) -> AbstractAsyncContextManager[None]:
        """Waits until the request may start work. Raises Refused if that takes too long."""
        queue = self._queues.get(place.lane)
        return queue.turn(remaining) if queue else nullcontext()

    def leave(self, place: Place) -> None:
        self._count(place, -1)

    def _has_room(self, place: Place) -> bool:
        most, in_flight = self._most[place.lane], self._in_flight[place.lane]
        if in_flight < most:
            return True
        if (tenants := self._tenants.get(place.lane)) is None or in_flight >= 2 * most:
            return False
        own = tenants[place.tenant]
        return own < max(most // (len(tenants) + (not own)), 1)

    def _count(self, place: Place, step: int) -> None:
        self._in_flight[place.lane] += step
        self._bytes += step * place.weight
        if (tenants := self._tenants.get(place.lane)) is not None:
            tenants[place.tenant] += step
            if not tenants[place.tenant]:
                del tenants[place.tenant]
