"""Random cases of the ops that move or add slices, with PyTorch's results."""

import math

import torch
from torch.nn import functional

from spec_tools.families import Ops
from spec_tools.spec_file import Case
from spec_tools.torch_operands import DTYPES, FLOATS, Draw, Format, Operand, result

_NUMBERS = [dtype for dtype in DTYPES if dtype != "bool"]


def _any_x(draw: Draw, least_rank: int = 0) -> Operand:
    form = draw.quantized("i8", 1 / 64) if draw.chance(0.1) else Format(draw.choice(list(DTYPES)))
    return draw.operand(form, draw.shape(draw.randint(least_rank, 3)))


def _either_end(draw: Draw, position: int, extent: int) -> int:
    return position - extent if draw.chance(0.3) else position


def _integers(draw: Draw, values: list[int], shape: list[int]) -> Operand:
    form = Format(draw.choice(["i32", "i64"]))
    return Operand(form, torch.tensor(values, dtype=DTYPES[form.dtype]).reshape(shape))


def _indices(draw: Draw, extents: list[int], shape: list[int]) -> Operand:
    """The elements take turns at `extents`."""
    turns = [extents[at % len(extents)] for at in range(math.prod(shape))]
    return _integers(draw, [_either_end(draw, draw.randrange(n), n) for n in turns], shape)


def _case(draw: Draw, inputs: dict[str, Operand], attrs: Case, y: torch.Tensor) -> Case:
    outputs = {"y": Operand(inputs["x"].format, y)}
    return {"inputs": draw.state(inputs), "attrs": attrs, "outputs": draw.state(outputs)}


def _window(offsets: list[int], shape: list[int]) -> tuple[slice, ...]:
    return tuple(slice(start, start + size) for start, size in zip(offsets, shape, strict=True))


def transpose(draw: Draw) -> Case:
    x = _any_x(draw)
    rank = x.stored.dim()
    perm = [_either_end(draw, axis, rank) for axis in draw.sample(range(rank), rank)]
    return _case(draw, {"x": x}, {"perm": perm}, x.stored.permute(perm))


def extract(draw: Draw) -> Case:
    x = _any_x(draw)
    offsets = [draw.randrange(extent) for extent in x.stored.shape]
    shape = [draw.randint(1, n - start) for n, start in zip(x.stored.shape, offsets, strict=True)]
    return _case(draw, {"x": x}, {"offsets": offsets}, x.stored[_window(offsets, shape)])


def insert(draw: Draw) -> Case:
    src = _any_x(draw, 1)
    count, axis = draw.randint(1, 3), draw.randrange(-src.stored.dim(), src.stored.dim())
    copies = torch.cat([src.stored] * count, axis)
    offsets = [draw.randint(0, 1) for _ in copies.shape]
    shape = [start + n + draw.randint(0, 1) for start, n in zip(offsets, copies.shape, strict=True)]
    x = draw.operand(src.format, shape)
    y = x.stored.clone()
    y[_window(offsets, list(copies.shape))] = copies
    return _case(draw, {"x": x, "src": src}, {"offsets": offsets, "count": count, "axis": axis}, y)


def gather(draw: Draw) -> Case:
    x = _any_x(draw, 1)
    axis = draw.randrange(x.stored.dim())
    index = _indices(draw, [x.stored.shape[axis]], draw.shape(draw.randint(0, 2), 3))
    y = x.stored[(*[slice(None)] * axis, index.stored.long())]
    attrs = {"axis": _either_end(draw, axis, x.stored.dim())}
    return _case(draw, {"x": x, "index": index}, attrs, y)


def scatter_slices(draw: Draw) -> Case:
    accumulate = draw.chance(0.5)
    shape = draw.shape(draw.randint(1, 3))
    form = Format(draw.choice(_NUMBERS if accumulate else list(DTYPES)))
    rows, depth = draw.randint(1, 6), draw.randint(1, len(shape))
    x, src = draw.operand(form, shape), draw.operand(form, [rows, *shape[depth:]])
    index = _indices(draw, shape[:depth], [rows, depth])
    # Floats are summed in double, to be rounded once; PyTorch's integers wrap by themselves.
    wide = torch.float64 if form.dtype in FLOATS else x.stored.dtype
    y = x.stored.to(wide).clone()
    # A row at a time, since PyTorch lets any duplicate win.
    for place, values in zip(index.stored.long(), src.stored.to(wide), strict=True):
        y.index_put_(tuple(place), values, accumulate)
    inputs = {"x": x, "index": index, "src": src}
    return _case(draw, inputs, {"accumulate": accumulate}, y.to(x.stored.dtype))


def _segment_inputs(draw: Draw) -> dict[str, Operand]:
    form = Format(draw.choice(FLOATS))
    table = draw.operand(form, draw.shape(draw.randint(1, 3)))
    lengths = [draw.randint(0, 3) for _ in range(draw.randint(1, 4))]
    lengths[draw.randrange(len(lengths))] += 1
    inputs = {
        "table": table,
        "index": _indices(draw, [len(table.stored)], [sum(lengths)]),
        "lengths": _integers(draw, lengths, [len(lengths)]),
    }
    if draw.chance(0.7):
        inputs["weights"] = draw.operand(form, [sum(lengths)])
    return inputs


def _segment_sums(inputs: dict[str, Operand]) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    """y, and the table and weights that it can be differentiated by."""
    table = inputs["table"].real.clone().requires_grad_()
    index, lengths = inputs["index"].stored.long(), inputs["lengths"].stored.long()
    weights = inputs["weights"].real if "weights" in inputs else torch.ones(len(index)).double()
    weights = weights.clone().requires_grad_()
    y = functional.embedding_bag(
        index % len(table),
        table.reshape(len(table), -1),
        lengths.cumsum(0) - lengths,
        mode="sum",
        per_sample_weights=weights,
    )
    return y.reshape(len(lengths), *table.shape[1:]), table, weights


def sparse_lengths_sum(draw: Draw) -> Case:
    inputs = _segment_inputs(draw)
    y = result(inputs["table"].format, _segment_sums(inputs)[0])
    return {"inputs": draw.state(inputs), "outputs": draw.state({"y": y})}


def sparse_lengths_sum_backward(draw: Draw) -> Case:
    inputs = _segment_inputs(draw)
    form = inputs["table"].format
    y, table, weights = _segment_sums(inputs)
    inputs["dy"] = draw.operand(form, y.shape)
    dtable, dweights = torch.autograd.grad(y, (table, weights), inputs["dy"].real)
    outputs = {"dtable": result(form, dtable)}
    if draw.chance(0.7):
        outputs["dweights"] = result(form, dweights)
    return {"inputs": draw.state(inputs), "outputs": draw.state(outputs)}


OPS: Ops = {
    "transpose": (transpose, 1),
    "extract": (extract, 1),
    "insert": (insert, 1),
    "gather": (gather, 1),
    "scatter_slices": (scatter_slices, 2),
    "sparse_lengths_sum": (sparse_lengths_sum, 1),
    "sparse_lengths_sum_backward": (sparse_lengths_sum_backward, 2),
}
