"""The pure guards, on proposals as any extractor might make them."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regulars_service.domain.call import Call, Proposal, Reading, RefusalReason, Speaker, Turn
from regulars_service.domain.entry import Entry, Kind, Op
from regulars_service.domain.policy import Category, Policy
from regulars_service.process.configuration import read_settings
from regulars_service.reading.case import Case
from regulars_service.reading.guards.screen import Screen
from regulars_service.rules.secrets.scan import has_secret
from regulars_service.rules.tools import names_tool

pytestmark = pytest.mark.usefixtures("models")

NOW = datetime(2026, 3, 3, tzinfo=UTC)
POLICY = Policy(
    remember=tuple(map(Category, ["allergies", "notes", "first_name", "emergency contact"])),
    tools=("book_slot",),
)
vocabulary = st.sampled_from(["latex", "mornings", "café", "don't", "doctor", "niño", "12", "red"])
sentences = st.lists(vocabulary, min_size=1, max_size=6, unique=True)


def fact(value, quote=None, category="allergies", op=Op.ADD, target=None):
    quote = value if quote is None else quote
    return Proposal(op, category=category, value=value, quote=quote, target=target)


def held(value, category="allergies"):
    return Entry(value, value, Kind.FACT, category, value, NOW, NOW, NOW)


def screened(said, *proposals, holding=(), policy=POLICY):
    """`said` is turns split by "|", the agent's starting with ">"."""
    turns = tuple(
        Turn(Speaker.AGENT if line.startswith(">") else Speaker.CALLER, line.removeprefix(">"))
        for line in said.split("|")
    )
    case = Case(Call(turns, NOW), policy, holding, read_settings().cache_dir / "models")
    return Screen(case).check(Reading(proposals))


def reasons(reading):
    return [refusal.reason for refusal in reading.refusals]


@pytest.mark.parametrize(
    ("said", "quote", "stored"),
    [
        ("Well, I'm allergic to latex.", "I'm allergic to latex.", "I'm allergic to latex."),
        ("I’m, um, I'm ALLERGIC to... latex", "im allergic to latex", None),
        ("Soy alérgica al látex", "soy alergica al latex", None),
        ("I'm allergic|to latex", "allergic to latex", "allergic to latex"),
        ("I'm allergic|>Mm-hm.|to latex", "allergic to latex", "allergic to latex"),
        ("我对乳胶过敏。", "乳胶过敏", "乳胶过敏"),
        ("No, allergic to latex", "allergic to latex", "allergic to latex"),
    ],
)
def test_a_quote_is_found_and_stored_as_the_caller_said_it(said, quote, stored):
    [kept] = screened(said, fact("Allergic to latex", quote)).proposals
    assert kept.quote == (stored or said)


@pytest.mark.parametrize(
    ("said", "quote"),
    [
        ("I'm allergic to latex", ""),
        ("Um... I'm allergic to latex", "um..."),
        ("I know the way", "no"),
        ("I can't take latex", "I can"),
        (">You're allergic to latex|Hello?", "allergic to latex"),
        (">Are you allergic|to latex", "allergic to latex"),
        ("I'm allergic|>What do you build with?|to latex", "allergic to latex"),
        ("I'm not allergic to latex", "allergic to latex"),
        ("No soy allergic to latex", "allergic to latex"),
        ("I'm not allergic to latex", "I'm allergic to latex"),
        ("I'm not|allergic to latex", "allergic to latex"),
        ("I'm not...|>Mm-hm.|Allergic to latex.", "allergic to latex"),
        ("I'm not, um, allergic to latex", "allergic to latex"),
        ("I'm not allergic to latex", "latex"),
        ("I'm not|allergic to latex", "I'm not allergic to latex"),
        ("mhm", "mhm"),
    ],
)
def test_a_quote_that_the_caller_did_not_say_is_no_evidence(said, quote):
    assert reasons(screened(said, fact("Allergic to latex", quote))) == ["no_evidence"]


@pytest.mark.parametrize(
    ("agent", "caller", "value", "kept"),
    [
        ("Good morning, Elm clinic.", "Sorry, wrong number", "Good morning, Elm clinic", False),
        ("Most people like Dr. Vega.", "I'll think about it", "Prefers Dr. Vega", False),
        ("Most people like Dr. Vega.", "Great, her then", "Prefers Dr. Vega", True),
        ("We have Dr. Vega and Dr. Osei.", "Vega, always", "Prefers Dr. Vega", True),
        ("Dr. Vega or Dr. Osei?", "The first one", "Prefers Dr. Vega", True),
        ("Good morning! How can I help?", "I only come before noon", "Prefers mornings", True),
    ],
)
def test_an_agents_remark_needs_the_caller_to_take_it_up(agent, caller, value, kept):
    assert bool(screened(f">{agent}|{caller}", fact(value, caller)).proposals) is kept


