import pytest

from regulars.cli import policy_edits

RICH = """\
remember:
  - allergies
  - name: birthday
    description: Día de nacimiento
    examples: [1984-03-27]
    type: date
    single: yes
    expires_after: 36 hours
forget: [payments]
tools: [book_slot]
languages: [en]
shared_with: [shop]
"""


def names(layer):
    return [category["name"] for category in layer["policy"]["remember"]]


def test_the_first_policy_is_written_and_published_in_two_commands(cli, api):
    saved = cli("policy", "--agent", "clinic", "--team", "--remember", "allergies").stdout
    assert "not live" in saved
    assert "regulars policy publish" in saved
    assert "+ Remembers: allergies" in cli("policy", "publish").stdout
    api.write("allergies", "Penicillin")
    assert api.values() == ["Penicillin"]
    assert "not live" not in cli("policy").stdout


def test_flags_write_your_own_layer_from_the_one_beneath(cli, clinic):
    assert "--team" in cli("policy", "--remember", "pets", "--remember", "job").stdout
    layers = cli.json("policy")
    assert names(layers["personal"]) == [*names(layers["team"]), "pets", "job"]
    shown = cli("policy").stdout
    assert shown.index("personal") < shown.index("team") < shown.index("production")


def test_publishing_with_no_draft_names_the_team_flag(cli):
    cli("policy", "--agent", "clinic", "--remember", "allergies")
    assert "--team" in cli("policy", "publish", code=1).stderr


def test_what_the_flags_cannot_express_is_kept(cli, save):
    cli("policy", "--agent", "clinic", "--team", "--file", save(RICH, "policy.yaml"))
    policy = cli.json(
        *("policy", "--team", "--pin", "Birthday", "--field", "age:number", "--forget", "allergies")
    )["policy"]
    birthday, age = policy["remember"]
    assert (birthday["description"], birthday["examples"]) == ("Día de nacimiento", ["1984-03-27"])
    assert (birthday["type"], birthday["pinned"]) == ("VALUE_TYPE_DATE", True)
    assert (age["type"], age["single"]) == ("VALUE_TYPE_NUMBER", True)
    assert (policy["forget"], policy["tools"]) == (["payments", "allergies"], ["book_slot"])


def test_tools_languages_and_the_model_are_added_and_dropped(cli, clinic):
    flags = ("--tool", "book_slot", "--language", "en-GB", "--model", "openai:small")
    added = cli.json("policy", *flags)["policy"]
    assert [added[n] for n in ("tools", "languages", "model")] == [
        ["book_slot"],
        ["en-GB"],
        "openai:small",
    ]
    dropped = cli("policy", "--drop", "book_slot", "--drop", "Usual_Doctor", "--model", "none")
    for rule in ("Tool: book_slot", "Remembers: usual doctor", "Model: openai:small"):
        assert f"- {rule}" in dropped.stdout
    assert "no pets" in cli("policy", "--drop", "pets", code=2).stderr


def test_a_phrase_given_for_both_lists_is_refused(cli, clinic):
    cli("policy", "--remember", "pets", "--forget", "Pets", code=2)
    assert "personal" not in cli.json("policy")


@pytest.mark.parametrize(("name", "options"), [("p.yaml", ()), ("p.json", ("--json",))])
def test_a_printed_policy_can_be_set_again(cli, save, name, options):
    first = cli.json("policy", "--agent", "a", "--off", "--file", save(RICH, "rich.yaml"))
    printed = cli("policy", "get", *options).stdout
    second = cli.json("policy", "--agent", "b", "--file", save(printed, name))
    assert second["policy"] == first["policy"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("remember: allergies", "must be a list"),
        ("remembr: [allergies]", "remembr"),
        ("forget: [a]\nforget: [b]", "twice"),
        ("remember: [allergies", "line 1"),
        ("remember: [{name: a, pinned: perhaps}]", "pinned"),
        ("remember: [{name: a, type: colour}]", "type"),
        ("remember: [{name: a, expires_after: 90}]", "expires_after` is not a length of time"),
        ("shared_with: shop", "must be a list"),
        ("remember:\n  - name: a\n    type: date.", "line 3: `remember[0].type` must be one of"),
        ('{"remember": [{"name": null}]}', "`remember[0].name` is empty"),
        ("remember:\n  - name:\u00a0a", "line 2: this has a no-break space"),
        ("remember:\n  - a\n  -\u00a0b", "line 3: this has a no-break space"),
        ("remember:\n  - name: a\n\u00a0   pinned: yes", "line 3: this has a no-break space"),
        ("remember:\n- {name: a, description: Text, call or email}", "line 2: `remember[0]` has"),
        ("remember: [{name: a, description: Short, single}]", "has a comma in quotes"),
    ],
)
def test_a_bad_file_names_its_fault_and_changes_nothing(cli, save, text, cause):
    assert cause in cli("policy", "-a", "clinic", "--file", save(text, "p.yaml"), code=2).stderr
    assert cli.json("agents") == {"agents": []}


def test_a_no_break_space_inside_text_is_kept(cli, save):
    text = '# Note:\u00a0x\nremember:\n- {name: a\u00a0b, description: "Ex.\u00a0:\u00a0c, d"}'
    [category] = cli.json("policy", "-a", "a", "--file", save(text, "p.yaml"))["policy"]["remember"]
    assert (category["name"], category["description"]) == ("a b", "Ex.\u00a0:\u00a0c, d")


