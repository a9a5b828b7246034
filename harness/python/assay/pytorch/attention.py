"""Attention and its gradient: by the formula, and on each of PyTorch's fused kernels."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import Tensor

from assay.pytorch.computation import Computation, Planner, Task, Tensors, require
from assay.pytorch.formats import widened
from assay.pytorch.indices import check_lengths, positions
from assay.pytorch.spatial import per_axis

aten = torch.ops.aten
_GRADIENTS = {"dq": "q", "dk": "k", "dv": "v"}
_MOST_TERMS = 2**26
"""Of the scores, for the formula on a GPU where a fused kernel applies: it could never win."""


class Band:
    """The keys that each query keeps, by their distance from a diagonal."""

    def __init__(self, causal: str = "none", window: int | list[int] = -1) -> None:
        self.left, self.right = per_axis(window, 2)
        self.right = self.right if causal == "none" else 0
        self.is_top_left = causal == "top_left"
        self.is_everything = self.left < 0 and self.right < 0
        self.is_causal = self.left < 0 and self.right == 0

    def kept(self, queries: int, keys: int, lengths: Tensor) -> Tensor:
        """[B, 1, Sq, Sk]."""
        lengths = lengths.reshape(-1, 1, 1, 1)
        key = torch.arange(keys, device=lengths.device)
        diagonal = torch.arange(queries, device=lengths.device).unsqueeze(1)
        ahead = key - (diagonal if self.is_top_left else diagonal + lengths - queries)
        return (
            (key < lengths)
            & ((self.left < 0) | (-ahead <= self.left))
            & ((self.right < 0) | (ahead <= self.right))
        )


def _contiguous_keys(inputs: Tensors, band: Band) -> tuple[Tensor, Tensor, Tensor]:
    """k and v with no pages, and with zeros where no query reaches; then their lengths."""
    k, v, table = inputs["k"], inputs["v"], inputs.get("block_table")
    keys = k.shape[2] * (1 if table is None else table.shape[1])
    if "kv_lengths" not in inputs:
        return k, v, torch.full([1], keys, device=k.device)
    lengths = inputs["kv_lengths"].long()
    check_lengths(lengths, keys)
    is_read = band.kept(inputs["q"].shape[2], keys, lengths).any(2).unsqueeze(-1)
    if table is not None:
        is_used = is_read.reshape(*table.shape, k.shape[2]).any(-1)
        pages = positions(table * is_used, len(k), from_the_end=False)
        k, v = (x[pages].transpose(1, 2).flatten(2, 3) for x in (k, v))
    return torch.where(is_read, k, 0), torch.where(is_read, v, 0), lengths


def _masks(inputs: Tensors, band: Band, keys: int, lengths: Tensor) -> tuple[Tensor, Tensor | None]:
    """Which scores are kept, and what is added to those."""
    kept, mask = band.kept(inputs["q"].shape[2], keys, lengths), inputs.get("mask")
    return (kept & mask, None) if mask is not None and mask.dtype == torch.bool else (kept, mask)


def _for_each_query_head(x: Tensor, q: Tensor) -> Tensor:
    return x if x.shape[1] == q.shape[1] else x.repeat_interleave(q.shape[1] // x.shape[1], 1)


def by_formula(
    task: Task, scale: float | None = None, softcap: float = 0, **limits: Any
) -> Computation:
    band, wants_lse = Band(**limits), task.has("lse")
    factor = task.shape("q")[3] ** -0.5 if scale is None else scale
    pages = task.shape("block_table")[1] if task.has("block_table") else 1
    terms = math.prod(task.shape("q")) * task.shape("k")[2] * pages
    can_be_fused = not softcap and task.shape("q")[3] % 8 == task.shape("v")[3] % 8 == 0
    require(task.device.type == "cpu" or not can_be_fused or terms <= _MOST_TERMS, "fewer scores")

    def prepare(inputs: Tensors) -> Tensors:
        k, v, lengths = _contiguous_keys(inputs, band)
        kept, added = _masks(inputs, band, k.shape[2], lengths)
        given = {name: inputs[name] for name in ("q", "y", "lse", "dy") if name in inputs}
        return given | {"k": k, "v": v, "kept": kept, "added": added}

    def scores_of(q: Tensor, k: Tensor, kept: Tensor, added: Tensor | None) -> Tensor:
        scores = factor * (widened(q) @ _for_each_query_head(widened(k), q).mT)
        scores = softcap * torch.tanh(scores / softcap) if softcap else scores
        return torch.where(kept, scores if added is None else scores + added, -math.inf)

    def forward(q: Tensor, v: Tensor, **others: Tensor) -> Tensors:
        scores = scores_of(q, **others)
        y = aten._safe_softmax(scores, -1) @ _for_each_query_head(widened(v), q)
        return {"y": y, "lse": scores.logsumexp(-1)} if wants_lse else {"y": y}

    def change_of_y(q: Tensor, v: Tensor, y: Tensor, lse: Tensor, **others: Tensor) -> Tensor:
        """It has the gradient of y, but from the y and lse that are given, as kernels have it."""
        weights = torch.exp(scores_of(q, **others) - lse.nan_to_num(neginf=0).unsqueeze(-1))
        return weights @ _for_each_query_head(widened(v), q) - weights.sum(-1, keepdim=True) * y

    if task.has("dy"):
        return Computation(change_of_y, prepare, _GRADIENTS)
    return Computation(forward, prepare)


def _flash(
    q: Tensor, k: Tensor, v: Tensor, bias: Tensor | None, causal: bool, scale: float, lse: bool
) -> Any:
    if q.is_cpu:
        return aten._scaled_dot_product_flash_attention_for_cpu(
            q, k, v, 0.0, causal, attn_mask=bias, scale=scale
        )
    require(bias is None, "no mask but a causal one")
    return aten._scaled_dot_product_flash_attention(q, k, v, 0.0, causal, scale=scale)


def _efficient(
    q: Tensor, k: Tensor, v: Tensor, bias: Tensor | None, causal: bool, scale: float, lse: bool
) -> Any:
    k, v = _for_each_query_head(k, q), _for_each_query_head(v, q)
    return aten._scaled_dot_product_efficient_attention(
        q, k, v, bias, lse, 0.0, causal, scale=scale
    )


def _cudnn(
    q: Tensor, k: Tensor, v: Tensor, bias: Tensor | None, causal: bool, scale: float, lse: bool
) -> Any:
    return aten._scaled_dot_product_cudnn_attention(q, k, v, bias, lse, 0.0, causal, scale=scale)


def _aligned(x: Tensor) -> Tensor:
    """The fused kernels load 16 bytes at a time, which PyTorch does not always ensure."""
    steps = [x.data_ptr(), *(stride * x.element_size() for stride in x.stride()[:-1])]
    is_aligned = x.stride(-1) == 1 and all(step > 0 and step % 16 == 0 for step in steps)
    return x if is_aligned else x.clone(memory_format=torch.contiguous_format)


def _bias(q: Tensor, kept: Tensor, added: Tensor | None) -> Tensor:
    require(added is None or added.dtype == q.dtype, "a mask of the type of q")
    bias = torch.where(kept, q.new_zeros(()) if added is None else added, -math.inf)
    keys = bias.shape[3]
    in_whole_vectors = torch.nn.functional.pad(bias, [0, -keys % 16]).contiguous()[..., :keys]
    return in_whole_vectors.expand(*q.shape[:3], keys)


def _is_taken(name: str, q: Tensor, k: Tensor, v: Tensor, bias: Tensor | None) -> bool:
    """By PyTorch's own rules for choosing that kernel."""
    if name == "efficient":
        k, v = (x[:, :1].expand(-1, q.shape[1], -1, -1) for x in (k, v))
    asked = torch.backends.cuda.SDPAParams(q, k, v, bias, 0.0, False, True)
    return bool(getattr(torch.backends.cuda, f"can_use_{name}_attention")(asked))


