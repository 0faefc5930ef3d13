"""A turn teaches once, and the newest words win, however a thread is sent."""

from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regulars.v1 import memory_pb2 as pb
from regulars.v1 import workspace_pb2
from regulars_service.domain.call import Speaker, Turn
from regulars_service.rules.threads import TurnsRead, fingerprints
from tests.remember.outcomes import days_ago, done, dropped, history
from tests.support import eventually
from tests.support.scripted_model import Reply, add

POLICY = ["allergies", *({"name": name, "single": True} for name in ("usual doctor", "contact"))]
CATEGORY_OF = {"Dr.": "usual doctor", "By": "contact", "Allergic": "allergies"}


def said(text, at):
    return pb.Turn(speaker="SPEAKER_CALLER", text=text, at=at)


@pytest.fixture
def chat(model_api, model):
    """Its model keeps every turn that it is shown, even those marked as read before."""

    def everything(asked):
        turns = [*asked.data.get("earlier_turns", ()), *asked.data["turns"]]
        texts = [turn["caller"] for turn in turns if "caller" in turn]
        kept = [(CATEGORY_OF.get(text.split()[0]), text) for text in texts]
        return Reply.of([add(category, text) for category, text in kept if category])

    model.default = everything
    model_api.publish(remember=POLICY)
    return model_api


def retract(api, value):
    [entry] = [each for each in history(api) if each.value == value and not each.superseded]
    api.memory.Retract(pb.RetractRequest(agent="clinic", id=entry.id))


@pytest.mark.parametrize("toucher", ["call", "owner"])
@pytest.mark.parametrize("whole", [True, False])
def test_a_threads_newest_words_win_over_what_came_between(chat, toucher, whole):
    thread = {"call_id": "thread", "started_at": days_ago(90)}
    chat.remember("Dr. Vega", **thread)
    chat.remember("Dr. Osei") if toucher == "call" else chat.write("usual doctor", "Dr. Osei")
    response = chat.remember(*["Dr. Vega"] * whole, "Dr. Kim", **thread)
    assert done(response) == [("update", "Dr. Kim")]
    vega, *_, kim = reversed(history(chat))
    assert vega.since.ToDatetime(UTC) == thread["started_at"]
    assert kim.since.ToDatetime(UTC) > days_ago(1)


@pytest.mark.parametrize("how", ["retracted", "replaced", "expired"])
def test_old_turns_teach_nothing_twice(chat, how):
    chat.remember("Dr. Vega", call_id="thread")
    if how == "retracted":
        retract(chat, "Dr. Vega")
    elif how == "replaced":
        chat.remember("Dr. Osei")
    else:
        for seconds in (1, 0):
            request = workspace_pb2.UpdateWorkspaceRequest(retention={"seconds": seconds})
            chat.workspace.UpdateWorkspace(request)
            eventually(lambda: not history(chat))
    before = history(chat)
    for more in range(1, 10):
        assert done(chat.remember("Dr. Vega", *["thanks"] * more, call_id="thread")) == []
    assert history(chat) == before


@pytest.mark.parametrize(
    "message",
    [
        lambda text: [text],
        lambda text: [text, "agent: Noted."],
        lambda text: ["agent: How shall we reach you?", text, "agent: Noted."],
        lambda text: ["agent: Noted.", text, "agent: Noted."],
    ],
)
def test_the_same_words_after_others_are_new_and_at_once_are_a_repeat(chat, model, message):
    for text in ("By email", "By text", "By email"):
        assert not chat.remember(*message(text), call_id="thread").replayed
        assert chat.values() == [text]
        assert chat.remember(*message(text), call_id="thread").replayed
    assert len(model.requests) == 3


def test_an_earlier_stage_of_a_thread_is_a_repeat_even_if_it_never_came(chat, model):
    thread = ["By email", "agent: Noted.", "By text", "agent: Noted.", "Dr. Vega"]
    for length in (2, 5):
        chat.remember(*thread[:length], call_id="thread")
    for length in (1, 2, 3, 4, 5):
        assert chat.remember(*thread[:length], call_id="thread").replayed
    assert (sorted(chat.values()), len(model.requests)) == (["By text", "Dr. Vega"], 2)


def test_an_edit_to_one_message_does_not_make_the_rest_new(chat):
    thread = ["Allergic to nuts", "agent: Noted.", "Helo", "agent: Hello.", "Allergic to latex"]
    chat.remember(*thread, call_id="thread")
    for value in chat.values():
        retract(chat, value)
    thread[2] = "Dr. Vega"
    assert done(chat.remember(*thread, "thanks", call_id="thread")) == [("add", "Dr. Vega")]


