import pytest
from playwright.sync_api import expect

from tests.console.browser.steps import error_beside, follow, notice, press, shown, texts
from tests.console.support import layers, names

EDITOR = "/agents/clinic/edit/team"
LONG = [f"topic {number}" for number in range(60)]


def category(page, name):
    details = page.locator("details").filter(has=page.get_by_text(name, exact=True))
    if details.get_attribute("open") is None:
        details.locator("summary").click()
    return details


def draft(api):
    return layers(api).team.policy


def test_going_back_after_a_removal_does_not_remove_the_next_category(page, api):
    page.goto(EDITOR)
    category(page, "allergies").get_by_label("What belongs in it").fill("Medicines")
    category(page, "allergies").get_by_label("Remove this category").check()
    press(page, "Save the draft")
    page.go_back()
    category(page, "usual doctor").get_by_label("One value").check()
    press(page, "Save the draft")
    kept = [(each.name, each.description, each.single) for each in draft(api).remember]
    assert kept == [("preferences", "", False), ("usual doctor", "", True)]


def test_going_back_does_not_undo_what_a_colleague_saved_meanwhile(page, colleague, api):
    page.goto(EDITOR)
    page.get_by_label("What never to keep").fill("payments")
    category(page, "allergies").get_by_label("Always recalled").check()
    press(page, "Save the draft")
    colleague.goto(EDITOR)
    colleague.get_by_label("What never to keep").fill("payments\npolitics")
    category(colleague, "allergies").get_by_label("Always recalled").uncheck()
    press(colleague, "Save the draft")

    page.go_back()
    page.get_by_label("Add categories").fill("pets")
    press(page, "Save the draft")
    assert draft(api).forget == ["payments", "politics"]
    assert not draft(api).remember[0].pinned and draft(api).remember[3].name == "pets"


def test_going_back_to_an_editor_that_a_form_led_to_loses_nothing(page, api):
    page.goto(EDITOR)
    page.get_by_label("Add categories").fill("pets")
    press(page, "Add and set details")
    category(page, "preferences").get_by_label("Remove this category").check()
    press(page, "Save the draft")
    page.go_back()
    category(page, "pets").get_by_label("One value").check()
    press(page, "Save the draft")
    assert names(layers(api).team) == ["allergies", "usual doctor", "pets"]


@pytest.mark.parametrize("renamed_first", [True, False])
def test_a_tick_and_a_renaming_of_one_category_both_stay(page, colleague, api, renamed_first):
    page.goto(EDITOR)
    colleague.goto(EDITOR)
    category(page, "allergies").get_by_label("Verified calls only").check()
    category(colleague, "allergies").get_by_label("Name", exact=True).fill("reactions")
    first, second = (colleague, page) if renamed_first else (page, colleague)
    press(first, "Save the draft")
    press(second, "Save the draft")
    assert "nothing was saved" in shown(second)
    press(second, "Save the draft")
    assert names(layers(api).team) == ["reactions", "preferences", "usual doctor"]
    assert draft(api).remember[0].verified_only


def test_two_new_examples_both_stay_and_a_clash_is_shown(page, colleague, api):
    for each, word in ((colleague, "Latex"), (page, "Pollen")):
        each.goto(EDITOR)
        category(each, "allergies").get_by_label("What a caller might say").fill(f"{word} hurts")
        category(each, "allergies").get_by_label("What belongs in it").fill(word)
    press(colleague, "Save the draft")
    press(page, "Save the draft")
    assert texts(page, "#clashes :is(del, ins)") == ["Latex", "Pollen"]
    press(page, "Save the draft")
    assert draft(api).remember[0].examples == ["Latex hurts", "Pollen hurts"]


def test_a_line_with_commas_is_several_topics_or_tools(page, api):
    page.goto(EDITOR)
    page.get_by_label("What never to keep").fill("payments, politics")
    page.get_by_label("The agent’s tools").fill("book_slot, cancel_slot")
    press(page, "Save the draft")
    api.publish("pharmacy", forget=["payments, politics"], tools=["book_slot, cancel_slot"])
    for policy in (draft(api), layers(api, "pharmacy").production.policy):
        assert policy.forget == ["payments", "politics"]
        assert policy.tools == ["book_slot", "cancel_slot"]


@pytest.mark.parametrize(
    ("label", "typed", "subject"),
    [
        ("The agent’s tools", "book\x07slot", "A tool’s name"),
        ("What never to keep", "debts\npay\x07ments", "A phrase never to keep"),
        ("Callers’ languages", "en, 12", "Each language"),
        ("Share with these agents", "Front!", "An agent’s name"),
    ],
)
def test_a_refused_list_is_marked_in_view_and_named_in_plain_words(
    page, api, label, typed, subject
):
    api.publish(remember=LONG)
    page.goto(EDITOR)
    page.get_by_label(label).fill(typed)
    press(page, "Save the draft")
    assert error_beside(page.get_by_label(label)).startswith(subject)
    assert "[" not in texts(page, "[role=alert]")[0]


def test_a_category_added_to_a_long_policy_opens_in_view(page, api):
    api.publish(remember=LONG)
    page.goto(EDITOR)
    press(page, "Add and set details")
    assert error_beside(page.get_by_label("Add categories")) == "Type a category to add."
    page.get_by_label("Add categories").fill("pets")
    press(page, "Add and set details")
    description = page.locator("details[open]").get_by_label("What belongs in it")
    expect(description).to_be_focused()
    expect(description).to_be_in_viewport()


def test_expiry_and_sharing_are_set_and_an_unreadable_time_is_marked(page, api):
    api.publish("reminders")
    page.goto(EDITOR)
    expiry = category(page, "preferences").get_by_label("Expires after")
    expiry.fill("a while")
    page.get_by_label("Share with these agents").fill("reminders")
    press(page, "Save the draft")
    assert "90 days" in error_beside(expiry) and expiry.input_value() == "a while"
    expiry.fill("90 days")
    press(page, "Save the draft")
    follow(page, "Review and publish")
    press(page, "Publish 2 changes")
    assert "Published" in notice(page) and "Expires after 90 days" in shown(page)
    page.goto("/agents/reminders")
    assert "It also recalls what clinic shares with it." in shown(page)
