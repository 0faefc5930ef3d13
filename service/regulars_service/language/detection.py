"""Guesses the language of a few short texts, by their script and their commonest words."""

import re
import string
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from regulars_service.domain.text import fold
from regulars_service.language.packs import LANGUAGES, entries, vocabulary

_LANGUAGES_OF: dict[str, list[str]] = {}
for _key in ("detection.function_words", "detection.everyday_words"):
    for _language in LANGUAGES:
        # What is left of "it's" or "l'eau" could be of any language.
        for _word in vocabulary(_key, _language) - {"d", "m", "s", "t"}:
            _LANGUAGES_OF.setdefault(_word, []).append(_language)

_NOT_ENGLISH = {word for word, languages in _LANGUAGES_OF.items() if "en" not in languages}
_NO_PUNCTUATION = dict.fromkeys(map(ord, string.punctuation + string.digits + "‘’“”–—…"), " ")

_SCRIPTS = {
    "ARABIC": "ar", "BENGALI": "bn", "CJK": "zh", "CYRILLIC": "ru", "DEVANAGARI": "hi",
    "GREEK": "el", "HANGUL": "ko", "HEBREW": "he", "HIRAGANA": "ja", "KATAKANA": "ja",
    "TAMIL": "ta", "THAI": "th", "ARMENIAN": "hy", "GEORGIAN": "ka", "GUJARATI": "gu",
}  # fmt: skip
_LETTERS: dict[str, set[str]] = {
    each: set(*entries("detection.letters", each)) for each in LANGUAGES
}
_WORD = re.compile(r"[¿¡]|[^\W\d_]+")
# A link, a code or base64 has runs of letters that only look like words.
_NOT_SPEECH = re.compile(r"[!-~]{25,}|(?<![!-~])[!-~]*?[A-Za-z][0-9+/=]+[A-Za-z][!-~]*")
_PARTICLE = "|".join(sorted(vocabulary("detection.name_particles")))
_NAME = re.compile(rf" (?:(?:{_PARTICLE}) ){{0,2}}[A-ZÀ-Þ][a-zß-ſ]+")
_CHARACTERS_A_TEXT = 400
_TEXTS_A_SAMPLE = 24


def detect(texts: Iterable[str], likeliest: str = "en") -> str:
    """An ISO 639-1 code. `likeliest`, unless the words speak more for another language."""
    votes = Counter(language for text in texts for language in clues(text))
    return max([likeliest, *LANGUAGES, *votes], key=votes.__getitem__)


def spoken_in(texts: Sequence[str]) -> str:
    """The language other than English that a fair part of the texts are clearly in, else "en"."""
    sample = [text[:_CHARACTERS_A_TEXT] for text in texts[:: len(texts) // _TEXTS_A_SAMPLE + 1]]
    # Most texts are plainly English, and this is many times quicker than weighing them.
    joined = " ".join(sample).lower().translate(_NO_PUNCTUATION)
    if joined.isascii() and sum(map(_NOT_ENGLISH.__contains__, joined.split())) < 2:
        return "en"
    leads: Counter[str] = Counter()
    english = foreign = 0
    for text in sample:
        signs = clues(text)
        in_english = signs.count("en")
        ahead = {each: lead for each in set(signs) if (lead := signs.count(each) - in_english) > 0}
        if ahead:
            leads.update(ahead)
            foreign += 1
        elif signs:
            english += 1
    best = max([*LANGUAGES, *sorted(leads)], key=leads.__getitem__)
    # One word is no proof: "Los Angeles".
    return best if leads[best] >= 2 and foreign * 4 >= english else "en"


def of_a_call(turns: Sequence[str]) -> str:
    """Like `spoken_in`, but a lone sentence with no English word needs only one foreign word."""
    heard = spoken_in(turns)
    is_lone = len(turns) == 1 and turns[0].count(" ") > 3 and "en" not in clues(turns[0])
    return detect(turns) if heard == "en" and is_lone else heard


def clues(text: str) -> list[str]:
    """For each word, every language that it is a sign of."""
    text = _NOT_SPEECH.sub(" ", text[:_CHARACTERS_A_TEXT])
    words = _WORD.findall(text if text.istitle() and text.count(" ") > 3 else _NAME.sub(" ", text))
    if text.isascii():
        return [language for word in words for language in _LANGUAGES_OF.get(word.lower(), ())]
    return [language for word in words for language in _languages_of(word)]


def primary(tag: str) -> str:
    """The language of a BCP 47 tag: "pt" of "pt-BR"."""
    return re.split("[-_]", tag, maxsplit=1)[0].lower()


def _languages_of(word: str) -> list[str]:
    if word.isascii():
        return _LANGUAGES_OF.get(word.lower(), [])
    if script := _SCRIPTS.get(unicodedata.name(word[-1], "").partition(" ")[0]):
        # These scripts put no spaces between words.
        return [script] * (len(word) if script in ("zh", "ja", "th") else 1)
    if common := _LANGUAGES_OF.get(fold(word)):
        return common
    # A capital is likely a name, and Mrs Muñoz may well speak English.
    own = (language for language, letters in _LETTERS.items() if letters & set(word))
    return [] if word[0].isupper() else list(own)
