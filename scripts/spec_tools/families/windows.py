"""Random cases of pooling and LRN, with PyTorch's results."""

import math
from dataclasses import dataclass
from typing import Any

import torch
from torch.nn import functional

from spec_tools.families import Ops
from spec_tools.spec_file import Case
from spec_tools.torch_operands import BYTES, DTYPES, FLOATS, Draw, Format, Operand, result

_MAX_POOLS = (functional.max_pool1d, functional.max_pool2d, functional.max_pool3d)
_AVG_POOLS = (functional.avg_pool1d, functional.avg_pool2d, functional.avg_pool3d)


@dataclass
class _Pool:
    """PyTorch's pools take only even padding, of at most half a window."""

    shape: list[int]
    attrs: dict[str, Any]

    @classmethod
    def drawn(cls, draw: Draw, *, averages: bool) -> "_Pool":
        axes = draw.choice([1, 1, 2, 2, 3])
        window = draw.shape(axes, 5 - axes)
        dilation = [1] * axes if averages else draw.shape(axes, 2)
        spans = [(taps - 1) * step + 1 for taps, step in zip(window, dilation, strict=True)]
        attrs: dict[str, Any] = {
            "window": window,
            "pad": [draw.randint(0, taps // 2) for taps in window],
            "ceil_mode": draw.chance(0.5),
        }
        attrs |= {"count_pad": draw.chance(0.5)} if averages else {"dilation": dilation}
        if draw.chance(0.7):
            attrs["stride"] = draw.shape(axes, 3)
        return cls(draw.shape(2, 2) + [span + draw.randint(0, 6 // axes) for span in spans], attrs)

    def _arguments(self) -> tuple[Any, Any, Any]:
        return self.attrs["window"], self.attrs.get("stride"), self.attrs["pad"]

    def maxima(self, x: torch.Tensor) -> tuple[torch.Tensor, Operand]:
        y, in_plane = _MAX_POOLS[x.dim() - 3](
            x,
            *self._arguments(),
            self.attrs["dilation"],
            ceil_mode=self.attrs["ceil_mode"],
            return_indices=True,
        )
        planes = torch.arange(math.prod(x.shape[:2])).reshape(*x.shape[:2], *[1] * (x.dim() - 2))
        return y, Operand(Format("i64"), in_plane + planes * math.prod(x.shape[2:]))

    def means(self, x: torch.Tensor) -> torch.Tensor:
        window, stride, pad = self._arguments()
        return _AVG_POOLS[x.dim() - 3](
            x, window, stride or window, pad, self.attrs["ceil_mode"], self.attrs["count_pad"]
        )


def _formats(draw: Draw, plain: list[str]) -> tuple[Format, Format]:
    if draw.chance(0.3):
        x, y = (draw.quantized(draw.choice(BYTES), 1 / 64) for _ in range(2))
        return x, draw.choice([x, y])
    form = Format(draw.choice(plain))
    return form, form


def _case(
    draw: Draw, attrs: dict[str, Any], inputs: dict[str, Operand], outputs: dict[str, Operand]
) -> Case:
    return {"inputs": draw.state(inputs), "attrs": attrs, "outputs": draw.state(outputs)}


def _gradient(
    draw: Draw, form: Format, x: torch.Tensor, y: torch.Tensor
) -> tuple[Operand, Operand]:
    dy = draw.operand(form, list(y.shape))
    return dy, result(form, torch.autograd.grad(y, x, dy.real)[0])


def max_pool(draw: Draw) -> Case:
    pool = _Pool.drawn(draw, averages=False)
    source, target = _formats(draw, list(DTYPES))
    x = draw.operand(source, pool.shape, bits=draw.choice([2, 8]))
    y, indices = pool.maxima(x.real)
    return _case(draw, pool.attrs, {"x": x}, {"y": result(target, y), "indices": indices})


def max_pool_backward(draw: Draw) -> Case:
    pool = _Pool.drawn(draw, averages=False)
    form = Format(draw.choice(FLOATS))
    x = draw.operand(form, pool.shape).real.requires_grad_()
    y, indices = pool.maxima(x)
    dy, dx = _gradient(draw, form, x, y)
    return _case(draw, pool.attrs, {"dy": dy, "indices": indices}, {"dx": dx})


def avg_pool(draw: Draw) -> Case:
    pool = _Pool.drawn(draw, averages=True)
    source, target = _formats(draw, [*FLOATS, *FLOATS, "i32", "i8"])
    x = draw.operand(source, pool.shape)
    y = pool.means(x.real)
    floors = source.dtype not in FLOATS and not source.scales
    return _case(draw, pool.attrs, {"x": x}, {"y": result(target, y.floor() if floors else y)})


def avg_pool_backward(draw: Draw) -> Case:
    pool = _Pool.drawn(draw, averages=True)
    x = torch.zeros(pool.shape, dtype=torch.float64, requires_grad=True)
    dy, dx = _gradient(draw, Format(draw.choice(FLOATS)), x, pool.means(x))
    return _case(draw, pool.attrs, {"dy": dy}, {"dx": dx})


def _lrn(draw: Draw) -> tuple[dict[str, Any], Operand, torch.Tensor, torch.Tensor]:
    attrs: dict[str, Any] = {"size": draw.choice([1, 3, 5, 9])}
    if draw.chance(0.8):
        attrs |= {
            "k": draw.choice([1, 2, 0.25]),
            "alpha": draw.choice([0.5, 3]),
            "beta": draw.choice([0.75, 0.5, 1.25, -0.5]),
        }
    shape = [draw.randint(1, 2), draw.randint(1, 7), *draw.shape(draw.randint(1, 3), 2)]
    x = draw.operand(Format(draw.choice(FLOATS)), shape)
    real = x.real.requires_grad_()
    return attrs, x, real, functional.local_response_norm(real, **attrs)


def lrn(draw: Draw) -> Case:
    attrs, x, _, y = _lrn(draw)
    return _case(draw, attrs, {"x": x}, {"y": result(x.format, y)})


def lrn_backward(draw: Draw) -> Case:
    attrs, x, real, y = _lrn(draw)
    dy, dx = _gradient(draw, x.format, real, y)
    return _case(draw, attrs, {"x": x, "dy": dy}, {"dx": dx})


OPS: Ops = {
    "max_pool": (max_pool, 2),
    "max_pool_backward": (max_pool_backward, 1),
    "avg_pool": (avg_pool, 2),
    "avg_pool_backward": (avg_pool_backward, 1),
    "lrn": (lrn, 1),
    "lrn_backward": (lrn_backward, 1),
}
