"""Changes: pages of history, and what one call did."""

from dataclasses import dataclass

from regulars_service.domain.caller import Caller
from regulars_service.domain.entry import Entry
from regulars_service.domain.errors import NotFound
from regulars_service.domain.workspace import Actor
from regulars_service.postgres import audit, calls, history
from regulars_service.postgres.database import Database
from regulars_service.postgres.history import CallEffects, Selection
from regulars_service.rules import inputs
from regulars_service.rules.identity import identify
from regulars_service.usecases.lookups import Page, Paging, contact_id_of, view_of


@dataclass(frozen=True)
class ChangesQuery:
    agent: str
    # None means every caller. A caller who can't be identified has no history.
    caller: Caller | None
    call_id: str
    page_size: int
    page_token: str


class Changes:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def list(
        self, actor: Actor, query: ChangesQuery
    ) -> tuple[Page[Entry], CallEffects | None]:
        workspace = actor.workspace
        call_id = inputs.name(query.call_id, "call_id")
        caller = None if query.caller is None else identify(query.caller, workspace.region)
        filters = (query.agent, query.caller is None, caller)
        paging = Paging(actor, query.page_size, query.page_token, *filters)
        async with self._database.connection() as connection:
            view = await view_of(connection, actor, query.agent)
            selection = Selection(workspace.id, actor.sandbox, view.agents)
            if query.caller is not None:
                found = caller and await contact_id_of(connection, actor, caller)
                selection = selection._replace(contact_ids=[found] if found else [])
            effects = None
            if call_id and not query.page_token:
                rows = await calls.ids_of(connection, workspace, call_id)
                effects = await history.of_call(connection, selection, call_id, rows)
                if not effects.added and not effects.ended:
                    raise NotFound("call, or it left no entries")
            page = await history.page(
                connection, selection, paging.before, paging.limit, newest_first=True
            )
            await audit.record(connection, actor, query.agent, "".join(selection.contact_ids or ()))
        return paging.cut(page), effects
