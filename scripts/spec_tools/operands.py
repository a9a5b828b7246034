"""Strides and types for the operands of a sum of products."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from spec_tools.spec_file import Case, Tensor

FLOAT_TYPES = ("f32", "tf32", "f16", "bf16", "f64")
INTEGER_TYPES = ("i8_exact", "i8_scaled", "u8_to_f32", "per_tensor", "per_channel", "dequantized")

# Full-range bytes have this standard deviation; results are scaled to one that seldom saturates.
_BYTE_DEVIATION = 74
_RESULT_DEVIATION = 30


def strides_in_order(shape: Sequence[int], order: Sequence[int], gap: int = 0) -> list[int]:
    """Lays out the axes of `order` from slowest to fastest, with `gap` elements after each run."""
    strides = [0] * len(shape)
    step = 1
    for axis in reversed(order):
        strides[axis] = step
        step = step * max(shape[axis], 1) + gap
    return strides


def slice_of(shape: Sequence[int]) -> Tensor:
    """A row-major view into a larger tensor, aligned to nothing."""
    return {"strides": strides_in_order(shape, range(len(shape)), gap=1), "offset": 1}


def float_keys(level: str) -> Case:
    return {"dtype": "f32", "math": "tf32"} if level == "tf32" else {"dtype": level}


@dataclass
class ProductTypes:
    """The keys that a level of FLOAT_TYPES or INTEGER_TYPES adds to a case and its operands."""

    case: Case
    data: Tensor
    weights: Tensor
    bias: Tensor
    side: Tensor
    result: Tensor
    alpha: float = 1


def _rounded(value: float) -> float:
    return float(f"{value:.2g}")


def product_types(level: str, terms: int, channels: int, channel_axis: int) -> ProductTypes:
    """For sums of `terms` products, with `channels` outputs along `channel_axis` of the weights."""
    if level in FLOAT_TYPES:
        return ProductTypes(float_keys(level), {}, {}, {}, {}, {})

    case = {"dtype": "i8"}
    shrink = _RESULT_DEVIATION / (_BYTE_DEVIATION**2 * math.sqrt(terms))
    i8, i32, f32 = ({"dtype": dtype} for dtype in ("i8", "i32", "f32"))
    if level == "i8_exact":
        return ProductTypes(case, {}, {}, i32, i32, i32)
    if level == "i8_scaled":
        return ProductTypes(case, {}, {}, f32, i8, i8, _rounded(shrink))
    if level == "u8_to_f32":
        return ProductTypes(case, {"dtype": "u8"}, {}, f32, f32, f32, _rounded(shrink))

    data = {"scale": 0.02, "zero_point": -6}
    result: Tensor = {"dtype": "i8", "scale": _rounded(0.02 * 0.01 / shrink), "zero_point": 5}
    if level == "per_tensor":
        return ProductTypes(case, data, {"scale": 0.01, "zero_point": 3}, {}, result, result)
    scales = [(7 + channel * 5 % 7) / 1000 for channel in range(channels)]
    weights = {"scale": scales, "quant_axis": channel_axis}
    if level == "dequantized":
        return ProductTypes(case, data, weights, f32, f32, f32)
    unsigned = {"dtype": "u8", "zero_point": 123}
    return ProductTypes(case, data | unsigned, weights, {}, result | unsigned, result | unsigned)
