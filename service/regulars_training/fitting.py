"""The training loop."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import TypeVar

import torch
from torch import Tensor

from regulars_training.corpus import Trade
from regulars_training.examples import Group, group_of
from regulars_training.network import Network, loss

T = TypeVar("T")
# A step has about this many exchanges, of one policy. Many small steps learn more in the time.
_EXCHANGES = 10
_WARM_UP = 0.04


def batches(trades: Sequence[Trade], noise: Random) -> list[Group]:
    parts = []
    for trade in trades:
        group = group_of(trade, noise)
        noise.shuffle(group.examples)
        count = max(round(len(group.examples) / _EXCHANGES), 1)
        parts += [replace(group, examples=group.examples[at::count]) for at in range(count)]
    noise.shuffle(parts)
    return parts


def fit(network: Network, steps: Sequence[Group], rate: float, head_rate: float) -> None:
    def loss_of(group: Group) -> Tensor:
        return torch.stack([loss(scores) for scores in network.scores(group)]).mean()

    rates = [(rate, list(network.adapters.values())), (head_rate, list(network.heads.values()))]
    minimise(loss_of, steps, rates)


def minimise(
    loss_of: Callable[[T], Tensor],
    steps: Sequence[T],
    rates: Sequence[tuple[float, Sequence[Tensor]]],
) -> None:
    """Minimises the loss with AdamW, with one update for each of `steps`.

    `rates` has the weights to learn, under the highest learning rate that each is to have.
    """
    weights = [weight.requires_grad_() for _, group in rates for weight in group]
    optimizer = torch.optim.AdamW(
        [{"params": group, "lr": rate} for rate, group in rates],
        betas=(0.9, 0.98),
        weight_decay=0.01,
        fused=True,
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (len(steps) * _WARM_UP), 1 - step / len(steps))
    )
    began, recent = time.monotonic(), []
    for number, step in enumerate(steps, 1):
        total = loss_of(step)
        total.backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        recent.append(total.item())
        if number % 100 == 0:
            minutes = (time.monotonic() - began) / 60
            mean = sum(recent[-100:]) / 100
            print(f"step {number} of {len(steps)}, {minutes:.1f} min, loss {mean:.2f}", flush=True)
