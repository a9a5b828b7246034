"""Random gathers and scatters along an axis, with PyTorch's results and gradients."""

import math
from dataclasses import dataclass

import torch

from spec_tools.families import Ops
from spec_tools.spec_file import Case
from spec_tools.torch_operands import DTYPES, FLOATS, Draw, Format, Operand, result

_TORCH_REDUCTIONS = {"add": "sum", "mul": "prod", "mean": "mean", "min": "amin", "max": "amax"}
_NUMBERS = [dtype for dtype in DTYPES if dtype != "bool"]


@dataclass
class _Indexing:
    axis: int
    x_shape: list[int]
    index: Operand

    @property
    def places(self) -> torch.Tensor:
        """PyTorch takes neither negative nor 32-bit indices."""
        return self.index.stored.long() % self.x_shape[self.axis]


def _indexing(draw: Draw) -> _Indexing:
    rank = draw.randint(1, 3)
    x_shape = draw.shape(rank, 3)
    axis = draw.randrange(-rank, rank)
    shape = [draw.randint(1, extent) if draw.chance(0.3) else extent for extent in x_shape]
    shape[axis] = draw.randint(1, 5)
    values = [draw.randrange(-x_shape[axis], x_shape[axis]) for _ in range(math.prod(shape))]
    dtype = draw.choice(["i32", "i64"])
    index = torch.tensor(values, dtype=DTYPES[dtype]).reshape(shape)
    return _Indexing(axis, x_shape, Operand(Format(dtype), index))


@dataclass
class _Scatter:
    at: _Indexing
    reduce: str
    include_self: bool
    x: Operand
    src: Operand

    def apply(self, x: torch.Tensor, src: torch.Tensor) -> torch.Tensor:
        places, axis = self.at.places, self.at.axis
        # PyTorch's gradients need an index as large as src.
        src = src[tuple(slice(extent) for extent in places.shape)]
        if self.reduce != "assign":
            reduce = _TORCH_REDUCTIONS[self.reduce]
            return x.scatter_reduce(axis, places, src, reduce, include_self=self.include_self)
        # One entry of each line at a time, as PyTorch leaves open which duplicate wins.
        for position in range(places.shape[axis]):
            x = x.scatter(axis, places.narrow(axis, position, 1), src.narrow(axis, position, 1))
        return x

    def case(self, draw: Draw, more: dict[str, Operand], outputs: dict[str, Operand]) -> Case:
        return {
            "inputs": draw.state({"x": self.x, "index": self.at.index, "src": self.src} | more),
            "attrs": {
                "axis": self.at.axis,
                "reduce": self.reduce,
                "include_self": self.include_self,
            },
            "outputs": draw.state(outputs),
        }


def _scatter(draw: Draw, form: Format) -> _Scatter:
    at = _indexing(draw)
    bits = draw.choice([2, 8])  # Few bits give ties and zeros.
    src_shape = [extent + draw.chance(0.2) for extent in at.index.stored.shape]
    x, src = (draw.operand(form, shape, bits) for shape in (at.x_shape, src_shape))
    return _Scatter(at, draw.choice(["assign", *_TORCH_REDUCTIONS]), draw.chance(0.5), x, src)


def gather_elements(draw: Draw) -> Case:
    at = _indexing(draw)
    x = draw.operand(Format(draw.choice(list(DTYPES))), at.x_shape)
    y = Operand(x.format, x.stored.gather(at.axis, at.places))
    inputs = draw.state({"x": x, "index": at.index})
    return {"inputs": inputs, "attrs": {"axis": at.axis}, "outputs": draw.state({"y": y})}


def gather_elements_backward(draw: Draw) -> Case:
    at = _indexing(draw)
    dy = draw.operand(Format(draw.choice(FLOATS)), at.places.shape)
    x = torch.zeros(at.x_shape, dtype=torch.float64, requires_grad=True)
    (dx,) = torch.autograd.grad(x.gather(at.axis, at.places), x, dy.real)
    inputs = draw.state({"dy": dy, "index": at.index})
    outputs = draw.state({"dx": result(dy.format, dx)})
    return {"inputs": inputs, "attrs": {"axis": at.axis}, "outputs": outputs}


def scatter_elements(draw: Draw) -> Case:
    form = Format(draw.choice(_NUMBERS))
    scatter = _scatter(draw, form)
    if form.dtype in FLOATS:
        y = result(form, scatter.apply(scatter.x.real, scatter.src.real))
    else:
        # Assay takes a mean from the 64-bit sum. Everything else wraps the same at any width.
        wide = scatter.apply(scatter.x.stored.long(), scatter.src.stored.long())
        y = Operand(form, wide.to(DTYPES[form.dtype]))
    return scatter.case(draw, {}, {"y": y})


def scatter_elements_backward(draw: Draw) -> Case:
    form = Format(draw.choice(FLOATS))
    scatter = _scatter(draw, form)
    if scatter.reduce in ("min", "max") and not scatter.include_self:
        # PyTorch would count an x that takes no part among the ties.
        scatter.x = Operand(form, scatter.x.stored + 8)
    dy = draw.operand(form, scatter.at.x_shape)
    x, src = (operand.real.requires_grad_() for operand in (scatter.x, scatter.src))
    dx, dsrc = torch.autograd.grad(scatter.apply(x, src), (x, src), dy.real)
    return scatter.case(draw, {"dy": dy}, {"dx": result(form, dx), "dsrc": result(form, dsrc)})


OPS: Ops = {
    "gather_elements": (gather_elements, 1),
    "gather_elements_backward": (gather_elements_backward, 1),
    "scatter_elements": (scatter_elements, 4),
    "scatter_elements_backward": (scatter_elements_backward, 4),
}
