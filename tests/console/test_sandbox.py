import pytest

from regulars.v1.workspace_pb2 import UpdateWorkspaceRequest
from tests.support.scripted_model import add

SAID = {"agent_says": "Any allergies?", "caller_says": "Latex. And I keep bees."}


@pytest.fixture
def operator(visit, api):
    return visit(api.new_key("operator"))


@pytest.fixture
def call(operator):
    return operator.open("/sandbox").submit("Start the call", {"caller.number": "+34600123456"})


def call_again(page):
    return page.submit("Call again as +34600123456")


def test_a_trial_call_shows_what_was_kept_and_dropped_and_the_next_recalls_it(call, api, model):
    model.reply([add("allergies", "Latex"), add("hobbies", "I keep bees")])
    page = call.submit("Say it", SAID).submit("Hang up and remember")
    assert page.all(".change .value") == ["Latex", "I keep bees"]
    assert "The policy doesn’t list this category." in page.text
    assert model.requests[0].data["turns"] == [
        {"agent": SAID["agent_says"]},
        {"caller": SAID["caller_says"]},
    ]
    page = call_again(page).submit("Say it", {"caller_says": "Which gloves do you use?"})
    assert page.all(".recalled li") == ["Allergies: Latex"] * 2
    assert api.values() == []

    page = page.submit("Empty it")
    assert "Erased 1 entry" in page.text
    assert "Latex" not in page.submit("Start the call", {"caller.number": "+34600123456"}).text


def test_a_trial_call_shows_who_spoke_and_a_request_to_be_forgotten(call, model):
    model.raw('{"operations": [], "speaker": "Mark", "asked_to_be_forgotten": true}')
    said = {"caller_says": "This is Mark. Delete my data."}
    page = call.submit("Say it", said).submit("Hang up and remember")
    assert "gave their name as Mark" in page.text
    assert page.all(".notice b") == ["The caller asked to be forgotten"]


@pytest.mark.parametrize(
    ("queue", "result", "button"),
    [
        (True, "the call is queued", "Try it now"),
        (False, "nothing was written", "Send the call again"),
    ],
)
def test_a_failed_hang_up_says_why_and_can_be_sent_again(call, api, model, queue, result, button):
    api.workspace.UpdateWorkspace(UpdateWorkspaceRequest(queue_calls=queue))
    model.fail(500)
    page = call.submit("Hang up and remember", SAID)
    assert f"couldn’t be reached, so {result}" in page.text
    model.reset()
    model.reply([add("allergies", "Latex")])
    assert page.submit(button).all(".change .value") == ["Latex"]


def test_only_a_verified_trial_call_recalls_a_protected_fact(operator, api, model):
    api.publish(remember=[{"name": "allergies", "verified_only": True}])
    model.reply([add("allergies", "Latex")])

    def start(verified):
        return operator.open("/sandbox").submit("Start the call", {"verified": verified})

    start("on").submit("Hang up and remember", SAID)
    assert start("on").all(".recalled li") == ["Allergies: Latex"]
    assert start(None).all(".recalled li") == ["No facts."]


def test_a_turn_sent_twice_is_said_once(call):
    pages = [call.submit("Say it", SAID) for _ in range(2)]
    assert pages[1].all(".bubble") == list(SAID.values())


@pytest.mark.parametrize("said", ["", "x" * 2001], ids=len)
def test_an_empty_or_overlong_turn_is_refused_beside_its_field(call, said):
    page = call.submit("Say it", {"caller_says": said})
    assert page.error_beside("caller_says") and page.value("caller_says") == said


def test_a_tab_with_an_older_call_cannot_speak_in_the_newer_one(operator, call):
    operator.open("/sandbox").submit("Start the call")
    assert call.submit("Say it", SAID).status == 409
    assert not operator.open("/sandbox/call").all(".bubble")
