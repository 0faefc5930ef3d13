"""Erasing a caller: the details, who is affected, the confirmation and the receipt."""

from grpc import RpcError
from starlette.responses import Response

from regulars.v1.entry_pb2 import Caller
from regulars.v1.memory_pb2 import ResetRequest, ResetResponse
from regulars.v1.workspace_pb2 import ListReceiptsRequest
from regulars_console.web.problems import NOT_FOUND, Problem, bad_input, for_form
from regulars_console.web.rendering import ROWS_A_PAGE
from regulars_console.web.routing import Pages
from regulars_console.web.visit import Visit
from regulars_console.wording import counted

pages = Pages()


@pages.get("/resets", "read_memory")
async def list_receipts(visit: Visit) -> Response:
    request = ListReceiptsRequest(page_size=ROWS_A_PAGE, page_token=visit.query("page"))
    page = await visit.ask(visit.client.workspace.ListReceipts, request)
    return visit.render("reset/list.html", receipts=page.receipts, next_page=page.next_page_token)


@pages.get("/resets/new", "reset")
async def ask_details(visit: Visit, problem: Problem | None = None) -> Response:
    values = visit.form
    if visit.query("who"):
        caller = visit.session.unseal_caller(visit.query("who"))
        values = {f"caller.{field.name}": value for field, value in caller.ListFields()}
    everywhere = [] if visit.access.key.agents else [("", "Every agent")]
    agents = everywhere + [(agent.name, agent.name) for agent in await visit.agents()]
    return visit.render("reset/new.html", values=values, agents=agents, problem=problem)


@pages.post("/resets/new", "reset")
async def ask_confirmation(visit: Visit, problem: Problem | None = None) -> Response:
    caller = visit.typed_caller()
    if visit.text("revise"):
        return await ask_details(visit)
    if not (caller.number or caller.id):
        return await ask_details(visit, bad_input("caller.number", "Give a number or an app id."))
    if not visit.text("reason"):
        return await ask_details(visit, bad_input("reason", "Give a reason for the audit log."))
    try:
        preview = await visit.ask(visit.client.memory.Reset, _request(visit, dry_run=True))
    except RpcError as error:
        return await ask_details(visit, for_form(error))
    return visit.render("reset/confirm.html", problem=problem, who=caller, preview=preview)


@pages.post("/resets", "reset")
async def reset(visit: Visit) -> Response:
    if not visit.text("confirm"):
        return await ask_confirmation(visit, bad_input("confirm", "Tick the box to confirm."))
    try:
        done = await visit.ask(visit.client.memory.Reset, _request(visit, dry_run=False))
    except RpcError as error:
        problem = for_form(error)
        return await (ask_details if problem.field else ask_confirmation)(visit, problem)
    return visit.redirect(f"/resets/{done.receipt.id}", _notice(done, visit.typed_caller()))


def _request(visit: Visit, *, dry_run: bool) -> ResetRequest:
    return ResetRequest(
        agent=visit.text("agent"),
        all_agents=not visit.text("agent"),
        caller=visit.typed_caller(),
        reason=visit.text("reason"),
        confirm=not dry_run,
        dry_run=dry_run,
    )


def _notice(done: ResetResponse, caller: Caller) -> str:
    """Returns the notice that follows a Reset.

    It names nobody, since the receipt's page may be printed and passed on.
    """
    notice = "One person on the line is reset." if caller.person else "The line is reset."
    if done.queued_calls:
        notice += f" {counted(done.queued_calls, 'queued call')} went with it."
    if profiles := sum(len(contact.profiles) for contact in done.remaining):
        facts = sum(contact.facts for contact in done.remaining)
        notice += (
            f" Still held: {counted(profiles, 'number or app id', 'numbers or app ids')} merged "
            f"with it or also known from other numbers, with {counted(facts, 'fact')}."
        )
    return notice


@pages.get("/resets/{receipt}", "read_memory")
async def show_receipt(visit: Visit) -> Response:
    request = ListReceiptsRequest(id=visit.path("receipt"))
    found = await visit.ask(visit.client.workspace.ListReceipts, request)
    if not found.receipts:
        raise NOT_FOUND.error()
    return visit.render("reset/receipt.html", receipt=found.receipts[0])
