"""What must hold on all pages, found by following every link."""

from urllib.parse import unquote

import pytest

from regulars.v1 import memory_pb2, workspace_pb2
from regulars_console import wording
from tests.console import sample
from tests.support.scripted_model import add

MARKUP = '"><img src=x id=planted></textarea>{{7*7}}'
DEEP_PAGES = ["Call", "Receipt", "Fact", "Join two people", "Open tasks"]


def test_every_link_works_and_no_url_or_title_names_a_caller(owner, api, model):
    sample.fill(api, model)
    titles = set()
    for page in owner.every_page():
        assert page.status == 200, page.path
        assert api.key not in page.response.text
        urls = [each["href"] for each in page.html.select("a")]
        urls += [each["action"] for each in page.html.select("form[action]")]
        for shown in (*map(unquote, urls), *page.all("title")):
            assert "2025550" not in shown and "patient-" not in shown
        titles.update(page.all("title"))
    assert {f"{each} · Regulars" for each in DEEP_PAGES} <= titles


def test_stored_text_stays_text(owner, api, model):
    category = {"name": MARKUP, "description": MARKUP, "examples": [MARKUP]}
    api.publish(remember=[category, "first_name"], forget=["<q>debts</q>"], tools=["<q>tool</q>"])
    caller = {"id": MARKUP, "person": MARKUP}
    model.reply([add(MARKUP, MARKUP), add("first_name", MARKUP)], MARKUP, [MARKUP])
    assert len(api.remember(MARKUP, caller=caller, call_id=MARKUP).operations) == 4
    call = owner.open("/sandbox").submit("Start the call")
    typed = [
        owner.open("/contacts").submit("Search", {"query": MARKUP}),
        call.submit("Say it", {"agent_says": MARKUP, "caller_says": MARKUP}),
        owner.open("/resets/new").submit("Continue", {"caller.id": MARKUP, "reason": MARKUP}),
    ]
    pages = [*typed, *owner.every_page()]
    assert not [page.path for page in pages if page.html.select("#planted, q")]
    assert sum(MARKUP in page.text for page in pages) > 10


@pytest.mark.parametrize(
    ("role", "scopes", "sections", "changes_something"),
    [
        ("viewer", [], ["Agents"], False),
        ("operator", [], ["Agents", "Sandbox"], True),
        ("operator", ["read"], ["Agents"], False),
        (
            "owner",
            ["read"],
            ["Home", "Contacts", "Changes", "Failed calls", "Agents", "Connections", "Resets"],
            False,
        ),
    ],
)
def test_a_key_is_offered_only_what_it_may_do(
    visit, api, model, role, scopes, sections, changes_something
):
    sample.fill(api, model)
    visitor = visit(api.new_key(role, scopes))
    buttons = set()
    for page in visitor.every_page():
        assert page.status == 200, page.path
        assert page.all('nav[aria-label="Sections"] a') == sections
        buttons.update(page.all("button"))
    assert bool(buttons - {"Sign out", "Search", "Show"}) == changes_something
    refused = visitor.open("/resets/new")
    assert refused.status == 403 and "Not allowed" in refused.text


def test_a_key_limited_to_one_agent_sees_no_other(visit, api, model):
    sample.fill(api, model)
    visitor = visit(api.new_key("owner", agents=["pharmacy"]))
    for page in visitor.every_page():
        assert page.status == 200, page.path
        assert "penicillin" not in page.text and "clinic" not in page.text
    assert visitor.open("/agents/clinic").status == 404
    assert visitor.open("/resets/new").all("option") == ["pharmacy"]


def test_a_suspended_workspace_offers_reading_and_reset_alone(owner, api):
    api.write("allergies", "Latex")
    suspend = workspace_pb2.SuspendWorkspaceRequest(id=api.workspace_id)
    api.server.api().workspace.SuspendWorkspace(suspend)
    page = owner.open("/contacts").click("+34600123456")
    assert "suspended" in page.text
    assert page.all("main .button") == ["Reset…"]


def test_an_empty_workspace_says_what_to_do_next(visit, model_api):
    pages = {page.path: page for page in visit(model_api).every_page()}
    for path in ("/contacts", "/agents", "/sandbox"):
        assert "Add an agent" in pages[path].all(".empty a")
    for path in ("/changes", "/failures", "/resets"):
        assert pages[path].all(".empty p")


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/nowhere", 404),
        ("/contacts/nobody", 404),
        ("/agents/ghost", 404),
        ("/agents/clinic/edit/production", 404),
        ("/resets/none", 404),
        ("/calls?call=ñ", 404),
        ("/contacts?q=typed", 404),
        ("/changes?page=torn", 400),
    ],
)
def test_a_wrong_address_gets_an_explanation_and_a_way_back(owner, path, status):
    page = owner.open(path)
    assert page.status == status
    assert page.click("Back to the start").path == "/home"


def test_every_reason_and_cause_has_plain_words():
    assert set(wording.REFUSALS) == set(memory_pb2.RefusalReason.values()) - {0}
    assert set(wording.CAUSES) == set(memory_pb2.FailureCause.values()) - {0}
