"""The secrets guard, by itself: what it must catch and what it must leave alone."""

from itertools import pairwise

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from stdnum import luhn

from regulars_service.domain.call import Speaker, Turn
from regulars_service.reading.transcript import Transcript
from regulars_service.rules.secrets.scan import MASK, has_secret, mask_secrets

ENGLISH = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
SPANISH = ["cero", "uno", "dos", "tres", "cuatro", "cinco", "seis", "siete", "ocho", "nueve"]
OTHERS = [
    listed.split()
    for listed in (
        "zéro un deux trois quatre cinq six sept huit neuf",
        "null eins zwei drei vier fünf sechs sieben acht neun",
        "zero um dois três quatro cinco meia sete oito nove",
    )
]


def digits(count):
    return st.text("0123456789", min_size=count, max_size=count)


def with_check_digit(number):
    return number + luhn.calc_check_digit(number)


cards = st.one_of(
    st.builds(str.__add__, st.sampled_from(["41", "49", "51", "55", "60"]), digits(13)),
    st.builds(str.__add__, st.sampled_from(["34", "37"]), digits(12)),
).map(with_check_digit)
manners = st.sampled_from(
    [
        str,
        " ".join,
        lambda number: "-".join(number[at : at + 4] for at in range(0, len(number), 4)),
        lambda number: ", um, ".join(number[at : at + 4] for at in range(0, len(number), 4)),
        lambda number: " ".join(ENGLISH[int(digit)] for digit in number),
        lambda number: ", ".join(SPANISH[int(digit)] for digit in number),
        lambda number: "".join(chr(0xFF10 + int(digit)) for digit in number),
        "\u200b".join,
        *(mark.join for mark in "，、ー،・－"),
        *(lambda number, names=names: " ".join(names[int(d)] for d in number) for names in OTHERS),
    ]
)


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("Uses <> for everything", "4111 1111 1111 1111"),
        ("Amex <>", "3782 822463 10005"),
        ("It's <>", "5555.5555.5555.4444 12/29 123"),
        ("My card number is <>", "4111 1111 1111 1112"),
        ("The card for the order is <>", "4111 1111 1111 1111"),
        ("For the order it's <>", "4111 1111 1111 1111"),
        ("Insurance: <>", "4111 1111 1111 1111"),
        ("Called to give account number <>", "31926819"),
        ("Phone: <>", "4111111111111111"),
        ("it is <>", "four triple one, double one double one, eleven eleven, eleven eleven"),
        ("Send it to <> please", "ES91 2100 0418 4502 0005 1332"),
        ("Refunds go to <>", "GB29 NWBK 6016 1331 9268 19"),
        ("Refunds go to <>", "de89370400440532013000"),
        ("Refunds go to <>", "2100 0418 45 0200051332"),
        ("Bank account <>", "31926819"),
        ("My account number at Barclays is <>", "31926819"),
        ("Sort code <>", "60-16-13"),
        ("Routing number: <>", "021000021"),
        ("Mi número de cuenta es <>", "0200051332"),
        ("My PIN is <>", "4821"),
        ("PIN<>", "4821"),
        ("My P.I.N. is <>", "4821"),
        ("my pin number's <>", "4821"),
        ("The PIN for my phone is <>", "4821"),
        ("The PIN on my debit card is <>", "4821"),
        ("Changed her PIN to <>", "4821"),
        ("Caller verified with PIN <> and booked", "4821"),
        ("Gave her PIN (<>)", "4821"),
        ("I remember my PIN now. It's <>", "4821"),
        ("<> is my PIN", "4821"),
        ("Uses <> as her PIN", "4821"),
        ("my pin is <>", "forty-eight twenty-one"),
        ("my pin is <>", "oh eight double two"),
        ("my pin is <>", "four thousand eight hundred and twenty one"),
        ("mi pin es <>", "cuarenta y ocho veintiuno"),
        ("mi clave es <>", "cuatro ocho dos uno"),
        ("el código de seguridad es <>", "123"),
        ("CVV <>", "737"),
        ("The three digits on the back are <>", "737"),
        ("My bank PIN code is <>", "482193"),
        ("mon code secret est <>", "4821"),
        ("mon code confidentiel c'est <>", "quatre-vingt-douze soixante-quinze"),
        ("meine Geheimzahl lautet <>", "achtundvierzig einundzwanzig"),
        ("a minha senha é <>", "quatro oito dois um"),
        ("mein Passwort ist <>", "Sonnenblume"),
        ("My password is <>", "hunter2"),
        ("My password is <> and I like mornings", "correct horse battery staple"),
        ("my password's <>", "sunshine"),
        ("Portal password: <>", "Tr0ub4dor&3"),
        ("Logs in with password <>", "hunter2"),
        ("The password for the portal is <>, thanks", "sunshine"),
        ("Changed her password to <>", "sunshine"),
        ("Verified with password <> and booked", "sunshine"),
        ("My PIN is <>, sorry, I mean <>", "4821"),
        ("password is <>", "s, u, n, four, two"),
        ("<> is my password", "hunter2"),
        ("Mi contraseña es <>", "girasol"),
        ("mi contrasena es <>", "la casa azul"),
    ],
)
def test_a_secret_is_masked_and_the_rest_is_left(text, secret):
    assert mask_secrets(text.replace("<>", secret)) == text.replace("<>", MASK)


