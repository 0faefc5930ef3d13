"""Works out the caller from what a platform's record says of a call."""

from collections.abc import Sequence

from regulars_service.domain.caller import Caller
from regulars_service.platforms.events import Event, Inbound, Party, Report
from regulars_service.platforms.signatures import app_id_in

_MOST_OWN_NUMBERS = 500


def caller_of(event: Event, secret: str, own_numbers: Sequence[str]) -> Caller:
    """Returns the caller that an event is about. Raises BadInput if its token is badly signed."""
    return Caller(app_id_in(event.party.token, secret), _number(event, own_numbers))


def own_numbers_after(event: Event, known: Sequence[str]) -> list[str]:
    """Returns the business's own numbers, updated with what the event shows.

    A report overrides what was known, since only a report always tells the caller's number from the
    business's.
    """
    party = event.party
    if isinstance(event, Report) and party.own_number:
        known = [number for number in known if number != party.number]
    elif not isinstance(event, Inbound) or party.number in known:
        return list(known)
    return list(filter(None, dict.fromkeys([*known, party.own_number])))[-_MOST_OWN_NUMBERS:]


def _number(event: Event, own_numbers: Sequence[str]) -> str:
    party: Party = event.party
    if party.knows_direction:
        return party.number
    if party.number in own_numbers:
        return "" if party.own_number in own_numbers else party.own_number
    # A tool may be in a call that the business made, from a line that has not been seen yet.
    is_sure = isinstance(event, Inbound) or not party.own_number or party.own_number in own_numbers
    return party.number if is_sure else ""
