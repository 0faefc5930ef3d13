from regulars.v1.policy_pb2 import SetPolicyRequest
from tests.console.browser.steps import follow, notice, press, row, shown, texts
from tests.console.support import layers, names


def add_category(page, layer, name):
    page.goto(f"/agents/clinic/edit/{layer}")
    page.get_by_label("Add categories").fill(name)
    press(page, "Save the draft" if layer == "team" else "Save your version")


def test_switching_off_stops_memory_now_and_leaves_a_colleagues_draft(page, colleague, api):
    api.write("allergies", "Latex")
    add_category(colleague, "team", "pets")
    draft = layers(api).team
    follow(page, "Agents", "clinic")
    press(page, "Switch off now")
    assert api.values() == [] and layers(api).team == draft
    assert "pets" not in names(layers(api).production)
    follow(page, "Review and publish")
    assert texts(page, "ins") == ["On", "pets"]
    page.go_back()
    press(page, "Switch on now")
    assert api.values() == ["Latex"] and layers(api).team == draft


def test_a_model_with_no_provider_key_is_not_published(page, api):
    page.goto("/agents/clinic/edit/team")
    page.get_by_label("Extraction model").fill("anthropic:small")
    press(page, "Save the draft")
    follow(page, "Review and publish")
    assert "no key for that provider" in texts(page, "[role=alert]")[0]
    assert texts(page, "main button") == [] and not layers(api).production.policy.model
    follow(page, "Keep editing")
    assert page.get_by_label("Extraction model").input_value() == "anthropic:small"


def test_a_model_that_was_published_elsewhere_with_no_key_is_not_called_live(page, api):
    api.publish(model="anthropic:small")
    follow(page, "Agents")
    assert texts(page, "main .tag") == ["Can’t read calls"]
    follow(page, "clinic")
    assert "no key for that provider" in shown(page)


def test_discarding_your_own_version_does_not_call_a_colleagues_change_yours(page, colleague, api):
    add_category(page, "personal", "pets")
    add_category(colleague, "team", "hobbies")
    follow(page, "Discard…")
    assert texts(page, "h2") == ["What going back to the team draft changes"]
    assert (texts(page, "ins"), texts(page, "del")) == (["hobbies"], ["pets"])
    press(page, "Discard your own version")
    assert not layers(api).HasField("personal") and "hobbies" in names(layers(api).team)


def test_discarding_a_draft_that_was_never_published_says_that_the_agent_goes(page, api):
    policy = {"remember": [{"name": "their car"}]}
    api.policy.SetPolicy(SetPolicyRequest(agent="garage", layer="LAYER_TEAM", policy=policy))
    follow(page, "Agents", "garage", "Discard…")
    assert "it will leave the list of agents" in shown(page)
    press(page, "Discard the team draft")
    assert "garage had nothing else, so it is gone" in notice(page)
    assert row(page, "garage").count() == 0
