"""The two layouts that PyTorch's strides cannot express: blocks of channels, and 4-bit pairs."""

import torch
from torch import Tensor

from assay import backend
from assay._arrays import stored_layout
from assay.pytorch.formats import PACKED_RANGES


def _packed_axis(operand: backend.Tensor) -> int:
    stored_shape = stored_layout(operand)[0]
    return [
        stored == whole for stored, whole in zip(stored_shape, operand.shape, strict=True)
    ].index(False)


def to_logical(stored: Tensor, operand: backend.Tensor) -> Tensor:
    if operand.channel_block > 1:
        return stored.movedim(-1, 2).flatten(1, 2)[:, : operand.shape[1]]
    if operand.dtype not in PACKED_RANGES or stored.numel() == 0:
        return stored
    axis = _packed_axis(operand)
    # Shifting a signed byte to the right extends its sign.
    pairs = stored.view(torch.int8 if operand.dtype == "i4" else torch.uint8).movedim(axis, -1)
    return torch.stack([(pairs << 4) >> 4, pairs >> 4], -1).flatten(-2).movedim(-1, axis)


def to_stored(logical: Tensor, operand: backend.Tensor, like: Tensor) -> Tensor:
    if operand.channel_block > 1:
        return torch.unflatten(logical, 1, (-1, operand.channel_block)).movedim(2, -1)
    if operand.dtype not in PACKED_RANGES:
        return logical
    axis = _packed_axis(operand)
    values = logical.movedim(axis, -1)
    pairs: Tensor = values[..., 0::2] & 15 | values[..., 1::2] << 4
    return torch.movedim(pairs, -1, axis).view(like.dtype)