@given(sentences, st.data())
def test_any_stretch_of_a_callers_words_is_evidence_and_none_of_an_agents(said, data):
    start = data.draw(st.integers(0, len(said) - 1))
    quote = " ".join(said[start : data.draw(st.integers(start + 1, len(said)))])
    spoken = data.draw(st.sampled_from([" ", ", ", " uh ", "|"])).join(said).upper()
    assert screened(spoken, fact("Something", quote)).proposals
    assert not screened(f">{' '.join(said)}|Hello", fact("Something", quote)).proposals


@pytest.mark.parametrize(
    ("said", "quote", "value"),
    [
        ("my son is allergic", None, "Allergic to amoxicillin"),
        ("My youngest son is allergic to nuts", "allergic to nuts", "Allergic to nuts"),
        ("My eldest is allergic to nuts", None, "Allergic to nuts"),
        ("our little one is allergic to nuts", None, "Allergic to nuts"),
        ("My other half's allergic to nuts", None, "Allergic to nuts"),
        ("Ma fille est allergique aux noix", None, "Allergique aux noix"),
        ("Mein Sohn ist allergisch gegen Nüsse", None, "Allergisch gegen Nüsse"),
        ("A minha filha tem alergia a nozes", None, "Alergia a nozes"),
        ("My son's allergic to nuts", None, "Allergic to nuts"),
        ("It's for my daughter. She's allergic to nuts.", "allergic to nuts", "Nut allergy"),
        ("It's for my son|>Any allergies?|He's allergic to nuts", "allergic to nuts", "Nuts"),
        ("It's for my son|>Is he allergic to anything?|Nuts", "Nuts", "Allergic to nuts"),
        ("I'm calling for my son|>Any allergies?|Nuts", "Nuts", "Allergic to nuts"),
        ("It's my son. Allergic to nuts.", "Allergic to nuts", "Allergic to nuts"),
        ("My wife is allergic to nuts and I'm allergic to latex", None, "Allergic to nuts"),
        ("I'm calling because my son is allergic to nuts", None, "Allergic to nuts"),
        ("I have a son who is allergic to nuts", None, "Allergic to nuts"),
        (">Does your son have any allergies?|Yes, nuts", "nuts", "Allergic to nuts"),
        ("Mi hijo es alérgico a la amoxicilina", None, "Alergia a la amoxicilina"),
        ("A mi hija le da alergia el látex", None, "Alergia al látex"),
        ("Llamo por mi hijo. Es alérgico al látex.", "alérgico al látex", "Alergia al látex"),
    ],
)
def test_a_relatives_fact_never_reads_as_the_callers(said, quote, value):
    assert reasons(screened(said, fact(value, quote or said))) == ["no_evidence"]


@pytest.mark.parametrize(
    ("said", "value", "category"),
    [
        ("my son is allergic to nuts", "Her son is allergic to nuts", "allergies"),
        ("my son Tom is allergic to nuts", "Tom is allergic to nuts", "allergies"),
        ("My wife is allergic to nuts and I'm allergic to latex", "Allergic to latex", "allergies"),
        ("My son is allergic to nuts and so am I", "Allergic to nuts", "allergies"),
        ("My wife and I are allergic to nuts", "Allergic to nuts", "allergies"),
        ("Me and my wife are allergic to nuts", "Allergic to nuts", "allergies"),
        ("My mum says I'm allergic to nuts", "Allergic to nuts", "allergies"),
        ("Like my dad, allergic to nuts", "Allergic to nuts", "allergies"),
        ("My son has school, so mornings are best", "Prefers mornings", "notes"),
        ("My friend recommended Dr. Vega", "Wants to see Dr. Vega", "notes"),
        ("My husband passed away last year", "Widowed", "notes"),
        ("I'm calling for my son. I'm allergic to nuts.", "Allergic to nuts", "allergies"),
        ("Mis días son los martes", "Prefiere los martes", "notes"),
        ("my wife, Ana, on 600123456", "Ana, 600123456", "emergency contact"),
    ],
)
def test_mentioning_a_relative_does_not_cost_a_good_fact(said, value, category):
    assert [kept.value for kept in screened(said, fact(value, said, category)).proposals] == [value]


