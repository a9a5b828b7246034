"""Gathers and scatters with an index for each element."""

import torch
from torch import Tensor

from assay.pytorch.computation import Computation, Planner, Task, Tensors, require
from assay.pytorch.indices import with_positions

_REDUCTIONS = {"add": "sum", "mul": "prod", "mean": "mean", "min": "amin", "max": "amax"}


def gather_elements(task: Task, axis: int) -> Computation:
    prepare = with_positions("index", task.extent("x", axis))
    return Computation(lambda x, index: x.gather(axis, index), prepare)


def gather_elements_backward(task: Task, axis: int) -> Computation:
    """As autograd does it, which takes no integers."""
    shape = task.shape("dx")
    return Computation(
        lambda dy, index: dy.new_zeros(shape).scatter_add_(axis, index, dy),
        with_positions("index", task.extent("dx", axis)),
    )


def _used(src: Tensor, index: Tensor) -> Tensor:
    """PyTorch's gradients need an index as large as `src`."""
    return src if src.shape == index.shape else src[tuple(slice(n) for n in index.shape)]


def scatter_elements(
    task: Task, axis: int, reduce: str = "assign", include_self: bool = True
) -> Computation:
    in_place = task.is_in_place("y")
    # Assay takes a mean of integers from their 64-bit sum, and PyTorch reduces no bools on a GPU.
    dtype = task.dtype("x")
    needs_i64 = dtype == torch.bool or (reduce == "mean" and not dtype.is_floating_point)

    def run(x: Tensor, index: Tensor, src: Tensor) -> Tensor:
        src = _used(src, index)
        if reduce == "assign":
            return x.scatter_(axis, index, src) if in_place else x.scatter(axis, index, src)
        if reduce == "add" and include_self:
            return x.scatter_add_(axis, index, src) if in_place else x.scatter_add(axis, index, src)
        if needs_i64:
            x, src = x.long(), src.long()
        combine = x.scatter_reduce_ if in_place else x.scatter_reduce
        return combine(axis, index, src, _REDUCTIONS[reduce], include_self=include_self)

    return Computation(run, with_positions("index", task.extent("x", axis)))


def scatter_elements_backward(
    task: Task, axis: int, reduce: str = "assign", include_self: bool = True
) -> Computation:
    require(task.dtype("x").is_floating_point, "floats, as autograd does")
    checked = with_positions("index", task.extent("x", axis))

    def with_winners(inputs: Tensors) -> Tensors:
        """Autograd would give each duplicate the gradient, as if all had won."""
        inputs = checked(inputs)
        index = inputs["index"]
        places = torch.ones_like(index).cumsum(axis)
        last = index.new_zeros(task.shape("x")).scatter_reduce(axis, index, places, "amax")
        return inputs | {"wins": last.gather(axis, index) == places}

    def assign(x: Tensor, index: Tensor, src: Tensor, wins: Tensor) -> Tensor:
        return x.scatter(axis, index, torch.where(wins, _used(src, index), 0))

    gradients = {"dx": "x", "dsrc": "src"}
    if reduce == "assign":
        return Computation(assign, with_winners, gradients)
    return Computation(
        lambda x, index, src: x.scatter_reduce(
            axis, index, _used(src, index), _REDUCTIONS[reduce], include_self=include_self
        ),
        checked,
        gradients,
    )


OPS: dict[str, Planner] = {
    "gather_elements": gather_elements,
    "gather_elements_backward": gather_elements_backward,
    "scatter_elements": scatter_elements,
    "scatter_elements_backward": scatter_elements_backward,
}
