"""Random operands, and how a spec states them."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import torch

from assay.pytorch.formats import DTYPES, PACKED_RANGES
from spec_tools.operands import strides_in_order
from spec_tools.spec_file import Tensor

Item = TypeVar("Item")

FLOATS = ("f64", "f32", "f16", "bf16")
FP8 = ("f8e4m3", "f8e5m2")
BYTES = ("i8", "u8")
NUMBERS = (*FLOATS, "i64", "i32", "i16", *BYTES)
PLAIN = (*NUMBERS, "bool")
_RANGES = {"bool": (0, 1), "u8": (0, 255), "i8": (-128, 127)} | PACKED_RANGES


@dataclass
class Format:
    """A dtype, with quantization if there are scales."""

    dtype: str
    scales: list[float] = field(default_factory=list)
    zero_points: list[int] = field(default_factory=list)
    axis: int | None = None

    def keys(self) -> Tensor:
        keys: Tensor = {"dtype": self.dtype}
        if self.axis is not None:
            keys |= {"scale": self.scales, "zero_point": self.zero_points, "quant_axis": self.axis}
        elif self.scales:
            keys |= {"scale": self.scales[0], "zero_point": self.zero_points[0]}
        return keys


@dataclass
class Operand:
    format: Format
    stored: torch.Tensor


class Draw(random.Random):
    """Scales and factors are short binary fractions, so ties are common and PyTorch finds them."""

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def factor(self) -> float:
        return self.choice([1, 1, 0.5, -1.5, 2.25])

    def shape(self, rank: int, largest: int = 4) -> list[int]:
        return [self.randint(1, largest) for _ in range(rank)]

    def broadcast_from(self, shape: Sequence[int]) -> list[int]:
        kept = shape[self.randint(0, len(shape)) :] if self.chance(0.4) else shape
        return [1 if self.chance(0.25) else extent for extent in kept]

    def quantized(self, dtype: str, size: float, axis: int | None = None, count: int = 1) -> Format:
        """With scales near `size`; `count` of them if there is an axis."""
        count = 1 if axis is None else count
        power = 2.0 ** round(math.log2(size))
        scales = [power * self.choice([1, 1, 0.75, 1.25]) for _ in range(count)]
        middle = 128 if dtype == "u8" else 0
        return Format(dtype, scales, [middle + self.randint(-20, 20) for _ in range(count)], axis)

    def operand(self, form: Format, shape: Sequence[int], bits: int = 8) -> Operand:
        """Floats have `bits` significant bits within [-2, 2]. Wide integers stay within 2^14."""
        count = math.prod(shape)
        if form.dtype in FLOATS + FP8:
            values = [self.randint(-(2**bits), 2**bits) / 2 ** (bits - 1) for _ in range(count)]
        else:
            values = [
                self.randint(*_RANGES.get(form.dtype, (-(2**14), 2**14))) for _ in range(count)
            ]
        stored = torch.tensor(values, dtype=torch.float64).reshape(shape).to(DTYPES[form.dtype])
        return Operand(form, stored)

    def integers(self, values: Sequence[int], shape: Sequence[int]) -> Operand:
        form = Format(self.choice(["i32", "i64"]))
        return Operand(form, torch.tensor(values, dtype=DTYPES[form.dtype]).reshape(shape))

    def indices(self, shape: Sequence[int], *extents: int, negative: bool = True) -> Operand:
        """The elements take turns at `extents`."""
        turns = [extents[at % len(extents)] for at in range(math.prod(shape))]
        return self.integers([self.randrange(-n if negative else 0, n) for n in turns], shape)

    def axis(self, rank: int) -> int:
        return self.randrange(-max(rank, 1), max(rank, 1))

    def some(self, items: dict[str, Item]) -> dict[str, Item]:
        return {name: item for name, item in items.items() if self.chance(0.5)}

    def state(self, operands: dict[str, Operand]) -> dict[str, Tensor]:
        """The operands' keys. Some are placed in memory at random, which changes no value."""
        stated = {}
        for name, operand in operands.items():
            shape = list(operand.stored.shape)
            keys = {"shape": shape} | operand.format.keys()
            if self.chance(0.3):
                order = self.sample(range(len(shape)), len(shape))
                keys["strides"] = strides_in_order(shape, order, gap=self.randint(0, 1))
                keys["offset"] = self.randint(0, 3) * (
                    2 if operand.format.dtype in PACKED_RANGES else 1
                )
            stated[name] = keys | {"values": operand.stored.flatten().tolist()}
        return stated
