"""Trains the network that finds a speaker's own name, on every language at once."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from random import Random
from typing import NamedTuple

import torch
from safetensors.numpy import save
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, dropout, pad
from torch.nn.utils.rnn import pad_sequence

from regulars_service.language.name_tagger import REACHES, WEIGHTS, describe
from regulars_service.language.names import is_given_name
from regulars_service.language.words import Word, plain_words, words
from regulars_training.corpus import DATA, Trade, read_files
from regulars_training.embedders import read_pairs

_WIDTH = 64
_PASSES = 20
_BATCH = 64
_RATE = 4e-3
# A rarer word is known only by its ending and its kind, as most names will be.
_LEAST_SEEN = 15
# Each pass takes every line with a name in it, and this many of the others.
_OTHERS_A_PASS = 16_000
_MARKS = re.compile(r"[,.?!]")
_CLAUSE_END = re.compile(r"[.?!]")


class Said(NamedTuple):
    language: str
    agent: str
    # The caller's turn, cut around their name.
    before: str
    name: str
    after: str


class Example(NamedTuple):
    described: list[tuple[str, ...]]
    # For each of the caller's words, which come last.
    in_name: list[bool]


class Tagger(nn.Module):  # type: ignore[misc]
    def __init__(self, features: int) -> None:
        super().__init__()
        self.features = nn.Parameter(torch.randn(features, _WIDTH) * 0.1)
        self.weights = nn.ParameterList(torch.randn(3, _WIDTH, _WIDTH) * 0.06 for _ in REACHES)
        self.biases = nn.ParameterList(torch.zeros(_WIDTH) for _ in REACHES)
        self.head = nn.Parameter(torch.randn(_WIDTH) * 0.05)

    def forward(self, rows: Tensor, present: Tensor) -> Tensor:
        states = dropout(nn.functional.embedding(rows, self.features).sum(2), 0.15)
        for reach, weights, bias in zip(REACHES, self.weights, self.biases, strict=True):
            before, here, after = ((states * present[..., None]) @ each for each in weights)
            before = pad(before, (0, 0, reach, 0))[:, :-reach]
            after = pad(after, (0, 0, 0, reach))[:, reach:]
            states = states + dropout((before + here + after + bias).relu(), 0.1)
        return states @ self.head


def train_name_tagger(noise: Random) -> None:
    torch.manual_seed(noise.getrandbits(32))
    calls = [t for t in read_files(["??/*"]) if not t.of_topics and t.path.stem != "facts-only"]
    always = list(_said(read_files(["introductions/*"])))
    others: list[Said] = []
    for said in chain(_said(calls), _later_turns()):
        (always if said.name else others).append(said)
    rows = _rows([*always, *others])
    variations = Variations(always, others, rows, noise)
    # Other people's names are what it is likeliest to get wrong.
    weights = [4 if any(map(is_given_name, plain_words(said.before))) else 1 for said in others]
    tagger = Tagger(len(rows))
    optimiser = torch.optim.AdamW(tagger.parameters(), _RATE, weight_decay=0.2)
    steps = _PASSES * ((len(always) + _OTHERS_A_PASS) // _BATCH + 1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, steps, pct_start=0.1)
    for _ in range(_PASSES):
        chosen = always + noise.choices(others, weights, k=_OTHERS_A_PASS)
        examples = [_example(variations.of(said)) for said in chosen]
        examples.sort(key=lambda each: len(each.described) + noise.uniform(0, 4))
        batches = [examples[at : at + _BATCH] for at in range(0, len(examples), _BATCH)]
        noise.shuffle(batches)
        for batch in batches:
            optimiser.zero_grad()
            torch.autograd.backward(_loss(tagger, batch, rows))
            optimiser.step()
            schedule.step()
    arrays = {name: each.half().numpy() for name, each in tagger.state_dict().items()}
    WEIGHTS.write_bytes(save(arrays, {"features": "\n".join(rows)}))


class Variations:
    """Random changes to what should not matter in a line.

    There are so few lines that the network could otherwise memorise them.
    """

    def __init__(
        self, lines: Sequence[Said], others: Sequence[Said], features: Iterable[str], noise: Random
    ) -> None:
        self._noise = noise
        self._names = [said.name for said in lines if said.name]
        # Names that are also words, such as "mark", would be seen almost only as words.
        also_words = [
            each for each in (f.removeprefix("word ") for f in features) if is_given_name(each)
        ]
        self._also_words = set(also_words)
        self._names += noise.choices(also_words, k=len(self._names) // 5)
        self._others: dict[tuple[str, bool], list[Said]] = defaultdict(list)
        for said in others:
            self._others[said.language, said.before.islower()].append(said)

    def of(self, said: Said) -> Said:
        noise, (language, agent, before, name, after) = self._noise, said
        is_plain = (before + name + after).islower()
        if name and noise.random() < 0.6:
            name = self._any_name(is_plain)
        elif not name and (others := list(self._names_in(before))) and noise.random() < 0.6:
            # Without this, the network would learn that a full or rare name is the speaker's.
            _, start, end = noise.choice(others)
            before = before[:start] + self._any_name(is_plain) + before[end:]
        if name and noise.random() < 0.4:
            # What follows the next few words, or comes after the end, is beside the point.
            other = noise.choice(self._others[language, is_plain]).before
            ends = [end.end() for end in _CLAUSE_END.finditer(after)]
            after = f"{after[: noise.choice([*ends, len(after)])]} {other}"
        if noise.random() < 0.3:
            before, name, after = (_MARKS.sub("", each.lower()) for each in (before, name, after))
        return Said(language, agent, before, name, after)

    def _any_name(self, is_plain: bool) -> str:
        name = self._noise.choice(self._names)
        return name.lower() if is_plain else name.title() if name.islower() else name

    def _names_in(self, text: str) -> Iterator[Word]:
        return (w for w in words(text) if is_given_name(w.text) and w.text not in self._also_words)


def _said(trades: Sequence[Trade]) -> Iterator[Said]:
    for trade in trades:
        folder = trade.path.parent.name
        language = trade.path.stem[:2] if folder == "introductions" else folder
        for line in (line for each in trade.dialogues for line in each.lines):
            text, names = line.caller.text, [m for m in line.caller.marks if m.kind == "me"]
            start, end = (names[0].start, names[0].end) if names else (len(text), len(text))
            if len(names) < 2:
                yield Said(language, line.agent.text, text[:start], text[start:end], text[end:])


def _later_turns() -> Iterator[Said]:
    """Yields the turns of the embedders' training data, as lines with no speaker's name.

    They often name other people, and almost never the speaker.
    """
    for path in sorted(DATA.glob("recall/*/*.txt")):
        yield from (Said(path.parent.name, "", pair.turn, "", "") for pair in read_pairs(path))


def _example(said: Said) -> Example:
    spoken, described = describe(said.agent, said.before + said.name + said.after)
    name = range(len(said.before), len(said.before + said.name))
    return Example(described, [word.start in name for word in spoken])


def _rows(lines: Sequence[Said]) -> dict[str, int]:
    """Returns the row of the embedding table for each feature that is seen often enough.

    Row 0 is for an unknown feature. No name gets a row, unless it is a word too, like "will".
    """
    seen: Counter[str] = Counter()
    for said in lines:
        for word, *rest in _example(said._replace(name=" ")).described:
            is_name = rest[1].startswith("kind name") and not rest[2].endswith("small")
            seen.update(rest if is_name else [word, *rest])
    known = sorted(feature for feature, count in seen.items() if count >= _LEAST_SEEN)
    return {feature: row for row, feature in enumerate(["", *known])}


def _loss(tagger: Tagger, batch: Sequence[Example], rows: Mapping[str, int]) -> Tensor:
    def padded(lists: Iterator[Sequence[object]]) -> Tensor:
        return pad_sequence([torch.tensor(each) for each in lists], batch_first=True)

    features = padded([[rows.get(f, 0) for f in word] for word in e.described] for e in batch)
    # The agent's words are 1, the caller's 2, and those in the name 3.
    labels = padded(
        [1] * (len(e.described) - len(e.in_name)) + [2 + each for each in e.in_name] for e in batch
    )
    # Hiding words teaches it to go by their neighbours, and names are the likeliest to be new.
    hidden = torch.rand(labels.shape) < torch.where(labels == 3, 0.3, 0.08)
    features[..., :2][hidden] = 0
    logits = tagger(features, labels > 0)[labels > 1]
    wanted = (labels[labels > 1] == 3).float()
    return binary_cross_entropy_with_logits(logits, wanted, reduction="sum") / len(batch)
