"""The training loop."""

import time
from collections.abc import Sequence
from dataclasses import replace
from random import Random

import torch

from regulars_training.corpus import Trade
from regulars_training.examples import Group, group_of
from regulars_training.network import Network, loss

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
    adapters, heads = list(network.adapters.values()), list(network.heads.values())
    weights = [weight.requires_grad_() for weight in adapters + heads]
    optimizer = torch.optim.AdamW(
        [{"params": adapters}, {"params": heads, "lr": head_rate}],
        lr=rate,
        betas=(0.9, 0.98),
        weight_decay=0.01,
        fused=True,
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (len(steps) * _WARM_UP), 1 - step / len(steps))
    )
    began, recent = time.monotonic(), []
    for number, group in enumerate(steps, 1):
        total = torch.stack([loss(scores) for scores in network.scores(group)]).mean()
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
