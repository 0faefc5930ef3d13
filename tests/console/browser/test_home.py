from datetime import UTC, datetime, timedelta

from regulars.v1.workspace_pb2 import UpdateWorkspaceRequest
from tests.console.browser.steps import error_beside, follow, notice, press, shown, texts
from tests.support.api import NUMBER
from tests.support.scripted_model import add


def test_yesterdays_calls_show_what_was_kept_and_dropped(page, api, model):
    yesterday = datetime.now(UTC) - timedelta(days=1)
    model.reply([add("allergies", "Latex"), add("hobbies", "I keep bees")])
    api.remember("Latex. I keep bees.", call_id="call-17", started_at=yesterday)
    api.remember("Wrong number.", caller="+34611222333", started_at=yesterday)
    model.reply([add("allergies", "Pollen")])
    api.remember("Pollen")

    follow(page, "Home")
    assert texts(page, "#calls dd") == ["2", "1", "1"]
    assert "Nothing was kept." in shown(page) and "Pollen" not in shown(page)
    [call] = [each for each in texts(page, "#calls li") if NUMBER in each]
    assert call.startswith(f"{yesterday:%H:%M}") and "Added Allergies: Latex" in call
    assert "Dropped" in call and "bees" not in call
    assert texts(page, "#dropped li") == ["1 The policy doesn’t list this category."]
    follow(page, "Open the call")
    assert "call-17" in shown(page)
    page.go_back()
    follow(page, "Latex")
    assert texts(page, "h1") == ["Allergies"]
    follow(page, "Home", "1")
    assert texts(page, ".value a") == ["Latex"]
    follow(page, "Home", "Today so far")
    assert "Pollen" in shown(page) and "Latex" not in shown(page)


def test_the_home_page_can_be_narrowed_to_one_agent(page, api, model):
    api.publish("pharmacy")
    for agent in ("clinic", "pharmacy"):
        model.reply(open_tasks=[f"Call back from the {agent}"])
        api.remember("Please call me back.", agent=agent)
    follow(page, "Home", "Today so far")
    page.get_by_label("Agent").select_option("pharmacy")
    press(page, "Show")
    assert texts(page, "#calls dd")[0] == "1"
    assert texts(page, "#tasks .value") == ["Call back from the pharmacy"]


def test_open_tasks_are_listed_until_they_are_closed(page, api):
    for number in range(6):
        api.write("", f"Send form {number}", kind="KIND_TASK")
    follow(page, "Home")
    assert texts(page, "#tasks h2") == ["6 open tasks"] and len(texts(page, "#tasks li")) == 5
    follow(page, "All tasks", "Send form 0")
    press(page, "Close the task")
    follow(page, "Home")
    assert texts(page, "#tasks h2") == ["5 open tasks"]


def test_a_request_to_be_forgotten_leads_to_the_reset_that_settles_it(page, api, model):
    model.raw('{"operations": [], "asked_to_be_forgotten": true}')
    api.remember("Please delete my data.")
    follow(page, "Home")
    assert texts(page, "#forget h2") == ["1 request to be forgotten"]
    assert texts(page, "#tasks li") == []
    follow(page, "The caller asked to be forgotten.", "Reset…")
    page.get_by_label("Reason").fill("Asked")
    press(page, "Continue")
    page.get_by_label("I understand").check()
    press(page, "Erase for good")
    follow(page, "Home")
    assert texts(page, "#forget") == []


def test_calls_that_were_not_remembered_head_the_page(page, api, model):
    assert texts(page, "#unread") == []
    model.fail(429)
    api.remember("I'm allergic to latex")
    follow(page, "Home")
    assert texts(page, "#unread")[0].endswith("1 call is waiting to be read. See why")
    api.workspace.UpdateWorkspace(UpdateWorkspaceRequest(queue_calls=False))
    model.fail(429)
    api.remember("I'm allergic to pollen", caller="+34611222333")
    page.reload()
    assert "failed, and the server won’t try again." in texts(page, "#unread")[0]
    follow(page, "See why")
    assert "rate limit" in shown(page)


def test_the_time_zone_moves_the_day_and_its_times(page, api, model):
    model.reply([add("allergies", "Latex")])
    api.remember("Latex", started_at=datetime(2024, 3, 14, 20, 15, tzinfo=UTC))
    page.goto("/home?day=2024-03-15")
    assert "No calls" in shown(page)
    page.get_by_label("Time zone").fill("Tokio")
    press(page, "Set the zone")
    assert error_beside(page.get_by_label("Time zone")).startswith("The time zone")
    page.get_by_label("Time zone").fill("Asia/Tokyo")
    press(page, "Set the zone")
    assert notice(page) == "Times are now in Asia/Tokyo."
    page.get_by_label("Day", exact=True).fill("2024-03-15")
    press(page, "Show")
    assert texts(page, "#calls time") == ["05:15"]
