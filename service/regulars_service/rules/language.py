"""Guesses the language of a few short texts, by their script and their commonest words."""

import re
import string
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from regulars_service.domain.text import fold

# Without accents, which speech-to-text and hurried typing drop. A tie goes to the earlier language.
_FUNCTION_WORDS = {
    "en": """a about after all also am an and any are as at be been but by can could d did do does
        don dont for from had has have he hello her here hi him his how i if in is it its just ll m
        me my of on or our out please re s she should so some t thank thanks that the their them
        there they this to up us ve was we were what when where which who why will with would yes
        you your""",
    "es": """a al algo ahora aqui bien buenas buenos como con cual cuando cuanto de del desde donde
        el ella en entre era es esa ese eso esta estan estar este esto estoy favor fue gracias ha
        hace hacer han hasta hay he hola la las le les lo los mas me mi mis mucho muy nada ni no
        nos o otra otro para pero por porque puede pueden puedo que quien quiere quiero quisiera se
        ser si sigo sobre solo son soy su sus tambien te tengo tiene tienen todo tu un una uno
        usted voy y ya yo""",
    "pt": """a agora ainda ao aos as bom com como da das de do dos e ela ele em essa esse esta
        estou eu favor foi gostaria isso ja mais mas me meu minha muito na nao nas no nos o
        obrigada obrigado ola onde os ou para pela pelo pode por posso quando que quero se seu sim
        sou sua tambem tem tenho um uma voce""",
    "fr": """a ai au aussi aux avec avez bonjour ce ces cette chez comment dans de des du elle en
        est et etre fait faire il ils je la le les leur ma mais me merci mes moi mon ne nous on ou
        oui par pas peut peux plus pour qu quand que quel quelle qui sa se ses son sont suis sur
        tres tu un une veux voudrais votre vous""",
    "de": """aber als am an auch auf aus bei bin bitte danke das dass dem den der des die ein eine
        einem einen einer er es fur gegen gibt guten habe haben hallo hat ich ihr ihre im in ist ja
        kann kein keine konnen mein meine meinen mich mir mit mochte nach nein nicht noch nur oder
        sehr sein sich sie sind um und von wann war was wie wir wird wo zu zum zur""",
    "it": """a ai al alla alle anche buongiorno che chi ci ciao come con cosa da dal dei del della
        delle di dove e gli grazie ha ho i il in io la le lei lo ma mi mia mio molto nel nella non
        per perche piu posso puo quando questa questo se si sono su sua suo un una uno voglio
        vorrei""",
    "nl": """aan als ben bij dank dat de deze die dit een en er geen graag hallo heb hebben heeft
        het hij hoe ik in is ja je kan kunt maar me met mijn naar nee niet nog of om ook op te uit
        van voor waar wanneer was wat we wel wil ze zijn""",
    "pl": """ale bardzo chce chcialbym czy dla do dobry dziekuje gdzie i jak jest jestem kiedy ma
        mam mi mnie moge moj moja na nie od po prosze sie tak to w z ze""",
    "tr": """ama ben benim bir bu cok da de degil evet gibi hayir icin ile istiyorum lutfen merhaba
        mi nasil ne tesekkur var ve yok""",
    "id": """ada adalah akan anda apa bisa dan dari dengan di dia ingin ini itu kami kasih ke mau
        saya sudah terima tidak untuk yang""",
    "sv": """ar att av det du en ett for fran har hej hon hur i inte jag kan med mig min nar och om
        pa som tack till vad var vi vill""",
}
# As common on a call, but they mean something, so ranking keeps them.
_EVERYDAY_WORDS = {
    "en": """always car care come die ever every get go like likes lives man met need needs never
        no not per plus pour prefer prefers sin son take takes ten till uses want wants war without
        works""",
    "es": """alergia alergica alergico anos ayer casa cita citas dia dias dos gusta habla hija hijo
        hora hoy llama llamo lleva manana medico necesita necesito nombre nuevo prefiere prefiero
        siempre sin tarde toma trabaja trabajo usa vive vivo""",
    "pt": "consulta dia filha filho gosta manha mora preciso prefere sem",
    "fr": "allergique habite matin prefere rendez sans",
    "de": "allergisch brauche termin wohnt",
    "it": "abita allergica allergico appuntamento mattina preferisce senza",
    "nl": "afspraak allergisch woont",
    "pl": "dzien mieszka",
    "tr": "alerjisi randevu",
    "id": "alergi tinggal",
}
_LANGUAGES_OF: dict[str, list[str]] = {}
for _language, _words in [*_FUNCTION_WORDS.items(), *_EVERYDAY_WORDS.items()]:
    # What is left of "it's" or "l'eau" could be of any language.
    for _word in set(_words.split()) - {"d", "m", "s", "t"}:
        _LANGUAGES_OF.setdefault(_word, []).append(_language)

_NOT_ENGLISH = {word for word, languages in _LANGUAGES_OF.items() if "en" not in languages}
_NO_PUNCTUATION = dict.fromkeys(map(ord, string.punctuation + string.digits + "‘’“”–—…"), " ")

_SCRIPTS = {
    "ARABIC": "ar", "BENGALI": "bn", "CJK": "zh", "CYRILLIC": "ru", "DEVANAGARI": "hi",
    "GREEK": "el", "HANGUL": "ko", "HEBREW": "he", "HIRAGANA": "ja", "KATAKANA": "ja",
    "TAMIL": "ta", "THAI": "th", "ARMENIAN": "hy", "GEORGIAN": "ka", "GUJARATI": "gu",
}  # fmt: skip
_LETTERS = {"es": "ñ¿¡", "pt": "ãõ", "de": "ß", "pl": "łżśćęą", "tr": "ğı", "vi": "ơưđạảệộếờ"}
_WORD = re.compile(r"[¿¡]|[^\W\d_]+")
# "Maria de la Cruz" and "Dr. van der Berg" say nothing of the language around them.
_PARTICLE = "al|da|de|del|der|di|do|dos|el|la|las|le|los|van|von"
_NAME = re.compile(rf" (?:(?:{_PARTICLE}) ){{0,2}}[A-ZÀ-Þ][a-zß-ſ]+")
_CHARACTERS_A_TEXT = 400
_TEXTS_A_SAMPLE = 24


def detect(texts: Iterable[str]) -> str:
    """An ISO 639-1 code. English, unless the words speak more for another language."""
    votes = Counter(language for text in texts for language in clues(text))
    return max(["en", *_FUNCTION_WORDS, *votes], key=votes.__getitem__)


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
    best = max(["en", *_FUNCTION_WORDS, *sorted(leads)], key=leads.__getitem__)
    # One word is no proof: "Los Angeles".
    return best if leads[best] >= 2 and foreign * 4 >= english else "en"


@cache
def function_words(language: str) -> frozenset[str]:
    """Folded words that say nothing of what a text is about."""
    return frozenset(_FUNCTION_WORDS.get(language, "").split())


def clues(text: str) -> list[str]:
    """For each word, every language that it is a sign of."""
    text = text[:_CHARACTERS_A_TEXT]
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
    own = (language for language, letters in _LETTERS.items() if set(letters) & set(word))
    return [] if word[0].isupper() else list(own)
