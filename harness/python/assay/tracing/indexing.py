"""ATen's ways to index, in terms of gathers, scatters, and writes through views."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from assay.tracing.composites import COMPOSITES, composite
from assay.tracing.steps import TraceError

_MASK_HINT = "a mask picks a number of elements that depends on the data; use torch.where"


@dataclass(frozen=True)
class _Lookup:
    """Indices on some axes of a tensor, as one index into the rows of a table."""

    axes: list[int]
    order: list[int]
    """All axes, with the indexed ones first."""
    rows: Tensor
    place: int
    """Where the axes of `rows` go in the result, by NumPy's rule."""


def _lookup(x: Tensor, indices: Sequence[Tensor | None]) -> _Lookup:
    given = {axis: index for axis, index in enumerate(indices) if index is not None}
    if any(index.dtype in (torch.bool, torch.uint8) for index in given.values()):
        raise TraceError(_MASK_HINT)
    axes = list(given)
    rows = given[axes[0]]
    for axis in axes[1:]:
        index = given[axis]
        rows = rows * x.shape[axis] + torch.where(index < 0, index + x.shape[axis], index)
    order = axes + [axis for axis in range(x.ndim) if axis not in given]
    return _Lookup(axes, order, rows, axes[0] if axes[-1] - axes[0] < len(axes) else 0)


@composite("index", "_unsafe_index")
def _index(x: Tensor, indices: Sequence[Tensor | None]) -> Tensor:
    lookup = _lookup(x, indices)
    table = x.permute(lookup.order).flatten(0, len(lookup.axes) - 1).movedim(0, lookup.place)
    found = table.index_select(lookup.place, lookup.rows.flatten())
    return found.view(
        found.shape[: lookup.place] + lookup.rows.shape + found.shape[lookup.place + 1 :]
    )


@composite("index_put", "_index_put_impl", "_unsafe_index_put")
def _index_put(
    x: Tensor, indices: Sequence[Tensor | None], values: Tensor, accumulate: bool, **_: object
) -> Tensor:
    *skipped, mask = indices
    is_masked = mask is not None and mask.dtype == torch.bool and values.numel() == 1
    if mask is not None and is_masked and all(index is None for index in skipped):
        mask = mask.view(mask.shape + (1,) * (x.ndim - len(skipped) - mask.ndim))
        value = values.view(()).to(x.dtype)
        return torch.where(mask, x + value if accumulate else value, x)
    lookup = _lookup(x, indices)
    turned = x.permute(lookup.order)
    table = turned.flatten(0, len(lookup.axes) - 1).movedim(0, lookup.place)
    before, after = table.shape[: lookup.place], table.shape[lookup.place + 1 :]
    shape = before + lookup.rows.shape + after
    values = values.reshape(values.shape[max(values.ndim - len(shape), 0) :]).expand(shape)
    source = values.reshape(*before, lookup.rows.numel(), *after).to(x.dtype)
    result = _put_slices(table, lookup.place, lookup.rows, source, accumulate)
    back = [lookup.order.index(axis) for axis in range(x.ndim)]
    return result.movedim(lookup.place, 0).reshape(turned.shape).permute(back)


def _put_slices(x: Tensor, dim: int, index: Tensor, source: Tensor, accumulate: bool) -> Tensor:
    if x.ndim == 0:
        return _put_slices(x[None], 0, index, source.view(-1), accumulate)[0]
    spread = index.reshape([-1] + [1] * (x.ndim - 1 - dim % x.ndim)).expand(source.shape)
    return (torch.scatter_add if accumulate else torch.scatter)(x, dim, spread.long(), source)


@composite("index_add")
def _index_add(x: Tensor, dim: int, index: Tensor, source: Tensor, alpha: float) -> Tensor:
    return _put_slices(x, dim, index, source if alpha == 1 else alpha * source, accumulate=True)


@composite("index_copy")
def _index_copy(x: Tensor, dim: int, index: Tensor, source: Tensor) -> Tensor:
    return _put_slices(x, dim, index, source, accumulate=False)


@composite("searchsorted")
def _search(
    sorted_sequence: Tensor,
    x: Tensor,
    out_int32: bool,
    right: bool,
    side: str | None,
    sorter: object,
) -> Tensor:
    # A count of the entries before each value, which no order of them changes.
    entries = sorted_sequence if sorted_sequence.ndim == 1 else sorted_sequence[..., None, :]
    values = x[..., None] if isinstance(x, Tensor) else x
    follows = entries > values if right or side == "right" else entries >= values
    return (~follows).sum(-1, dtype=torch.int32 if out_int32 else torch.int64)


@composite("bucketize")
def _bucketize(x: Tensor, boundaries: Tensor, out_int32: bool, right: bool) -> Tensor:
    return torch.searchsorted(boundaries, x, out_int32=out_int32, right=right)


@composite("flip")
def _flip(x: Tensor, dims: Sequence[int]) -> Tensor:
    for dim in dims:
        x = x.index_select(dim, torch.arange(x.shape[dim] - 1, -1, -1, device="meta"))
    return x


@composite("repeat")
def _repeat(x: Tensor, repeats: Sequence[int]) -> Tensor:
    for axis, count in zip(range(-len(repeats), 0), repeats, strict=True):
        x = x[(None,) * (len(repeats) - x.ndim)].unsqueeze(axis - 1)
        x = x.expand(*x.shape[: axis - 1], count, *x.shape[axis:]).flatten(axis - 1, axis)
    return x


@composite("constant_pad_nd")
def _pad(x: Tensor, pad: Sequence[int], value: float) -> Tensor:
    for axis, before, after in zip(range(x.ndim - 1, -1, -1), pad[::2], pad[1::2], strict=False):
        first = max(-before, 0)
        parts = [x.narrow(axis, first, x.shape[axis] - first + min(after, 0))]
        for place, extent in ((0, before), (2, after)):
            if extent > 0:
                shape = (*x.shape[:axis], extent, *x.shape[axis + 1 :])
                parts.insert(place, x.new_full(shape, value))
        x = torch.cat(parts, axis) if len(parts) > 1 else parts[0]
    return x


def _write_through(view: str) -> None:
    def scatter(x: Tensor, src: Tensor, **where: object) -> Tensor:
        result = x.clone()
        getattr(torch.ops.aten, view)(result, *where.values()).copy_(src)
        return result

    COMPOSITES[f"{view}_scatter"] = scatter


for _view in ("slice", "select", "diagonal"):
    _write_through(_view)
