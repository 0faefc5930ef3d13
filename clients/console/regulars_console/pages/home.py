"""The home page: what needs a supervisor's attention, a day's calls, and the open tasks."""

import asyncio
from zoneinfo import available_timezones

from grpc import RpcError
from starlette.responses import Response

from regulars.v1.activity_pb2 import ListCallsRequest, ListTasksRequest
from regulars.v1.workspace_pb2 import ListFailedRemembersRequest, UpdateWorkspaceRequest
from regulars_console.web.days import Day
from regulars_console.web.problems import Problem, for_form
from regulars_console.web.rendering import ROWS_A_PAGE
from regulars_console.web.routing import Pages
from regulars_console.web.visit import Visit

_CALLS_A_PAGE = 20
_TASKS_SHOWN = 5
_ZONES = sorted(zone for zone in available_timezones() if "/" in zone or zone == "UTC")

pages = Pages()


@pages.get("/home", "read_memory")
async def show_home(visit: Visit, problem: Problem | None = None) -> Response:
    activity, zone, agent = visit.client.activity, visit.access.zone, visit.query("agent")
    today = Day.today(zone)
    day = Day.named(visit.query("day"), zone) if visit.query("day") else today.plus(-1)
    of_day = ListCallsRequest(
        agent=agent,
        start=day.start,
        end=day.end,
        page_size=_CALLS_A_PAGE,
        page_token=visit.query("page"),
    )
    requests, tasks = (
        ListTasksRequest(agent=agent, forget_requests=only, page_size=_TASKS_SHOWN)
        for only in (True, False)
    )
    unread = ListFailedRemembersRequest(agent=agent, page_size=ROWS_A_PAGE)
    agents, calls, to_forget, to_do, failed = await asyncio.gather(
        visit.agents(),
        visit.ask(activity.ListCalls, of_day),
        visit.ask(activity.ListTasks, requests),
        visit.ask(activity.ListTasks, tasks),
        visit.ask(visit.client.workspace.ListFailedRemembers, unread),
    )
    return visit.render(
        "activity/home.html",
        problem=problem,
        values={"time_zone": str(zone)} | visit.form,
        agents=agents,
        day=day,
        today=today,
        calls=calls,
        to_forget=to_forget,
        to_do=to_do,
        failed=failed,
        zones=_ZONES,
    )


@pages.post("/home", "change_workspace")
async def set_time_zone(visit: Visit) -> Response:
    request = UpdateWorkspaceRequest(time_zone=visit.text("time_zone"))
    try:
        changed = await visit.ask(visit.client.workspace.UpdateWorkspace, request)
    except RpcError as error:
        return await show_home(visit, for_form(error))
    return visit.redirect("/home", f"Times are now in {changed.workspace.time_zone or 'UTC'}.")


@pages.get("/tasks", "read_memory")
async def list_tasks(visit: Visit) -> Response:
    request = ListTasksRequest(
        agent=visit.query("agent"),
        forget_requests=bool(visit.query("forget")),
        page_size=ROWS_A_PAGE,
        page_token=visit.query("page"),
    )
    return visit.render(
        "activity/tasks.html", found=await visit.ask(visit.client.activity.ListTasks, request)
    )
