import pytest

from regulars.v1.contact_pb2 import GetContactRequest, MergeContactsRequest
from regulars.v1.policy_pb2 import SetPolicyRequest
from tests.console.browser.steps import follow, notice, open_contact, press, row, shown, texts
from tests.support.api import NUMBER, as_caller

PATIENT = {"id": "patient-7"}


@pytest.fixture
def merged(api):
    """One contact, whom the clinic knows by number and the pharmacy by id."""
    api.publish("pharmacy")
    api.write("allergies", "Latex")
    api.write("allergies", "Pollen", caller=PATIENT, agent="pharmacy")
    merge(api, PATIENT, NUMBER)


@pytest.fixture
def other_tab(page):
    with page.context.new_page() as tab:
        yield tab


def merge(api, *callers):
    requests = [GetContactRequest(caller=as_caller(each)) for each in callers]
    ids = [api.contacts.GetContact(request).contact.id for request in requests]
    api.contacts.MergeContacts(MergeContactsRequest(ids=ids))


def open_merged(page):
    page.goto("/contacts")
    with page.expect_navigation():
        page.locator("main li a").click()


def fill_fact(page, value):
    follow(page, "Add a fact or summary")
    page.get_by_label("Category", exact=True).fill("allergies")
    page.get_by_label("What to remember").fill(value)


def test_search_finds_people_as_they_are_typed_and_shows_what_matched(page, api):
    people = {
        "+447911123456": ("Mary", "Smith"),
        "+447911654321": ("Mary", "O'Brien"),
        "+48512345678": ("Łukasz", "Smith"),
    }
    for number, (first, last) in people.items():
        api.write("first_name", first, caller=number)
        api.write("last_name", last, caller=number)
    follow(page, "Contacts")
    for query, name, matched in [
        ("Mary Smith", "Mary Smith", ["First name: Mary", "Last name: Smith"]),
        ("07911 123456", "Mary Smith", ["+447911123456"]),
        ("OBrien", "Mary O'Brien", ["Last name: O'Brien"]),
        ("lukasz", "Łukasz Smith", ["First name: Łukasz"]),
    ]:
        page.get_by_label("Search contacts").fill(query)
        press(page, "Search")
        assert texts(page, "main li a") == [name], query
        assert set(matched) <= set(texts(page, "main li .meta span")), query


def test_replacing_with_a_held_value_names_what_ended(page, api):
    for value in ("Latex", "Pollen", "Nuts"):
        api.write("allergies", value)
    open_contact(page)
    fill_fact(page, "Latex")
    page.get_by_label("Replace the other facts").check()
    press(page, "Add to memory")
    ended = notice(page).partition("This ended")[2]
    assert "“Pollen”" in ended and "“Nuts”" in ended and "Latex" not in ended
    assert api.values() == ["Latex"]


def test_adding_to_a_merged_contact_starts_with_an_agent_that_will_recall_it(page, api, merged):
    open_merged(page)
    fill_fact(page, "Nuts")
    press(page, "Add to memory")
    recalled = {
        f"clinic recalls it only on calls from {NUMBER}.": api.values(),
        "pharmacy recalls it only on calls from patient-7.": api.values(
            caller=PATIENT, agent="pharmacy"
        ),
    }
    assert "Nuts" in recalled[notice(page).removeprefix("Added the fact. ")]


def test_adding_under_a_line_that_the_agent_does_not_know_says_so(page, merged):
    open_merged(page)
    fill_fact(page, "Nuts")
    page.get_by_label("Keep it under").select_option(label="patient-7, known to pharmacy")
    page.get_by_label("Agent", exact=True).select_option("clinic")
    press(page, "Add to memory")
    assert "clinic recalls it only on calls from patient-7" in notice(page)


def test_adding_for_an_unpublished_agent_promises_no_recall(page, api):
    api.write("allergies", "Latex")
    policy = {"remember": [{"name": "allergies"}]}
    api.policy.SetPolicy(SetPolicyRequest(agent="garage", layer="LAYER_TEAM", policy=policy))
    open_contact(page)
    fill_fact(page, "Nuts")
    page.get_by_label("Agent", exact=True).select_option(label="garage (not live)")
    press(page, "Add to memory")
    assert "garage isn’t live, so it recalls nothing" in notice(page)


def test_correcting_to_a_value_that_is_held_leaves_one_fact(page, api):
    api.write("allergies", "Latex")
    api.write("allergies", "Laytex")
    open_contact(page)
    follow(page, "Laytex")
    page.get_by_label("Correct it").fill("Latex")
    press(page, "Save the correction")
    assert "held already" in notice(page) and api.values() == ["Latex"]


@pytest.mark.parametrize("line", [NUMBER, "patient-7"])
def test_links_and_buttons_from_before_an_unmerge_still_lead_somewhere(
    page, other_tab, merged, line
):
    open_merged(page)
    links = {
        each.inner_text(): each.get_attribute("href") for each in page.locator(".value a").all()
    }
    other_tab.goto(page.url)
    for tab in (page, other_tab):
        press(tab, "Unmerge", within=row(tab, "Unmerge").filter(has_text=line))
    assert "unmerged already" in notice(other_tab) and line in shown(other_tab)
    assert len(links) == 2
    for value, link in links.items():
        page.goto(link)
        assert texts(page, "h2") == [value]


def test_a_line_is_unmerged_from_a_page_whose_contact_has_another_id_now(
    page, other_tab, api, merged
):
    api.write("allergies", "Nuts", caller="+34611222333")
    merge(api, PATIENT, "+34611222333")
    open_merged(page)
    other_tab.goto(page.url)
    for tab, line in ((page, "patient-7"), (other_tab, NUMBER)):
        press(tab, "Unmerge", within=row(tab, "Unmerge").filter(has_text=line))
    follow(page, "Contacts")
    assert len(texts(page, "main li")) == 3
