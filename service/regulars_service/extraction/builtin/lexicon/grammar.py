"""A language's markers of who is meant, what is denied and what has changed."""

import re
from collections.abc import Iterable
from functools import cached_property

import Stemmer

from regulars_service.extraction.builtin.lexicon.patterns import shipped, words_pattern
from regulars_service.rules.language import clues


class Grammar:
    """`grammar.negation` is the pattern under that key of the language's file."""

    def __init__(self, language: str, file: str) -> None:
        self.language = language
        sources = shipped(file)
        # No cache, which would keep callers' words in memory.
        self._stemmer = Stemmer.Stemmer(sources.pop("stemmer"), 0)
        self.plain_words = frozenset(sources.pop("plain_words").split())
        self.titles = frozenset(sources.pop("titles").split())
        self.not_names = frozenset(sources.pop("not_names").split())
        self.sources: dict[str, str] = sources
        for key, source in sources.items():
            setattr(self, key, words_pattern(source))

    def __getattr__(self, key: str) -> re.Pattern[str]:
        raise AttributeError(key)

    def content(self, plain_text: str) -> frozenset[str]:
        """The stems of the words that carry meaning."""
        words = [word for word in plain_text.split() if word not in self.plain_words]
        return frozenset(self._stemmer.stemWords(words))

    @cached_property
    def name_frames(self) -> dict[str, re.Pattern[str]]:
        keys = ("naming", "nicknaming", "introducing", "surname", "signing", "confirming")
        return {key: words_pattern(self.sources[key], re.IGNORECASE) for key in keys}


ENGLISH = Grammar("en", "english.toml")
SPANISH = Grammar("es", "spanish.toml")
# Not in names, and not "é", which English borrows.
_SPANISH_SPELLING = re.compile(r"[¿¡]|\b[a-z]*[áíóú]")
GRAMMARS = {"en": ENGLISH, "es": SPANISH}


def grammar_of(text: str, usual: Grammar) -> Grammar:
    """The call's usual grammar, unless this text clearly speaks the other language."""
    signs = clues(text)
    lead = signs.count("es") - signs.count("en") + 2 * bool(_SPANISH_SPELLING.search(text[:400]))
    return usual if abs(lead) < 2 else SPANISH if lead > 0 else ENGLISH


def stems(plain_texts: Iterable[str]) -> frozenset[str]:
    """The content of words whose language isn't known, as each grammar would stem it."""
    words = [
        word
        for text in plain_texts
        for word in text.split()
        if not any(word in grammar.plain_words for grammar in GRAMMARS.values())
    ]
    return ENGLISH.content(" ".join(words)) | SPANISH.content(" ".join(words))
