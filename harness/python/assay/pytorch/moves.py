"""Ops that move slices, or add them by index."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor
from torch.nn import functional

from assay.pytorch.computation import Computation, Planner, Task, Tensors
from assay.pytorch.formats import widened
from assay.pytorch.indices import positions, starts_of, with_positions


def copier(task: Task) -> Callable[[Tensor], Tensor]:
    """Copies a view into new memory, with the axes in the order that `y` has them in."""
    order = task.axis_order("y", len(task.shape("x")))
    return lambda x: torch.empty_permuted(x.shape, order, dtype=x.dtype, device=x.device).copy_(x)


def _window(offsets: Sequence[int], shape: Sequence[int]) -> tuple[slice, ...]:
    return tuple(slice(start, start + size) for start, size in zip(offsets, shape, strict=True))


def transpose(task: Task, perm: list[int]) -> Computation:
    copied = copier(task)
    return Computation(lambda x: copied(x.permute(perm)))


def extract(task: Task, offsets: list[int]) -> Computation:
    copied, window = copier(task), _window(offsets, task.shape("y"))
    return Computation(lambda x: copied(x[window]))


def insert(task: Task, offsets: list[int], count: int = 1, axis: int = 0) -> Computation:
    in_place = task.is_in_place("y")

    def run(x: Tensor, src: Tensor) -> Tensor:
        y = x if in_place else x.clone()
        if count > 0:
            copies = src if count == 1 else torch.cat([src] * count, axis)
            y[_window(offsets, copies.shape)] = copies
        return y

    return Computation(run)


def gather(task: Task, axis: int = 0) -> Computation:
    def run(x: Tensor, index: Tensor) -> Tensor:
        taken = torch.atleast_1d(x).index_select(axis, index.flatten())
        shape = list(x.shape) or [1]
        shape[axis : axis + 1 or None] = index.shape
        return torch.reshape(taken, shape)

    return Computation(run, with_positions("index", task.extent("x", axis)))


def scatter_slices(task: Task, accumulate: bool = False) -> Computation:
    put = torch.index_put_ if task.is_in_place("y") else torch.index_put

    def prepare(inputs: Tensors) -> Tensors:
        columns = zip(inputs["index"].unbind(1), task.shape("x"), strict=False)
        return inputs | {"index": tuple(positions(column, extent) for column, extent in columns)}

    def put_whole(x: Tensor, index: Tensor, src: Tensor) -> Tensor:
        """With no column in `index`, each row addresses all of x."""
        return torch.index_put(x[None], (index.new_zeros(len(index)).long(),), src, accumulate)[0]

    if task.shape("index")[1] == 0:
        return Computation(put_whole)
    return Computation(lambda x, index, src: put(x, index, src, accumulate), prepare)


def _bag_inputs(inputs: Tensors) -> Tensors:
    table, index = inputs["table"], inputs["index"]
    starts = starts_of(inputs["lengths"], len(index))
    return inputs | {"starts": starts, "index": positions(index, len(table))}


def _bag_sums(
    table: Tensor, index: Tensor, lengths: Tensor, starts: Tensor, weights: Tensor | None = None
) -> Tensor:
    rows = table.unsqueeze(-1).flatten(1)
    if weights is not None and weights.dtype != table.dtype:
        rows, weights = widened(rows), widened(weights)
    if rows.is_floating_point() and rows.numel() > 0:
        sums = functional.embedding_bag(index, rows, starts, mode="sum", per_sample_weights=weights)
    else:
        terms = rows[index] if weights is None else rows[index] * weights.unsqueeze(1)
        bags = torch.repeat_interleave(lengths.long(), output_size=len(index))
        sums = rows.new_zeros(len(lengths), rows.shape[1]).index_add(0, bags, terms)
    return sums.reshape(len(lengths), *table.shape[1:])


def sparse_lengths_sum(task: Task) -> Computation:
    return Computation(_bag_sums, _bag_inputs)


def sparse_lengths_sum_backward(task: Task) -> Computation:
    def prepare(inputs: Tensors) -> Tensors:
        if task.has("dweights") and "weights" not in inputs:
            inputs = inputs | {"weights": inputs["table"].new_ones(len(inputs["index"]))}
        return _bag_inputs(inputs)

    return Computation(_bag_sums, prepare, {"dtable": "table", "dweights": "weights"})


OPS: dict[str, Planner] = {
    **{planner.__name__: planner for planner in (transpose, extract, insert, gather)},
    "scatter_slices": scatter_slices,
    "sparse_lengths_sum": sparse_lengths_sum,
    "sparse_lengths_sum_backward": sparse_lengths_sum_backward,
}
