"""Random problems of elementwise ops."""

import math
from collections.abc import Sequence
from functools import partial

from assay.pytorch.elementwise import BINARY, UNARY
from spec_tools.families import Ops
from spec_tools.problems import Drawn
from spec_tools.random_operands import BYTES, FLOATS, FP8, NUMBERS, PLAIN, Draw, Format, Operand

_F32_BITS = 23
_QUANTIZED = (*BYTES, "i32")
_CASTABLE = (*PLAIN, *FP8, "i4", "u4")
_QUANTIZABLE = ("add", "sub", "mul", "div", "min", "max", "relu")
_TESTS = ("eq", "ne", "lt", "le", "gt", "ge", "is_finite")
_SPECIAL = (0.0, -0.0, 1.0, -1.0, 2.0, 2.5, -30.0, 30.0, math.inf, -math.inf, math.nan)
# Any other function takes floats.
_TYPES: dict[str, Sequence[str]] = {
    **dict.fromkeys((*_QUANTIZABLE, "neg", "abs", "sign", "square", "floor", "round"), NUMBERS),
    **dict.fromkeys(("min", "max", *_TESTS), PLAIN),
}


def _any_shape(draw: Draw) -> list[int]:
    return draw.shape(draw.randint(0, 3))


def _any_quantization(draw: Draw, shape: list[int]) -> Format:
    if not shape or draw.chance(0.5):
        return draw.quantized(draw.choice(_QUANTIZED), 1 / 64)
    axis = draw.randrange(len(shape))
    return draw.quantized(draw.choice(_QUANTIZED), 1 / 64, axis, shape[axis])


def _with_special_values(draw: Draw, form: Format, shape: list[int]) -> Operand:
    operand = draw.operand(form, shape, _F32_BITS)
    elements = operand.stored.view(-1)
    for index in range(len(elements)):
        if draw.chance(0.25):
            elements[index] = draw.choice(_SPECIAL if form.dtype in FLOATS else (0, 1))
    return operand


def function(op: str, draw: Draw) -> Drawn:
    shape = _any_shape(draw)
    shapes = {"x": shape} if op in UNARY else {name: draw.broadcast_from(shape) for name in "ab"}
    if op in _QUANTIZABLE and draw.chance(0.4):
        inputs = {
            name: draw.operand(_any_quantization(draw, own), own) for name, own in shapes.items()
        }
        return Drawn(inputs, {"y": draw.quantized(draw.choice(BYTES), 1 / 16)})
    form = Format(draw.choice(_TYPES.get(op, FLOATS)))
    inputs = {name: _with_special_values(draw, form, own) for name, own in shapes.items()}
    attrs = draw.some({"approximate": "tanh"}) if op == "gelu" else {}
    return Drawn(inputs, {"y": Format("bool") if op in _TESTS else form}, attrs)


def select(draw: Draw) -> Drawn:
    shape, form = _any_shape(draw), Format(draw.choice(PLAIN))
    cond = draw.operand(Format("bool"), draw.broadcast_from(shape))
    a, b = (draw.operand(form, draw.broadcast_from(shape), _F32_BITS) for _ in range(2))
    return Drawn({"cond": cond, "a": a, "b": b}, {"y": form})


def fill(draw: Draw) -> Drawn:
    shape = _any_shape(draw)
    form = _any_quantization(draw, shape) if draw.chance(0.3) else Format(draw.choice(PLAIN))
    value = draw.getrandbits(63) if form.dtype == "i64" else draw.randint(0, 2**10) / 2**7
    return Drawn({}, {"y": form}, {"value": value}, {"y": shape})


def copy(draw: Draw) -> Drawn:
    form = Format(draw.choice(_CASTABLE))
    return Drawn({"x": draw.operand(form, _any_shape(draw), _F32_BITS)}, {"y": form})


def cast(draw: Draw) -> Drawn:
    source, target = (Format(draw.choice(_CASTABLE)) for _ in range(2))
    x = draw.operand(source, _any_shape(draw), _F32_BITS)
    attrs = {
        "alpha": draw.choice([1, 1, 0.25, -2, *([128, 2**15] if source.dtype in FLOATS else [])])
    }
    return Drawn(
        {"x": x},
        {"y": target},
        attrs | (draw.some({"saturate": False}) if target.dtype in FP8 else {}),
    )


def requantize(draw: Draw, *, quantized: str) -> Drawn:
    shape = _any_shape(draw)
    x, y = (
        _any_quantization(draw, shape) if name in quantized else Format(draw.choice(FLOATS))
        for name in "xy"
    )
    return Drawn({"x": draw.operand(x, shape)}, {"y": y})


def rope(draw: Draw) -> Drawn:
    form = Format(draw.choice(FLOATS[1:]))
    batch, heads, length, pairs = draw.shape(4, 3)
    table = [length + draw.randint(0, 2), pairs]
    inputs = {
        "x": draw.operand(form, [batch, heads, length, 2 * pairs + draw.choice([0, 0, 2])]),
        "cos": draw.operand(form, table),
        "sin": draw.operand(form, table),
    }
    inputs |= draw.some({"positions": draw.indices([batch, length], table[0], negative=False)})
    return Drawn(inputs, {"y": form}, draw.some({"interleaved": True}))


OPS: Ops = {
    **{op: (partial(function, op), 2 if op in _QUANTIZABLE else 1) for op in BINARY | UNARY},
    "select": (select, 1),
    "fill": (fill, 1),
    "copy": (copy, 1),
    "cast": (cast, 6),
    "quantize": (partial(requantize, quantized="y"), 1),
    "dequantize": (partial(requantize, quantized="x"), 1),
    "rescale": (partial(requantize, quantized="xy"), 1),
    "rope": (rope, 3),
}
