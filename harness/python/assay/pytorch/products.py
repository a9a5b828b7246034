"""Matrix products, convolutions and their gradients."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from assay.pytorch.computation import Computation, Function, Planner, Task, Tensors
from assay.pytorch.formats import widened
from assay.pytorch.spatial import Padding, last_axis_first, pad_pairs, per_axis, spans


def _real(x: Tensor) -> Tensor:
    """Doubles hold sums of products of bytes exactly."""
    return widened(x) if x.is_floating_point() else x.double()


def _sum_scaler(task: Task, alpha: float, data: str, weights: str, later_axes: int) -> Function:
    """Multiplies by alpha and the factors' scales. The channels are before that many axes."""
    first, second = (task.problem[name].quantization for name in (data, weights))
    if first is not None and second is not None:
        scales = [alpha * first.scales[0] * scale for scale in second.scales]
        factor = torch.tensor(scales, dtype=torch.float64, device=task.device)
        return lambda sums: sums * factor.reshape(-1, *[1] * later_axes)
    if task.dtype("y") == torch.int32:
        return lambda sums: sums.long()  # A plain i32 wraps, and does not saturate.
    return lambda sums: sums if alpha == 1 else alpha * sums


def _activated(y: Tensor, activation: str) -> Tensor:
    y = y.int() if y.dtype == torch.int64 else y
    return y.relu() if activation == "relu" else y


def _takes_int_mm(task: Task) -> bool:
    a, b, y = (task.problem[name] for name in "aby")
    return (
        task.device.type == "cuda"
        and (a.dtype, b.dtype, y.dtype, a.quantization) == ("i8", "i8", "i32", None)
        and a.strides == (a.shape[-1], 1)
        and b.strides == (1, b.shape[0])
        and all(extent > 16 and extent % 16 == 0 for extent in a.shape + b.shape)
    )


def matmul(task: Task, alpha: float = 1, activation: str = "none") -> Computation:
    is_float = task.dtype("a").is_floating_point and task.is_of_one_type("a", "bias", "y")
    are_matrices = len(task.shape("a")) == len(task.shape("b")) == 2
    takes_int_mm, scaled = _takes_int_mm(task), _sum_scaler(task, alpha, "a", "b", 0)

    def product(a: Tensor, b: Tensor, bias: Tensor | None) -> Tensor:
        if bias is None and alpha == 1 and (is_float or takes_int_mm):
            return torch._int_mm(a, b) if takes_int_mm else a @ b
        if bias is not None and is_float and are_matrices:
            return torch.addmm(bias, a, b, alpha=alpha)
        y: Tensor = scaled(_real(a) @ _real(b))
        return y if bias is None else y + bias

    return Computation(
        lambda a, b, bias=None: _activated(product(a, b, bias), activation), unscaled=("a", "b")
    )


def _convolver(
    x_shape: Sequence[int],
    w_shape: Sequence[int],
    stride: int | list[int] = 1,
    pad: Padding = 0,
    dilation: int | list[int] = 1,
    input_dilation: int | list[int] = 1,
    groups: int = 1,
    flip: int | list[int] = False,
) -> Callable[..., Tensor]:
    axes = len(x_shape) - 2
    strides, dilations, gaps = (per_axis(each, axes) for each in (stride, dilation, input_dilation))
    spread = spans(x_shape[2:], gaps)
    pads = pad_pairs(pad, spread, spans(w_shape[2:], dilations), strides)
    # PyTorch pads both sides alike. Whatever else is wanted, is done to x first.
    shared = [max(min(pair), 0) for pair in pads]
    rest = last_axis_first([(a - n, b - n) for (a, b), n in zip(pads, shared, strict=True)])
    flipped = [2 + axis for axis, flips in enumerate(per_axis(flip, axes)) if flips]
    convolve = (functional.conv1d, functional.conv2d, functional.conv3d)[axes - 1]

    def run(x: Tensor, w: Tensor, bias: Tensor | None = None) -> Tensor:
        if max(gaps) > 1:
            dense, x = x, x.new_zeros([*x.shape[:2], *spread])
            x[tuple(slice(None, None, gap) for gap in [1, 1, *gaps])] = dense
        # Cropping comes second, since it may take away more than x has.
        for sides in ([max(n, 0) for n in rest], [min(n, 0) for n in rest]):
            x = functional.pad(x, sides) if any(sides) else x
        return convolve(
            x, w.flip(flipped) if flipped else w, bias, strides, shared, dilations, groups
        )

    return run


def conv(
    task: Task, alpha: float = 1, side_scale: float = 1, activation: str = "none", **geometry: Any
) -> Computation:
    convolve = _convolver(task.shape("x"), task.shape("w"), **geometry)
    scaled = _sum_scaler(task, alpha, "x", "w", len(task.shape("x")) - 2)
    reads_side = task.has("side") and side_scale != 0
    is_float = task.dtype("x").is_floating_point and task.is_of_one_type("x", "bias", "y")

    def run(x: Tensor, w: Tensor, bias: Tensor | None = None, side: Tensor | None = None) -> Tensor:
        if is_float and alpha == 1 and not reads_side:
            return _activated(convolve(x, w, bias), activation)
        y: Tensor = scaled(convolve(_real(x), _real(w)))
        if side is not None and reads_side:
            y = y + (side if side_scale == 1 else side_scale * _real(side))
        if bias is not None:
            y = y + bias.reshape(-1, *[1] * (y.dim() - 2))
        return _activated(y, activation)

    return Computation(run, unscaled=("x", "w"))


def conv_gradient(task: Task, alpha: float = 1, **geometry: Any) -> Computation:
    gradients = {"dx": "x", "dw": "w", "dbias": "bias"}
    x_shape, w_shape = (task.shape(name if task.has(name) else f"d{name}") for name in "xw")
    convolve = _convolver(x_shape, w_shape, **geometry)
    is_one_kernel = alpha == 1 and task.is_of_one_type("dy", *gradients)

    def prepare(inputs: Tensors) -> Tensors:
        if not is_one_kernel:
            inputs = {name: widened(each) for name, each in inputs.items()}
        dy = inputs["dy"]
        missing = "x" if "w" in inputs else "w"
        inputs = inputs | {missing: task.stand_in(f"d{missing}", dy.dtype)}
        return inputs | {"bias": dy.new_zeros(w_shape[0])} if task.has("dbias") else inputs

    def scale_afterwards(**leaves: Tensor) -> Tensor:
        """Autograd then multiplies the finished sums by alpha, and not each element of dy."""
        return convolve(
            **{
                name: alpha * leaf if alpha != 1 and leaf.requires_grad else leaf
                for name, leaf in leaves.items()
            }
        )

    return Computation(scale_afterwards, prepare, gradients)


OPS: dict[str, Planner] = {
    "matmul": matmul,
    "conv": conv,
    "conv_backward_data": conv_gradient,
    "conv_backward_filter": conv_gradient,
}
