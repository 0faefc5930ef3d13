import pytest

from regulars.v1 import memory_pb2
from regulars.v1 import policy_pb2 as pb
from tests.support import refused
from tests.support.scripted_model import add


def policy(*names, **fields):
    return pb.Policy(remember=[{"name": name} for name in names], **fields)


def put(api, layer, body=None, agent="clinic", **fields):
    request = pb.SetPolicyRequest(agent=agent, layer=f"LAYER_{layer}", policy=body, **fields)
    return api.policy.SetPolicy(request).revision


def publish(api, **fields):
    return api.policy.PublishPolicy(pb.PublishPolicyRequest(agent="clinic", **fields))


def clear(api, layer, **fields):
    api.policy.ClearPolicy(pb.ClearPolicyRequest(agent="clinic", layer=f"LAYER_{layer}", **fields))


def layers(api):
    return api.policy.GetPolicy(pb.GetPolicyRequest(agent="clinic"))


def required(name):
    return pb.Policy(remember=[{"name": name, "required": True}])


def test_a_policy_reads_back_as_it_was_written(api):
    category = pb.Category(
        name="born",
        description="Date of birth",
        examples=["I was born in May"],
        type="VALUE_TYPE_DATE",
        single=True,
        required=True,
        pinned=True,
        verified_only=True,
    )
    whole = pb.Policy(
        enabled=True,
        remember=[category, {"name": "allergies"}],
        forget=["payments"],
        tools=["book_slot"],
        languages=["en-GB"],
        model="openai:gpt-5-mini",
    )
    revision = put(api, "TEAM", whole)
    assert (layers(api).team.policy, layers(api).team.revision) == (whole, revision)
    put(api, "TEAM", policy("diet"))
    assert layers(api).team.policy == policy("diet", enabled=True)


def test_an_agent_does_nothing_until_its_policy_is_published(api):
    with refused("NOT_FOUND"):
        api.recall()
    put(api, "TEAM", policy("allergies"))
    api.write("allergies", "Latex")
    assert api.remember("I'm allergic to nuts").outcome == memory_pb2.OUTCOME_NO_POLICY
    assert api.values() == []
    publish(api)
    assert api.values() == ["Latex"]


def test_switching_off_keeps_the_rest_and_reaches_the_next_request_everywhere(api, replica):
    api.publish(remember=["allergies"])
    api.write("allergies", "Latex")
    other = api.on(replica)
    for enabled in (False, True, False):
        before = other.values()
        put(api, "TEAM", enabled=enabled)
        assert other.values() == before
        publish(api)
        assert other.values() == (["Latex"] if enabled else [])
    assert layers(api).production.policy == policy("allergies", enabled=False)
    assert other.remember("I'm allergic to nuts").outcome == memory_pb2.OUTCOME_NO_POLICY


def test_changing_a_policy_removes_nothing(api):
    api.publish(remember=["allergies"])
    api.write("allergies", "Latex")
    api.publish(remember=["diet"], forget=["allergies"])
    assert api.values() == ["Latex"]


def test_a_stale_revision_is_aborted_and_never_comes_round_again(api):
    first = put(api, "TEAM", policy("a"), expect_revision=0)
    second = put(api, "TEAM", policy("b"), expect_revision=first)
    for stale in (0, first, 99):
        with refused("ABORTED", reason="STALE_REVISION"):
            put(api, "TEAM", policy("c"), expect_revision=stale)
        with refused("ABORTED"):
            publish(api, expect_revision=stale)
        with refused("ABORTED"):
            clear(api, "TEAM", expect_revision=stale)
    assert layers(api).team.policy.remember[0].name == "b"
    clear(api, "TEAM", expect_revision=second)
    assert put(api, "TEAM", policy("d")) > second


def test_a_refused_first_policy_makes_no_agent(api):
    with refused("ABORTED"):
        put(api, "TEAM", policy("a"), expect_revision=3)
    with refused("NOT_FOUND"):
        layers(api)


