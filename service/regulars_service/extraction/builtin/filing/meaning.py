"""Compares what was said with what the categories mean, within a fixed number of embeddings."""

from collections.abc import Iterable, Sequence
from itertools import islice, zip_longest

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from regulars_service.extraction.builtin.filing.profiles import Profile
from regulars_service.extraction.builtin.lexicon.grammar import GRAMMARS
from regulars_service.extraction.builtin.lexicon.vocabulary import NOTHING, TOPICS
from regulars_service.extraction.embed import Embed
from regulars_service.extraction.pacing import Pacer

Vector = NDArray[np.float32]
# Policies' texts only, by language. Callers' words are never kept between calls.
AnchorCache = LRUCache[tuple[str, str], Vector]

_ANCHORS_A_POLICY = 500
# Past these, the less likely remarks are judged by their words alone.
_REMARKS_IN_ENGLISH = 240
_REMARKS_OTHERWISE = 120
# Small batches take turns with other calls, and little is wasted when one is cancelled.
_BATCH = 16
_NEAREST = 4
_FORGET_TOPICS = 50
_FORGET = 0.42
_CHARACTERS_A_TEXT = 200


class Meaning:
    """One call's vectors, all from the model that serves its language."""

    def __init__(self, embed: Embed, language: str, cache: AnchorCache, pace: Pacer) -> None:
        self._embed = embed
        self._language = "en" if language == "en" else "mul"
        self._cache = cache
        english = language == "en"
        self.has_grammar = language in GRAMMARS
        self._budget = _REMARKS_IN_ENGLISH if english else _REMARKS_OTHERWISE
        # The multilingual model finds everything a little more alike.
        self.looseness = 0.0 if english else 0.03
        self._pace = pace
        self._vectors: dict[str, Vector] = {}
        self._anchors: dict[Profile, Vector] = {}
        self._background: Vector | None = None
        self._all_anchors: Vector = np.empty((0, 0), np.float32)
        self._forget: Sequence[str] = ()
        self._owners: list[Profile] = []

    async def learn_policy(self, profiles: Sequence[Profile], forget: Sequence[str]) -> None:
        # In turns, so that a huge policy loses its last examples rather than its last categories.
        ranked = (
            text for row in zip_longest(*(p.anchors for p in profiles)) for text in row if text
        )
        self._forget = forget[:_FORGET_TOPICS]
        background = [*NOTHING, *self._forget]
        texts = [
            *background,
            *(topic.label for topic in TOPICS),
            *islice(ranked, _ANCHORS_A_POLICY),
        ]
        for at in range(0, len(texts), _BATCH):
            batch = texts[at : at + _BATCH]
            for text in batch:
                if (vector := self._cache.get((self._language, text))) is not None:
                    self._vectors[text] = vector
            await self.learn(batch)
            self._cache.update({(self._language, text): self._vectors[text] for text in batch})
        self._background = self._stack(background)
        for profile in profiles:
            rows = self._anchors[profile] = self._stack(profile.anchors)
            if len(rows) > 1:
                # "My shoe size is" alone would attract all that is said in the first person.
                rows[1] = (rows[0] + rows[1]) / 2 if self._language == "en" else rows[0]
            self._owners += [profile] * len(self._anchors[profile])
            await self._pace()
        self._all_anchors = np.concatenate(list(self._anchors.values()))

    async def learn_likeliest(self, texts: Sequence[str]) -> None:
        await self.learn(islice(dict.fromkeys(texts), self._budget))

    async def learn(self, texts: Iterable[str]) -> None:
        new = [text for text in dict.fromkeys(texts) if text not in self._vectors]
        for at in range(0, len(new), _BATCH):
            batch = new[at : at + _BATCH]
            rows = await self._embed(
                [text[:_CHARACTERS_A_TEXT] for text in batch], [self._language]
            )
            self._vectors.update(zip(batch, rows, strict=True))
        await self._pace()

    def nearest_categories(self, texts: Iterable[str]) -> list[Profile]:
        return [
            self._owners[row]
            for text in texts
            if text in self._vectors
            for row in np.argsort(self._all_anchors @ self._vectors[text])[-_NEAREST:]
        ]

    def to_category(self, text: str, profile: Profile) -> float:
        return self._nearest(text, self._anchors.get(profile))

    def to_others(self, text: str, profile: Profile) -> float:
        others = (other for other in self.nearest_categories([text]) if other is not profile)
        return max((self.to_category(text, other) for other in others), default=0.0)

    def to_nothing(self, text: str) -> float:
        return self._nearest(text, self._background)

    def forget_topic(self, text: str) -> str | None:
        """The topic under the policy's `forget` that a text is about, if any."""
        topics = self._forget if text in self._vectors else ()
        return next((topic for topic in topics if self.between(text, topic) >= _FORGET), None)

    def between(self, text: str, other: str) -> float:
        return self._nearest(text, self._vectors.get(other))

    def _nearest(self, text: str, rows: Vector | None) -> float:
        vector = self._vectors.get(text)
        return 0.0 if vector is None or rows is None else float(np.max(rows @ vector))

    def _stack(self, texts: Iterable[str]) -> Vector:
        return np.stack([self._vectors[text] for text in texts if text in self._vectors])
