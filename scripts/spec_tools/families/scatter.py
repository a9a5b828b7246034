"""Random gathers and scatters along an axis, and their gradients."""

from collections.abc import Sequence

from spec_tools.families import Ops
from spec_tools.problems import Drawn
from spec_tools.random_operands import FLOATS, NUMBERS, PLAIN, Draw, Format, Operand


def _indexing(draw: Draw) -> tuple[int, list[int], Operand]:
    """The axis, the shape of x, and the index."""
    x_shape = draw.shape(draw.randint(1, 3), 3)
    axis = draw.axis(len(x_shape))
    shape = [draw.randint(1, extent) if draw.chance(0.3) else extent for extent in x_shape]
    shape[axis] = draw.randint(1, 5)
    return axis, x_shape, draw.indices(shape, x_shape[axis])


def gather_elements(draw: Draw) -> Drawn:
    axis, shape, index = _indexing(draw)
    x = draw.operand(Format(draw.choice(PLAIN)), shape)
    return Drawn({"x": x, "index": index}, {"y": x.format}, {"axis": axis})


def gather_elements_backward(draw: Draw) -> Drawn:
    axis, shape, index = _indexing(draw)
    dy = draw.operand(Format(draw.choice(FLOATS)), index.stored.shape)
    return Drawn({"dy": dy, "index": index}, {"dx": dy.format}, {"axis": axis}, {"dx": shape})


def scatter_elements(draw: Draw, dtypes: Sequence[str] = NUMBERS) -> Drawn:
    form = Format(draw.choice(dtypes))
    axis, x_shape, index = _indexing(draw)
    bits = draw.choice([2, 8])  # Few bits give ties and zeros.
    src_shape = [extent + draw.chance(0.2) for extent in index.stored.shape]
    x, src = (draw.operand(form, shape, bits) for shape in (x_shape, src_shape))
    reduce = draw.choice(["assign", "add", "mul", "mean", "min", "max"])
    attrs = {"axis": axis, "reduce": reduce, "include_self": draw.chance(0.5)}
    return Drawn({"x": x, "index": index, "src": src}, {"y": form}, attrs)


def scatter_elements_backward(draw: Draw) -> Drawn:
    forward = scatter_elements(draw, FLOATS)
    x = forward.inputs["x"]
    if forward.attrs["reduce"] in ("min", "max") and not forward.attrs["include_self"]:
        x.stored += 8  # PyTorch would count an x that takes no part among the ties.
    inputs = forward.inputs | {"dy": draw.operand(x.format, x.stored.shape)}
    return Drawn(inputs, {"dx": x.format, "dsrc": x.format}, forward.attrs)


OPS: Ops = {
    "gather_elements": (gather_elements, 1),
    "gather_elements_backward": (gather_elements_backward, 1),
    "scatter_elements": (scatter_elements, 4),
    "scatter_elements_backward": (scatter_elements_backward, 4),
}
