"""Finds passwords, and leaves talk about them ("forgot her password") alone."""

import re
from collections.abc import Iterator

from regulars_service.rules.guards.digits import is_number
from regulars_service.rules.guards.words import FILLERS, Span, plain_words, sentences, vocabulary

_NOUN = (
    r"(?:pass ?(?:word|phrase|code)|pwd|(?:secret|memorable|security|code) ?word|contrase[ñn]a"
    r"|(?:mi|su|tu) clave|clave (?:de acceso|secreta)|palabra (?:clave|secreta)|^clave"
    r"|mot de passe|senha|passwort)"
)
_MENTION = re.compile(rf"(?<![^\W_]){_NOUN}(?![^\W_])", re.IGNORECASE)
_INTRODUCTION = re.compile(
    r"(?: (?:for|to|on|at|of|de|del|para|i|she|he|they|que)(?: [^\s,;:]{1,40}){1,5}?)??"
    r"(?:(?:[,.]?\s(?:it|that|which))?(?:['’]s|,?\s(?:is|was|(?:will|would|should) be"
    r"|es|era|ser[aá]|est|ist|é))(?: now| still| ahora)?\b[:,]?|\s?[:=]| - )\s?",
    re.IGNORECASE,
)
_CHANGED = re.compile(r"\b(?:chang|set|reset|updat|cambi)", re.IGNORECASE)
_CHANGED_TO = re.compile(r"(?: (?:was |is )?(?:changed|reset|set))? (?:to|a|por) ", re.IGNORECASE)
# Quoted, or with a digit or symbol in it.
_ODD = re.compile(r""",?\s(?=["“'‘]|[^\s\d@#$%*_]{0,40}+[\d@#$%*_])(?!\d\d?\b)""")
_BEFORE = re.compile(r"(\S{1,64}) (?:is|as|es|como) (?:\w{1,12} ){0,2}$", re.IGNORECASE)
_GIVEN = re.compile(r"(?:^|\b(?:gave|provided|with|using|uses|dio|con|usa) (?:\w{2,5} )?)$", re.I)
_REQUEST = re.compile(
    r"\b(?:what|tell|give|say|spell|read|confirm|provide|enter|state|need|have (?:your|the)|please"
    r"|cu[aá]l|d[ií]game|dime|dice|decir|indi[cq]|facilit|confirm)",
    re.IGNORECASE,
)
_TROUBLE = re.compile(r"forg[eo]t|reset|wrong|help|problem|never|hint|olvid|restablec|nunca", re.I)
_CHUNK = re.compile(r"\s?(\S{1,200})")
_LEAD_IN = FILLERS | vocabulary("yes yeah sure ok okay oh well so its it is si vale claro pues es")
# What follows "the password is" when it is not the password.
_REMARKS = vocabulary(
    "not no never too very so also a an on in at with i im ive we you she he they that this what "
    "wrong incorrect invalid expired locked blocked forgotten forgot lost reset changed sent saved "
    "stored required needed weak strong long short fine different unknown compromised "
    "stolen hacked rejected broken working due about hard easy same old problem issue one case "
    "redacted sorry wait hold hang just needs wants resolved updated verified confirmed cant dont "
    "incorrecta invalida caducada bloqueada muy demasiado misma problema lo me se que nueva perdon "
    "log login sign get access use be something entrar poder otra missing cannot send dificil "
    "manager help issues problems trouble change recovery protected today yesterday again "
    "before after for from to or as when if and but"
)
_ARTICLES = vocabulary("the my her his their la el mi su")
_JOINERS = vocabulary("and but so because y pero porque")
_LONGEST = 40


def passwords(text: str, context: str = "") -> Iterator[Span]:
    if _asks(context):
        yield from _password_at(text, 0)
    for mention in _MENTION.finditer(text):
        start, end = mention.span()
        before = text[max(start - 100, 0) : start]
        changed = _CHANGED.search(text, max(start - 30, 0), end + 15)
        lead = (
            (changed and _CHANGED_TO.match(text, end))
            or _INTRODUCTION.match(text, end)
            or _ODD.match(text, end)
        )
        if lead:
            # "Forgot her password: wants a call back".
            if not (lead[0].strip() in (":", "-") and _TROUBLE.search(before[-20:])):
                yield from _password_at(text, lead.end())
        elif _GIVEN.search(before) and text[end : end + 1] == " ":
            # With nothing to introduce it, only a word or two can be told from a sentence.
            yield from (at for at in _password_at(text, end) if text.count(" ", *at) < 2)
        elif (named := _BEFORE.search(before)) and not _is_remark(named[1]):
            offset = start - len(before)
            yield offset + named.start(1), offset + named.end(1)


def _asks(context: str) -> bool:
    """Whether a question, or a category's name, asks for a password."""
    for sentence in reversed(sentences(context.replace("_", " "))):
        if _MENTION.search(sentence):
            direct = len(sentence.split()) <= 4 or _REQUEST.search(sentence)
            return bool(direct) and not _TROUBLE.search(sentence)
        if sentence.endswith("?"):
            break
    return False


def _password_at(text: str, at: int) -> Iterator[Span]:
    """From `at` to the clause's end, and on through what is being spelt out."""
    chunks: list[re.Match[str]] = []
    for _ in range(_LONGEST):
        chunk = _CHUNK.match(text, at)
        if not chunk:
            break
        at, word = chunk.end(), "".join(plain_words(chunk[1]))
        if not chunks and word in _LEAD_IN:
            continue
        if chunks:
            paused = chunks[-1][1][-1] in ".,;?!" or chunk[0][0] == "\n"
            spelling = is_number(word) or (len(word) == 1 and len(chunks[-1][1]) <= 2)
            if not spelling and (paused or word in _JOINERS):
                break
        chunks.append(chunk)
    if chunks and not _is_remark(text[chunks[0].start(1) : chunks[-1].end()]):
        yield chunks[0].start(1), chunks[-1].start(1) + len(chunks[-1][1].rstrip(".,;"))


def _is_remark(phrase: str) -> bool:
    said = [word for word in plain_words(phrase) if word not in _ARTICLES]
    if said in ([], ["correct"], ["right"], ["correcta"]):
        return True
    if re.match(r"""["“'‘]|[^\s\d]*+\d|\w[ ,.-]+\w\b""", phrase):
        return False
    return said[0] in _REMARKS | _LEAD_IN or (len(said) > 1 and said[0].endswith(("ing", "ly")))
