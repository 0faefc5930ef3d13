"""What a policy's categories mean, from their own words and the shipped vocabulary."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from regulars_service.domain.policy import Category, ValueType
from regulars_service.extraction.builtin.lexicon.grammar import GRAMMARS, stems
from regulars_service.extraction.builtin.lexicon.patterns import plain, words_pattern
from regulars_service.extraction.builtin.lexicon.vocabulary import Topic, essence, topics_named

_PAST = words_pattern(
    "past|previous|history|last|issues?|problems?|complaints?|faults?|symptoms?|injur\\w+|reasons?"
    "|historial|anteriores|problemas|quejas|averias|sintomas|motivo"
)
_NAME_TOPICS = ("first_name", "last_name", "full_name")


@dataclass(frozen=True, eq=False)
class Profile:
    category: Category
    label: str
    topics: tuple[Topic, ...]
    # The stems of each word of its name.
    name_words: tuple[frozenset[str], ...]
    # Words of the category itself, which don't tell two of its facts apart.
    words: frozenset[str]
    # Texts to compare by meaning: its name, its name in a sentence, and then the rest.
    anchors: tuple[str, ...]
    about_others: bool
    # Its facts are things that happened, as under "past repairs".
    about_the_past: bool

    @cached_property
    def name_part(self) -> str:
        return next((topic.key for topic in self.topics if topic.key in _NAME_TOPICS), "")

    @cached_property
    def one_at_a_time(self) -> bool:
        """Its name suggests that a new name or number replaces the last, as "shoe size" does."""
        return self.one or not (self.topics or self.broad or "preference" in self.label.lower())

    @cached_property
    def typed(self) -> bool:
        return self.category.type is not ValueType.STRING

    @cached_property
    def one(self) -> bool:
        alone = len(self.topics) == 1 and self.topics[0].one
        return self.category.single or self.typed or alone

    @cached_property
    def broad(self) -> bool:
        """It holds facts about unrelated things, as "notes" does."""
        return self.label.endswith("s") or len(self.topics) > 1

    @cached_property
    def vital(self) -> bool:
        return any(topic.vital for topic in self.topics)

    @cached_property
    def many(self) -> bool:
        return any(topic.many for topic in self.topics)

    @cached_property
    def cues_suffice(self) -> bool:
        """The vocabulary knows it well, so mere closeness in meaning counts for less."""
        return bool(self.topics) and not any(topic.open for topic in self.topics)

    def named_in(self, content: frozenset[str]) -> float:
        """The share of its name's words that a text has."""
        found = sum(not word.isdisjoint(content) for word in self.name_words)
        return found / len(self.name_words) if found else 0.0


@lru_cache(maxsize=4096)
def profile_of(category: Category) -> Profile:
    label = " ".join(category.name.replace("_", " ").split())
    topics = topics_named(category.name)
    name_words = tuple(filter(None, (stems([word]) for word in essence(category.name).split())))
    anchors = (
        label,
        f"My {label.removeprefix('their ')} is",
        category.description,
        *category.examples,
        *(sentence for topic in topics for sentence in topic.like),
    )
    described = plain(f"{label} {category.description}")
    about_others = any(topic.others for topic in topics) or any(
        grammar.relative.search(described) or grammar.animal.search(described)
        for grammar in GRAMMARS.values()
    )
    # "Allergies, but not their children's" mentions others only to rule them out.
    if any(topic.vital for topic in topics):
        about_others = any(grammar.relative.search(plain(label)) for grammar in GRAMMARS.values())
    return Profile(
        category,
        label,
        topics,
        name_words,
        stems([plain(label)]).union(*(topic.words for topic in topics)),
        tuple(filter(None, anchors)),
        about_others,
        bool(_PAST.search(described)),
    )
