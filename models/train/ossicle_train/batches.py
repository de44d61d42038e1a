"""Groups examples of like length, and pads them."""

import random
from collections.abc import Callable, Sequence
from typing import TypeVar

import torch

Item = TypeVar("Item")


def batches_of_like_length(
    items: Sequence[Item], length: Callable[[Item], int], tokens: int, order: random.Random
) -> list[list[Item]]:
    """Shuffled batches that hold at most `tokens` each, padding included."""
    batches: list[list[Item]] = [[]]
    for item in sorted(items, key=lambda item: (length(item), order.random())):
        if batches[-1] and (len(batches[-1]) + 1) * length(item) > tokens:
            batches.append([])
        batches[-1].append(item)
    order.shuffle(batches)
    return batches


def pad(rows: Sequence[list[int]], value: int) -> torch.Tensor:
    width = max(map(len, rows))
    return torch.tensor([row + [value] * (width - len(row)) for row in rows])
