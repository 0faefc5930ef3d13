"""Each adapter inside its real framework, with only the model scripted."""

from functools import partial

import pytest

from regulars.v1.memory_pb2 import SPEAKER_CALLER
from tests.sdk.household import HER_SECRET, HERS, HIS, NEW_WORDS, filed, told
from tests.sdk.programs import NUMBER, saved_words
from tests.sdk.shared.driver import Driver
from tests.sdk.typescript.project import with_frameworks
from tests.support import eventually, free_port

PIPELINE, REALTIME, OPENAI, WAITING = EVERY = (
    "livekit-pipeline",
    "livekit-realtime",
    "openai",
    "openai-waiting",
)
on = partial(pytest.mark.parametrize, "kind")


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    program = Driver("node", "phone.mjs", cwd=with_frameworks(tmp_path_factory.getbasetemp()))
    yield program
    program.stop()


@pytest.fixture
def dial(program, kind, faulty, clinic, household, outbox):
    def dial(address=faulty.address, **options):
        connection = {"address": address, "key": clinic.key, "outbox": str(outbox)}
        program("dial", kind, connection, {"number": NUMBER, "deadlineMs": 20_000} | options)
        return program

    return dial


def blocks(prompt):
    return sum(text.count("<caller_memory>") for _, text in prompt)


def hang_up(phone, faulty):
    """Closes the session, and returns the turns that Remember got."""
    assert phone("close") == []
    [request] = faulty.remembers
    return [("caller" if t.speaker == SPEAKER_CALLER else "agent", t.text) for t in request.turns]


@on(EVERY)
def test_each_reply_has_one_block_and_only_speech_is_remembered(dial, faulty, clinic):
    phone = dial()
    prompts = [phone("greet", "Good morning."), phone("say", NEW_WORDS, "Noted.")]
    assert [told(prompt) for prompt in prompts] == [{HERS}, {HERS}]
    prompts.append(phone("say", "Sign me in.", "TOOL", "You are signed in."))
    assert told(prompts[-1]) == {HERS, HER_SECRET}
    assert "shellfish" in str(prompts[-1])
    prompts.append(phone("type", "Thanks.", "Goodbye."))
    assert [blocks(prompt) for prompt in prompts] == [1, 1, 1, 1]
    assert hang_up(phone, faulty) == [
        ("agent", "Good morning."),
        ("caller", NEW_WORDS),
        ("agent", "Noted."),
        ("caller", "Sign me in."),
        ("agent", "You are signed in."),
        ("caller", "Thanks."),
        ("agent", "Goodbye."),
    ]
    assert faulty.remembers[0].tools == ["sign_in"]
    assert filed(clinic) == ["Ana"]


@on(EVERY)
def test_an_interrupted_reply_counts_as_far_as_it_was_spoken(dial, faulty):
    phone = dial()
    phone("say", "When are you open?", "RAMBLE")
    phone("say", "Stop, please.", "Of course.")
    phone("say", "And on Sundays?", "RAMBLE")
    turns = hang_up(phone, faulty)
    assert [speaker for speaker, _ in turns] == ["caller", "agent"] * 3
    for _, text in (turns[1], turns[5]):
        words = text.split()
        assert words == [f"word{place}" for place in range(len(words))]
        assert 0 < len(words) < 200


@on([PIPELINE, WAITING])
def test_the_reply_to_a_name_has_that_persons_block(dial, faulty):
    phone = dial()
    phone("greet", "Good morning.")
    prompt = phone("say", "Hi, this is Mark.", "Hello, Mark.")
    assert (told(prompt), blocks(prompt)) == ({HIS}, 1)
    assert prompt[-1] == ["user", "Hi, this is Mark."]
    assert prompt[-2][0] == "user"
    assert HIS in prompt[-2][1]
    assert len(hang_up(phone, faulty)) == 3


