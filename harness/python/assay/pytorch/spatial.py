"""The attributes that convolutions and pools have for each spatial axis."""

from collections.abc import Sequence
from typing import Any, TypeAlias, TypeVar

Item = TypeVar("Item")
Padding: TypeAlias = int | str | Sequence[Any]


def per_axis(value: Item | list[Item], axes: int) -> list[Item]:
    return value if isinstance(value, list) else [value] * axes


def spans(counts: Sequence[int], steps: Sequence[int]) -> list[int]:
    """From the first to the last of that many elements, at those steps."""
    return [max((count - 1) * step + 1, 0) for count, step in zip(counts, steps, strict=True)]


def pad_pairs(
    pad: Padding, extents: Sequence[int], windows: Sequence[int], strides: Sequence[int]
) -> list[tuple[int, int]]:
    if isinstance(pad, str):
        totals = [
            max((-(-extent // stride) - 1) * stride + window - extent, 0)
            for extent, window, stride in zip(extents, windows, strides, strict=True)
        ]
        return [(total // 2, total - total // 2) for total in totals]
    sides: Sequence[Any] = [pad] * len(extents) if isinstance(pad, int) else pad
    return [(each, each) if isinstance(each, int) else (each[0], each[1]) for each in sides]


def last_axis_first(pairs: Sequence[tuple[int, int]]) -> list[int]:
    """As `functional.pad` takes them."""
    return [side for pair in reversed(pairs) for side in pair]
