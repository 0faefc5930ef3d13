"""What the words before a number say that it is."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from regulars_service.rules.guards.words import Word, vocabulary, words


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
    "policy insurance order member membership loyalty tracking reference ref serial imei booking "
    "reservation confirmation invoice ticket claim case customer patient passport licence license "
    "nhs medicare health library id gift rewards flyer utility electricity gas water meter sim "
    "poliza seguro pedido socio fidelidad seguimiento referencia serie reserva factura cliente "
    "paciente pasaporte sanitaria dni expediente"
)
_NOUNS = {
    Label.PIN: vocabulary(
        "pin pins pincode nip cvv cvc csc otp passcode password contrasena clave senha passwort"
    ),
    Label.CARD: vocabulary("card cards visa mastercard amex maestro tarjeta carte cartao karte"),
    Label.ACCOUNT: vocabulary(
        "account acct iban routing aba clabe cbu bsb bank checking savings cuenta konto kontonummer"
    ),
    Label.REFERENCE: _REFERENCES,
    Label.EVERYDAY: vocabulary(
        "phone telephone tel mobile cell landline whatsapp fax call extension birth born birthday "
        "dob date year age zip postcode postal address room flat apartment telefono movil celular "
        "nacimiento naci fecha edad direccion habitacion january february march april june july "
        "august september october november december enero febrero marzo abril mayo junio julio "
        "agosto septiembre octubre noviembre diciembre"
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
        [("secret", "number"), ("numero", "secreto"), ("codigo", "secreto"), ("the", "back")],
        Label.PIN,
    ),
    ("sort", "code"): Label.ACCOUNT,
    ("long", "number"): Label.CARD,
}
_CODE_OF = vocabulary("seguridad verificacion acceso")
_SURGICAL = vocabulary(
    "knee hip ankle leg arm wrist elbow shoulder foot toe finger bone femur tibia spine metal "
    "steel titanium surgical needles rodilla cadera tobillo pierna brazo hueso titanio"
)
_SENTENCE = re.compile(r"[^.?!]+")


def label_at(said: Sequence[Word], place: int) -> Label | None:
    word = said[place].text
    before = said[place - 1].text if place else ""
    if word in _CODE_OF and place > 1 and said[place - 2].text == "codigo":
        return Label.PIN
    if word == "n" and before == "i" and place > 1 and said[place - 2].text == "p":
        return Label.PIN
    label = _BY_NOUN.get(word) or _BY_PAIR.get((before, word))
    if label in (Label.CARD, Label.ACCOUNT) and before in _REFERENCES and word != "bank":
        # "Insurance card", "loyalty account". A customer's card is still a card.
        owned = label is Label.CARD and before in ("customer", "patient")
        return label if owned else Label.REFERENCE
    if word in ("pin", "pins"):
        near = said[max(place - 2, 0) : place + 5]
        return None if any(other.text in _SURGICAL for other in near) else label
    return label


def asked_for(context: str) -> Label | None:
    """What a question, or a category's name, asks for."""
    for sentence in reversed(_SENTENCE.findall(context)):
        said = words(sentence)
        found = [label_at(said, place) for place in range(len(said))]
        for place, word in enumerate(said[:-1]):
            # Spanish puts the kind after the noun: "tarjeta sanitaria", "cuenta de cliente".
            kinds = {other.text for other in said[place + 1 : place + 3]}
            if word.text in ("tarjeta", "cuenta") and kinds & _REFERENCES:
                found[place] = None
        for label in Label:
            if label in found:
                return label
    return None
