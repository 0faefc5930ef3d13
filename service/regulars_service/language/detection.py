"""Guesses the language of a few short texts, with py3langid's model."""

import lzma
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from io import BytesIO

import numpy as np
from py3langid.langid import MODEL_DIR, MODEL_FILE, LanguageIdentifier

from regulars_service.language.packs import LANGUAGES, vocabulary

# With every language that the model knows, short texts would often be taken for a rare one.
_CANDIDATES = (
    *LANGUAGES,
    *("ar", "bn", "el", "gu", "he", "hi", "hy", "ja", "ka", "ko", "ru", "ta", "th", "vi", "zh"),
)
# These are leads in log-likelihood. About 1 English value in 40 gives another language a hint,
# and 1 in 500 gives it proof.
_HINT, _PROOF = 8, 16
# A link, a code or base64 has runs of letters that only look like words.
_NOT_SPEECH = re.compile(r"[!-~]{25,}|(?<![!-~])[!-~]*?[A-Za-z][0-9+/=]+[A-Za-z][!-~]*")
_PARTICLE = "|".join(sorted(vocabulary("words.name_particles")))
_NAME = re.compile(rf" (?:(?:{_PARTICLE}) ){{0,2}}[A-ZÀ-Þ][a-zß-ſ]+")
_CHARACTERS_A_TEXT = 120
_TEXTS_A_SAMPLE = 12


def detect(texts: Iterable[str], likeliest: str = "en") -> str:
    """Returns an ISO 639-1 code, which is `likeliest` unless the texts point to another."""
    language, lead = _leader(" ".join(map(_speech, texts)), likeliest)
    return language if lead >= _HINT else likeliest


def spoken_in(texts: Sequence[str]) -> str:
    """Returns the language that a fair share of the texts are clearly in, or else "en"."""
    leads: Counter[str] = Counter()
    english = foreign = 0
    for text in texts[:: len(texts) // _TEXTS_A_SAMPLE + 1]:
        language, lead = _leader(_speech(text), "en")
        if lead >= _HINT:
            leads[language] += int(lead)
            foreign += 1
        elif language == "en" or text.count(" ") > 1:
            english += 1
    best = max(leads, key=leads.__getitem__, default="en")
    return best if leads[best] >= _PROOF and foreign * 4 >= english else "en"


def primary(tag: str) -> str:
    """Returns the language of a BCP 47 tag, such as "pt" for "pt-BR"."""
    return re.split("[-_]", tag, maxsplit=1)[0].lower()


@cache
def identifier() -> LanguageIdentifier:
    """Loads the model, which takes about half a second."""
    # The library's own loader goes through a temporary file, so it fails on a full disk.
    model = np.load(BytesIO(lzma.decompress((MODEL_DIR / MODEL_FILE).read_bytes())))
    kept = np.isin(model["classes"], _CANDIDATES)
    return LanguageIdentifier(
        np.ascontiguousarray(model["ptc"][:, kept], np.float32),
        model["pc"][kept],
        model["classes"][kept].tolist(),
        memoryview(model["nextmove"]),
        memoryview(model["out_feat"]),
        tk_row=model["nextmove_row"].tolist(),
    )


def _speech(text: str) -> str:
    """Returns the text without codes or names, since Mrs Muñoz of El Paso may speak English."""
    text = _NOT_SPEECH.sub(" ", text[:_CHARACTERS_A_TEXT])
    return (text if text.istitle() and text.count(" ") > 3 else _NAME.sub(" ", text)).lower()


def _leader(text: str, expected: str) -> tuple[str, float]:
    """Returns the likeliest language, and how far ahead of `expected` it is."""
    language, score = identifier().classify(text)
    if language == expected:
        return language, 0
    return language, score - dict(identifier().rank(text)).get(expected, score)