def test_each_turn_counts_at_its_own_time(chat):
    chat.write("usual doctor", "Dr. Osei", since=days_ago(20))
    chat.write("contact", "By post", since=days_ago(20))
    old, new = days_ago(30), days_ago(10)
    response = chat.remember(said("Dr. Vega", old), said("By text", new), call_id="thread")
    assert (done(response), dropped(response)) == ([("update", "By text")], ["stale"])
    assert response.operations[0].entry.since.ToDatetime(UTC) == new

    assert dropped(chat.remember(said("By email", days_ago(15)), call_id="thread")) == ["stale"]
    assert chat.remember(said("By text", new), call_id="thread").replayed
    chat.write("contact", "By post")
    chat.remember(said("By text", datetime.now(UTC)), call_id="thread")
    assert "By text" in chat.values()


def test_a_thread_that_is_dated_afresh_when_sent_late_is_still_the_same_thread(chat):
    thread = ["Allergic to nuts"]
    chat.remember(*thread, call_id="thread")
    retract(chat, "Allergic to nuts")
    for text in ("By email", "By text", "Dr. Vega"):
        thread.append(text)
        turns = [said(each, datetime.now(UTC)) for each in thread]
        assert [value for _, value in done(chat.remember(*turns, call_id="thread"))] == [text]


def test_the_model_is_asked_about_what_is_new_with_a_little_context(chat, model):
    thread = [line for n in range(300) for line in (f"Message {n}", f"agent: Answer {n}")]
    model.reply(summary="They have a lot to say.")
    chat.remember(*thread[:-2], call_id="thread")
    chat.remember(*thread, call_id="thread")
    asked = model.requests[-1].data
    assert asked["turns"] == [{"caller": "Message 299"}, {"agent": "Answer 299"}]
    assert asked["earlier_turns"][-1] == {"agent": "Answer 298"}
    assert (len(asked["earlier_turns"]), asked["summary_so_far"]) == (6, "They have a lot to say.")


def test_an_old_promise_is_not_opened_again(chat, model):
    thread = ["Any news?", "agent: I'll send the results."]
    model.reply(open_tasks=["Send the results"])
    chat.remember(*thread, call_id="thread")
    retract(chat, "Send the results")
    model.reply(open_tasks=["Send the results", "Book a visit"])
    response = chat.remember(*thread, "agent: I'll book a visit.", "Good", call_id="thread")
    assert done(response) == [("add", "Book a visit")]


def test_the_built_in_reader_reads_a_new_answer_to_an_old_question_and_no_old_words(api):
    api.publish()
    thread = ["I'm allergic to penicillin."]
    [(_, value)] = done(api.remember(*thread, call_id="thread"))
    retract(api, value)
    for more in (["thanks"], ["agent: Are you allergic to latex?"], ["Yes."]):
        thread += more
        api.remember(*thread, call_id="thread")
    [kept] = api.values()
    assert "latex" in kept.lower()
    retract(api, kept)
    api.remember(*thread, "thanks", call_id="thread")
    assert api.values() == []


def test_history_from_before_a_reset_is_left_out_under_a_new_id(chat):
    old = said("Allergic to nuts", datetime.now(UTC) - timedelta(minutes=1))
    chat.reset()
    assert chat.remember(old).outcome == pb.OUTCOME_ERASED
    assert done(chat.remember(old, said("By text", datetime.now(UTC)))) == [("add", "By text")]


@given(
    st.lists(st.sampled_from(["email", "text", "yes"]), min_size=1, max_size=12),
    st.sampled_from([0, 2, 4, 100]),
)
def test_whatever_the_window_each_turn_is_new_exactly_once(messages, window):
    read, thread = TurnsRead(), []
    for number, text in enumerate(messages):
        thread += [Turn(Speaker.CALLER, text), Turn(Speaker.AGENT, f"Answer {number}")]
        sent = fingerprints(thread[-window - 2 :])
        new = read.new_among(sent)
        # Only a message that is sent alone, and is the same as the last, can't be told from it.
        repeats = not window and messages[number - 1 : number] == [text]
        assert new == [len(sent) - 2, len(sent) - 1][repeats:]
        read = TurnsRead.from_bytes(read.after(sent).to_bytes())
        assert read.new_among(sent) == []