@pytest.mark.parametrize(
    "text",
    [
        "Phone is +49 151 1234 5678",
        "Call back on 4915112345678",
        "Mobile 600 123 456, landline 912 345 678",
        "Lost her card; call her on 0034600123456",
        "Pays by card, call her back on 600123456",
        "The phone number on my account is 600123456",
        "El teléfono de la cuenta es 600123456",
        "Mi tarjeta de socio es 88231907",
        "Born on 27/03/1984",
        "Date of birth 1984-03-27",
        "Policy number 4929 1234 5678 9015",
        "Insurance card number 123456789012",
        "Mi tarjeta sanitaria es 123456789012",
        "Loyalty account number 88231907",
        "Order number 112-4839201-5573019",
        "IMEI 356938035643809",
        "Tracking number 9400 1000 0000 0000 0000 00",
        "Has a pin in my knee since 2019",
        "The pin in her hip is 120 mm",
        "Had a pin fitted in 2019",
        "Gets pins and needles 100 times a day",
        "Forgot her PIN in 2023",
        "Forgot her PIN, and her year of birth is 1984",
        "Needs a new PIN for order 558213",
        "Needs a new PIN. Lives at 1200 Main Street",
        "Lives in Bengaluru, PIN code 560001",
        "Postal PIN code is 110001",
        "Forgot her password",
        "Forgot her password 3 times",
        "Her password is not working",
        "Her password was reset on Monday",
        "Her password is giving her trouble",
        "Wants to reset her password to log in",
        "Password reset link was sent",
        "Password: forgotten",
        "Forgot her password: wants a call back",
        "Password was successfully reset",
        "Uses a password manager",
        "Needs help with her password before Monday",
        "Forgot her PIN and her number is 600123456",
        "Works at the bank, 600123456",
        "The problem is her password",
        "Olvidó su contraseña",
        "La clave es descansar",
        "Card ending in 4242",
        "Renewed her card on 2024-03-05",
        "Has had an account since 2015",
        "The balance on the account is 150000 euros",
        "Parks at the back, 120 Elm Street",
        "Just checking, 600123456",
        "Gate code 4821",
        "Takes 500 mg twice a day",
    ],
)
def test_a_good_fact_is_no_secret(text):
    assert not has_secret(text)
    assert mask_secrets(text) == text