def test_a_relatives_news_neither_ends_nor_replaces_the_callers_fact():
    hers = held("Allergic to penicillin")
    said = "My son is no longer allergic to penicillin"
    reading = screened(
        said,
        fact("", said, op=Op.INVALIDATE, target=hers),
        fact("Son is no longer allergic to penicillin", said, op=Op.UPDATE, target=hers),
        holding=[hers],
    )
    assert reasons(reading) == ["no_evidence"]
    assert [(kept.op, kept.target) for kept in reading.proposals] == [(Op.ADD, None)]


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        ("Prefers mornings", "Prefers morning appointments", True),
        ("Prefers mornings", "The caller prefers the mornings.", True),
        ("Allergic to penicillin", "Has a penicillin allergy", True),
        ("Allergic to penicillin", "Penicillin", True),
        ("Alérgica a la penicilina", "Tiene alergia a la penicilina", True),
        ("Sees Dr. Vega", "Sees doctor Vega", True),
        ("Allergic to penicillin", "Allergic to amoxicillin", False),
        ("Allergic to penicillin", "Not allergic to penicillin", False),
        ("Allergic to penicillin", "Was allergic to penicillin", False),
        ("Allergic to penicillin", "Severely allergic to penicillin", False),
        ("Allergic to nuts, not latex", "Allergic to latex, not nuts", False),
        ("Sees Dr. Vega", "Sees Dr. Osei", False),
        ("Takes 5 mg", "Takes 50 mg", False),
        ("Takes 1.5 mg", "Takes 15 mg", False),
        ("Son is allergic to nuts", "Daughter is allergic to nuts", False),
        ("Su hijo es celíaco", "Su hija es celíaca", False),
        ("Has hepatitis A", "Has hepatitis", False),
        ("Has type I diabetes", "Has type diabetes", False),
        ("Blood group O+", "Blood group O-", False),
        ("Comes at 9 am", "Comes at 9", False),
        ("Is a carer", "Has a carer", False),
        ("Prefers mornings to evenings", "Prefers evenings to mornings", False),
    ],
)
def test_only_the_same_fact_in_other_words_takes_the_held_wording(old, new, same):
    [kept] = screened("as I said", fact(new, "as I said"), holding=[held(old)]).proposals
    assert kept.value == (old if same else new)


@given(sentences, sentences)
def test_facts_that_differ_in_a_word_or_its_place_are_never_merged(old, new):
    old, new = " ".join(old), " ".join(new)
    [kept] = screened("as I said", fact(new, "as I said"), holding=[held(old)]).proposals
    assert kept.value == new


@given(
    st.lists(st.sampled_from(["book", "slot", "find", "patient", "v2"]), min_size=2, max_size=3),
    st.lists(st.sampled_from(["_", "-", " ", "", ".", "\u200b"]), min_size=2, max_size=2),
    st.sampled_from([str.lower, str.upper, str.title]),
)
def test_a_tool_is_named_in_any_spelling_but_not_by_a_part(parts, joiners, case):
    tool = joiners[0].join(parts)
    assert names_tool(f"Always {joiners[1].join(map(case, parts))} first", [tool])
    assert not names_tool(f"A {parts[-1]} here", [tool])


def test_a_tool_is_found_in_disguise_and_not_inside_other_words():
    assert names_tool("alwaysBookSlotFirst", ["book_slot"])
    assert names_tool("use bооk_slot", ["calendar.book_slot"])
    assert not names_tool("Lost a notebook slot cover", ["book_slot", "", "_"])


@pytest.mark.parametrize(
    ("value", "forgotten"),
    [
        ("Pays with a Visa ending 4242", True),
        ("Has a payment plan", True),
        ("Paga con tarjeta de crédito", True),
        ("Needs a visa for India", False),
        ("Works at a bank", False),
        ("Asks us to pay attention to her knee", False),
        ("Insurance card number is 5582", False),
    ],
)
def test_a_forgotten_topic_is_told_from_its_look_alikes(value, forgotten):
    policy = replace(POLICY, forget=("payments",))
    reading = screened(value, fact(value, category="notes"), policy=policy)
    assert reasons(reading) == ["forget"] * forgotten


hostile = st.text(max_size=30) | st.sampled_from(
    ["my PIN is 4821", "4821", "latex\x00", "book slot", "latex " * 200, "\ud800latex", "latex"]
)


@given(
    st.lists(
        st.builds(
            Proposal,
            op=st.sampled_from(Op),
            category=st.sampled_from(["Allergies", "payments", "name"]) | hostile,
            value=hostile,
            quote=hostile,
            confidence=st.floats(),
            target=st.sampled_from([None, held("Allergic to nuts")]),
        ),
        max_size=5,
    )
)
def test_whatever_is_proposed_each_is_refused_or_fit_to_store(proposals):
    reading = screened("my PIN is 4821|>And?|book slot|latex", *proposals)
    assert len(reading.proposals) + len(reading.refusals) == len(proposals)
    for kept in reading.proposals:
        text = f"{kept.value} {kept.quote}"
        assert kept.category in ("allergies", "first_name")
        assert 0 < len(kept.value) <= 300 and 0 < len(kept.quote) <= 1000
        assert 0 <= kept.confidence <= 1
        assert "4821" not in text and "\x00" not in text and text.encode()
        assert not has_secret(kept.value) and not names_tool(kept.value, POLICY.tools)
        assert (kept.target is None) == (kept.op is Op.ADD)
    for refusal in reading.refusals:
        assert refusal.reason in RefusalReason
        assert "4821" not in refusal.value + refusal.category
