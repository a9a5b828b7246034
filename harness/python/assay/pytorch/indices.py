"""Assay's indices and lengths, checked, as PyTorch takes them."""

from collections.abc import Callable

import torch
from torch import Tensor

from assay.backend import InvalidLengths
from assay.pytorch.computation import Tensors


def positions(index: Tensor, extent: int, from_the_end: bool = True) -> Tensor:
    """In i64, and counted from the front. On a GPU, a bad one would cost PyTorch its context."""
    if index.numel() == 0:
        return index.long()
    least, most, first = int(index.min()), int(index.max()), -extent if from_the_end else 0
    if least < first or most >= extent:
        bad = least if least < first else most
        raise IndexError(f"the index {bad} is outside [{first}, {extent - 1}]")
    return index.long() if least >= 0 else index.long() % extent


def with_positions(name: str, extent: int) -> Callable[[Tensors], Tensors]:
    return lambda inputs: inputs | {name: positions(inputs[name], extent)}


def check_lengths(lengths: Tensor, most: int) -> None:
    outside = lengths[(lengths < 0) | (lengths > most)]
    if len(outside) > 0:
        raise InvalidLengths(f"the length {int(outside[0])} is outside [0, {most}]")


def starts_of(lengths: Tensor, total: int) -> Tensor:
    check_lengths(lengths, total)
    if int(lengths.sum()) != total:
        raise InvalidLengths(f"the lengths add up to {int(lengths.sum())}, not {total}")
    return torch.cumsum(lengths, 0) - lengths
