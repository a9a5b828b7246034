"""Random reductions, softmax and top_k, with PyTorch's results."""

import math
from collections.abc import Callable
from functools import partial

import torch

from spec_tools.families import Ops
from spec_tools.spec_file import Case
from spec_tools.torch_operands import BYTES, DTYPES, FLOATS, Draw, Format, Operand, result

_NUMBERS = [dtype for dtype in DTYPES if dtype != "bool"]


def _any_axis(draw: Draw, rank: int) -> int:
    return draw.randrange(-max(rank, 1), max(rank, 1))


def _ordered_operand(draw: Draw, form: Format) -> Operand:
    """Floats have few values, so that they tie, and some are not finite."""
    x = draw.operand(form, draw.shape(draw.randint(0, 3)), bits=2)
    if form.dtype in FLOATS:
        elements = x.stored.view(-1)
        for _ in range(draw.randint(0, 3)):
            special = draw.choice([math.nan, math.inf, -math.inf, -0.0])
            elements[draw.randrange(len(elements))] = special
    return x


def _reduce(draw: Draw, x: Operand, fold: Callable[[list[int], bool], torch.Tensor]) -> Case:
    rank = x.stored.dim()
    chosen = draw.sample(range(rank), draw.randint(0, rank))
    axes = [axis - rank if draw.chance(0.5) else axis for axis in chosen]
    keep_dims = draw.chance(0.5)
    y = Operand(x.format, fold(axes, keep_dims).to(x.stored.dtype))
    attrs = {"axes": axes, "keep_dims": keep_dims}
    return {"inputs": draw.state({"x": x}), "attrs": attrs, "outputs": draw.state({"y": y})}


def sum_or_mean(draw: Draw, *, is_mean: bool) -> Case:
    x = draw.operand(Format(draw.choice(_NUMBERS)), draw.shape(draw.randint(0, 3)))

    def fold(axes: list[int], keep_dims: bool) -> torch.Tensor:
        if x.format.dtype in FLOATS:
            return (torch.mean if is_mean else torch.sum)(x.real, axes, keep_dims)
        total = x.stored.sum(axes, keep_dims)
        return total // (x.stored.numel() // total.numel()) if is_mean else total

    return _reduce(draw, x, fold)


def extreme(draw: Draw, *, largest: bool) -> Case:
    x = _ordered_operand(draw, Format(draw.choice(list(DTYPES))))
    return _reduce(draw, x, partial(torch.amax if largest else torch.amin, x.real))


def position(draw: Draw, *, largest: bool) -> Case:
    x = _ordered_operand(draw, Format(draw.choice(list(DTYPES))))
    axis, keep_dims = _any_axis(draw, x.stored.dim()), draw.chance(0.5)
    y = Operand(Format("i64"), (torch.argmax if largest else torch.argmin)(x.real, axis, keep_dims))
    attrs = {"axis": axis, "keep_dims": keep_dims}
    return {"inputs": draw.state({"x": x}), "attrs": attrs, "outputs": draw.state({"y": y})}


def softmax(draw: Draw) -> Case:
    form = Format(draw.choice(FLOATS))
    x = _ordered_operand(draw, form)
    axis = _any_axis(draw, x.stored.dim())
    outputs = draw.state({"y": result(form, x.real.softmax(axis))})
    return {"inputs": draw.state({"x": x}), "attrs": {"axis": axis}, "outputs": outputs}


def _logits(draw: Draw, shape: list[int]) -> torch.Tensor:
    return draw.operand(Format("f64"), shape).real.requires_grad_()


def softmax_backward(draw: Draw) -> Case:
    """In f64, so that the y which the op gets is the very one that autograd uses."""
    form = Format("f64")
    shape = draw.shape(draw.randint(0, 3))
    x, dy, axis = _logits(draw, shape), draw.operand(form, shape), _any_axis(draw, len(shape))
    y = x.softmax(axis)
    (dx,) = torch.autograd.grad(y, x, dy.real)
    inputs = draw.state({"y": result(form, y), "dy": dy})
    outputs = draw.state({"dx": result(form, dx)})
    return {"inputs": inputs, "attrs": {"axis": axis}, "outputs": outputs}


def softmax_cross_entropy_backward(draw: Draw) -> Case:
    form = Format(draw.choice(FLOATS))
    rows, classes = draw.shape(2, largest=6)
    y = result(form, _logits(draw, [rows, classes]).softmax(1))
    stated = torch.tensor([draw.randrange(-classes, classes) for _ in range(rows)])
    labels = Operand(Format(draw.choice(["i32", "i64"])), stated)
    dx = result(form, y.real - torch.nn.functional.one_hot(stated % classes, classes))
    return {"inputs": draw.state({"y": y, "labels": labels}), "outputs": draw.state({"dx": dx})}


def top_k(draw: Draw) -> Case:
    if draw.chance(0.3):
        source, target = (draw.quantized(draw.choice(BYTES), 1 / 16) for _ in range(2))
    else:
        source = target = Format(draw.choice(list(DTYPES)))
    x = _ordered_operand(draw, source)
    axis, largest = _any_axis(draw, x.stored.dim()), draw.chance(0.5)
    # torch.topk leaves the order of ties open; a stable sort does not.
    values, indices = torch.sort(x.real, dim=axis, descending=largest, stable=True)
    k = 1
    if x.stored.dim() > 0:
        k = draw.randint(0, x.stored.shape[axis])
        values, indices = values.narrow(axis, 0, k), indices.narrow(axis, 0, k)
    outputs = {
        "values": result(target, values),
        "indices": Operand(Format(draw.choice(["i32", "i64"])), indices),
    }
    attrs = {"k": k, "axis": axis, "largest": largest}
    return {"inputs": draw.state({"x": x}), "attrs": attrs, "outputs": draw.state(outputs)}


OPS: Ops = {
    "reduce_sum": (partial(sum_or_mean, is_mean=False), 2),
    "reduce_mean": (partial(sum_or_mean, is_mean=True), 2),
    "reduce_max": (partial(extreme, largest=True), 1),
    "reduce_min": (partial(extreme, largest=False), 1),
    "argmax": (partial(position, largest=True), 1),
    "argmin": (partial(position, largest=False), 1),
    "softmax": (softmax, 2),
    "softmax_backward": (softmax_backward, 1),
    "softmax_cross_entropy_backward": (softmax_cross_entropy_backward, 1),
    "top_k": (top_k, 3),
}
