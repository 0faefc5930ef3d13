"""What has happened: recent changes, one call's changes, and the calls that failed."""

from google.protobuf.timestamp_pb2 import Timestamp
from starlette.responses import Response

from regulars.v1.activity_pb2 import ListEventsRequest
from regulars.v1.memory_pb2 import ChangesRequest
from regulars.v1.workspace_pb2 import ListFailedRemembersRequest, RetryRemembersRequest
from regulars_console.pages.contacts import contact_of
from regulars_console.web.days import Day
from regulars_console.web.links import link
from regulars_console.web.rendering import ROWS_A_PAGE, Page
from regulars_console.web.routing import Pages
from regulars_console.web.visit import Visit
from regulars_console.wording import counted

pages = Pages()


@pages.get("/changes", "read_memory")
async def list_changes(visit: Visit) -> Response:
    zone = visit.access.zone
    day = Day.named(visit.query("day"), zone) if visit.query("day") else None
    request = ListEventsRequest(
        agent=visit.query("agent"),
        start=day.start if day else None,
        end=day.end if day else None,
        page_size=ROWS_A_PAGE,
        page_token=visit.query("page"),
    )
    page = await visit.ask(visit.client.activity.ListEvents, request)
    return visit.render(
        "activity/changes.html",
        agents=await visit.agents(),
        day=day,
        yesterday=Day.today(zone).plus(-1),
        events=page.events,
        next_page=page.next_page_token,
    )


@pages.get("/calls", "read_memory")
async def show_call(visit: Visit) -> Response:
    # Sealed, since the id of a WhatsApp thread is often the number itself.
    agent, call_id = visit.session.unseal(visit.query("call"), 2)
    request = ChangesRequest(agent=agent, call_id=call_id, page_size=1)
    call = await visit.ask(visit.client.memory.Changes, request)
    left = call.changes
    kept = [*left.facts, *([left.summary] if left.HasField("summary") else []), *left.open_items]
    caller = (kept or left.ended)[0].caller
    times = [*(entry.since for entry in kept), *(entry.ended_at for entry in left.ended)]
    return visit.render(
        "activity/call.html",
        agent=agent,
        call_id=call_id,
        at=min(times, key=Timestamp.ToNanoseconds),
        who=caller,
        contact=await contact_of(visit, caller),
        kept=kept,
        ended=left.ended,
        before=Page.of(call.initial_memory, visit.query("page")),
    )


@pages.get("/failures", "read_memory")
async def list_failures(visit: Visit) -> Response:
    request = ListFailedRemembersRequest(
        agent=visit.query("agent"), page_size=ROWS_A_PAGE, page_token=visit.query("page")
    )
    page = await visit.ask(visit.client.workspace.ListFailedRemembers, request)
    return visit.render(
        "activity/failures.html",
        agents=await visit.agents(),
        failures=page.failures,
        next_page=page.next_page_token,
    )


@pages.post("/failures", "change_memory")
async def retry(visit: Visit) -> Response:
    request = RetryRemembersRequest(agent=visit.text("agent"), call_id=visit.text("call_id"))
    due = await visit.ask(visit.client.workspace.RetryRemembers, request)
    return visit.redirect(
        link("/failures", agent=visit.query("agent")),
        f"Trying {counted(due.calls, 'call')} now. Reload this page to see what is left."
        if due.calls
        else "Nothing was left in the queue to retry.",
    )
