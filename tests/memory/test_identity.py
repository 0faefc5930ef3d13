import phonenumbers
import pytest
from hypothesis import given
from hypothesis import strategies as st

from regulars.v1 import memory_pb2, workspace_pb2
from regulars_service.domain.caller import Caller
from regulars_service.domain.errors import BadInput
from regulars_service.rules.identity import identify
from tests.support import refused

ALLERGY = "Allergic to penicillin"

ONE_LINE = [
    [
        "+34600123456",
        "+34 600 12 34 56",
        "0034600123456",
        "tel:+34-600-123-456",
        "whatsapp:+34600123456",
        '"Ana" <sip:+34600123456@host;user=phone>',
        "34600123456",
        "(+34) 600.123.456",
        "\u202a+34\u00a0600\u2011123\u2011456\u202c",
        "＋３４６００１２３４５６",
        "sips:%2B34600123456@carrier.example:5061",
        "sip_+34600123456",
        "tel:600123456;phone-context=+34",
        "34600123456@s.whatsapp.net",
        "34600123456:7@s.whatsapp.net",
        "whatsapp:34600123456.0:12@c.us",
        "34600123456:99@hosted",
        '"Anonymous <x>" <sip:0034600123456@host>;tag=7',
    ],
    ["+525512345678", "5215512345678", "whatsapp:+5215512345678", "525512345678"],
    ["+5491123456789", "541123456789", "+54 11 2345 6789", "5491123456789"],
    ["+5511987654321", "551187654321", "whatsapp:+551187654321"],
    ["+447700900123", "447700900123", "+44 (0)7700 900123"],
    ["+15551234567", "15551234567", "+1 (555) 123-4567"],
    ["204987654321098@lid", "204987654321098:7@lid", "whatsapp:204987654321098:99@hosted.lid"],
    ["US.13491208655302741918", "whatsapp:US.13491208655302741918"],
]
KEYPAD = ["266696687", "7378742833", "86282452253", "2562533", "8656696"]
WORDS = ["anonymous", "Restricted", "UNAVAILABLE", "unknown", "Private", "blocked", "withheld"]
WITHHELD = [
    *["", " ", "0", "0000000000", "+000000", "client:Anonymous", "sip_anonymous", "No Caller ID"],
    *["sip:someone@anonymous.invalid", '"Anonymous" <sip:anonymous@anonymous.invalid>;tag=1'],
    *["sip:+34600123456@privacy.invalid:5060", "sip:anonymous@carrier.example", "tel:"],
    *["sip:0000000000@carrier.example", "sip:+266696687@carrier.example", "whatsapp:"],
    *WORDS,
    *(prefix + digits for digits in KEYPAD for prefix in ("", "+", "+1")),
]


@pytest.fixture
def clinic(api):
    api.publish()
    return api


def set_region(api, region):
    api.workspace.UpdateWorkspace(workspace_pb2.UpdateWorkspaceRequest(region=region))


def test_every_spelling_of_a_line_is_one_caller(clinic):
    for canonical, *spellings in ONE_LINE:
        entry = clinic.write("allergies", ALLERGY, caller=spellings[0])
        assert entry.caller.number == canonical
        for spelling in [canonical, *spellings]:
            found = clinic.recall(caller=spelling).facts
            assert [fact.entry.id for fact in found] == [entry.id], spelling


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("+551132654321", "+5511932654321"),
        ("US.34600123456", "+34600123456"),
        ("client:34600123456", "+34600123456"),
        ("34600123456@lid", "+34600123456"),
        ("client:ana", "client:Ana"),
        ("sip:101@one.example", "sip:101@two.example"),
        ({"id": "+34600123456"}, "+34600123456"),
        ({"id": "line:+34600123456"}, "+34600123456"),
        ({"id": "u1", "number": "+34600123456"}, "+34600123456"),
        ({"number": "+34600123456", "person": "ana"}, "+34600123456"),
        ({"number": "+34600123456", "person": "ana"}, {"number": "+34600123456", "person": "leo"}),
    ],
)
def test_callers_who_only_look_alike_share_nothing(clinic, one, other):
    clinic.write("allergies", ALLERGY, caller=one)
    assert clinic.values(caller=one) == [ALLERGY]
    assert clinic.values(caller=other) == []


