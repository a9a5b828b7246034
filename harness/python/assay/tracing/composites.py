"""ATen ops in terms of simpler ones, where PyTorch has no such decomposition, or a roundabout one.

Each gets its op's arguments by name, with `x` for the first.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import torch
from torch import Tensor

from assay.tracing.steps import TraceError

Composite: TypeAlias = Callable[..., Any]
Axes: TypeAlias = Sequence[int] | int | None

COMPOSITES: dict[str, Composite] = {}


def composite(*names: str) -> Callable[[Composite], Composite]:
    def register(function: Composite) -> Composite:
        COMPOSITES.update(dict.fromkeys(names, function))
        return function

    return register


def _axes(x: Tensor, dim: Axes) -> list[int]:
    return [dim] if isinstance(dim, int) else list(dim or range(x.ndim))


def _times(x: Tensor, factor: float) -> Tensor:
    return x if factor == 1 else x * factor


def _affine(x: Tensor, weight: Tensor | None, bias: Tensor | None, shape: Sequence[int]) -> Tensor:
    y = x if weight is None else x * weight.reshape(shape)
    return (y if bias is None else y + bias.reshape(shape)).to(x.dtype)


@composite("addmm", "baddbmm", "addmv")
def _add_product(x: Tensor, beta: float, alpha: float, **factors: Tensor) -> Tensor:
    a, b = factors.values()
    product = _times(a @ b, alpha)
    return product if beta == 0 else product + _times(x, beta)


@composite("mv", "dot", "vdot")
def _times_vector(x: Tensor, **vector: Tensor) -> Tensor:
    (b,) = vector.values()
    return torch.mm(torch.atleast_2d(x), b[:, None]).view(x.shape[:-1])


@composite("_scaled_mm")
def _scaled_product(
    x: Tensor,
    mat2: Tensor,
    scale_a: Tensor,
    scale_b: Tensor,
    bias: Tensor | None,
    out_dtype: torch.dtype | None,
    **_: object,
) -> Tensor:
    if scale_a.numel() not in (1, x.shape[0]) or scale_b.numel() not in (1, mat2.shape[1]):
        raise TraceError("it has scales for blocks; multiply the factors by them")
    y = x.float() @ mat2.float() * scale_a.reshape(-1, 1) * scale_b.reshape(1, -1)
    return (y if bias is None else y + bias).to(out_dtype or x.dtype)


@composite("_int_mm")
def _integer_product(x: Tensor, mat2: Tensor) -> Tensor:
    return (x.int()[:, :, None] * mat2.int()).sum(1, dtype=torch.int32)


def _extreme(values: Composite, positions: Composite) -> Composite:
    def extreme(x: Tensor, dim: int | None = None, keepdim: bool = False) -> object:
        return values(x) if dim is None else (values(x, dim, keepdim), positions(x, dim, keepdim))

    return extreme


COMPOSITES["max"] = _extreme(torch.amax, torch.argmax)
COMPOSITES["min"] = _extreme(torch.amin, torch.argmin)


@composite("any")
def _any(x: Tensor, dim: Axes = None, keepdim: bool = False) -> Tensor:
    return (x != 0).int().sum(_axes(x, dim), keepdim, dtype=torch.int32) > 0


@composite("all")
def _all(x: Tensor, dim: Axes = None, keepdim: bool = False) -> Tensor:
    return torch.logical_not(_any(x == 0, dim, keepdim))


@composite("prod")
def _product(
    x: Tensor, dtype: torch.dtype | None, dim: int | None = None, keepdim: bool = False
) -> Tensor:
    if dim is None or x.ndim == 0:
        return x.flatten().cumprod(0, dtype=dtype)[-1]
    last = x.cumprod(dim, dtype=dtype).select(dim, -1)
    return last.unsqueeze(dim) if keepdim else last


@composite("sort")
def _sort(x: Tensor, dim: int, descending: bool, stable: bool | None = False) -> object:
    values, indices = x.topk(x.shape[dim], dim, largest=descending)
    if not stable:
        return values, indices
    # Ties of top_k may come in any order. Here an element's place is the count of those before it.
    line = x.movedim(dim, -1)
    own, other = line[..., None], line[..., None, :]
    positions = torch.arange(line.shape[-1], device="meta")
    is_less = (other < own) | (own.isnan() & ~other.isnan())
    is_more = (other > own) | (other.isnan() & ~own.isnan())
    leads, trails = (is_more, is_less) if descending else (is_less, is_more)
    places = (leads | (~trails & (positions < positions[:, None]))).sum(-1)
    indices = torch.zeros_like(places).scatter(-1, places, positions.expand_as(places))
    return values, indices.movedim(-1, dim)


@composite("var_mean")
def _var_mean(
    x: Tensor, dim: Axes = None, correction: float | None = None, keepdim: bool = False
) -> tuple[Tensor, Tensor]:
    axes = _axes(x, dim)
    mean = x.mean(axes, keepdim=True)
    squares = (x - mean).square()
    count = math.prod(x.shape[axis] for axis in axes)
    degrees = max(count - (1 if correction is None else correction), 0)
    variance = _times(squares.mean(axes, keepdim), count / degrees if degrees else math.inf)
    return variance, mean.view(variance.shape)


COMPOSITES["var"] = lambda **arguments: _var_mean(**arguments)[0]
COMPOSITES["std"] = lambda **arguments: _var_mean(**arguments)[0].sqrt()


@composite("linalg_vector_norm")
def _norm(x: Tensor, ord: float, dim: Axes, keepdim: bool, dtype: torch.dtype | None) -> Tensor:
    x, axes = x.to(dtype or x.dtype), _axes(x, dim)
    if math.isinf(ord):
        return (torch.amax if ord > 0 else torch.amin)(x.abs(), axes, keepdim)
    if ord == 0:
        return (x != 0).sum(axes, keepdim).to(x.dtype)
    return (x if ord == 2 else x.abs()).pow(ord).sum(axes, keepdim).pow(1 / ord)


@composite("logsumexp")
def _logsumexp(x: Tensor, dim: Axes, keepdim: bool) -> Tensor:
    peak = x.amax(_axes(x, dim), keepdim=True)
    result = (x - peak).exp().sum(_axes(x, dim), keepdim).log()
    return result + peak.view(result.shape)


@composite("logcumsumexp", "_logcumsumexp")
def _logcumsumexp(x: Tensor, dim: int) -> Tensor:
    line = torch.atleast_1d(x).movedim(dim, -1)
    positions = torch.arange(line.shape[-1], device="meta")
    terms = torch.where(positions <= positions[:, None], line[..., None, :], -math.inf)
    return terms.logsumexp(-1).movedim(-1, dim).reshape(x.shape)


@composite("_log_softmax")
def _log_softmax(x: Tensor, dim: int, **_: object) -> Tensor:
    shifted = x - x.amax(dim, keepdim=True) if x.numel() else x
    return shifted - shifted.exp().sum(dim, keepdim=True).log()


def _normalize(x: Tensor, axes: list[int], eps: float) -> tuple[Tensor, Tensor, Tensor]:
    mean = x.mean(axes, keepdim=True)
    centred = x - mean
    scale = (centred.square().mean(axes, keepdim=True) + eps).rsqrt()
    return centred * scale, mean, scale


@composite("native_layer_norm")
def _layer_norm(
    x: Tensor,
    normalized_shape: Sequence[int],
    weight: Tensor | None,
    bias: Tensor | None,
    eps: float,
) -> tuple[Tensor, ...]:
    y, mean, scale = _normalize(x, [*range(-len(normalized_shape), 0)], eps)
    return _affine(y, weight, bias, normalized_shape), mean, scale


@composite("native_group_norm")
def _group_norm(
    x: Tensor, weight: Tensor | None, bias: Tensor | None, group: int, eps: float, **_: object
) -> tuple[Tensor, ...]:
    y, mean, scale = _normalize(x.reshape(len(x), group, -1), [2], eps)
    y = _affine(y.view(x.shape), weight, bias, [-1] + [1] * (x.ndim - 2))
    return y, mean.squeeze(2), scale.squeeze(2)


@composite("xlogy")
def _xlogy(x: Tensor, other: Tensor) -> Tensor:
    # The logarithm comes first, so that the trials know its argument to be positive.
    logarithm = other.log() if isinstance(other, Tensor) else math.log(other)
    product: Tensor = x * logarithm
    return torch.where(x == 0, 0, product) if isinstance(x, Tensor) else product


def _shift(apply: Composite) -> Composite:
    def shift(x: Tensor, other: Tensor | int) -> Tensor:
        if isinstance(other, int):
            shifted: Tensor = apply(x.long(), 1 << other)
            return shifted.to(x.dtype)
        wide = x.long()
        for bit in range((8 * x.itemsize - 1).bit_length()):
            wide = torch.where(other & (1 << bit) != 0, apply(wide, 1 << (1 << bit)), wide)
        return wide.to(torch.result_type(x, other))

    return shift


composite("__lshift__", "bitwise_left_shift")(_shift(torch.mul))
composite("__rshift__", "bitwise_right_shift")(_shift(torch.floor_divide))


def _complex(real: Tensor, imaginary: Tensor) -> Tensor:
    return torch.view_as_complex(torch.stack(torch.broadcast_tensors(real, imaginary), -1))


COMPOSITES["complex"] = lambda real, imag: _complex(real, imag)
COMPOSITES["polar"] = lambda abs, angle: _complex(abs * angle.cos(), abs * angle.sin())


def complex_product(x: Tensor, other: Tensor) -> Tensor:
    """Rotary embeddings are often written as one."""
    (a, b), (c, d) = (
        torch.view_as_real(z).unbind(-1) if torch.is_tensor(z) and z.is_complex() else (z, 0)
        for z in (x, other)
    )
    return _complex(a * c - b * d, a * d + b * c)