def test_switching_off_takes_effect_once_published(cli, clinic):
    clinic.write("allergies", "Penicillin")
    cli("policy", "--team", "--off")
    assert clinic.values() == ["Penicillin"]
    assert "switched off" in cli("policy", "publish").stdout
    assert clinic.values() == []
    assert "switched off" in cli("agents").stdout


def test_clear_removes_only_the_layer_named(cli, clinic):
    cli("policy", "--remember", "pets")
    cli("policy", "--team", "clear")
    assert cli.json("policy").keys() == {"agent", "personal", "production"}
    cli("policy", "clear")
    assert cli.json("policy").keys() == {"agent", "production"}


def test_agent_is_needed_only_where_there_are_several(cli, api):
    assert "--agent NAME" in cli("policy", "--remember", "pets", code=2).stderr
    api.publish("clinic")
    api.publish("shop")
    assert "clinic, shop" in cli("policy", code=2).stderr
    assert cli.json("policy", "--agent", "shop", "publish")["agent"] == "shop"
    cli("policy", "--agent", "garage", code=3)


def test_an_edit_never_overwrites_one_made_meanwhile(cli, clinic, monkeypatch):
    apply = policy_edits.Edits.applied_to

    def slowly(edits, base):
        clinic.publish(remember=["theirs"])
        return apply(edits, base)

    monkeypatch.setattr(policy_edits.Edits, "applied_to", slowly)
    assert "Someone else" in cli("policy", "--team", "--remember", "mine", code=1).stderr
    assert names(cli.json("policy")["team"]) == ["theirs"]


def test_switch_acts_at_once_and_leaves_the_draft_alone(cli, clinic):
    clinic.write("allergies", "Penicillin")
    draft = cli.json("policy", "--team", "--remember", "pets")["policy"]
    assert "Switched clinic off" in cli("policy", "switch", "OFF").stdout
    assert clinic.values() == []
    assert cli.json("policy", "switch", "on")["enabled"] is True
    assert clinic.values() == ["Penicillin"]
    layers = cli.json("policy")
    assert layers["team"]["policy"] == draft
    assert "pets" not in names(layers["production"])


def test_switch_needs_a_state_and_a_published_policy(cli):
    cli("policy", "--agent", "clinic", "--team", "--remember", "pets")
    cli("policy", "switch", "maybe", code=2)
    cli("policy", "switch", "on", "--agent", "garage", code=3)
    assert "regulars policy publish" in cli("policy", "switch", "on", code=1).stderr


def test_sharing_is_granted_and_dropped(cli, clinic):
    clinic.publish("shop")
    clinic.write("allergies", "Penicillin")
    edit = ("policy", "--agent", "clinic", "--team")
    assert "+ Shared with: shop" in cli(*edit, "--share-with", "shop").stdout
    assert clinic.values(agent="shop") == []
    cli(*edit, "publish")
    assert clinic.values(agent="shop") == ["Penicillin"]
    assert cli("agents").stdout.splitlines()[-1].split() == ["shop", "live", "clinic"]
    assert "shared_with" in cli(*edit, "--share-with", "Not a name!", code=2).stderr
    assert "no agent shpo" in cli(*edit, "--share-with", "shpo").stdout
    assert cli.json(*edit, "--drop", "shop", "--drop", "shpo")["policy"]["shared_with"] == []


def test_expire_gives_new_facts_an_end_until_it_is_set_to_never(cli, clinic):
    saved = cli("policy", "--team", "--expire", "Allergies:12w").stdout
    assert "+ allergies: expires after: 84 days" in saved
    cli("policy", "publish")
    assert "expires after 84 days" in cli("policy").stdout
    fact = clinic.write("allergies", "Penicillin")
    assert fact.holds_until.seconds - fact.since.seconds == 84 * 86_400
    assert fact.holds_until.ToJsonString()[:10] in cli("show", fact.caller.number).stdout
    never = cli.json("policy", "--team", "--expire", "allergies:never")["policy"]
    assert "expires_after" not in never["remember"][0]


def test_a_bad_expiry_changes_nothing(cli, clinic):
    for text in ("allergies", "90d", ":90d", "allergies:", "allergies:0d", "allergies:6m"):
        assert "--expire" in cli("policy", "--expire", text, code=2).stderr
    for text in ("allergies:201y", "allergies:9999999999y"):
        assert "expires_after" in cli("policy", "--expire", text, code=2).stderr
    assert "personal" not in cli.json("policy")


@pytest.mark.parametrize(
    "text",
    [
        "remember: [{name: a, expires_after: 90 days}]\nshared_with: [shop]",
        '{"remember": [{"name": "a", "expiresAfter": "7776000s"}], "sharedWith": ["shop"]}',
    ],
)
def test_a_file_sets_expiry_and_sharing(cli, save, text):
    policy = cli.json("policy", "-a", "a", "--file", save(text, "p.yaml"))["policy"]
    assert (policy["remember"][0]["expires_after"], policy["shared_with"]) == ("7776000s", ["shop"])
    assert "expires_after: 90 days" in cli("policy", "get").stdout
