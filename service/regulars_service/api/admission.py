"""How much work may be in flight. Past it a request is refused at once rather than queued."""

from collections import Counter
from dataclasses import dataclass

from regulars_service.api.pacing import Echo, Pacer
from regulars_service.domain.errors import Reason, Refused
from regulars_service.settings import Settings

# Only larger requests count toward the bytes in flight, so Recall never meets that limit.
_SMALL_BYTES = 64 * 2**10
_BYTES_IN_FLIGHT = 64 * 2**20


@dataclass
class Place:
    """One request's share of what is in flight."""

    lane: str
    weight: int
    # Its workspace's id, or its key until that is known.
    tenant: str


class Admission:
    """Each kind of request has its own allowance, so that none can crowd out Recall.

    One tenant may use a whole allowance of Remembers or Watches. Another then still gets a fair
    share, from a reserve of the same size.
    """

    def __init__(self, settings: Settings, echo: Echo) -> None:
        self._most = {
            "Recall": settings.max_recalls,
            "Remember": settings.max_remembers,
            "Watch": settings.max_watchers,
            "other": settings.max_other_requests,
            # A hosted platform's request, until its signature has been checked.
            "hook": settings.max_other_requests,
        }
        self.largest_allowance = max(self._most.values())
        # Work that mostly waits for a model elsewhere gains nothing by taking turns.
        at_once = self._most | {"other": 8} | ({} if settings.embedder_url else {"Recall": 16})
        at_once["Remember"] *= 2
        # In a flood, refusals wait for each batch of work, so costly writes get small batches.
        self._pacers = {
            lane: Pacer(count, 4 if lane == "other" else 16, echo)
            for lane, count in at_once.items()
        }
        self._in_flight: Counter[str] = Counter()
        self._tenants: dict[str, Counter[str]] = {"Remember": Counter(), "Watch": Counter()}
        self._bytes = 0

    def enter(self, rpc: str, size: int, tenant: str) -> Place | Refused:
        """`leave` must follow a place."""
        lane = rpc if rpc in self._most else "other"
        place = Place(lane, size if size > _SMALL_BYTES else 0, tenant)
        if not self._has_room(place) or self._bytes + place.weight > _BYTES_IN_FLIGHT:
            return overloaded()
        self._count(place, 1)
        return place

    def note_arrival(self, rpc: str) -> None:
        self._pacers[rpc if rpc in self._most else "other"].note_arrival(rpc)

    def assign(self, place: Place, workspace_id: str) -> None:
        """Counts a request against its workspace, so that more keys don't mean more shares."""
        if place.lane in self._tenants and place.tenant != workspace_id:
            self._count(place, -1)
            place.tenant = workspace_id
            has_room = self._has_room(place)
            self._count(place, 1)
            if not has_room:
                raise overloaded()

    def pacer(self, place: Place) -> Pacer:
        return self._pacers[place.lane]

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


def overloaded() -> Refused:
    return Refused(Reason.OVERLOADED, "the server has too much in flight; try again")