def test_publishing_with_no_draft_names_the_team_flag(api):
    put(api, "PERSONAL", policy("allergies"))
    with refused("FAILED_PRECONDITION", reason="NO_DRAFT") as error:
        publish(api)
    assert "--team" in error.message


def test_the_sandbox_uses_personal_then_team_then_production(api):
    api.publish(remember=[{"name": "live", "required": True}])
    me, colleague = api.new_key("operator"), api.new_key("operator")
    put(me, "TEAM", required("draft"))
    put(me, "PERSONAL", required("mine"))
    assert not layers(colleague).HasField("personal")
    assert api.recall().unknown_fields == ["live"]
    assert colleague.recall(sandbox=True).unknown_fields == ["draft"]
    assert me.recall(sandbox=True).unknown_fields == ["mine"]
    clear(me, "PERSONAL")
    assert me.recall(sandbox=True).unknown_fields == ["draft"]
    clear(me, "TEAM")
    assert me.recall(sandbox=True).unknown_fields == ["live"]


def test_a_sandbox_never_touches_a_real_contact_or_another_sandbox(model_api, model):
    api = model_api
    api.publish()
    real = api.write("allergies", "Latex")
    me, colleague = api.new_key("operator"), api.new_key("operator")
    model.reply([add("allergies", "Nuts")])
    me.remember("Nuts", sandbox=True, call_id="c1")
    assert "Latex" not in model.requests[0].text
    assert me.values(sandbox=True) == ["Nuts"]
    assert colleague.values(sandbox=True) == []
    assert [e.value for e in api.memory.Changes(memory_pb2.ChangesRequest()).history] == ["Latex"]
    with refused("NOT_FOUND"):
        me.memory.Retract(memory_pb2.RetractRequest(agent="clinic", id=real.id, sandbox=True))
    assert me.reset(sandbox=True, all_agents=True).entries == 1
    assert api.values() == ["Latex"]
    late = api.remember("Hello", call_id="c1", started_at=real.since)
    assert late.outcome == memory_pb2.OUTCOME_REMEMBERED


def test_agents_are_listed_with_their_state(api):
    api.publish("live")
    api.publish("edited", enabled=False)
    put(api, "TEAM", policy("diet"), agent="edited")
    put(api.new_key("operator"), "PERSONAL", policy("diet"), agent="somebody-elses")

    def listed(key):
        agents = key.policy.ListAgents(pb.ListAgentsRequest()).agents
        return [(a.name, a.published, a.enabled, a.unpublished_changes) for a in agents]

    assert listed(api) == [("edited", True, False, True), ("live", True, True, False)]
    assert listed(api.new_key("viewer", agents=["live"])) == [("live", True, True, False)]


@pytest.mark.parametrize(
    ("field", "bad"),
    [
        ("policy.remember[0].name", policy("Card details", forget=["card_details"])),
        ("policy.remember[1].name", policy("first_name", "First Name")),
        ("policy.remember[0].name", policy(" ")),
        ("policy.remember[0].type", pb.Policy(remember=[{"name": "a", "type": 9}])),
        ("policy.remember", policy(*map(str, range(501)))),
        ("policy.forget[0]", policy(forget=[""])),
        ("policy.model", policy(model="gpt-5")),
        ("policy.model", policy(model="openai:http://localhost/v1")),
        ("policy.languages", policy(languages=["Spanish"])),
        ("policy", None),
    ],
)
def test_a_bad_policy_names_its_field(api, field, bad):
    with refused("INVALID_ARGUMENT", field=field):
        put(api, "TEAM", bad)
    with refused("NOT_FOUND"):
        layers(api)


@pytest.mark.parametrize("layer", ["PRODUCTION", "UNSPECIFIED"])
def test_only_publishing_writes_production(api, layer):
    with refused("INVALID_ARGUMENT", field="layer"):
        put(api, layer, policy("allergies"))
