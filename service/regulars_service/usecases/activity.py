"""What a supervisor asks each morning: which calls came, what changed, and what is left to do."""

from datetime import timedelta

from regulars_service.domain.activity import CallReport, Event
from regulars_service.domain.entry import Entry, Op, Operation
from regulars_service.domain.errors import BadInput
from regulars_service.domain.workspace import Actor
from regulars_service.postgres import activity, audit, calls, entries
from regulars_service.postgres.activity import Period, ReadCall, Totals
from regulars_service.postgres.database import Database
from regulars_service.usecases.lookups import Page, Paging, view_of

_LONGEST_PERIOD = timedelta(days=31)


class Activity:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def calls(
        self, actor: Actor, agent: str, period: Period, size: int, token: str
    ) -> tuple[Page[CallReport], Totals]:
        if not (period.start and period.end):
            raise BadInput("end" if period.start else "start", "is required")
        if period.end - period.start > _LONGEST_PERIOD:
            raise BadInput("end", f"must be at most {_LONGEST_PERIOD.days} days after start")
        paging = _paging(actor, agent, period, size, token)
        async with self._database.connection() as connection:
            view = await view_of(connection, actor, agent)
            found = await activity.calls(connection, view, period, paging.place, paging.limit)
            read, next_token = paging.cut(found)
            ids = [i for call in read for result in call.results for _, i in result.operations]
            stored = await entries.by_ids(connection, view.workspace_id, ids)
            totals = await activity.totals(connection, view, period)
            await audit.record(connection, actor, agent)
        return Page([_report(actor, call, stored) for call in read], next_token), totals

    async def events(
        self, actor: Actor, agent: str, period: Period, size: int, token: str
    ) -> Page[Event]:
        paging = _paging(actor, agent, period, size, token)
        async with self._database.connection() as connection:
            view = await view_of(connection, actor, agent)
            found = await activity.events(connection, view, period, paging.place, paging.limit)
            await audit.record(connection, actor, agent)
        return paging.cut(found)

    async def tasks(
        self, actor: Actor, agent: str, forget_requests: bool | None, size: int, token: str
    ) -> tuple[Page[Entry], int]:
        paging = Paging(actor, size, token, agent, forget_requests)
        async with self._database.connection() as connection:
            view = await view_of(connection, actor, agent)
            found, total = await activity.tasks(
                connection, view, forget_requests, paging.place, paging.limit
            )
            await audit.record(connection, actor, agent)
        return paging.cut(found), total


def _paging(actor: Actor, agent: str, period: Period, size: int, token: str) -> Paging:
    if period.start and period.end and period.end < period.start:
        raise BadInput("end", "is before start")
    return Paging(actor, size, token, agent, *map(str, period))


def _report(actor: Actor, call: ReadCall, stored: dict[str, Entry]) -> CallReport:
    operations = [
        Operation(op, stored[entry_id])
        for result in call.results
        for op, entry_id in result.operations
        if entry_id in stored and actor.sees(stored[entry_id].agent)
    ]
    taught = [entry for op, entry in operations if op is not Op.INVALIDATE]
    known = (
        caller
        for caller in call.people
        if calls.person_hash(actor.workspace, caller) == call.person_hash
    )
    return CallReport(
        call.agent,
        taught[0].call_id if taught else call.call_id,
        operations[0].entry.caller if operations else next(known, None),
        call.started_at,
        operations,
        [refusal for result in call.results for refusal in result.refusals],
    )
