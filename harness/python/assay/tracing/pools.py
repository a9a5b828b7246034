"""What the pooling steps lack: indices, gradients and adaptive windows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from assay.tracing.composites import COMPOSITES
from assay.tracing.primitives import per_axis
from assay.tracing.steps import TraceError


@dataclass(frozen=True)
class _Axis:
    taps: int
    stride: int
    pad: int
    dilation: int
    outputs: int


def _axes(
    count: int,
    pooled: Tensor,
    kernel_size: Sequence[int],
    stride: Sequence[int],
    padding: Sequence[int],
    dilation: Sequence[int] | int = 1,
    **_: object,
) -> list[_Axis]:
    columns = [
        per_axis(each, count) for each in (kernel_size, stride or kernel_size, padding, dilation)
    ]
    return [_Axis(*row) for row in zip(*columns, pooled.shape[-count:], strict=True)]


def _windows(x: Tensor, axes: Sequence[_Axis], padding: float, overhang: float) -> Tensor:
    """[..., outputs..., taps]"""
    first = x.ndim - len(axes)
    x = functional.pad(x, [axis.pad for axis in reversed(axes) for _ in range(2)], value=padding)
    for place, axis in enumerate(axes, first):
        span = (axis.taps - 1) * axis.dilation + 1
        behind = [0, 0] * (x.ndim - 1 - place)
        lacking = (axis.outputs - 1) * axis.stride + span - x.shape[place]
        x = functional.pad(x, [*behind, 0, lacking], value=overhang)
        x = x.unfold(place, span, axis.stride)[..., :: axis.dilation]
    return x.flatten(-len(axes))


def _places(x: Tensor, axes: Sequence[_Axis]) -> Tensor:
    """Of each tap within its plane. Those in the padding have the place past its end."""
    plane = x.shape[-len(axes) :]
    places = torch.arange(plane.numel(), device="meta").view(plane)
    return _windows(places, axes, plane.numel(), plane.numel())


def _winners(x: Tensor, axes: Sequence[_Axis]) -> Tensor:
    return _windows(x, axes, -math.inf, -math.inf).argmax(-1, keepdim=True)


def _add_to_taps(terms: Tensor, x: Tensor, axes: Sequence[_Axis]) -> Tensor:
    count, places = len(axes), _places(x, axes)
    planes = x.shape[:-count]
    terms = terms.expand(planes + places.shape).flatten(-count - 1)
    sums = x.new_zeros(*planes, x.shape[-count:].numel() + 1)
    return sums.scatter_add(-1, places.flatten().expand_as(terms), terms)[..., :-1].reshape(x.shape)


def max_pool_indices(count: int, y: Tensor, x: Tensor, **geometry: Any) -> Tensor:
    axes = _axes(count, y, **geometry)
    return _places(x, axes).expand(*y.shape, -1).gather(-1, _winners(x, axes)).squeeze(-1)


def _max_pool_backward(count: int, grad_output: Tensor, x: Tensor, **geometry: Any) -> Tensor:
    # By tap rather than by index, so that a near tie leaves no doubt beyond its own window.
    axes = _axes(count, grad_output, **geometry)
    taps = torch.arange(math.prod(axis.taps for axis in axes), device="meta")
    return _add_to_taps(torch.where(_winners(x, axes) == taps, grad_output[..., None], 0), x, axes)


def _avg_pool_backward(
    count: int, grad_output: Tensor, x: Tensor, count_include_pad: bool, **geometry: Any
) -> Tensor:
    axes = _axes(count, grad_output, **geometry)
    ones = x.new_ones(x.shape[-count:], dtype=torch.int32)
    divisors = _windows(ones, axes, count_include_pad, 0).sum(-1)
    return _add_to_taps((grad_output / divisors)[..., None], x, axes)


def _adaptive_max_pool(x: Tensor, output_size: Sequence[int]) -> object:
    count = len(output_size)
    parts = [
        divmod(extent, outputs)
        for extent, outputs in zip(x.shape[-count:], output_size, strict=True)
    ]
    if any(rest for _, rest in parts):
        raise TraceError("its windows differ in size")
    return getattr(torch.ops.aten, f"max_pool{count}d_with_indices")(x, [taps for taps, _ in parts])


for _count in (2, 3):
    COMPOSITES[f"adaptive_max_pool{_count}d"] = _adaptive_max_pool
    COMPOSITES[f"max_pool{_count}d_with_indices_backward"] = partial(_max_pool_backward, _count)
    COMPOSITES[f"avg_pool{_count}d_backward"] = partial(_avg_pool_backward, _count)