def fused(
    name: str,
    kernel: Callable[..., tuple[Tensor, ...]],
    task: Task,
    scale: float,
    softcap: float = 0,
    **limits: Any,
) -> Computation:
    band, is_backward, on_gpu = Band(**limits), task.has("dy"), task.device.type == "cuda"
    queries, head, value_head = *task.shape("q")[2:], task.shape("v")[3]
    require(softcap == 0 and (on_gpu or name == "flash"), "a GPU, and no softcap")
    require(min(task.shape("q") + task.shape("k") + task.shape("v")) > 0, "no empty operand")
    require(name != "flash" or head == value_head, "one head size")
    require(not on_gpu or head % 8 == value_head % 8 == 0, "heads that are multiples of 8")
    # Its causal mask is aligned with the last key, and that of the others with the first.
    is_bottom_right = name == "flash" and on_gpu
    require(not is_bottom_right or not task.has("mask"), "no mask")

    def prepare(inputs: Tensors) -> Tensors:
        k, v, lengths = _contiguous_keys(inputs, band)
        q, k, v, keys = _aligned(inputs["q"]), _aligned(k), _aligned(v), k.shape[2]
        is_causal = band.is_causal and (queries == keys or band.is_top_left != is_bottom_right)
        is_open = band.is_everything or (band.is_causal and queries == 1 and not band.is_top_left)
        bias = None
        if task.has("mask") or not (is_open or is_causal) or bool((lengths < keys).any()):
            bias = _bias(q, *_masks(inputs, band, keys, lengths))
        if on_gpu:
            with torch.enable_grad():
                asking = q.detach().requires_grad_(is_backward)
                require(
                    _is_taken(name, asking, k, v, bias), "a problem that PyTorch gives this kernel"
                )
        causal = is_causal and not is_open and bias is None
        prepared = {"q": q, "k": k, "v": v, "bias": bias, "causal": causal}
        if is_backward:
            return prepared | {"dy": _aligned(inputs["dy"]), "given": (inputs["y"], inputs["lse"])}
        if task.has("lse") and (bias is not None or queries > keys):
            added = _bias(q, *_masks(inputs, band, keys, lengths))
            return prepared | {"has_no_key": added.isneginf().all(-1)}
        return prepared

    def forward(has_no_key: Tensor | None = None, **operands: Any) -> Tensors:
        y, lse, *_ = kernel(**operands, scale=scale, lse=task.has("lse"))
        if not task.has("lse"):
            return {"y": y}
        # Each kernel has its own lse for a row with no key.
        lse = lse.flatten(2)[..., :queries]
        return {
            "y": y,
            "lse": lse if has_no_key is None else lse.masked_fill(has_no_key, -math.inf),
        }

    def forward_as_given(given: tuple[Tensor, Tensor], **operands: Any) -> Tensor:
        y, lse, *_ = kernel(**operands, scale=scale, lse=True)
        # Autograd has saved these two, and does not notice what is written through `data`.
        y.data.copy_(given[0])
        saved = lse.data.flatten(2)[..., :queries]
        saved.copy_(torch.where(given[1].isneginf(), saved, given[1]))
        return y

    if is_backward:
        return Computation(forward_as_given, prepare, _GRADIENTS)
    return Computation(forward, prepare)


_FUSED: dict[str, Planner] = {
    name: partial(fused, name, kernel)
    for name, kernel in (("cudnn", _cudnn), ("flash", _flash), ("efficient", _efficient))
}
OPS: dict[str, Planner] = {"attention": by_formula, "attention_backward": by_formula}
KERNELS = {"attention": _FUSED, "attention_backward": _FUSED}
