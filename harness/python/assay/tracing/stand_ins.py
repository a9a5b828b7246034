"""Ops that are replaced before autograd sees them, so that their gradients are plain ops too."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor
from torch._dispatch.python import enable_python_dispatcher
from torch.utils._python_dispatch import _disable_current_modes

from assay.tracing.steps import TraceError


def _attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: float = 0,
    is_causal: bool = False,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> Tensor:
    if dropout_p > 0:
        raise TraceError("its dropout is random")
    if enable_gqa:
        key, value = (
            x.unsqueeze(-3)
            .expand(*x.shape[:-2], query.shape[-3] // x.shape[-3], *x.shape[-2:])
            .flatten(-4, -3)
            for x in (key, value)
        )
    scores = query @ key.mT * (query.shape[-1] ** -0.5 if scale is None else scale)
    if is_causal:
        rows, columns = (torch.arange(extent, device="meta") for extent in scores.shape[-2:])
        scores = scores.masked_fill(columns > rows[:, None], -math.inf)
    if attn_mask is not None and attn_mask.dtype == torch.bool:
        scores = torch.where(attn_mask, scores, -math.inf)
    elif attn_mask is not None:
        scores = scores + attn_mask
    return scores.softmax(-1).to(value.dtype) @ value


def _distances(x1: Tensor, x2: Tensor, p: float = 2, compute_mode: object = None) -> Tensor:
    norms: Tensor = torch.linalg.vector_norm(x1[..., None, :] - x2[..., None, :, :], p, -1)
    return norms


def _adaptive_avg_pool(x: Tensor, output_size: Sequence[int]) -> Tensor:
    if set(output_size) == {1}:
        return x.mean([*range(-len(output_size), 0)], keepdim=True)
    for axis, outputs in enumerate(output_size, x.ndim - len(output_size)):
        extent = x.shape[axis]
        if extent % outputs == 0:
            x = x.unflatten(axis, (outputs, -1)).mean(axis + 1)
            continue
        ends = [(at * extent // outputs, -(-(at + 1) * extent // outputs)) for at in range(outputs)]
        x = torch.stack([x.narrow(axis, low, high - low).mean(axis) for low, high in ends], axis)
    return x


def _nearest(op: Callable[..., Tensor], x: Tensor, *sizes: object) -> Tensor:
    """PyTorch says where each element comes from. In steps, a floor would be too close to call."""
    shape = x.shape[2:]
    with _disable_current_modes():
        sources = op(torch.arange(shape.numel(), dtype=torch.float64).view(1, 1, *shape), *sizes)
        places = sources.flatten().long()
    return x.flatten(2).index_select(2, places).view(x.shape[:2] + sources.shape[2:])


_BY_NAME: dict[str, Callable[..., Any]] = {
    "scaled_dot_product_attention": _attention,
    "cdist": _distances,
    **{f"adaptive_avg_pool{count}d": _adaptive_avg_pool for count in (1, 2, 3)},
}


def _decomposed(op: Callable[..., Any], *args: object, **kwargs: object) -> object:
    with enable_python_dispatcher():
        return op(*args, **kwargs)


def stand_in(name: str, op: Any, args: Sequence[object]) -> Any:
    """What to call in place of an exported op, which is mostly that op."""
    if name == "view" and not isinstance(args[1], torch.dtype):
        # A result may lie in memory otherwise than it would on the real device.
        return torch.reshape
    if "upsample_nearest" in name:
        return partial(_nearest, op)
    if name.startswith("upsample_"):
        return partial(_decomposed, op)
    return _BY_NAME.get(name, op)
