"""Functions of single elements, conversions, and rope."""

import math
from functools import partial

import torch
from torch import Tensor
from torch.nn import functional

from assay.pytorch.computation import Computation, Function, Planner, Task, Tensors
from assay.pytorch.formats import converted, widened
from assay.pytorch.indices import positions as checked_positions
from assay.pytorch.moves import copier


def _divide(a: Tensor, b: Tensor) -> Tensor:
    if a.is_floating_point():
        return a / b
    # A processor traps on both of these divisors.
    by_minus_one = (b < 0) & (b + 1 == 0)
    quotient = torch.div(a, torch.where((b == 0) | by_minus_one, 1, b), rounding_mode="trunc")
    return torch.where(b == 0, 0, torch.where(by_minus_one, -a, quotient))


BINARY: dict[str, Function] = {
    **{op: getattr(torch, op) for op in ("add", "sub", "mul", "pow")},
    **{op: getattr(torch, op) for op in ("eq", "ne", "lt", "le", "gt", "ge")},
    "div": _divide,
    "min": torch.minimum,
    "max": torch.maximum,
}
UNARY: dict[str, Function] = {
    **{op: getattr(torch, op) for op in ("relu", "neg", "abs", "sign", "square", "floor", "round")},
    **{op: getattr(torch, op) for op in ("sqrt", "rsqrt", "reciprocal", "sin", "cos", "erf")},
    **{op: getattr(torch, op) for op in ("exp", "exp2", "expm1", "log", "log2", "log1p")},
    "sigmoid": torch.sigmoid,
    "tanh": torch.tanh,
    "silu": functional.silu,
    "gelu": functional.gelu,
    "sigmoid2": lambda x: torch.reciprocal(1 + torch.exp2(-widened(x))),
    "tanh2": lambda x: torch.tanh(widened(x) * math.log(2)),
    "safelog": lambda x: torch.where(x > 0, torch.log(x), -50),
    "is_finite": torch.isfinite,
}


def _unary(function: Function, task: Task, **attributes: str) -> Computation:
    return Computation(lambda x: function(x, **attributes))


def _binary(function: Function, task: Task) -> Computation:
    return Computation(lambda a, b: function(a, b))


def select(task: Task) -> Computation:
    return Computation(lambda cond, a, b: torch.where(cond, a, b))


def fill(task: Task, value: float) -> Computation:
    y = task.problem["y"]
    dtype = torch.float64 if y.quantization else task.dtype("y")
    # `full` refuses a float that its type would round to infinity.
    exact = torch.tensor(value, dtype=torch.float64 if isinstance(value, float) else torch.int64)
    held = exact.to(dtype).item()
    return Computation(lambda: torch.full(y.shape, held, dtype=dtype, device=task.device))


def copy(task: Task) -> Computation:
    return Computation(copier(task))


def cast(task: Task, alpha: float = 1, saturate: bool = True) -> Computation:
    dtype, target, copied = task.problem["y"].dtype, task.dtype("y"), copier(task)

    def run(x: Tensor) -> Tensor:
        scaled = x
        if alpha != 1:
            # An integer result is truncated, so its product must not round up to a whole number.
            is_narrow = x.is_floating_point() and target.is_floating_point and target.itemsize < 8
            scaled = alpha * (widened(x) if is_narrow else x.double())
        y = converted(scaled, dtype) if saturate else scaled.to(target)
        return copied(x) if y is x else y

    return Computation(run)


def requantize(task: Task) -> Computation:
    """The operands' formats do all of it."""
    return Computation(lambda x: x)


def rope(task: Task, interleaved: bool = False) -> Computation:
    def prepare(inputs: Tensors) -> Tensors:
        if "positions" not in inputs:
            return inputs
        return inputs | {
            "positions": checked_positions(
                inputs["positions"], len(inputs["cos"]), from_the_end=False
            )
        }

    def run(x: Tensor, cos: Tensor, sin: Tensor, positions: Tensor | None = None) -> Tensor:
        if positions is None:
            cos, sin = cos[: x.shape[2]], sin[: x.shape[2]]
        else:
            cos, sin = cos[positions].unsqueeze(1), sin[positions].unsqueeze(1)
        half = cos.shape[-1]
        turned, kept = widened(x[..., : 2 * half]), x[..., 2 * half :]
        pair_axis = -1 if interleaved else -2
        a, b = turned.unflatten(-1, (half, 2) if interleaved else (2, half)).unbind(pair_axis)
        y = torch.stack([a * cos - b * sin, b * cos + a * sin], pair_axis).flatten(-2).to(x.dtype)
        return y if kept.shape[-1] == 0 else torch.cat([y, kept], -1)

    return Computation(run, prepare)


OPS: dict[str, Planner] = {
    **{op: partial(_unary, function) for op, function in UNARY.items()},
    **{op: partial(_binary, function) for op, function in BINARY.items()},
    **{planner.__name__: planner for planner in (select, fill, copy, cast, rope)},
    **dict.fromkeys(("quantize", "dequantize", "rescale"), requantize),
}
