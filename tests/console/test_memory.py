import json
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import pytest

from regulars.v1 import memory_pb2, workspace_pb2
from tests.console import sample

NUMBER = "+34600123456"
NEW_FACT = {"caller.number": "+34 600 12 34 56", "category": "allergies", "value": "Latex"}


@pytest.fixture
def latex(api):
    return api.write("allergies", "Latex")


def contact_page(owner):
    return owner.open("/contacts").click(NUMBER)


@pytest.mark.parametrize(
    ("query", "found"),
    [("+1 (202) 555-0142", ["Ana", "Mark"]), ("5550142", ["Ana", "Mark"]), ("penic", ["Ana"])],
)
def test_search_finds_a_contact_and_keeps_the_term_out_of_the_url(owner, api, model, query, found):
    sample.fill(api, model)
    page = owner.open("/contacts").submit("Search", {"query": query})
    assert sorted(page.all("main li a")) == found
    assert page.value("query") == query
    assert page.response.url.params["q"] != query


def test_a_request_to_be_forgotten_heads_the_contacts_page_until_it_is_closed(owner, api, model):
    api.publish()
    model.raw('{"operations": [], "asked_to_be_forgotten": true}')
    api.remember("Please delete my data.")
    page = contact_page(owner)
    assert "This caller asked to be forgotten on" in page.all(".notice b")[0]
    assert "This caller asked" not in page.submit("Close the task").text


def test_a_search_that_is_too_long_is_explained_beside_its_field(owner):
    assert "200" in owner.open("/contacts").submit("Search", {"query": "a" * 9000}).error_beside(
        "query"
    )


def test_a_fact_shows_the_callers_words_its_call_and_its_history(owner, api, model):
    sample.fill(api, model)
    fact = owner.open("/contacts").click("Ana").click("Dr. Osei")
    assert "“I've switched to Dr. Osei”" in fact.text
    assert fact.all(".entry .value") == ["Dr. Osei", "Dr. Vega"]
    call = fact.click("a call")
    kept, _, before = call.text.partition("Memory before the call")
    assert "Dr. Osei" in kept and "Call back with the test results" in kept
    assert "Dr. Vega" in before and "Dr. Osei" not in before


def test_a_fact_can_be_added_for_a_new_contact_and_a_summary_after_it(owner, api):
    page = owner.open("/new-entry").submit("Add to memory", NEW_FACT)
    assert page.all("h1") == [NUMBER]
    summary = {"kind": "summary", "value": "Came in person."}
    page.click("Add a fact or summary").submit("Add to memory", summary)
    assert api.values() == ["Latex"]
    assert api.recall().last_summary.value == "Came in person."


@pytest.mark.parametrize(
    ("field", "typed"),
    [("value", "x" * 301), ("category", ""), ("caller.number", "anonymous"), ("caller.number", "")],
)
def test_bad_input_is_shown_beside_its_field_and_nothing_typed_is_lost(owner, api, field, typed):
    fields = NEW_FACT | {field: typed}
    page = owner.open("/new-entry").submit("Add to memory", fields)
    assert page.status == 400 and page.error_beside(field)
    assert {name: page.value(name) for name in fields} == fields
    assert api.values() == []


def test_a_form_sent_twice_has_one_effect_unless_it_was_edited(owner, api):
    form = owner.open("/new-entry")
    task = NEW_FACT | {"kind": "task", "value": "Call back"}
    with ThreadPoolExecutor() as pool:
        pages = list(pool.map(lambda _: form.submit("Add to memory", task), range(3)))
    assert {page.status for page in pages} == {200}
    form.submit("Add to memory", task | {"value": "Send the form"})
    assert [each.value for each in api.recall().open_tasks] == ["Call back", "Send the form"]


def test_a_correction_sent_twice_is_not_taken_for_a_stale_one(owner, api, latex):
    form = contact_page(owner).click("Latex")
    for _ in range(2):
        page = form.submit("Save the correction", {"value": "Latex gloves"})
        assert page.status == 200 and page.all(".entry .value") == ["Latex gloves", "Latex"]
    assert api.values() == ["Latex gloves"]


def test_correcting_a_superseded_fact_shows_the_newer_one_and_keeps_the_input(owner, api, latex):
    form = contact_page(owner).click("Latex")
    api.memory.Correct(memory_pb2.CorrectRequest(agent="clinic", id=latex.id, value="Theirs"))
    page = form.submit("Save the correction", {"value": "Mine"})
    assert (page.status, page.all("h2")[0], page.value("value")) == (409, "Theirs", "Mine")
    assert form.submit("Retract the fact").status == 409
    assert api.values() == ["Theirs"]
    page.submit("Save the correction")
    assert api.values() == ["Mine"]


def test_a_correction_of_a_retracted_fact_can_be_added_anew(owner, api, latex):
    form = contact_page(owner).click("Latex")
    api.memory.Retract(memory_pb2.RetractRequest(agent="clinic", id=latex.id))
    page = form.submit("Save the correction", {"value": "Mine"})
    assert page.status == 409 and api.values() == []
    page.submit("Add it as a new fact")
    assert api.values() == ["Mine"]


