import pytest
from hypothesis import given
from hypothesis import strategies as st

from regulars.policy_difference import changes
from regulars.v1 import policy_pb2
from regulars.v1.policy_pb2 import Category, Policy
from regulars_console.policies import form
from regulars_console.policies.rebase import rebased
from tests.console.support import layers, names

EDITOR = "/agents/clinic/edit/team"
FULL = {
    "enabled": False,
    "remember": [
        {
            "name": "date of birth",
            "description": "Day, month\r\nand year",
            "examples": ["I was born\nin May", "The 3rd, 1984"],
            "type": "VALUE_TYPE_DATE",
            "expires_after": {"seconds": 90 * 86_400},
            **dict.fromkeys(["single", "required", "pinned", "verified_only"], True),
        }
    ],
    "forget": ["payments", "debts"],
    "tools": ["book_slot", "findPatient"],
    "languages": ["en", "en-GB"],
    "model": "openai:small",
    "shared_with": ["reminders", "billing"],
}


def set_draft(api, *categories):
    policy = Policy(remember=[{"name": name} for name in categories])
    api.policy.SetPolicy(
        policy_pb2.SetPolicyRequest(agent="clinic", layer="LAYER_TEAM", policy=policy)
    )


def test_a_new_agent_goes_live_only_after_its_difference_is_seen(owner, api):
    fields = {"agent": "garage", "remember": "their car\r\n\r\n tyres ", "forget": "payments"}
    page = owner.open("/new-agent").submit("Create the draft", fields)
    assert "isn’t live" in page.text and not layers(api, "garage").HasField("production")
    review = page.click("Review and publish")
    assert review.all("ins") == ["On", "their car", "tyres", "payments"]
    review.submit("Publish 4 changes")
    assert names(layers(api, "garage").production) == ["their car", "tyres"]


@pytest.mark.parametrize("agent", ["clinic", "Front Desk", ""])
def test_a_taken_or_malformed_name_is_refused_beside_its_field(owner, api, agent):
    before = layers(api)
    page = owner.open("/new-agent").submit("Create the draft", {"agent": agent, "remember": "cars"})
    assert page.error_beside("agent") and page.value("remember") == "cars"
    assert layers(api) == before


def test_editing_keeps_every_property(owner, api):
    assert set(FULL) == set(Policy.DESCRIPTOR.fields_by_name)
    assert set(FULL["remember"][0]) == set(Category.DESCRIPTOR.fields_by_name)
    api.publish(**FULL)
    expected = layers(api).team.policy
    expected.remember.add(name="pets", pinned=True)
    page = owner.open(EDITOR).submit("Add and set details", {"remember": "pets"})
    page.submit("Save the draft", {"remember[1].pinned": "on"})
    assert layers(api).team.policy == expected


def test_a_policy_at_its_limit_of_categories_can_be_edited(owner, api):
    api.publish(remember=[FULL["remember"][0] | {"name": f"topic {n}"} for n in range(500)])
    owner.open(EDITOR).submit("Save the draft", {"remember[0].remove": "on"})
    assert len(names(layers(api).team)) == 499


def test_a_refused_category_is_opened_with_the_reason_and_other_edits_stay(owner):
    fields = {"remember[0].remove": "on", "remember": "payments", "forget": "Payments"}
    page = owner.open(EDITOR).submit("Save the draft", fields)
    assert "both remember and forget" in page.error_beside("remember[2].name")
    assert page.all("summary") == ["preferences", "usual doctor", "payments"]
    assert page.all("details[open] summary") == ["payments"]


def test_a_stale_edit_saves_nothing_and_then_keeps_both_peoples_work(owner, api):
    editor = owner.open(EDITOR)
    set_draft(api, "allergies", "preferences", "pets")
    page = editor.submit("Save the draft", {"remember": "hobbies", "remember[0].pinned": "on"})
    assert page.status == 409
    assert (page.all("ins"), page.all("del")) == (["pets"], ["usual doctor"])
    assert names(layers(api).team) == ["allergies", "preferences", "pets"]
    page.submit("Save the draft")
    assert names(layers(api).team) == ["allergies", "preferences", "pets", "hobbies"]
    assert layers(api).team.policy.remember[0].pinned


def test_a_draft_that_changed_since_its_difference_was_shown_is_not_published(owner, api):
    set_draft(api, "allergies", "preferences")
    review, discard = map(owner.open, ["/agents/clinic/publish", "/agents/clinic/discard/team"])
    set_draft(api, "pets")
    page = review.submit("Publish 1 change")
    assert page.status == 409 and page.all("ins") == ["pets"]
    assert discard.submit("Discard the team draft").status == 409
    assert names(layers(api).team) == ["pets"] and len(names(layers(api).production)) == 3


def test_a_personal_layer_is_edited_and_discarded_without_touching_the_team(owner, api):
    team = layers(api).team
    page = owner.open("/agents/clinic").click("Your own").click("Edit your own version")
    page = page.submit("Save your version", {"remember": "pets"})
    assert names(layers(api).personal) == [*names(team), "pets"]
    page.click("Discard…").submit("Discard your own version")
    assert not layers(api).HasField("personal") and layers(api).team == team


def test_discarding_an_agents_only_draft_leads_somewhere(owner):
    page = owner.open("/new-agent").submit("Create the draft", {"agent": "garage"})
    assert page.click("Discard…").submit("Discard the team draft").status == 200


phrases = st.sampled_from(["a", "b", "c d"])
lists = st.lists(phrases, unique=True)
categories = st.builds(
    Category,
    name=phrases,
    description=st.sampled_from(["", "one", "two\r\nlines"]),
    examples=st.lists(st.sampled_from(["x", "y\nz"]), max_size=2),
    expires_after=st.sampled_from([None, {"seconds": 86_400}, {"seconds": 5_400}]),
    type=st.sampled_from(policy_pb2.ValueType.values()[1:]),
    **dict.fromkeys(["single", "required", "pinned", "verified_only"], st.booleans()),
)
policies = st.builds(
    Policy,
    enabled=st.booleans(),
    remember=st.lists(categories, unique_by=lambda category: category.name, max_size=3),
    forget=lists,
    tools=lists,
    languages=st.lists(st.sampled_from(["en", "es"]), unique=True),
    shared_with=st.lists(st.sampled_from(["billing", "reminders"]), unique=True),
    model=st.sampled_from(["", "openai:small"]),
)


@given(policies)
def test_a_policy_survives_its_form(policy):
    assert form.from_fields(form.to_fields(policy), policy) == policy


@given(policies, policies)
def test_the_difference_is_empty_only_between_equal_policies(old, new):
    assert bool(changes(old, new)) == (old != new)
    assert not changes(new, new)


@given(policies, policies)
def test_rebasing_loses_neither_sides_edits(base, edited):
    assert rebased(base, base, edited) == (edited, [])
    merged, clashes = rebased(base, edited, base)
    assert not clashes
    assert all(change.subject.startswith("Order") for change in changes(edited, merged))
