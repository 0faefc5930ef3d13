"""Catches a `forget` topic that was filed under something else. Best effort."""

import re
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from regulars_service.domain.text import fold
from regulars_service.rules.guards.secrets import MASK
from regulars_service.rules.guards.words import plain_words, vocabulary

Vectors = Mapping[str, NDArray[np.float32]]

# A text is about a topic when it is this close to it, and this much closer than to its category.
_CLOSE = 0.42
_MARGIN = 0.1
_GENERIC = vocabulary(
    "the their any a an of or and about details detail information info data de del la el los las "
    "su sus y o datos detalles informacion"
)
# Topics that owners often name, and the words that give each away.
_TOPICS = {
    r"pay|billing|card|bank|financ|pago|tarjeta|banc|factura": (
        r"pa(?:y|ys|id|ying)\b(?! (?:off|attention|a visit))|payments?"
        r"|(?:credit|debit|bank) card"
        r"|(?:visa|card) (?:card|ending|ends|expir\w+|debit|credit|on file|number)|mastercard|amex"
        r"|american express|paypal|bizum|iban|direct debit|bank (?:account|transfer|details)|owes"
        r"|pag(?:o|os|a|ar|ue|ado|are|ara)|tarjeta (?:de credito|de debito|terminada|acabada|visa)"
        r"|domiciliacion|transferencia|cuenta bancaria"
    ),
    r"religi|faith": (
        r"catholic|christian faith|protestant|muslim|jewish|hindu|buddhist|sikh|atheist|mormon"
        r"|jehovah\w*|mosque|synagogue|ramadan|catolic[oa]|musulmana?|judi[oa]|ate[oa]|mezquita"
    ),
    r"politic": r"vot(?:e|es|ed|ing|a|o|ar)|democrat|republican|socialista?|(?:left|right) wing",
}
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
        own = float(vector @ self._vectors[category]) if category in self._vectors else 0.0
        return max(float(vector @ topic) for topic in self._topics) >= max(_CLOSE, own + _MARGIN)


def _is_topic(topic: str, names: str) -> bool:
    """Whether the phrase is the broad topic. "Card numbers" asks for less than "payments"."""
    said = [word for word in plain_words(topic) if word not in _GENERIC]
    narrow = any(word.startswith(("number", "numero")) for word in said)
    return not narrow and any(re.match(names, fold(word)) for word in said)


def _stems(text: str) -> set[str]:
    return {
        word if word in _GENERIC else re.sub(r"(?<=\w{3})(?:ies|es|s|e|y)$", "", word)
        for word in plain_words(text)
    }
