"""Putting right what was filed under the wrong category or person."""

from tests.console.browser.steps import (
    error_beside,
    follow,
    notice,
    open_contact,
    press,
    shown,
    texts,
)
from tests.support.api import NUMBER
from tests.support.scripted_model import add

MARK = {"number": NUMBER, "person": "Mark"}


def test_a_misfiled_fact_moves_to_its_category_with_its_words_and_call(page, api, model):
    model.reply([add("preferences", "No latex gloves", "latex gives me a rash")])
    api.remember("Well, latex gives me a rash.", call_id="call-17")
    open_contact(page)
    follow(page, "No latex gloves")
    page.get_by_label("Wrong category?").select_option("allergies")
    press(page, "Move to this category")
    assert notice(page) == "Moved to Allergies."
    assert "“latex gives me a rash”" in shown(page) and "call-17" in shown(page)
    assert [fact.entry.category for fact in api.recall().facts] == ["allergies"]


def test_a_move_to_nowhere_is_marked_and_can_be_put_right(page, api):
    api.write("preferences", "Latex")
    open_contact(page)
    follow(page, "Latex")
    press(page, "Move to this person")
    assert error_beside(page.get_by_label("Wrong person?")) == "Say where it should go."
    press(page, "Move to this category")
    assert error_beside(page.get_by_label("Wrong category?")) == "Say where it should go."
    page.get_by_label("Wrong category?").select_option("allergies")
    press(page, "Move to this category")
    page.go_back()
    assert texts(page, "h2")[0] == "Latex"


def test_facts_move_to_a_new_person_to_a_known_one_and_back(page, api):
    for value in ("Latex", "Pollen", "Nuts"):
        api.write("allergies", value)
    open_contact(page)
    follow(page, "Latex")
    page.get_by_label("Wrong person?").fill("Mark")
    press(page, "Move to this person")
    assert notice(page) == f"Moved to {NUMBER} (mark)." and api.values(caller=MARK) == ["Latex"]

    open_contact(page)
    follow(page, "Pollen")
    page.get_by_label("Wrong person?").select_option(index=1)
    press(page, "Move to this person")
    assert sorted(api.values(caller=MARK)) == ["Latex", "Pollen"] and api.values() == ["Nuts"]

    page.get_by_label("Wrong person?").select_option(label=NUMBER)
    press(page, "Move to this person")
    assert api.values(caller=MARK) == ["Latex"] and sorted(api.values()) == ["Nuts", "Pollen"]


def test_two_people_on_a_line_are_joined_and_either_name_finds_them(page, api):
    sparky = {"number": NUMBER, "person": "Sparky"}
    for caller, value in ((MARK, "Latex"), (sparky, "Pollen")):
        api.write("first_name", caller["person"], caller=caller)
        api.write("allergies", value, caller=caller)
    open_contact(page, "Mark")
    assert texts(page, "#household li > a:first-child") == ["Sparky"]
    follow(page, "Same person…")
    assert texts(page, "main li a") == ["Mark", "Sparky"]
    press(page, "They are one person")
    assert {"Latex", "Pollen"} <= set(texts(page, ".entry .value"))
    for caller in (MARK, sparky):
        assert {"Latex", "Pollen"} <= set(api.values(caller=caller))
    page.go_back()
    assert "no longer on this line" in notice(page)