def test_an_id_follows_its_caller_to_another_line(clinic):
    clinic.write("allergies", ALLERGY, caller={"id": "u1", "number": "+34600123456"})
    assert clinic.values(caller={"id": "u1", "number": "anonymous"}) == [ALLERGY]


def test_a_persons_name_matches_without_regard_to_case(clinic):
    clinic.write("allergies", ALLERGY, caller={"id": "u1", "person": "Ana  María"})
    assert clinic.values(caller={"id": "u1", "person": "ana maría "}) == [ALLERGY]


def test_withheld_callers_are_nobody(clinic):
    for caller in [*WITHHELD, {"id": "sip_anonymous"}, {"id": "+266696687"}, {"person": "ana"}]:
        outcome = clinic.remember("I'm allergic to penicillin", caller=caller).outcome
        assert outcome == memory_pb2.OUTCOME_NOBODY, caller
        assert clinic.values("allergies", caller=caller) == []
        with refused("INVALID_ARGUMENT", field="caller"):
            clinic.write("allergies", ALLERGY, caller=caller)
        with refused("INVALID_ARGUMENT", field="caller"):
            clinic.reset(caller=caller)
    assert not clinic.memory.Changes(memory_pb2.ChangesRequest()).history


@pytest.mark.parametrize("app_id", ["private@example.com", "ana_blocked", "2562533", "0"])
def test_an_id_that_only_resembles_a_withheld_number_is_somebody(clinic, app_id):
    clinic.write("allergies", ALLERGY, caller={"id": app_id})
    assert clinic.values(caller={"id": app_id}) == [ALLERGY]


def test_a_national_number_needs_the_workspaces_region(clinic):
    clinic.write("allergies", ALLERGY)
    with refused("INVALID_ARGUMENT", field="caller.number", reason="AMBIGUOUS_NUMBER") as error:
        clinic.recall(caller="600 12 34 56")
    assert "region" in error.message
    assert "600" not in error.message
    set_region(clinic, "es")
    assert clinic.values(caller="600 12 34 56") == [ALLERGY]
    assert clinic.values(caller="34600123456") == [ALLERGY]
    set_region(clinic, "PL")
    assert clinic.values(caller="600 12 34 56") == []


def test_digits_that_could_be_two_lines_are_refused(clinic):
    set_region(clinic, "US")
    with refused("INVALID_ARGUMENT", field="caller.number", reason="AMBIGUOUS_NUMBER") as error:
        clinic.recall(caller="6596234567")
    assert "national number in US or an international one" in error.message


@pytest.mark.parametrize(
    "number", ["Ana", "+34 600", "3.46E+10", "34600123456.0", "tel:+34600123456;ext=12", "+999123"]
)
def test_what_is_no_number_is_refused(clinic, number):
    with refused("INVALID_ARGUMENT", field="caller.number"):
        clinic.remember("I'm allergic to penicillin", caller=number)


@pytest.mark.parametrize(
    "extension",
    [";ext=12", " x12", "X12", " ext. 12", ", Extension 12", " (ext 12)", " #12", ",,12", ";12"],
)
def test_an_extension_is_named_as_the_cause(clinic, extension):
    with refused("INVALID_ARGUMENT", field="caller.number") as error:
        clinic.recall(caller=f"+1 202 555 0143{extension}")
    assert "has an extension" in error.message


@given(st.sampled_from(sorted(phonenumbers.SUPPORTED_REGIONS)), st.data())
def test_a_number_is_never_read_as_another_line(region, data):
    kinds = [phonenumbers.PhoneNumberType.MOBILE, phonenumbers.PhoneNumberType.FIXED_LINE]
    number = phonenumbers.example_number_for_type(region, data.draw(st.sampled_from(kinds)))
    number = number or phonenumbers.example_number(region)
    e164, *others = (phonenumbers.format_number(number, style) for style in range(4))
    line = identify(Caller(number=e164), "")
    for spelling in [*others, e164[1:], "00" + e164[1:]]:
        try:
            assert identify(Caller(number=spelling), region) == line, spelling
        except BadInput:
            assert "+" not in spelling


@given(st.text(max_size=30) | st.from_regex(r"(sip:|tel:|x:)?\+?\d{0,14}(@h)?", fullmatch=True))
def test_a_canonical_caller_is_its_own_canonical_form(text):
    try:
        caller = identify(Caller(text, text, text), "ES")
    except BadInput:
        return
    assert caller is None or identify(caller, "") == caller
