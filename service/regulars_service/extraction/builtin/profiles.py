"""What a policy's categories mean, from their own words and the shipped vocabulary."""

from dataclasses import dataclass
from functools import lru_cache

from regulars_service.domain.policy import Category, ValueType
from regulars_service.extraction.builtin.grammar import GRAMMARS, stems
from regulars_service.extraction.builtin.patterns import plain
from regulars_service.extraction.builtin.vocabulary import Topic, essence, topics_named

NAME_TOPICS = ("first_name", "last_name", "full_name")


@dataclass(frozen=True, eq=False)
class Profile:
    category: Category
    label: str
    topics: tuple[Topic, ...]
    # The stems of each word of its name.
    name_words: tuple[frozenset[str], ...]
    # Words of the category itself, which don't tell two of its facts apart.
    words: frozenset[str]
    # Texts to compare by meaning, the most telling first.
    anchors: tuple[str, ...]
    about_others: bool

    @property
    def name_part(self) -> str | None:
        return next((topic.key for topic in self.topics if topic.key in NAME_TOPICS), None)

    @property
    def typed(self) -> bool:
        return self.category.type is not ValueType.STRING

    @property
    def one(self) -> bool:
        alone = len(self.topics) == 1 and self.topics[0].one
        return self.category.single or self.typed or alone

    @property
    def vital(self) -> bool:
        return any(topic.vital for topic in self.topics)

    @property
    def many(self) -> bool:
        return any(topic.many and not topic.open and topic.key != "likes" for topic in self.topics)

    @property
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
    )
