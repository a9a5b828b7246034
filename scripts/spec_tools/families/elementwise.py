"""Random elementwise cases, with PyTorch's results."""

import torch

from spec_tools.families import Ops
from spec_tools.spec_file import Case
from spec_tools.torch_operands import BYTES, DTYPES, FLOATS, Draw, Format, Operand, result

_F32_BITS = 23
_QUANTIZED = (*BYTES, "i32")


def _any_shape(draw: Draw) -> list[int]:
    return draw.shape(draw.randint(0, 3))


def _any_quantization(draw: Draw, shape: list[int]) -> Format:
    if not shape or draw.chance(0.5):
        return draw.quantized(draw.choice(_QUANTIZED), 1 / 64)
    axis = draw.randrange(len(shape))
    return draw.quantized(draw.choice(_QUANTIZED), 1 / 64, axis, shape[axis])


def _convert(draw: Draw, x: Operand, form: Format) -> Case:
    return {"inputs": draw.state({"x": x}), "outputs": draw.state({"y": result(form, x.real)})}


def add(draw: Draw) -> Case:
    shape = _any_shape(draw)
    if draw.chance(0.4):
        forms = [draw.quantized(draw.choice(BYTES), size) for size in (1 / 64, 1 / 32, 1 / 16)]
    else:
        forms = [Format(draw.choice([dtype for dtype in DTYPES if dtype != "bool"]))] * 3
    a, b = (draw.operand(form, draw.broadcast_from(shape), _F32_BITS) for form in forms[:2])
    # PyTorch's own integers wrap, as Assay's must.
    y = (
        result(forms[2], a.real + b.real)
        if a.format.scales
        else Operand(a.format, a.stored + b.stored)
    )
    return {"inputs": draw.state({"a": a, "b": b}), "outputs": draw.state({"y": y})}


def copy(draw: Draw) -> Case:
    form = Format(draw.choice(list(DTYPES)))
    return _convert(draw, draw.operand(form, _any_shape(draw), _F32_BITS), form)


def cast(draw: Draw) -> Case:
    source, target = (Format(draw.choice(list(DTYPES))) for _ in range(2))
    x = draw.operand(source, _any_shape(draw), _F32_BITS)
    alpha = draw.choice([1, 1, 0.25, -2, *([128] if source.dtype in FLOATS else [])])
    real = alpha * x.real
    y = result(target, real if target.dtype in (*FLOATS, "bool") else torch.trunc(real))
    attrs = {"alpha": alpha}
    return {"inputs": draw.state({"x": x}), "attrs": attrs, "outputs": draw.state({"y": y})}


def quantize(draw: Draw) -> Case:
    shape = _any_shape(draw)
    x = draw.operand(Format(draw.choice(FLOATS)), shape)
    return _convert(draw, x, _any_quantization(draw, shape))


def dequantize(draw: Draw) -> Case:
    shape = _any_shape(draw)
    x = draw.operand(_any_quantization(draw, shape), shape)
    return _convert(draw, x, Format(draw.choice(FLOATS)))


def rescale(draw: Draw) -> Case:
    shape = _any_shape(draw)
    x = draw.operand(_any_quantization(draw, shape), shape)
    return _convert(draw, x, _any_quantization(draw, shape))


OPS: Ops = {
    "add": (add, 2),
    "copy": (copy, 1),
    "cast": (cast, 2),
    "quantize": (quantize, 1),
    "dequantize": (dequantize, 1),
    "rescale": (rescale, 1),
}
