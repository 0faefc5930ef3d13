"""What the reader finds in one exchange."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from regulars_service.domain.policy import Category, ValueType
from regulars_service.domain.text import name_key
from regulars_service.inference.checkpoint import Floats
from regulars_service.language.packs import vocabulary
from regulars_service.language.words import NEGATIONS, plain_words, sentences
from regulars_service.reading.case import Case
from regulars_service.reading.extractors.local import caution
from regulars_service.reading.extractors.local.joining import goes_on
from regulars_service.reading.extractors.local.selection import text_of
from regulars_service.reading.extractors.local.wording import bare, tidy, typed
from regulars_service.reading.guards.relatives import misattributed
from regulars_service.reading.model.decoding import Stretch, clauses, probability, runs, stretches
from regulars_service.reading.model.exchanges import SpokenWord
from regulars_service.reading.model.heads import Tag, Verdict
from regulars_service.reading.model.reader import Encoded

# Below this, a stretch is not even worth listing among the refusals.
NEAR_MISS = 0.25
_SKIP = 0.8
_CLEAR_ANSWER = 0.3


@dataclass(frozen=True)
class Finding:
    kind: Tag
    category: Category
    value: str
    quote: str
    confidence: float


@dataclass(frozen=True)
class Heard:
    """An exchange that has been encoded. The caller's words start at `reply`."""

    case: Case
    words: Sequence[SpokenWord]
    reply: int
    encoded: Encoded
    # The agent's words before this place were read with an earlier message.
    first_new: int = 0

    @cached_property
    def chances(self) -> Floats:
        return probability(self.encoded.tags)

    @property
    def answer(self) -> str:
        return text_of(self.words[self.reply :])

    @property
    def question(self) -> str:
        return text_of(self.words[: self.reply])

    @property
    def is_machine(self) -> bool:
        return bool(self.answer and self.chances[self.reply :, Tag.MACHINE].mean() > 0.5)

    def marked(self, tag: Tag, *, by_caller: bool) -> Iterator[tuple[str, float]]:
        """Yields each stretch with that tag as a tidy text, with its chance."""
        side = slice(self.reply, None) if by_caller else slice(self.first_new, self.reply)
        words = self.words[side]
        chances = self.chances[side, tag]
        for start, end, chance in runs(chances) if tag is Tag.ME else clauses(chances, words):
            said = [word.text for word in words[start:end]]
            yield tidy(said, self.case.language, is_name=tag is Tag.ME), chance

    def findings(self, categories: Sequence[Category], labels: Floats) -> Iterator[Finding]:
        for stretch, confidence in self._stretches(categories, labels):
            confirmed = stretch.start < self.reply
            quote = self.answer if confirmed else text_of(self.words[stretch.start : stretch.end])
            category, kind = categories[stretch.category], stretch.kind
            if not quote or (
                confirmed and kind is Tag.FACT and caution.is_plain_no(quote, self.case.language)
            ):
                continue
            value = self._value(stretch, category)
            if category.type is ValueType.BOOLEAN:
                value, clear = self._yes_or_no(category, kind)
                kind, confidence = Tag.FACT, confidence if clear else NEAR_MISS
            elif category.type is not ValueType.STRING:
                value = typed(value, category, self.case.tags or [self.case.language])
            elif caution.denies_allergy(value):
                kind = Tag.ENDED
            elif kind is Tag.FACT and value and not _is_for_names(category):
                value = self._saying_whose(value, category, quote)
            if value or kind is not Tag.FACT:
                yield Finding(kind, category, value, quote, confidence)

    def _stretches(
        self, categories: Sequence[Category], labels: Floats
    ) -> list[tuple[Stretch, float]]:
        """Returns each stretch with its confidence. A fragment is joined to the one before."""
        reader = self.case.reader
        found: list[tuple[Stretch, float]] = []
        scores = reader.categories(self.encoded, labels)
        for stretch in stretches(scores, self.encoded.tags, self.words):
            category, confidence = categories[stretch.category], reader.confidence(stretch)
            if _is_for_own_name(category):
                # Whether words are the speaker's name is also learned apart from any category.
                own = self.chances[stretch.start : stretch.end, Tag.ME].mean()
                confidence = max(confidence, min(float(own), 0.99))
            if confidence < NEAR_MISS:
                continue
            if found and goes_on(self.words, found[-1][0], stretch, category, self.case.language):
                last, before = found.pop()
                stretch, confidence = last._replace(end=stretch.end), max(before, confidence)
            found.append((stretch, confidence))
        return found

    def _value(self, stretch: Stretch, category: Category) -> str:
        places = range(stretch.start, stretch.end)
        said: list[str] = []
        for place in places:
            text = self.words[place].text
            if self.chances[place, Tag.SKIP] < _SKIP or not _may_be_skipped(text):
                said.append(text)
            elif said:
                said[-1] = said[-1].removesuffix(",") or said[-1]
        if stretch.start < self.reply:
            addressed = vocabulary("people.you people.your")
            while len(said) > 1 and bare(said[0]) in addressed:
                del said[0]
        is_name = self.chances[places, Tag.ME].mean() > 0.5 or _is_for_names(category)
        if self.question and vocabulary("speech.yes").issuperset(map(bare, said)):
            # A bare yes makes sense only with its question.
            said = [*"".join(sentences(self.question)[-1:]).split(), *said[:1]] if said else []
        nameless = caution.is_allergy(category) and not caution.telling_words(
            " ".join(said), category, self.case.language
        )
        if nameless or not (_is_for_names(category) or _says_something(said, self.case.language)):
            return ""
        return tidy(said, self.case.language, is_name=bool(is_name))

    def _yes_or_no(self, category: Category, kind: Tag) -> tuple[str, bool]:
        """Returns "true" or "false", and whether the answer is clear."""
        answers = [(category.name, "yes"), (category.name, "no")]
        yes, no = self.case.reader.verdicts(self.encoded, answers)
        lead = float((yes - no)[Verdict.SAME] - (yes - no)[Verdict.ENDS]) / 2
        if abs(lead) < _CLEAR_ANSWER and (
            kind is not Tag.FACT or caution.is_plain_no(self.answer, self.case.language)
        ):
            return "false", True
        return str(lead > 0).lower(), abs(lead) >= _CLEAR_ANSWER

    def _saying_whose(self, value: str, category: Category, quote: str) -> str:
        """Puts a relative before a fact that the call shows is theirs: "My son: stage three"."""
        passages = self.case.evidence.passages(quote)
        owner = ""
        for passage in passages:
            if not (owner := misattributed(value, category, passage, self.case.language)):
                break
        return f"{tidy(owner.split(), self.case.language)}: {value}" if owner else value


def _says_something(said: Sequence[str], language: str) -> bool:
    """Whether any of the words has content, which "the" and "I've" do not.

    A word in capitals counts, as in blood group A, or working in IT.
    """
    empty = vocabulary("words.function_words people.i people.openers speech.fillers", language)
    return any(not empty.issuperset(plain_words(w)) or (w.isupper() and w != "I") for w in said)


def _may_be_skipped(word: str) -> bool:
    return NEGATIONS.isdisjoint(plain_words(word)) or word.endswith(",")


def _is_for_names(category: Category) -> bool:
    return not vocabulary("categories.name").isdisjoint(plain_words(category.name))


def _is_for_own_name(category: Category) -> bool:
    return name_key(category.name) in {"firstname", *vocabulary("categories.first_name")}