@pytest.mark.parametrize(
    ("context", "text", "secret"),
    [
        ("What's your PIN?", "4821", True),
        ("What's your PIN?", "Sure, it's four eight two one.", True),
        ("¿Me dice su número secreto?", "cuatro ocho dos uno", True),
        ("And your password?", "Um, sunshine", True),
        ("Can you tell me your account number?", "31926819", True),
        ("For your order, what's the card number?", "4111 1111 1111 1112", True),
        ("How will you pay for the order?", "4111 1111 1111 1111", True),
        ("I need your PIN. Can you read it out?", "4821", True),
        ("¿Cuál es su número de cuenta?", "0200051332", True),
        ("What's the phone number on the account?", "600123456", False),
        ("Can I take your mobile to find your account?", "600123456", False),
        ("Your card went through. What's the best number for you?", "600123456", False),
        ("I've sent a new PIN. Anything else?", "250 flyers", False),
        ("What's your policy number?", "4929 1234 5678 9015", False),
        ("card_pin", "4821", True),
        ("wifi_password", "sunshine", True),
        ("What's your password?", "I don't remember", False),
        ("Have you forgotten your password?", "Completely", False),
        ("Thanks for the password. Any allergies?", "Latex", False),
        ("I've reset your PIN. What year did you join?", "2019", False),
        ("I've sent a new PIN. How much did you order?", "250", False),
        ("What's the PIN code for delivery?", "560001", False),
        ("¿Su tarjeta sanitaria?", "123456789012", False),
        ("policy_number", "4929123456789015", False),
        ("password_reset_requested", "true", False),
    ],
)
def test_the_question_decides_what_a_bare_answer_is(context, text, secret):
    assert has_secret(text, context) is secret


@given(cards, manners, st.sampled_from(["{}", "Likes mornings, {}", "use {} next time"]))
def test_any_card_is_masked_however_it_is_read_out(card, manner, sentence):
    assert mask_secrets(sentence.format(manner(card))) == sentence.format(MASK)


@given(
    digits(4),
    manners,
    st.sampled_from(["my PIN is {}", "Mi PIN es {}", "passcode: {}"]),
)
def test_any_pin_is_masked_however_it_is_read_out(pin, manner, sentence):
    # In Portuguese, 1111 can't be told from a hesitation.
    assume(manner(pin) != "um um um um")
    hidden = mask_secrets(sentence.format(manner(pin)))
    assert hidden == sentence.format(MASK)
    assert not has_secret(hidden)


@given(st.integers(6, 13).flatmap(digits).map(with_check_digit), st.sampled_from(["+", "Phone "]))
def test_a_phone_number_is_kept_even_if_it_passes_the_card_checksum(number, prefix):
    assert not has_secret(prefix + number)


@given(cards, st.sampled_from(["Policy number", "Order", "Membership no.", "Número de póliza:"]))
def test_a_reference_is_kept_even_if_it_could_be_a_card(number, label):
    assert not has_secret(f"{label} {number}")


@given(st.dates(), st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%d %B %Y"]))
def test_a_date_of_birth_is_kept(day, form):
    assert not has_secret(f"Forgot her PIN. Born {day.strftime(form)}")


@given(cards, st.sets(st.integers(1, 14), max_size=5), st.booleans())
def test_a_card_read_out_over_several_turns_leaves_no_digit(card, cuts, echoed):
    edges = [0, *sorted(cuts), len(card)]
    turns = [Turn(Speaker.AGENT, "How can I help?")]
    for start, end in pairwise(edges):
        piece = card[start:end]
        turns += [Turn(Speaker.CALLER, piece), Turn(Speaker.AGENT, f"{piece * echoed} okay")]
    transcript = Transcript(turns)
    shown = " ".join(turn.text for turn in transcript.masked_turns)
    assert not any(map(str.isdigit, shown))


PIECES = "pin password is my card the for 4821 0 oh double hundred mil y E S 91 , . : ' \" ½ ² ٣ ﷺ"


@given(st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=3), max_size=14).map(" ".join))
def test_masking_changes_a_text_only_when_it_has_a_secret(text):
    assert (mask_secrets(text, text) != text) == has_secret(text, text)
    assert (mask_secrets(text) != text) == has_secret(text)
