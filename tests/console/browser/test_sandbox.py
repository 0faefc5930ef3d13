from tests.console.browser.steps import follow, press, shown, texts
from tests.support.scripted_model import add


def start(page, agent="clinic", person=""):
    follow(page, "Sandbox")
    page.get_by_label("Agent", exact=True).select_option(agent)
    page.get_by_label("Person on the line").fill(person)
    press(page, "Start the call")


def say(page, words, button="Say it"):
    page.get_by_label("The caller says").fill(words)
    press(page, button)


def last_recall(page):
    return texts(page, ".recalled")[-1]


def test_an_ended_call_names_the_policy_that_it_was_read_under(page):
    start(page)
    say(page, "Hello", "Hang up and remember")
    page.goto("/agents/clinic/edit/personal")
    page.get_by_label("Add categories").fill("pets")
    press(page, "Save your version")
    page.goto("/sandbox/call")
    assert "Policy that it was read under The team draft" in shown(page)
    assert "pets" not in shown(page)
    start(page)
    assert "Policy in use Your own version" in shown(page)


def test_each_person_on_a_shared_line_hears_their_own_facts(page, api, model):
    api.publish(remember=["first_name", "allergies"])
    for name, allergy in (("Ana", "latex"), ("Mark", "pollen")):
        start(page)
        model.reply([add("first_name", name), add("allergies", allergy)], speaker=name)
        say(page, f"This is {name}. I'm allergic to {allergy}.", "Hang up and remember")
        assert f"gave their name as {name}" in shown(page)

    start(page)
    assert "On this line: Ana, Mark" in last_recall(page)
    say(page, "This is Mark. What am I allergic to?")
    recall = last_recall(page)
    assert "taken to be: Mark" in recall and "pollen" in recall and "latex" not in recall
    start(page, person="Ana")
    assert "latex" in last_recall(page) and "pollen" not in last_recall(page)


def test_a_shared_fact_names_its_agent_and_is_in_the_prompts_block(page, api, model):
    api.publish("reminders")
    api.publish(shared_with=["reminders"])
    start(page)
    model.reply([add("allergies", "Latex")])
    say(page, "Latex gives me a rash.", "Hang up and remember")
    start(page, "reminders")
    assert "Allergies: Latex Shared by clinic" in last_recall(page)
    page.get_by_text("As the agent’s prompt gets it").click()
    assert "Latex" in texts(page, ".recalled pre")[0]
