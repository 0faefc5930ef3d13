import pytest

from regulars.v1.workspace_pb2 import PlaceHoldRequest
from tests.console.browser.steps import (
    error_beside,
    follow,
    notice,
    open_contact,
    press,
    row,
    shown,
    texts,
)
from tests.support.api import NUMBER


@pytest.fixture(autouse=True)
def latex(api):
    api.write("allergies", "Latex")


def preview(page, reason="Asked to be forgotten", agent="Every agent"):
    follow(page, "Resets", "Reset a line…")
    page.get_by_label("Phone number").fill(NUMBER)
    page.get_by_label("Erase from").select_option(label=agent)
    page.get_by_label("Reason").fill(reason)
    press(page, "Continue")


def erase(page):
    page.get_by_label("I understand").check()
    press(page, "Erase for good")


def test_the_preview_counts_only_what_goes_and_a_merged_id_stays(page, api):
    for value in ("Pollen", "Nuts"):
        api.write("allergies", value, caller={"id": "patient-7"})
    open_contact(page)
    follow(page, "Merge…")
    page.get_by_label("patient-7").check()
    press(page, "Merge them")
    preview(page)
    [goes], [stays] = texts(page, "#goes li"), texts(page, "#stays li")
    assert "1 fact" in goes and "patient-7" not in goes
    assert "2 facts" in stays and "patient-7" in stays and NUMBER not in stays
    erase(page)
    assert "1 entry, including 1 fact" in shown(page)
    assert api.values() == [] and len(api.values(caller={"id": "patient-7"})) == 2


def test_the_preview_for_one_agent_leaves_out_anothers_facts(page, api):
    api.publish("pharmacy")
    for value in ("Pollen", "Nuts"):
        api.write("allergies", value, agent="pharmacy")
    preview(page, agent="clinic")
    [goes] = texts(page, "#goes li")
    assert "1 fact" in goes and "pharmacy" not in goes
    assert "Other agents keep" in texts(page, "#stays")[0]
    erase(page)
    assert api.values() == [] and len(api.values(agent="pharmacy")) == 2


def test_resetting_one_person_leaves_the_others_on_the_line(page, api):
    mark = {"number": NUMBER, "person": "Mark"}
    api.write("allergies", "Pollen", caller=mark)
    api.write("first_name", "Mark", caller=mark)
    open_contact(page, "Mark")
    follow(page, "Reset…")
    page.get_by_label("Reason").fill("Asked")
    press(page, "Continue")
    assert "Who Only mark" in shown(page) and texts(page, "#goes li a") == ["Mark"]
    assert "Anyone else on this line" in texts(page, "#stays")[0]
    erase(page)
    assert notice(page) == "One person on the line is reset." and api.values() == ["Latex"]


def test_a_hold_comes_first_with_its_reason_and_nothing_can_be_erased(page, api):
    api.workspace.PlaceHold(PlaceHoldRequest(caller={"number": NUMBER}, reason="Open claim"))
    preview(page)
    assert shown(page).index("Open claim") < shown(page).index("What goes")
    assert texts(page, "main button") == ["Change the details"]


def test_back_leads_to_the_preview_until_the_line_is_erased(page):
    preview(page)
    follow(page, NUMBER, within=row(page, NUMBER))
    page.go_back()
    assert texts(page, "h1") == ["Confirm the reset"]
    page.go_back()
    assert texts(page, "h1") == ["Reset a line"]
    page.go_forward()
    erase(page)
    page.go_back()
    assert texts(page, "h1") == ["Reset a line"] and NUMBER not in page.content()


def test_a_reason_that_is_too_long_is_marked_before_the_preview(page):
    preview(page, reason="x" * 301)
    assert "300" in error_beside(page.get_by_label("Reason"))
    assert page.get_by_label("Phone number").input_value() == NUMBER
