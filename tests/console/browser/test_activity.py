from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from regulars.v1.workspace_pb2 import UpdateWorkspaceRequest
from tests.console.browser.steps import follow, open_contact, press, row, shown, texts
from tests.support.api import NUMBER
from tests.support.scripted_model import add, invalidate

TOKYO = ZoneInfo("Asia/Tokyo")


def last_changed(page):
    return datetime.fromisoformat(page.locator(".heading time").get_attribute("datetime"))


def test_a_fact_that_a_call_ended_has_a_dated_row_that_leads_to_the_call(page, api, model):
    model.reply([add("allergies", "Latex")])
    api.remember("Latex")
    open_contact(page)
    before = last_changed(page)
    model.reply([invalidate(1, "I am not allergic to latex")])
    now = datetime.now(UTC)
    api.remember("I am not allergic to latex", call_id="call-17", started_at=now)
    follow(page, "Changes")
    assert texts(page, "main li")[0].startswith(f"{now.day} {now:%b %Y, %H:%M} UTC Ended Latex")
    follow(page, "a call")
    assert "call-17" in shown(page) and texts(page, "h2")[0] == "Ended"
    follow(page, NUMBER)
    assert last_changed(page) > before


def test_what_a_supervisor_ended_has_a_dated_row_that_names_their_key(sign_in, api):
    api.write("allergies", "Latex")
    api.write("", "Call back", kind="KIND_TASK")
    page = sign_in(api.new_key("owner"))
    key_name = texts(page, ".account bdi")[1]
    open_contact(page)
    before = last_changed(page)
    press(page, "Close the task")
    assert last_changed(page) > before
    follow(page, "Latex")
    press(page, "Retract the fact")
    follow(page, "Changes")
    ended, closed = texts(page, "main li")[:2]
    assert "Ended Latex" in ended and "Closed Call back" in closed
    assert key_name in ended and key_name in closed
    dated = page.locator("main li time").first.get_attribute("datetime")
    assert datetime.fromisoformat(dated) > before


def test_a_task_that_a_call_closed_has_a_row_that_leads_to_the_call(page, api, model):
    api.write("", "Call back with the results", kind="KIND_TASK")
    model.reply([invalidate(1, "I have the results now")])
    api.remember("I have the results now", call_id="call-17")
    follow(page, "Changes")
    follow(page, "a call", within=row(page, "Closed"))
    assert "call-17" in shown(page) and "Call back with the results" in shown(page)


def test_a_fact_that_another_agents_call_ended_leads_to_that_call(page, api, model):
    api.publish("reminders")
    api.publish(shared_with=["reminders"])
    api.write("allergies", "Latex")
    model.reply([invalidate(1, "I am not allergic to latex")])
    api.remember("I am not allergic to latex", agent="reminders", call_id="call-17")
    follow(page, "Changes")
    follow(page, "a call", within=row(page, "Ended"))
    assert "call-17" in shown(page) and "Latex" in shown(page)


def test_changes_are_filtered_by_the_workspaces_day_and_show_its_time(page, api, model):
    api.workspace.UpdateWorkspace(UpdateWorkspaceRequest(time_zone="Asia/Tokyo"))
    yesterday = datetime.now(TOKYO).date() - timedelta(days=1)
    midnight = datetime.combine(yesterday, time(), TOKYO)
    for value, minutes in (("Pollen", -10), ("Latex", 10)):
        model.reply([add("allergies", value)])
        api.remember(value, started_at=midnight + timedelta(minutes=minutes))
    api.write("allergies", "Nuts")

    follow(page, "Changes", "Yesterday")
    assert texts(page, ".value a") == ["Latex"]
    moment = f"{yesterday.day} {yesterday:%b %Y}, 00:10 JST"
    assert texts(page, "main li time") == [moment]
    follow(page, "a call")
    assert f"When {moment}" in shown(page)
    page.go_back()
    page.get_by_label("Day").fill(str(yesterday - timedelta(days=1)))
    press(page, "Show")
    assert texts(page, ".value a") == ["Pollen"]
    follow(page, "Every day")
    assert texts(page, ".value a") == ["Nuts", "Latex", "Pollen"]


def test_failed_calls_give_the_providers_reason_and_the_caller_latest_first(page, api, model):
    for status in (400, 401, 402):
        model.fail(status, f"Refused with {status}", times=5)
        api.remember("I'm allergic to latex", caller=f"+34600123{status}")
        model.reset()
    follow(page, "Failed calls")
    for text, status in zip(texts(page, "main li"), (402, 401, 400), strict=True):
        assert f"+34600123{status}" in text
        assert f"The provider answered {status}: Refused with {status}" in text
