"""Finds passwords, and leaves talk about them ("forgot her password") alone."""

import re
from collections.abc import Iterator

from regulars_service.language.digits import is_number
from regulars_service.language.packs import alternatives, vocabulary
from regulars_service.language.words import FILLERS, Span, plain_words, sentences
from regulars_service.rules.secrets.labels import DETERMINERS


def _pattern(template: str) -> re.Pattern[str]:
    """Fills each <name> with the packs' alternatives."""
    filled = re.sub(r"<(\w+)>", lambda name: alternatives(f"passwords.{name[1]}"), template)
    return re.compile(filled, re.IGNORECASE)


_MENTION = _pattern(r"(?<![^\W_])<nouns>(?![^\W_])")
_INTRODUCTION = _pattern(
    r"(?: <which>(?: [^\s,;:]{1,40}){1,5}?)??"
    r"(?:(?:[,.]?\s<it>)?(?:['’]s|,?\s<is>)(?: <now>)?\b[:,]?|\s?[:=]| - )\s?"
)
_CHANGED = _pattern(r"\b<changed>")
_CHANGED_TO = _pattern(r" <changed_to> ")
# Quoted, or with a digit or symbol in it.
_ODD = re.compile(r""",?\s(?=["“'‘]|[^\s\d@#$%*_]{0,40}+[\d@#$%*_])(?!\d\d?\b)""")
_BEFORE = _pattern(r"(\S{1,64}) <named_after> (?:\w{1,12} ){0,2}$")
_GIVEN = _pattern(r"(?:^|\b<given> (?:\w{2,5} )?)$")
_REQUEST = _pattern(r"\b<request>")
_TROUBLE = _pattern("<trouble>")
_CHUNK = re.compile(r"\s?(\S{1,200})")
_LEAD_IN = FILLERS | vocabulary("passwords.lead_in")
_REMARKS = _LEAD_IN | vocabulary("passwords.remarks")
_JOINERS = vocabulary("speech.and speech.but speech.because")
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
    """Yields the span of the password at `at`, unless the words there are only a remark.

    The span runs to the clause's end, and on through anything that is being spelt out.
    """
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
    said = [word for word in plain_words(phrase) if word not in DETERMINERS]
    if not said or " ".join(said) in vocabulary("passwords.lone_remarks"):
        return True
    if re.match(r"""["“'‘]|[^\s\d]*+\d|\w[ ,.-]+\w\b""", phrase):
        return False
    endings = tuple(vocabulary("passwords.remark_endings"))
    return said[0] in _REMARKS or (len(said) > 1 and said[0].endswith(endings))
