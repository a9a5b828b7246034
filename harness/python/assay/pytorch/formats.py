"""Between an operand's stored values and the numbers that they stand for."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor

from assay import backend

DTYPES = {
    "f64": torch.float64,
    "f32": torch.float32,
    "f16": torch.float16,
    "bf16": torch.bfloat16,
    "f8e4m3": torch.float8_e4m3fn,
    "f8e5m2": torch.float8_e5m2,
    "i64": torch.int64,
    "i32": torch.int32,
    "i16": torch.int16,
    "i8": torch.int8,
    "u8": torch.uint8,
    "i4": torch.int8,
    "u4": torch.uint8,
    "bool": torch.bool,
}
FP8 = (torch.float8_e4m3fn, torch.float8_e5m2)
PACKED_RANGES = {"i4": (-8, 7), "u4": (0, 15)}


def widened(x: Tensor) -> Tensor:
    """A float of under 32 bits as f32, so that a chain of ops rounds only at its end."""
    return x.float() if x.is_floating_point() and x.dtype.itemsize < 4 else x


def saturated(x: Tensor, dtype: str) -> Tensor:
    """Whole numbers in an integer type. NaN gives 0."""
    limits = torch.iinfo(DTYPES[dtype])
    low, high = PACKED_RANGES.get(dtype, (limits.min, limits.max))
    if not x.is_floating_point():
        return x.long().clamp(low, high).to(DTYPES[dtype])
    # The top of a wide type is no float, but the number above it is.
    overflows = x >= float(high + 1)
    within = torch.where(overflows, 0, x.nan_to_num(0.0)).clamp(min=low)
    return torch.where(overflows, high, within.to(DTYPES[dtype]))


def converted(x: Tensor, dtype: str) -> Tensor:
    """As the op `cast` stores it."""
    target = DTYPES[dtype]
    if x.dtype == target and dtype not in PACKED_RANGES:
        return x
    if target in FP8:
        greatest = torch.finfo(target).max
        return (
            (widened(x) if x.is_floating_point() else x.double())
            .clamp(-greatest, greatest)
            .to(target)
        )
    if target.is_floating_point or target == torch.bool:
        return x.to(target)
    return saturated(widened(x).trunc() if x.is_floating_point() else x, dtype)


def _along(
    values: Sequence[float], axis: int | None, device: torch.device
) -> Callable[[Tensor], Tensor]:
    """Gives `values` a shape that broadcasts along that axis of a tensor."""
    row = torch.tensor(values, dtype=torch.float64, device=device)
    return lambda x: row.reshape([-1 if each == axis else 1 for each in range(x.dim())])


def decoder(
    operand: backend.Tensor, device: torch.device, scaled: bool
) -> Callable[[Tensor], Tensor]:
    """Quantized values become doubles."""
    if (quantization := operand.quantization) is None:
        return lambda stored: stored
    scales = _along(quantization.scales, quantization.axis, device)
    zeros = _along(quantization.zero_points, quantization.axis, device)
    if not scaled:
        return lambda stored: stored.double() - zeros(stored)
    return lambda stored: (stored.double() - zeros(stored)) * scales(stored)


def encoder(operand: backend.Tensor, device: torch.device) -> Callable[[Tensor], Tensor]:
    """Into an integer type, floats round to nearest even and saturate, and integers wrap."""
    dtype, target = operand.dtype, DTYPES[operand.dtype]
    if (quantization := operand.quantization) is not None:
        scales = _along(quantization.scales, quantization.axis, device)
        zeros = _along(quantization.zero_points, quantization.axis, device)
        return lambda x: saturated(
            (x.double() / scales(x)).nan_to_num(0.0).round() + zeros(x), dtype
        )
    if target.is_floating_point or target == torch.bool:
        return lambda x: converted(x, dtype)
    return lambda x: saturated(widened(x).round(), dtype) if x.is_floating_point() else x.to(target)
