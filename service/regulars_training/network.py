"""The reader as it is trained: the encoder with its heads, and the loss."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from regulars_service.inference.checkpoint import Floats
from regulars_service.reading.model import heads
from regulars_service.reading.model.heads import Tag, Verdict
from regulars_service.reading.model.inputs import Inputs, TokenRole, Window, attention, label_texts
from regulars_training.encoder import Encoder, Tokens
from regulars_training.examples import KINDS, Example, Group

_HIDDEN = 256
_RANK = 48
# Rare tags weigh more, or the lowest loss would come from never giving them.
_WEIGHT_OF_YES = {Tag.ME: 3.0, Tag.FORGET: 3.0, Tag.MACHINE: 2.0, Tag.SKIP: 1.5}


class Scores(NamedTuple):
    example: Example
    of_topics: bool
    # For each word: its score for each category or topic, and its tags.
    matches: Tensor
    tags: Tensor
    verdicts: Tensor


class Network:
    def __init__(self, encoder: Encoder, inputs: Inputs) -> None:
        self._encoder, self._inputs = encoder, inputs
        width = encoder.width
        self.heads = {"examples": torch.tensor(0.5)}
        for name, outputs in (("tags", len(Tag)), ("verdicts", len(Verdict))):
            self.heads[f"{name}.hidden"] = torch.randn(2 * width, _HIDDEN) / 48
            self.heads[f"{name}.hidden_bias"] = torch.zeros(_HIDDEN)
            self.heads[f"{name}.out"] = torch.randn(_HIDDEN, outputs) / _HIDDEN
            self.heads[f"{name}.out_bias"] = torch.zeros(outputs)
        self.heads["tags.out_bias"][Tag.BEGIN : Tag.TELLING] = -3
        for name in ("categories", "topics"):
            self.heads[f"{name}.scales"] = torch.tensor([2.0, 0.1, -0.9])
            for side in ("words", "labels"):
                self.heads[f"{name}.{side}.down"] = torch.randn(2 * width, _RANK) / width**0.5
                self.heads[f"{name}.{side}.up"] = torch.zeros(_RANK, width)

    @property
    def adapters(self) -> dict[str, Tensor]:
        return self._encoder.trained

    def arrays(self) -> dict[str, Floats]:
        return {name: each.detach().numpy() for name, each in (self.adapters | self.heads).items()}

    def load(self, arrays: dict[str, Floats]) -> None:
        for name, weight in (self.adapters | self.heads).items():
            weight.data = torch.tensor(arrays[name])

    def scores(self, group: Group) -> Iterator[Scores]:
        """Yields each example's scores.

        It encodes all the texts in one batch, and then takes the vectors in the same order.
        """
        inputs, examples = self._inputs, group.examples
        names = [[inputs.label(text) for text in label_texts(each)] for each in group.categories]
        windows = [inputs.window(example.words, example.exchange) for example in examples]
        probes = [[inputs.probe(p.category, p.value) for p in e.probes] for e in examples]
        texts = [
            *(_tokens(text) for each in names for text in each),
            *map(_tokens, windows, probes),
        ]
        encoded = iter(self._encoder(texts))
        pooled = [torch.stack([next(encoded).mean(0) for _ in each]) for each in names]
        labels = torch.stack([heads.label(self.heads, each) for each in pooled])
        for example, window, held in zip(examples, windows, probes, strict=True):
            own, *rest = next(encoded).split([len(window.ids), *map(len, held)])
            words = torch.from_numpy(window.pooling()) @ own
            tags = heads.tags(self.heads, words)
            if group.of_topics:
                matches = heads.topics(self.heads, words, labels)
            else:
                matches = heads.categories(self.heads, words, tags, labels)
            probed = torch.stack([each.mean(0) for each in rest]) if rest else own[:0]
            yield Scores(
                example, group.of_topics, matches, tags, heads.verdicts(self.heads, probed)
            )


def _tokens(window: Window, probes: Sequence[list[int]] = ()) -> Tokens:
    extra = [token for probe in probes for token in probe]
    layout = attention(len(window.ids), [len(probe) for probe in probes])
    return Tokens(window.ids + extra, window.roles + [TokenRole.PROBE] * len(extra), *layout)


def loss(scores: Scores) -> Tensor:
    example, tags = scores.example, scores.tags
    # Column 0 is "no category".
    wanted = torch.zeros(len(tags), dtype=torch.long)
    kinds, weights, marked = wanted.clone(), torch.ones(len(tags)), torch.zeros_like(tags)
    for span in example.spans:
        inside = slice(span.start, span.end)
        if span.category is None:
            marked[inside, Tag[span.kind.upper()]] = 1
        else:
            wanted[inside], kinds[inside] = span.category + 1, KINDS[span.kind]
            # A one-word name matters as much as a long sentence does.
            weights[inside] = 2.5 / (span.end - span.start) ** 0.5
            marked[span.start, Tag.BEGIN] = marked[span.end - 1, Tag.END] = 1
    gold = functional.one_hot(wanted, scores.matches.shape[1] + 1)[:, 1:].bool()
    if scores.of_topics:
        return 0.6 * (_binary(scores.matches, gold.float()).sum(1) * weights).sum()

    told = wanted > 0
    choices = functional.pad(scores.matches, (1, 0))
    total = (functional.cross_entropy(choices, wanted, reduction="none") * weights).sum()
    # Under a policy that lacks its category, a fact belongs nowhere.
    without = functional.pad(scores.matches.masked_fill(gold, -1e4), (1, 0))
    total = total + 0.3 * (without.logsumexp(1) * weights)[told].sum()
    kind = functional.cross_entropy(tags[:, : Tag.BEGIN], kinds, reduction="none")
    binary = _binary(tags, marked)
    total = total + ((kind + binary[:, Tag.BEGIN] + binary[:, Tag.END]) * weights)[told].sum()
    for tag in example.labelled:
        each = binary[:, tag] * (1 + marked[:, tag] * (_WEIGHT_OF_YES.get(tag, 1) - 1))
        total = total + (each[told].sum() if tag is Tag.SKIP else 0.3 * each.sum())
    for probe, chances in zip(example.probes, scores.verdicts.log_softmax(1), strict=True):
        total = total - 4 * chances[list(probe.verdicts)].logsumexp(0)
    return total


def _binary(scores: Tensor, wanted: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(scores, wanted, reduction="none")
