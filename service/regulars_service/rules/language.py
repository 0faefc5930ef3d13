"""Guesses the language of a few short texts, by their script and their commonest words."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from regulars_service.domain.text import fold

# Without accents, which speech-to-text and hurried typing drop. A tie goes to the earlier language.
_COMMON_WORDS = {
    "en": """a about after all also am an and any are as at be been but by can could did do does
        dont for from get go had has have he hello her here hi him his how i if in is it its just
        like likes lives me my need needs no not of on or our out please prefer prefers she should
        so son some take takes thank thanks that the their them there they this to up us uses want
        wants was we were what when where which who why will with without works would yes you your
        car come don man met per pour ten till war die care plus sin ever every never always""",
    "es": """a al algo alergia alergica alergico ahora anos aqui ayer bien buenas buenos casa cita
        citas como con cual cuando cuanto de del desde dia dias donde dos el ella en entre era es
        esa ese eso esta estan estar este esto estoy favor fue gracias gusta ha habla hace hacer
        han hasta hay he hija hijo hola hora hoy la las le les llama llamo lleva lo los manana mas
        me medico mi mis mucho muy nada necesita necesito ni no nombre nos nuevo o otra otro para
        pero por porque prefiere prefiero puede pueden puedo que quien quiere quiero quisiera se
        ser si siempre sigo sin sobre solo son soy su sus tambien tarde te tengo tiene tienen todo
        toma trabaja trabajo tu un una uno usa usted vive vivo voy y ya yo""",
    "pt": """a agora ainda ao aos as bom com como consulta da das de dia do dos e ela ele em essa
        esse esta estou eu favor filha filho foi gosta gostaria isso ja mais manha mas me meu minha
        mora muito na nao nas no nos o obrigada obrigado ola onde os ou para pela pelo pode por
        posso preciso prefere quando que quero se sem seu sim sou sua tambem tem tenho um uma
        voce""",
    "fr": """a ai allergique au aussi aux avec avez bonjour ce ces cette chez comment dans de des
        du elle en est et etre fait faire habite il ils je la le les leur ma mais matin me merci
        mes moi mon ne nous on ou oui par pas peut peux plus pour prefere qu quand que quel quelle
        qui rendez sa sans se ses son sont suis sur tres tu un une veux voudrais votre vous""",
    "de": """aber allergisch als am an auch auf aus bei bin bitte brauche danke das dass dem den
        der des die ein eine einem einen einer er es fur gegen gibt guten habe haben hallo hat ich
        ihr ihre im in ist ja kann kein keine konnen mein meine meinen mich mir mit mochte nach
        nein nicht noch nur oder sehr sein sich sie sind termin um und von wann war was wie wir
        wird wo wohnt zu zum zur""",
    "it": """a abita ai al alla alle allergica allergico anche appuntamento buongiorno che chi ci
        ciao come con cosa da dal dei del della delle di dove e gli grazie ha ho i il in io la le
        lei lo ma mattina mi mia mio molto nel nella non per perche piu posso preferisce puo quando
        questa questo se senza si sono su sua suo un una uno voglio vorrei""",
    "nl": """aan afspraak allergisch als ben bij dank dat de deze die dit een en er geen graag
        hallo heb hebben heeft het hij hoe ik in is ja je kan kunt maar me met mijn naar nee niet
        nog of om ook op te uit van voor waar wanneer was wat we wel wil woont ze zijn""",
    "pl": """ale bardzo chce chcialbym czy dla do dobry dziekuje dzien gdzie i jak jest jestem
        kiedy ma mam mi mieszka mnie moge moj moja na nie od po prosze sie tak to w z ze""",
    "tr": """alerjisi ama ben benim bir bu cok da de degil evet gibi hayir icin ile istiyorum
        lutfen merhaba mi nasil ne randevu tesekkur var ve yok""",
    "id": """ada adalah akan alergi anda apa bisa dan dari dengan di dia ingin ini itu kami kasih
        ke mau saya sudah terima tidak tinggal untuk yang""",
    "sv": """ar att av det du en ett for fran har hej hon hur i inte jag kan med mig min nar och om
        pa som tack till vad var vi vill""",
}
_LANGUAGES_OF: dict[str, list[str]] = {}
for _language, _words in _COMMON_WORDS.items():
    for _word in _words.split():
        _LANGUAGES_OF.setdefault(_word, []).append(_language)

_SCRIPTS = {
    "ARABIC": "ar", "BENGALI": "bn", "CJK": "zh", "CYRILLIC": "ru", "DEVANAGARI": "hi",
    "GREEK": "el", "HANGUL": "ko", "HEBREW": "he", "HIRAGANA": "ja", "KATAKANA": "ja",
    "TAMIL": "ta", "THAI": "th", "ARMENIAN": "hy", "GEORGIAN": "ka", "GUJARATI": "gu",
}  # fmt: skip
_LETTERS = {"es": "ñ¿¡", "pt": "ãõ", "de": "ß", "pl": "łżśćęą", "tr": "ğı", "vi": "ơưđạảệộếờ"}
_WORD = re.compile(r"[¿¡]|[^\W\d_]+")
_CHARACTERS_A_TEXT = 400


def detect(texts: Iterable[str]) -> str:
    """An ISO 639-1 code. English, unless the words speak more for another language."""
    votes = Counter(language for text in texts for language in clues(text))
    return max(["en", *_COMMON_WORDS, *votes], key=votes.__getitem__)


def clues(text: str) -> list[str]:
    """For each word, every language that it is a sign of."""
    words = _WORD.findall(text[:_CHARACTERS_A_TEXT])
    return [language for word in words for language in _languages_of(word)]


def primary(tag: str) -> str:
    """The language of a BCP 47 tag: "pt" of "pt-BR"."""
    return re.split("[-_]", tag, maxsplit=1)[0].lower()


@lru_cache(maxsize=16_384)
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