def test_a_retracted_fact_and_a_closed_task_move_to_history(owner, api, latex):
    api.write("", "Call back", kind="KIND_TASK")
    page = contact_page(owner).click("Latex").submit("Retract the fact").submit("Close the task")
    assert sorted(page.click("History 2").all(".entry .value")) == ["Call back", "Latex"]
    assert not api.values() and not api.recall().open_tasks


def test_contacts_merge_and_unmerge(owner, api, latex):
    api.write("allergies", "Pollen", caller={"id": "patient-7"})
    choice = contact_page(owner).click("Merge…").submit("Search", {"query": "patient"})
    assert choice.submit("Merge them").status == 400
    merged = choice.submit("Merge them", {"other": choice.html.find(type="radio")["value"]})
    assert sorted(merged.all(".entry .value")) == ["Latex", "Pollen"]
    assert len(merged.submit("Unmerge").all(".entry .value")) == 1
    assert len(owner.open("/contacts").all("main li")) == 2


def test_long_lists_come_in_pages_and_can_be_filtered(owner, api):
    for number in range(51):
        api.write("preferences", f"Café table {number}")
    first = contact_page(owner)
    assert len(first.all(".entry")) == 50 and len(first.click("Next").all(".entry")) == 1
    assert first.submit("Filter", {"query": "CAFE 37"}).all(".entry .value") == ["Café table 37"]
    assert owner.open("/changes").click("Older").click("Café table 0").all("h2") == ["Café table 0"]


def test_a_reset_needs_a_reason_and_a_confirmation_and_gives_a_receipt(owner, api, latex):
    api.write("allergies", "Pollen", caller={"number": NUMBER, "person": "son"})
    details = contact_page(owner).click("Reset…")
    assert details.submit("Continue").error_beside("reason")
    confirmation = details.submit("Continue", {"reason": "Asked to be forgotten"})
    assert sorted(confirmation.all("main li a")) == [NUMBER, f"{NUMBER} (son)"]
    assert confirmation.submit("Change the details").value("reason") == "Asked to be forgotten"
    assert confirmation.submit("Erase for good").error_beside("confirm")
    assert api.values() == ["Latex"]

    pages = [confirmation.submit("Erase for good", {"confirm": "on"}) for _ in range(2)]
    [receipt] = api.workspace.ListReceipts(workspace_pb2.ListReceiptsRequest()).receipts
    for page in pages:
        assert receipt.id in page.text and "2 entries" in page.text and NUMBER not in page.text
    assert api.values() == []


def test_a_legal_hold_is_explained_and_nothing_is_erased(owner, api, latex):
    details = contact_page(owner).click("Reset…")
    before = details.submit("Continue", {"reason": "Asked"})
    api.workspace.PlaceHold(workspace_pb2.PlaceHoldRequest(whole_workspace=True, reason="Claim"))
    after = details.submit("Continue", {"reason": "Asked"})
    assert after.text.index("Claim") < after.text.index("What goes")
    assert after.all("main button") == ["Change the details"]
    page = before.submit("Erase for good", {"confirm": "on"})
    assert page.status == 409 and "Claim" in page.text
    assert api.values() == ["Latex"]


def test_a_reset_says_what_goes_and_what_stays(owner, api, model, latex):
    api.write("allergies", "Nuts", caller={"id": "patient-7", "number": NUMBER})
    api.write("allergies", "Pollen", caller={"id": "patient-7", "number": "+34611222333"})
    model.fail(500)
    api.remember("I'm allergic to eggs")
    page = owner.open("/resets/new").submit("Continue", {"caller.number": NUMBER, "reason": "Ask"})
    assert "2 facts, current or past, and 1 queued call" in page.text
    assert sorted(page.all("#goes li a")) == [NUMBER, "patient-7"]
    assert page.all("#stays li a") == ["patient-7"]
    [notice] = page.submit("Erase for good", {"confirm": "on"}).all(".notice")
    assert "1 queued call" in notice and "Still held: 1 number or app id" in notice


def test_a_fact_that_is_only_in_history_is_not_said_to_be_in_memory(owner, api):
    # As if the form's first answer had been lost, and someone then replaced the fact.
    url, form = owner.open("/new-entry").filled("Add to memory", NEW_FACT)
    sent = sha256(json.dumps(["/new-entry", "", form]).encode()).hexdigest()
    api.write("allergies", "Latex", request_id=f"console-{sent[:32]}")
    api.write("allergies", "Nuts", replace=True)
    page = owner.post(url, form)
    assert "in history only" in page.text and page.all(".ended .value") == ["Latex"]


def test_a_full_disk_is_named_by_the_console_and_the_command_line(owner, api, cli):
    api.server.sql(
        f"""CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN RAISE disk_full; END';
        CREATE TRIGGER no_room BEFORE INSERT ON regulars.entries FOR EACH ROW
            WHEN (NEW.workspace_id = '{api.workspace_id}') EXECUTE FUNCTION no_room()"""
    )
    page = owner.open("/new-entry").submit("Add to memory", NEW_FACT)
    refused = cli("write", NUMBER, "allergies", "Latex", code=1).stderr
    api.server.sql("DROP FUNCTION no_room CASCADE")
    assert all("disk that holds Postgres is full" in text for text in (page.text, refused))
    assert "Added the fact" in page.submit("Send it again").text
