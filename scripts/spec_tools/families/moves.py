"""Random problems of the ops that move or add slices."""

from spec_tools.families import Ops
from spec_tools.problems import Drawn, shape_of
from spec_tools.random_operands import FLOATS, NUMBERS, PLAIN, Draw, Format, Operand


def _any_x(draw: Draw, least_rank: int = 0) -> Operand:
    form = draw.quantized("i8", 1 / 64) if draw.chance(0.1) else Format(draw.choice(PLAIN))
    return draw.operand(form, draw.shape(draw.randint(least_rank, 3)))


def transpose(draw: Draw) -> Drawn:
    x = _any_x(draw)
    rank = x.stored.dim()
    perm = [axis - rank * draw.chance(0.3) for axis in draw.sample(range(rank), rank)]
    return Drawn({"x": x}, {"y": x.format}, {"perm": perm})


def extract(draw: Draw) -> Drawn:
    x = _any_x(draw)
    offsets = [draw.randrange(extent) for extent in x.stored.shape]
    shape = [draw.randint(1, n - start) for n, start in zip(x.stored.shape, offsets, strict=True)]
    return Drawn({"x": x}, {"y": x.format}, {"offsets": offsets}, {"y": shape})


def insert(draw: Draw) -> Drawn:
    src = _any_x(draw, 1)
    count, axis = draw.randint(1, 3), draw.axis(src.stored.dim())
    copies = list(src.stored.shape)
    copies[axis] *= count
    offsets = [draw.randint(0, 1) for _ in copies]
    shape = [start + n + draw.randint(0, 1) for start, n in zip(offsets, copies, strict=True)]
    inputs = {"x": draw.operand(src.format, shape), "src": src}
    return Drawn(inputs, {"y": src.format}, {"offsets": offsets, "count": count, "axis": axis})


def gather(draw: Draw) -> Drawn:
    x = _any_x(draw, 1)
    axis = draw.axis(x.stored.dim())
    index = draw.indices(draw.shape(draw.randint(0, 2), 3), x.stored.shape[axis])
    return Drawn({"x": x, "index": index}, {"y": x.format}, {"axis": axis})


def scatter_slices(draw: Draw) -> Drawn:
    accumulate = draw.chance(0.5)
    shape = draw.shape(draw.randint(1, 3))
    form = Format(draw.choice(NUMBERS if accumulate else PLAIN))
    rows, depth = draw.randint(1, 6), draw.randint(1, len(shape))
    inputs = {
        "x": draw.operand(form, shape),
        "index": draw.indices([rows, depth], *shape[:depth]),
        "src": draw.operand(form, [rows, *shape[depth:]]),
    }
    return Drawn(inputs, {"y": form}, {"accumulate": accumulate})


def sparse_lengths_sum(draw: Draw) -> Drawn:
    form = Format(draw.choice(FLOATS))
    table = draw.operand(form, draw.shape(draw.randint(1, 3)))
    lengths = [draw.randint(0, 3) for _ in range(draw.randint(1, 4))]
    lengths[draw.randrange(len(lengths))] += 1
    inputs = {
        "table": table,
        "index": draw.indices([sum(lengths)], len(table.stored)),
        "lengths": draw.integers(lengths, [len(lengths)]),
    }
    return Drawn(inputs | draw.some({"weights": draw.operand(form, [sum(lengths)])}), {"y": form})


def sparse_lengths_sum_backward(draw: Draw) -> Drawn:
    forward = sparse_lengths_sum(draw)
    form = forward.outputs["y"]
    dy = draw.operand(form, shape_of("sparse_lengths_sum", forward))
    return Drawn(forward.inputs | {"dy": dy}, {"dtable": form} | draw.some({"dweights": form}))


OPS: Ops = {
    "transpose": (transpose, 1),
    "extract": (extract, 1),
    "insert": (insert, 1),
    "gather": (gather, 1),
    "scatter_slices": (scatter_slices, 2),
    "sparse_lengths_sum": (sparse_lengths_sum, 1),
    "sparse_lengths_sum_backward": (sparse_lengths_sum_backward, 2),
}