@on([REALTIME, OPENAI])
def test_a_model_that_answers_by_itself_has_the_block_of_the_turn_before(dial, faulty):
    phone = dial()
    eventually(lambda: told(phone("context")) == {HERS})
    phone("say", "Hi, this is Mark.", "May I have your surname?")
    eventually(lambda: told(phone("context")) == {HIS})
    # The reply is no context for the words that it answered.
    assert (faulty.queries[-1], list(faulty.recalls[-1].context)) == ("Hi, this is Mark.", [])
    prompt = phone("say", "Can I wear gloves?", "Not latex ones.")
    assert (told(prompt), blocks(prompt)) == ({HIS}, 1)
    assert hang_up(phone, faulty)[0] == ("caller", "Hi, this is Mark.")


@on(EVERY)
def test_a_tool_names_the_caller_and_the_next_agent_keeps_their_block(dial, faulty, clinic):
    phone = dial()
    phone("toolIdentifies", "Mark")
    assert told(phone("say", NEW_WORDS, "TOOL", "Noted.")) == {HIS}
    phone("handOff", "You are the nurse.")
    prompt = phone("type", "Is that a problem?", "Not at all.")
    assert (told(prompt), blocks(prompt)) == ({HIS}, 1)
    assert prompt[0][1].startswith("You are the nurse.")
    assert len(hang_up(phone, faulty)) == 4
    assert filed(clinic) == ["Mark"]


@on(EVERY)
def test_with_the_server_down_the_call_goes_on_and_ends_in_the_outbox(dial, outbox):
    phone = dial(f"127.0.0.1:{free_port()}", retryForMs=0)
    phone("greet", "Good morning.")
    assert "Memory could not be reached" in str(phone("say", NEW_WORDS, "Noted."))
    assert phone("close") == []
    assert saved_words(outbox) == [["Good morning.", NEW_WORDS, "Noted."]]


@on([PIPELINE, REALTIME])
def test_livekits_history_never_holds_the_block(dial):
    phone = dial()
    assert blocks(phone("type", NEW_WORDS, "Noted.")) == 1
    assert phone("history") == [["user", NEW_WORDS], ["assistant", "Noted."]]
    assert phone("close") == []


@on([PIPELINE])
def test_an_interim_transcript_is_prefetched(dial, faulty):
    phone = dial()
    phone("transcribe", "can i take antibiotics", False)
    eventually(lambda: faulty.answered)
    assert told(phone("say", "Can I take antibiotics?", "Not penicillin.")) == {HERS}
    assert faulty.queries == ["can i take antibiotics"]
    assert phone("close") == []


@on(["livekit-appending"])
def test_a_model_that_keeps_every_block_gets_one_for_each_person(dial, clinic):
    phone = dial()
    phone("greet", "Good morning.")
    clinic.write("allergies", "Allergic to nickel")
    assert "nickel" not in str(phone("type", "Am I allergic to metals?", "Let me see."))
    assert told(phone("type", "Hi, this is Mark.", "Hello, Mark.")) == {HIS}
    assert phone("close") == []


@on(["livekit-transcribed"])
def test_speech_to_text_is_heard_when_the_model_gives_no_transcript(dial, faulty):
    phone = dial()
    phone("transcribe", "Hi, this is Mark.", True)
    eventually(lambda: told(phone("context")) == {HIS})
    assert hang_up(phone, faulty) == [("caller", "Hi, this is Mark.")]


@on([OPENAI])
def test_a_guardrails_feedback_and_a_restored_history_never_teach(dial, faulty):
    phone = dial()
    phone("restore", "I'm allergic to shellfish.")
    prompt = phone("type", "How much is it?", "Ninety euros.", "I can't say.")
    assert "guardrail" in str(prompt).lower()
    assert blocks(prompt) == 1
    assert [text for who, text in hang_up(phone, faulty) if who == "caller"] == ["How much is it?"]


@on([OPENAI])
def test_a_line_that_the_api_drops_is_remembered(dial, clinic):
    phone = dial()
    phone("say", NEW_WORDS, "Noted.")
    phone("dropLine")
    eventually(lambda: filed(clinic) == ["Ana"])
    assert phone("close") == []
