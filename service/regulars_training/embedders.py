"""Trains an embedder to put a turn near the fact that matters for it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import ceil
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np
import torch
from safetensors.numpy import save
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import cross_entropy, kl_div

from regulars_service.domain.text import fold
from regulars_service.inference.checkpoint import Checkpoint, Floats
from regulars_service.inference.pretrained import download
from regulars_service.search.embedders.built_in import ENGLISH, MULTILINGUAL, BuiltIn
from regulars_training.corpus import DATA, read_files
from regulars_training.encoder import Encoder
from regulars_training.fitting import minimise

T = TypeVar("T")
_PAIRS_A_STEP, _TEXTS_A_STEP = 48, 96
_SHARPNESS = 20
_MOST_TOKENS = 64


class Recipe(NamedTuple):
    # How much of each folder of `data/recall/` it sees. 2 is all of it, twice.
    shares: Mapping[str, float]
    rate: float
    # The share of the change that is kept. All of it would cost some of what the model knew before.
    kept: float


RECIPES = {
    ENGLISH: Recipe({"en": 1}, 1e-3, 0.5),
    MULTILINGUAL: Recipe({"en": 1, "es": 2, "fr": 2, "de": 2, "pt": 2}, 1e-3, 0.8),
}
_RANK = 32
_QUERY_RANK, _QUERY_RATE, _QUERY_PASSES = 96, 3e-3, 2
_SPOKEN_LINES = 12_000


class Pair(NamedTuple):
    fact: str
    turn: str
    # A fact that looks as if it mattered, and does not. It may be empty.
    distractor: str = ""


def read_pairs(path: Path) -> list[Pair]:
    """A turn that answers the agent has the agent's question before it."""
    rows = (line.replace(" >> ", " ").split("|") for line in path.read_text().splitlines())
    return [Pair(*map(str.strip, row)) for row in rows if len(row) in (2, 3)]


class Trainer:
    def __init__(self, model: BuiltIn, work: Path, noise: Random) -> None:
        self._model, self._noise = model, noise
        self._folder = work / f"embedder-{model.name}"
        download(model.repository, model.revision, self._folder)
        tokenizer = Tokenizer.from_file(self._folder / "tokenizer.json")
        tokenizer.padding = None
        compiled = tokenizer.compile()
        self._ids = cache(lambda text: compiled.encode(text).ids[:_MOST_TOKENS])
        self._files = [
            noise.sample(pairs, round(len(pairs) * min(share, 1)))
            for language, share in RECIPES[model].shares.items()
            for pairs in map(read_pairs, sorted(DATA.glob(f"recall/{language}/*.txt")))
            for _ in range(ceil(share))
        ]

    def train(self) -> None:
        torch.manual_seed(self._noise.getrandbits(32))
        trained = self.learn_pairs()
        if self._model.query_layers:
            trained |= {f"query.{name}": each for name, each in self.distil(trained).items()}
        self._model.weights.parent.mkdir(exist_ok=True)
        self._model.weights.write_bytes(save({n: w.astype(np.float16) for n, w in trained.items()}))

    def learn_pairs(self) -> dict[str, Floats]:
        """Each turn must pick out its fact from all in the step, which come from one file."""
        recipe = RECIPES[self._model]
        encoder = Encoder(Checkpoint(self._folder), 0, _RANK)

        def loss_of(pairs: Sequence[Pair]) -> Tensor:
            facts = [pair.fact for pair in pairs] + [p.distractor for p in pairs if p.distractor]
            # The server embeds a query in lower case, and a fact both with accents and without.
            facts = [fold(fact) if self._noise.random() < 0.3 else fact for fact in facts]
            texts = [pair.turn.lower() for pair in pairs] + facts
            vectors = self._embed(encoder, texts)
            scores = _SHARPNESS * vectors[: len(pairs)] @ vectors[len(pairs) :].T
            return cross_entropy(scores, torch.arange(len(pairs)))

        steps = [step for pairs in self._files for step in self._steps(pairs, _PAIRS_A_STEP)]
        self._noise.shuffle(steps)
        minimise(loss_of, steps, [(recipe.rate, list(encoder.trained.values()))])
        arrays = _arrays(encoder).items()
        return {name: each * (recipe.kept if name.endswith(".up") else 1) for name, each in arrays}

    def distil(self, trained: Mapping[str, Floats]) -> dict[str, Floats]:
        """Teaches the query's few layers to give the same vectors and ranking as all of them."""
        checkpoint = Checkpoint(self._folder, trained)
        pairs = [pair for pairs in self._files for pair in pairs]
        facts = [pair.fact for pair in pairs]
        texts = [pair.turn for pair in pairs] + facts + self._spoken_lines()
        texts += [pair.distractor for pair in pairs[::2] if pair.distractor]
        whole = Encoder(checkpoint, 0, 1)
        with torch.no_grad():
            starts = range(0, len(texts), _TEXTS_A_STEP)
            wanted = torch.cat(
                [self._embed(whole, texts[at : at + _TEXTS_A_STEP]) for at in starts]
            )
        fact_vectors = wanted[len(pairs) : 2 * len(pairs)]
        few = Encoder(checkpoint, 0, _QUERY_RANK, self._model.query_layers)

        def loss_of(places: Sequence[int]) -> Tensor:
            given, right = self._embed(few, [texts[at] for at in places]), wanted[list(places)]
            some = fact_vectors[torch.randint(len(pairs), [2_000])]
            ours, theirs = ((_SHARPNESS * each @ some.T).log_softmax(1) for each in (given, right))
            apart = kl_div(ours, theirs, reduction="batchmean", log_target=True)
            return (given - right).square().sum(1).mean() + apart / 2

        # Turns are what it will be given, so they come twice as often.
        places = [*range(len(texts)), *range(len(pairs))]
        steps = [s for _ in range(_QUERY_PASSES) for s in self._steps(places, _TEXTS_A_STEP)]
        minimise(loss_of, steps, [(_QUERY_RATE, list(few.trained.values()))])
        return _arrays(few)

    def _embed(self, encoder: Encoder, texts: Sequence[str]) -> Tensor:
        return encoder.embed(list(map(self._ids, texts)), self._model.pooling)

    def _spoken_lines(self) -> list[str]:
        """Both sides of the reader's calls, since an agent's question is embedded as context."""
        dialogues = [each for trade in read_files(["en/*"]) for each in trade.dialogues]
        lines = (line for dialogue in dialogues for line in dialogue.lines)
        said = {side.text for line in lines for side in (line.agent, line.caller) if side.text}
        return self._noise.sample(sorted(said), _SPOKEN_LINES)

    def _steps(self, items: Sequence[T], size: int) -> Iterator[list[T]]:
        shuffled, count = self._noise.sample(items, len(items)), max(len(items) // size, 1)
        return (shuffled[at::count] for at in range(count))


def _arrays(encoder: Encoder) -> dict[str, Floats]:
    return {name: weight.detach().numpy() for name, weight in encoder.trained.items()}
