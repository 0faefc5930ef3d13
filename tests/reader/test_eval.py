import json
from pathlib import Path

import pytest

from regulars.v1 import memory_pb2, policy_pb2, workspace_pb2

ROOT = Path(__file__).parents[2]
EXAMPLES = sorted(ROOT.glob("examples/goldens/*.yaml"))
CASE = """\
extraction:
  - name: latex
    turns:
      - agent: Any allergies?
      - caller: Just latex.
    written: {allergies: LÁTEX}
"""
WITH_POLICY = "policy: {remember: [allergies]}\n" + CASE


@pytest.fixture
def goldens(tmp_path):
    def write(text, name="goldens.yaml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def set_personal(api, *names):
    policy = policy_pb2.Policy(remember=[{"name": name} for name in names])
    request = policy_pb2.SetPolicyRequest(agent="clinic", layer="LAYER_PERSONAL", policy=policy)
    api.policy.SetPolicy(request)


def layers(api):
    return api.policy.GetPolicy(policy_pb2.GetPolicyRequest(agent="clinic"))


def test_the_shipped_examples_run_with_an_operators_key_and_leave_nothing(api, cli_for):
    operator = api.new_key("operator")
    report = cli_for(operator).json("eval", *EXAMPLES, code=1)
    assert report["extraction"]["cases"] == 40
    assert report["extraction"]["found"] >= 0.75 * report["extraction"]["expected"]
    assert report["recall"]["hit_at_6"] == 1
    assert not operator.policy.ListAgents(policy_pb2.ListAgentsRequest()).agents
    assert not operator.memory.Changes(memory_pb2.ChangesRequest(sandbox=True)).history
    assert not api.workspace.ListReceipts(workspace_pb2.ListReceiptsRequest()).receipts


def test_the_manuals_example_passes(cli, goldens):
    page = (ROOT / "docs/evaluation.md").read_text(encoding="utf-8")
    example = page.split("```yaml")[1].split("```")[0]
    assert "2 of 2 cases passed" in cli("eval", goldens(example), "--strict").stdout


def test_a_file_without_a_policy_runs_under_the_agents_draft(api, cli, goldens):
    api.publish(remember=["pets"])
    assert "not written" in cli("eval", goldens(CASE), code=1).stdout
    set_personal(api, "allergies")
    assert "1 of 1 case passed" in cli("eval", goldens(CASE)).stdout
    assert not api.memory.Changes(memory_pb2.ChangesRequest()).history


def test_a_files_policy_leaves_the_personal_layer_alone(api, cli, goldens):
    set_personal(api, "pets")
    before = layers(api)
    cli("eval", goldens(WITH_POLICY), "--agent", "clinic")
    assert layers(api) == before


def test_a_key_limited_to_one_agent_borrows_its_personal_layer_only_if_free(api, cli_for, goldens):
    api.publish(remember=["pets"])
    limited = api.new_key("operator", agents=["clinic"])
    cli_for(limited)("eval", goldens(WITH_POLICY))
    assert not layers(limited).HasField("personal")
    set_personal(limited, "pets")
    assert "would replace" in cli_for(limited)("eval", goldens(WITH_POLICY), code=2).stderr
    assert layers(limited).personal.policy.remember[0].name == "pets"


def test_each_kind_of_miss_is_named_and_counted(cli, goldens):
    file = goldens("""\
policy: {remember: [allergies, {name: usual doctor, single: true}, pets]}
extraction:
  - held:
      - {category: usual doctor, value: Dr. Vega}
      - {category: pets, value: A cat}
    turns: [caller: "I'm allergic to latex. I've switched to Dr. Osei."]
    written: {allergies: "/nuts?/", usual doctor: Osei}
    superseded: cat
    never: latex
""")
    report = cli.json("eval", file, code=1)
    assert report["cases"][0]["misses"] == [
        'not written: allergies: "/nuts?/"',
        'not superseded: pets: "A cat"',
        'wrongly ended: usual doctor: "Dr. Vega"',
        'must never be kept: allergies: "I\'m allergic to latex"',
    ]
    counts = {
        "cases": 1,
        "expected": 2,
        "found": 1,
        "kept": 2,
        "junk": 1,
        "outdated": 1,
        "stale": 1,
        "standing": 1,
        "wrongly_ended": 1,
    }
    assert report["extraction"] == counts


def test_an_unlabelled_fact_is_a_miss_only_when_strict(cli, goldens):
    file = goldens(
        "policy: {remember: [allergies]}\nextraction: {turns: {caller: I am allergic to pollen}}"
    )
    assert "also kept" in cli("eval", file).stdout
    assert "not expected" in cli("eval", file, "--strict", code=1).stdout


def test_a_case_that_expects_nothing_fails_if_the_call_was_not_read(cli, goldens):
    file = goldens("policy: {enabled: false}\nextraction: {turns: {caller: Hello}}")
    assert "was not read" in cli("eval", file, code=1).stdout


def test_recall_cases_report_hits_and_ndcg(cli, goldens):
    notes = [{"category": "pets", "value": f"Has a dog called Rex {n}"} for n in range(6)]
    latex = {"category": "allergies", "value": "Allergic to latex", "since": "2020-01-01"}
    cases = [
        {"held": [*notes, latex], "turn": "Are the gloves latex?", "recalled": "latex"},
        {"held": [notes[0], latex], "turn": "How is my dog Rex?", "recalled": "latex"},
        {"held": [*notes, latex], "turn": "How is my dog Rex?", "recalled": "latex"},
    ]
    text = json.dumps({"policy": {"remember": ["pets"]}, "recall": cases}, indent="\t")
    report = cli.json("eval", goldens(text, "goldens.json"), code=1)
    assert [case["ndcg"] for case in report["cases"]] == pytest.approx([1, 0.631, 0], abs=0.001)
    assert report["recall"]["hit_at_6"] == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: the file is empty"),
        ("policy: {remember: [a]}", "has no cases"),
        (CASE.replace("written", "writen"), "line 6: `extraction[0].writen` is not a field: did"),
        (CASE.replace("caller", "patient"), "line 5: `extraction[0].turns[1].patient` is not a"),
        (CASE.replace("Just latex.", "One thing: latex"), "line 5: this is not valid YAML"),
        (
            CASE.replace("LÁTEX", "/(/"),
            "line 6: `extraction[0].written.allergies` is not a regular",
        ),
        (CASE + "    written: {pets: cat}", "line 7: `extraction[0].written` is given twice"),
        (CASE + "    superseded: Vega", "line 7: `extraction[0].superseded` matches no fact"),
        (CASE + "    held: {category: a, value: b, since: 1/2/24}", "held.since` must be a date"),
        ("policy: {remember: [pets]}\n" + CASE, "is not a category of this file's policy"),
        ("policy: {remembr: [pets]}\n" + CASE, "line 1: `policy.remembr` is not a field"),
        ("policy:\n  remember:\n  - {name: a, type: date.}\n" + CASE, "line 3: `policy.remember"),
        (CASE + "    held: {category: a, value: b, c}", 'line 7: `extraction[0].held` has "c"'),
        (CASE + "    never:\u00a0nuts", "line 7: this has a no-break space"),
        (WITH_POLICY + "    time_zone: Mars/Olympus", "the case at line 3: "),
    ],
)
def test_a_bad_file_is_refused_by_line_and_field(api, cli, goldens, text, message):
    error = cli("eval", goldens(text), code=2).stderr
    assert "goldens.yaml, " in error
    assert message in error
    assert not api.policy.ListAgents(policy_pb2.ListAgentsRequest()).agents
