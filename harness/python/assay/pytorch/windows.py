"""Pools, local response normalisation, and their gradients."""

import math
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from assay.pytorch.computation import Computation, Function, Planner, Task, Tensors
from assay.pytorch.formats import widened
from assay.pytorch.indices import positions
from assay.pytorch.spatial import Padding, last_axis_first, pad_pairs, per_axis, spans

PADDING, OVERHANG = -1, -2


class Windows:
    """A pool's geometry, on an `x` of that shape."""

    def __init__(
        self,
        shape: Sequence[int],
        window: int | list[int],
        stride: int | list[int] = 0,
        pad: Padding = 0,
        dilation: int | list[int] = 1,
        ceil_mode: bool = False,
    ) -> None:
        self.shape, self.axes, self.ceil_mode = shape, len(shape) - 2, ceil_mode
        self.plane = math.prod(shape[2:])
        self.window, self.dilation = per_axis(window, self.axes), per_axis(dilation, self.axes)
        self.stride = per_axis(stride or window, self.axes)
        self.spans = spans(self.window, self.dilation)
        self.pads = pad_pairs(pad, shape[2:], self.spans, self.stride)
        self.arguments = (self.window, self.stride, [before for before, _ in self.pads])
        sides = zip(self.pads, self.window, strict=True)
        self.suit_pytorch = all(a == b and a <= taps // 2 for (a, b), taps in sides)

    def taps(self, device: torch.device) -> Tensor:
        """For each window and tap, its place in a plane of `x`, or PADDING or OVERHANG."""
        places = torch.arange(self.plane, device=device).reshape(tuple(self.shape[2:]))
        places = functional.pad(places, last_axis_first(self.pads), value=PADDING)
        for axis, (span, stride) in enumerate(zip(self.spans, self.stride, strict=True)):
            overhang = (span - places.shape[axis]) % stride if self.ceil_mode else 0
            last_start = places.shape[axis] + overhang - span
            if overhang > 0 and last_start < self.pads[axis][0] + self.shape[2 + axis]:
                sides = [0, 0] * (places.dim() - 1 - axis) + [0, overhang]
                places = functional.pad(places, sides, value=OVERHANG)
            places = places.unfold(axis, span, stride)[..., :: self.dilation[axis]]
        return places.flatten(self.axes)

    def plane_starts(self, device: torch.device) -> Tensor:
        planes = torch.arange(math.prod(self.shape[:2]), device=device)
        return planes.reshape(*self.shape[:2], *[1] * self.axes) * self.plane


def max_pool(task: Task, **geometry: Any) -> Computation:
    windows = Windows(task.shape("x"), **geometry)
    starts, wants_indices = windows.plane_starts(task.device), task.has("indices")
    pool = (functional.max_pool1d, functional.max_pool2d, functional.max_pool3d)[windows.axes - 1]

    def by_kernel(x: Tensor) -> Tensors:
        arguments = (*windows.arguments, windows.dilation, windows.ceil_mode)
        if not wants_indices:
            return {"y": pool(x, *arguments)}
        y, places = pool(x, *arguments, return_indices=True)
        return {"y": y, "indices": starts + places}

    if windows.suit_pytorch and task.dtype("x").is_floating_point:
        return Computation(by_kernel)

    # A tap outside x reads its window's first element instead, which changes no maximum.
    taps = windows.taps(task.device)
    taps = torch.where(taps >= 0, taps, torch.where(taps >= 0, taps, windows.plane).amin(-1, True))

    def by_taps(x: Tensor) -> Tensors:
        y, winners = x.flatten(2)[:, :, taps].max(-1)
        places = taps.expand(*y.shape, -1).gather(-1, winners.unsqueeze(-1)).squeeze(-1)
        return {"y": y, "indices": starts + places}

    return Computation(by_taps)


def max_pool_backward(task: Task, **geometry: Any) -> Computation:
    shape = task.shape("dx")
    windows = Windows(shape, **geometry)
    starts, taps = windows.plane_starts(task.device), windows.taps(task.device)

    def prepare(inputs: Tensors) -> Tensors:
        places = positions(inputs["indices"], math.prod(shape)) - starts
        if not ((places.unsqueeze(-1) == taps) & (taps >= 0)).any(-1).all():
            raise IndexError("an index is outside its own window")
        dy = inputs["dy"]
        return {"dy": dy, "places": places, "x": task.stand_in("dx", dy.dtype)}

    def run(dy: Tensor, places: Tensor, x: Tensor) -> Tensor:
        if windows.suit_pytorch and windows.axes == 2:
            dx: Tensor = torch.ops.aten.max_pool2d_with_indices_backward(
                dy, x, *windows.arguments, windows.dilation, windows.ceil_mode, places
            )
            return dx
        sums = widened(x).flatten(2).scatter_add(2, places.flatten(2), widened(dy).flatten(2))
        return sums.reshape(shape)

    return Computation(run, prepare)


def _averager(task: Task, name: str, count_pad: bool = True, **geometry: Any) -> Function:
    windows = Windows(task.shape(name), **geometry)
    # PyTorch's pool of three axes takes no window that is larger than x.
    fits = windows.axes < 3 or all(map(int.__le__, windows.window, windows.shape[2:]))
    if (
        windows.suit_pytorch
        and fits
        and max(windows.dilation) == 1
        and task.dtype(name).is_floating_point
    ):
        pool = (functional.avg_pool1d, functional.avg_pool2d, functional.avg_pool3d)[
            windows.axes - 1
        ]
        # Nor has it 16-bit floats on a CPU.
        widens = windows.axes == 3 and task.device.type == "cpu"
        return lambda x: pool(
            widened(x) if widens else x, *windows.arguments, windows.ceil_mode, count_pad
        )

    taps = windows.taps(task.device)
    counts = (taps >= (PADDING if count_pad else 0)).sum(-1)

    def by_taps(x: Tensor) -> Tensor:
        sums = torch.where(taps >= 0, widened(x).flatten(2)[:, :, taps.clamp(min=0)], 0).sum(-1)
        return sums / counts if x.is_floating_point() else sums // counts

    return by_taps


def avg_pool(task: Task, **attributes: Any) -> Computation:
    return Computation(_averager(task, "x", **attributes))


def avg_pool_backward(task: Task, **attributes: Any) -> Computation:
    return Computation(
        _averager(task, "dx", **attributes),
        lambda inputs: inputs | {"x": task.stand_in("dx", inputs["dy"].dtype)},
        {"dx": "x"},
    )


def lrn(task: Task, **attributes: Any) -> Computation:
    def run(x: Tensor) -> Tensor:
        images = widened(x if x.dim() == 4 else x.unsqueeze(-1).flatten(2))
        return functional.local_response_norm(images, **attributes).reshape(x.shape).to(x.dtype)

    return Computation(run, gradients={"dx": "x"} if task.has("dy") else None)


OPS: dict[str, Planner] = {
    "max_pool": max_pool,
    "max_pool_backward": max_pool_backward,
    "avg_pool": avg_pool,
    "avg_pool_backward": avg_pool_backward,
    "lrn": lrn,
    "lrn_backward": lrn,
}
