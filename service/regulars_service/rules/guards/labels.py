"""What the words before a number say that it is."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from regulars_service.rules.guards.words import Word, sentences, vocabulary, words


class Label(Enum):
    PIN = auto()
    CARD = auto()
    ACCOUNT = auto()
    # A policy, order or membership number, which may look just like a card's.
    REFERENCE = auto()
    # A phone number, date, age or address.
    EVERYDAY = auto()


SECRET_LABELS = (Label.PIN, Label.CARD, Label.ACCOUNT)

_REFERENCES = vocabulary(
    "policy order tracking reference ref serial imei membership poliza pedido seguimiento "
    "referencia"
)
# These make a reference of the "number", "card" or "account" beside them.
_KINDS = _REFERENCES | vocabulary(
    "insurance member loyalty booking reservation confirmation invoice ticket claim case customer "
    "patient passport licence license nhs medicare health library id gift rewards flyer utility "
    "electricity gas water meter sim seguro socio fidelidad serie reserva factura cliente paciente "
    "pasaporte sanitaria dni expediente"
)
_NUMBER = vocabulary("number numbers no num id code digits details numero datos")
_NOUNS = {
    Label.PIN: vocabulary(
        "pin pincode nip cvv cvc csc otp passcode password contrasena clave senha passwort"
    ),
    Label.CARD: vocabulary("card cards visa mastercard amex maestro tarjeta carte cartao karte"),
    Label.ACCOUNT: vocabulary(
        "account acct iban routing aba clabe cbu bsb bank savings cuenta konto kontonummer"
    ),
    Label.REFERENCE: _REFERENCES,
    Label.EVERYDAY: vocabulary(
        "phone telephone tel mobile cell landline whatsapp fax call reach contact extension birth "
        "born birthday dob date year age zip postcode postal address room flat apartment telefono "
        "movil celular nacimiento naci fecha edad direccion habitacion january february march "
        "april june july august september october november december enero febrero marzo abril "
        "mayo junio julio agosto septiembre octubre noviembre diciembre"
    ),
}
_BY_NOUN = {noun: label for label, nouns in _NOUNS.items() for noun in nouns}
_BY_PAIR = {
    **{
        (kind, noun): Label.PIN
        for kind in ("security", "secret", "verification", "access", "pass", "time")
        for noun in ("code", "digits")
    },
    **dict.fromkeys(
        [("secret", "number"), ("numero", "secreto"), ("codigo", "secreto")],
        Label.PIN,
    ),
    ("sort", "code"): Label.ACCOUNT,
    ("long", "number"): Label.CARD,
}
_CODE_OF = vocabulary("seguridad verificacion acceso")
_ON_THE_BACK = vocabulary("digits numbers code")
_SURGICAL = vocabulary(
    "knee hip ankle leg arm wrist elbow shoulder foot toe finger bone femur tibia spine metal "
    "steel titanium surgical needles rodilla cadera tobillo pierna brazo hueso titanio"
)
_OF = vocabulary("for of on to de del para")
_SELF_EVIDENT = vocabulary("iban routing clabe cbu bank bancaria") | _REFERENCES - {
    "order",
    "pedido",
}
_POINTS_BACK = re.compile(r"\b(?:it|them|that|digits|lo|la|d[ií]gitos)\b", re.IGNORECASE)


def label_at(said: Sequence[Word], place: int) -> Label | None:
    second_last, before, word, after, second_next = _around(said, place)
    if (second_last, before, word) == ("p", "i", "n"):
        return Label.PIN
    if word in _CODE_OF and second_last == "codigo":
        return Label.PIN
    if word == "back" and any(w.text in _ON_THE_BACK for w in said[max(place - 3, 0) : place]):
        return Label.PIN
    if word == "bank" and after != "account" and after not in _NUMBER:
        return None
    if word == "pin":
        near = said[max(place - 2, 0) : place + 5]
        return None if any(other.text in _SURGICAL for other in near) else Label.PIN
    if word in ("tarjeta", "cuenta") and (second_next if after == "de" else after) in _KINDS:
        return Label.REFERENCE
    if word in ("card", "account") and before in _KINDS:
        # A customer's card is still a card.
        owned = word == "card" and before in ("customer", "patient")
        return Label.CARD if owned else Label.REFERENCE
    if word in _KINDS and _is_numbered(said, place):
        return Label.REFERENCE
    return _BY_NOUN.get(word) or _BY_PAIR.get((before, word))


def qualifies(said: Sequence[Word], noun: int, later: int) -> bool:
    """Whether the later label only says which: "the phone number on my account"."""
    links = (word.text for word in said[noun + 1 : later] if word.text not in _NUMBER)
    if later - noun > 5 or next(links, "") not in _OF:
        return False
    is_new_subject = label_at(said, later) is Label.PIN or _is_numbered(said, later)
    return label_at(said, noun) is Label.PIN or not is_new_subject


def asked_for(context: str) -> Label | None:
    """What a question, or a category's name, asks for."""
    for sentence in reversed(sentences(context)):
        said = words(sentence)
        found = {
            label
            for place, word in enumerate(said)
            if (label := label_at(said, place))
            # Cards, accounts and orders come up in questions about other things.
            and (
                label in (Label.PIN, Label.EVERYDAY)
                or len(said) <= 3
                or word.text in _SELF_EVIDENT
                or _is_numbered(said, place)
            )
        }
        if found:
            return next(label for label in Label if label in found)
        if sentence.endswith("?") and not _POINTS_BACK.search(sentence):
            break
    return None


def _is_numbered(said: Sequence[Word], place: int) -> bool:
    """As in "card number", "número de cuenta" and "the number on the card"."""
    _, _, word, after, _ = _around(said, place)
    before = [other.text for other in said[max(place - 4, 0) : place]]
    before = [text for text in before if text not in ("the", "your", "my", "la", "su", "mi")]
    if before and before[-1] in _OF and _NUMBER & set(before[-2:-1]):
        return word not in ("account", "order") and not _BY_NOUN.keys() & before
    return bool(_NUMBER & {word, after})


def _around(said: Sequence[Word], place: int) -> list[str]:
    return [said[at].text if 0 <= at < len(said) else "" for at in range(place - 2, place + 3)]
