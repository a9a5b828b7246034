"""Ops along an axis: reductions, softmax, top_k, norms, the loss and running sums."""

from collections.abc import Sequence
from functools import partial

import torch
from torch import Tensor
from torch.nn import functional

from assay.pytorch.computation import Computation, Function, Planner, Task, Tensors
from assay.pytorch.formats import widened
from assay.pytorch.indices import positions, with_positions


def mean(x: Tensor, axes: list[int], keep_dims: bool) -> Tensor:
    if x.is_floating_point():
        return x.mean(axes, keep_dims)
    total = x.sum(axes, keep_dims)
    return total // max(x.numel() // max(total.numel(), 1), 1)


FOLDS: dict[str, Function] = {
    "reduce_sum": torch.sum,
    "reduce_mean": mean,
    "reduce_max": torch.amax,
    "reduce_min": torch.amin,
}


def _ordered(x: Tensor) -> Tensor:
    return x.to(torch.uint8) if x.dtype == torch.bool else x


def _reduce(
    fold: Function, task: Task, axes: Sequence[int] = (), keep_dims: bool = False
) -> Computation:
    chosen = list(axes or range(len(task.shape("x"))))
    return Computation(lambda x: fold(x, chosen, keep_dims))


def _position(find: Function, task: Task, axis: int = -1, keep_dims: bool = False) -> Computation:
    return Computation(lambda x: find(_ordered(x), axis, keep_dims))


def softmax(task: Task, axis: int = -1) -> Computation:
    return Computation(lambda x: x.softmax(axis))


def softmax_backward(task: Task, axis: int = -1) -> Computation:
    return Computation(lambda y, dy: torch.ops.aten._softmax_backward_data(dy, y, axis, y.dtype))


def softmax_cross_entropy_backward(task: Task) -> Computation:
    classes = task.shape("y")[1]
    columns = torch.arange(classes, device=task.device)
    return Computation(
        lambda y, labels: y - (labels.unsqueeze(1) == columns).to(y.dtype),
        with_positions("labels", classes),
    )


def top_k(task: Task, k: int, axis: int = -1, largest: bool = True) -> Computation:
    def run(x: Tensor) -> Tensors:
        values, indices = _ordered(x).topk(k, axis, largest)
        return {"values": values, "indices": indices}

    return Computation(run)


def top_k_by_sorting(task: Task, k: int, axis: int = -1, largest: bool = True) -> Computation:
    """`topk` leaves the order of ties open."""

    def run(x: Tensor) -> Tensors:
        found = _ordered(x).sort(dim=axis, descending=largest, stable=True)
        values, indices = (each.narrow(axis, 0, k) if x.dim() > 0 else each for each in found)
        return {"values": values, "indices": indices}

    return Computation(run)


def _normalizer(op: str, task: Task, axis: int, epsilon: float) -> Function:
    operands = ("x", "gain", "bias", "y", "dy", "dx", "dgain", "dbias")
    # PyTorch's rms_norm has no bias.
    is_one_kernel = task.is_of_one_type(*operands) and not (op == "rms_norm" and task.has("bias"))

    def normalize(x: Tensor, gain: Tensor | None = None, bias: Tensor | None = None) -> Tensor:
        if not is_one_kernel:
            x = widened(x)
            gain, bias = (each if each is None else widened(each) for each in (gain, bias))
        if op == "layer_norm":
            return functional.layer_norm(x, x.shape[axis:], gain, bias, epsilon)
        y = functional.rms_norm(x, x.shape[axis:], gain, epsilon)
        return y if bias is None else y + bias

    return normalize


def _norm(op: str, task: Task, axis: int = -1, epsilon: float = 1e-5) -> Computation:
    normalize = _normalizer(op, task, axis, epsilon)
    sum_is_wider = not task.is_of_one_type("x", "residual", "sum")

    def run(x: Tensor, residual: Tensor | None = None, **affine: Tensor) -> Tensors:
        total = x if residual is None else (widened(x) if sum_is_wider else x) + residual
        return {"y": normalize(total, **affine), "sum": total}

    return Computation(run)


def _norm_backward(op: str, task: Task, axis: int = -1, epsilon: float = 1e-5) -> Computation:
    is_of_one_type = task.is_of_one_type("x", "gain", "dy", "dx", "dgain", "dbias")

    def prepare(inputs: Tensors) -> Tensors:
        x = inputs["x"]
        if task.has("dgain") and "gain" not in inputs:
            inputs = inputs | {"gain": x.new_ones(x.shape[axis:])}
        if task.has("dbias"):
            inputs = inputs | {"bias": x.new_zeros(x.shape[axis:])}
        return inputs if is_of_one_type else {name: widened(each) for name, each in inputs.items()}

    gradients = {"dx": "x", "dgain": "gain", "dbias": "bias"}
    return Computation(_normalizer(op, task, axis, epsilon), prepare, gradients)


def cross_entropy(task: Task, ignore_index: int = -100, label_smoothing: float = 0) -> Computation:
    classes = task.shape("logits")[1]

    def prepare(inputs: Tensors) -> Tensors:
        labels = inputs["labels"].long()
        ignored = labels == ignore_index
        kept = positions(labels.masked_fill(ignored, 0), classes, from_the_end=False)
        return inputs | {"labels": kept.masked_fill(ignored, -1)}

    def run(logits: Tensor, labels: Tensor) -> Tensor:
        return functional.cross_entropy(
            widened(logits),
            labels,
            ignore_index=-1,
            reduction="none",
            label_smoothing=label_smoothing,
        )

    return Computation(run, prepare, {"dlogits": "logits"} if task.has("dy") else None)


def cumsum(
    task: Task, axis: int = -1, exclusive: bool = False, reverse: bool = False
) -> Computation:
    def run(x: Tensor) -> Tensor:
        terms = x.flip(axis) if reverse else x
        sums = terms.cumsum(axis)
        if exclusive:
            sums = sums.roll(1, axis) if x.dim() > 0 else sums
            sums = sums.index_fill(axis, torch.zeros(1, dtype=torch.int64, device=x.device), 0)
        return sums.flip(axis) if reverse else sums

    return Computation(run)


OPS: dict[str, Planner] = {
    **{op: partial(_reduce, fold) for op, fold in FOLDS.items()},
    **{op: partial(_position, getattr(torch, op)) for op in ("argmax", "argmin")},
    **{op: partial(_norm, op) for op in ("rms_norm", "layer_norm")},
    **{f"{op}_backward": partial(_norm_backward, op) for op in ("rms_norm", "layer_norm")},
    "softmax": softmax,
    "softmax_backward": softmax_backward,
    "softmax_cross_entropy_backward": softmax_cross_entropy_backward,
    "top_k": top_k,
    "cross_entropy": cross_entropy,
    "cross_entropy_backward": cross_entropy,
    "cumsum": cumsum,
}
KERNELS: dict[str, dict[str, Planner]] = {"top_k": {"stable_sort": top_k_by_sorting}}
