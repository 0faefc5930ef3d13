"""Runs the trained reader on ONNX Runtime."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from cachetools import LRUCache

from regulars_service.domain.call import Speaker, Turn
from regulars_service.domain.policy import Category
from regulars_service.inference.checkpoint import Floats
from regulars_service.inference.pretrained import read_weights
from regulars_service.inference.runtime import open_session
from regulars_service.language.words import Span
from regulars_service.reading.model import heads
from regulars_service.reading.model.decoding import Stretch, probability, runs, softmax
from regulars_service.reading.model.exchanges import Exchange, SpokenWord, exchanges_in, words_of
from regulars_service.reading.model.files import Model, ModelMissing
from regulars_service.reading.model.heads import Tag
from regulars_service.reading.model.inputs import (
    Inputs,
    TokenRole,
    Window,
    attention,
    label_texts,
)

_ON_A_TOPIC = 0.6


@dataclass(frozen=True)
class Encoded:
    """The encoder's output for one exchange: word vectors, tag scores, and keys and values."""

    words: Floats
    tags: Floats
    past: Floats


class Reader:
    def __init__(self, folder: Path, weights: Path) -> None:
        self._session = open_session(folder / "graph.onnx")
        self.inputs = Inputs(folder / "tokenizer.json")
        trained = read_weights(weights)
        self._heads = {name: each for name, each in trained.items() if "encoder." not in name}
        layers, width = self._session.get_inputs()[-1].shape[0], trained["topics.words.up"].shape[1]
        self._no_past = np.zeros((layers, 0, width), np.float32)
        # Only owners' words are cached, never a caller's.
        self._labels: LRUCache[str, Floats] = LRUCache(8192)

    def encode(self, words: Sequence[SpokenWord], exchange: Exchange) -> Encoded:
        vectors, past = self._encode(self.inputs.window(words, exchange))
        return Encoded(vectors, heads.tags(self._heads, vectors), past)

    def labels(self, categories: Sequence[Category]) -> Floats:
        texts = ([self._label(text) for text in label_texts(each)] for each in categories)
        return np.stack([heads.label(self._heads, np.stack(vectors)) for vectors in texts])

    def categories(self, encoded: Encoded, labels: Floats) -> Floats:
        scores: Floats = heads.categories(self._heads, encoded.words, encoded.tags, labels)
        return scores

    def confidence(self, stretch: Stretch) -> float:
        """Returns the chance that the stretch is right, calibrated on trades not trained on."""
        return float(probability(stretch.evidence @ self._heads["calibration"]))

    def verdicts(self, encoded: Encoded, held: Sequence[tuple[str, str]]) -> Floats:
        """Returns the chance of each Verdict for each category and value."""
        probes = [self.inputs.probe(category, value) for category, value in held]
        sizes = [len(probe) for probe in probes]
        ids = [token for probe in probes for token in probe]
        vectors, _ = self._run(ids, [TokenRole.PROBE] * len(ids), sizes, encoded.past)
        pooled = np.stack([each.mean(0) for each in np.split(vectors, np.cumsum(sizes)[:-1])])
        return softmax(heads.verdicts(self._heads, pooled))

    def on_topics(self, encoded: Encoded, topics: Sequence[str]) -> Iterator[tuple[str, int, int]]:
        """Yields each topic with the start and end of each run of words that is about it."""
        labels = self.labels([Category(topic) for topic in topics])
        chances = probability(heads.topics(self._heads, encoded.words, labels))
        for column, topic in enumerate(topics):
            for start, end, chance in runs(chances[:, column]):
                if chance >= _ON_A_TOPIC:
                    yield topic, start, end

    def topics_in(self, text: str, topics: Sequence[str]) -> list[tuple[str, Span]]:
        """Returns each topic with the characters of the text that are about it."""
        words = words_of([Turn(Speaker.CALLER, text)])
        found = []
        for exchange in exchanges_in(words):
            for topic, start, end in self.on_topics(self.encode(words, exchange), topics):
                first, last = words[exchange.start + start], words[exchange.start + end - 1]
                found.append((topic, (first.start, last.start + len(last.text))))
        return found

    def is_machine(self, text: str) -> bool:
        """Whether the text comes from a machine, such as a voicemail greeting.

        It is asked only of a text that is already suspect, so one word with that tag is enough.
        """
        words = words_of([Turn(Speaker.CALLER, text)])
        return bool(self.encode(words, exchanges_in(words)[0]).tags[:, Tag.MACHINE].max() > 0)

    def _label(self, text: str) -> Floats:
        if text not in self._labels:
            self._labels[text] = self._encode(self.inputs.label(text))[0][0]
        return self._labels[text]

    def _encode(self, window: Window) -> tuple[Floats, Floats]:
        vectors, past = self._run(window.ids, window.roles, (), self._no_past)
        return window.pooling() @ vectors, past

    def _run(
        self, ids: list[int], roles: list[TokenRole], probes: Sequence[int], past: Floats
    ) -> tuple[Floats, Floats]:
        length = past.shape[1] + len(ids) - sum(probes)
        places, buckets = (each[None, past.shape[1] :] for each in attention(length, probes))
        feed = {"ids": np.array([ids]), "roles": np.array([roles]), "past": past}
        vectors, present = self._session.run(None, feed | {"places": places, "buckets": buckets})
        return vectors[0], present


@cache
def load(model: Model, models: Path) -> Reader:
    if not model.folder(models).is_dir():
        raise ModelMissing(model)
    return Reader(model.folder(models), model.weights)
