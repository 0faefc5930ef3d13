"""Catches a `forget` topic that was filed under something else. Best effort."""

import re
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from regulars_service.rules.guards.secrets import MASK
from regulars_service.rules.guards.words import plain_words, vocabulary

Vectors = Mapping[str, NDArray[np.float32]]

# A text is about a topic when it is this close to it, and this much closer than it is to its own
# category or to NEUTRAL. Short texts are close to every short phrase, which NEUTRAL shows up.
_CLOSE = 0.48
_MARGIN = 0.15
NEUTRAL = "notes"
_GENERIC = vocabulary(
    "the their any a an of or and about details detail information info data de del la el los las "
    "su sus y o datos detalles informacion"
)
# Topics that owners often name, and the words that give each away.
_TOPICS = {
    r"pay|billing|financ|pago|factura": (
        r"pa(?:y|ys|id|ying)(?! (?:off|attention|a visit))|payments?|cash|billed|instal+ments"
        r"|paypal|bizum|direct debit|bank transfer|owes|outstanding balance|efectivo|a plazos"
        r"|pag(?:o|os|a|ar|ue|ado|are|ara)|domiciliacion|transferencia"
    ),
    r"pay|billing|financ|pago|factura|card|credit|debit|tarjeta": (
        r"(?:credit|debit|bank) card|mastercard|amex|american express|(?:uses?|usa) (?:\w+ )?visa"
        r"|(?:visa|card) (?:card|ending|ends|expir\w+|debit|credit|on file|number)"
        r"|charge (?:\w+ ){0,2}card|tarjeta (?:de credito|de debito|terminada|acabada|visa)"
    ),
    r"pay|billing|financ|pago|factura|bank|banc": r"iban|bank (?:account|details)|cuenta bancaria",
    r"health|medical|salud|medic[oa]": (
        r"diabet\w+|cancer|asthma|asma|depress?ion|epilep\w+|hiv|vih|pregnant|embarazada|surgery"
        r"|diagnos\w+|chemotherapy|quimioterapia|hypertension|hipertension"
    ),
    r"religi|faith": (
        r"catholic|protestant|muslim|jewish|hindu|buddhist|sikh|atheist|mormon|jehovah\w*|prays"
        r"|(?:to|attends) church|mosque|synagogue|ramadan|catolic[oa]|musulmana?|judi[oa]|ate[oa]"
        r"|misa|mezquita"
    ),
    r"politic": r"vot(?:e|es|ed|ing|a|o|ar)|democrat|republican|socialista?|(?:left|right) wing",
}
# With these a topic is still the whole topic, as "mental" would not leave "health".
_ASPECTS = r"number|numero|method|metodo|account|belief|creencia|view|opinion|condition|histor"
# "Insurance card number" is no payment detail.
_OTHER_CARDS = re.compile(r"\b(?:insurance|loyalty|health|member\w*|library|id) card\b")
_CLAUSE_BREAK = re.compile(r"([.,;!?]?(?: (?:and|but|y|pero) )|[.,;!?] )")


def clauses(quote: str) -> list[str]:
    return _CLAUSE_BREAK.split(quote)[::2]


class Forgotten:
    """With no vector for a text, it goes by words alone."""

    def __init__(self, topics: Sequence[str], vectors: Vectors) -> None:
        self._vectors = vectors
        self._topics = [vectors[topic] for topic in topics if topic in vectors]
        self._stems = [stems for topic in topics if (stems := _stems(topic) - _GENERIC)]
        self._giveaways = [
            re.compile(rf"\b(?:{giveaways})\b")
            for names, giveaways in _TOPICS.items()
            if any(_is_topic(topic, names) for topic in topics)
        ]

    def covers(self, text: str, category: str = "") -> bool:
        return self._by_words(text, category) or self._by_meaning(text, category)

    def mask(self, quote: str, category: str) -> str:
        """The quote, with each clause on a forgotten topic masked."""
        parts = _CLAUSE_BREAK.split(quote)
        parts[::2] = [MASK if self.covers(part, category) else part for part in parts[::2]]
        return "".join(parts)

    def _by_words(self, text: str, category: str) -> bool:
        # Whoever forgets "health" and remembers "health insurance" expects the word there.
        stems = _stems(text) - _stems(category)
        line = _OTHER_CARDS.sub("", " ".join(plain_words(text)))
        return any(topic <= stems for topic in self._stems) or any(
            giveaway.search(line) for giveaway in self._giveaways
        )

    def _by_meaning(self, text: str, category: str) -> bool:
        vector = self._vectors.get(text)
        if vector is None or not self._topics:
            return False
        others = (self._vectors[name] for name in (NEUTRAL, category) if name in self._vectors)
        usual = max((float(vector @ other) for other in others), default=0.0)
        return max(float(vector @ topic) for topic in self._topics) >= max(_CLOSE, usual + _MARGIN)


def _is_topic(phrase: str, names: str) -> bool:
    said = [w for w in plain_words(phrase) if w not in _GENERIC and not re.match(_ASPECTS, w)]
    return bool(said) and all(re.match(names, word) for word in said)


def _stems(text: str) -> set[str]:
    return {
        word if word in _GENERIC else re.sub(r"(?<=\w{3})(?:ies|es|s|e|y)$", "", word)
        for word in plain_words(text)
    }
