"""Places in a listing that is ordered by time, and within one time by a serial number."""

from datetime import UTC, datetime, timedelta

# Microseconds since 1970, and the serial number. Empty is past the newest.
Place = tuple[int, ...]

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def place_of(at: datetime, serial: int) -> Place:
    return (at - _EPOCH) // timedelta.resolution, serial


def is_before(at: str, serial: str) -> str:
    """Builds the SQL condition that these two expressions come before a place.

    `params_before` gives its parameters.
    """
    return f"({at}, {serial}) < (coalesce(%(before_at)s::timestamptz, 'infinity'), %(before)s)"


def params_before(place: Place) -> dict[str, object]:
    if not place:
        return {"before_at": None, "before": 0}
    return {"before_at": _EPOCH + timedelta(microseconds=place[0]), "before": place[1]}
