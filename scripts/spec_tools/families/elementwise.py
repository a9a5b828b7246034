"""Random elementwise cases, with PyTorch's results."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import torch

from spec_tools.families import Ops
from spec_tools.spec_file import Case
from spec_tools.torch_operands import BYTES, DTYPES, FLOATS, Draw, Format, Operand, result

_F32_BITS = 23
_QUANTIZED = (*BYTES, "i32")
_NUMBERS = (*FLOATS, "i64", "i32", "i16", *BYTES)
_QUANTIZABLE = ("add", "sub", "mul", "div", "min", "max", "relu")
_SPECIAL = (0.0, -0.0, 1.0, -1.0, 2.0, -30.0, 30.0, math.inf, -math.inf, math.nan)


def _divide(a: torch.Tensor, b: torch.Tensor) -> torch.Tensor:
    if a.is_floating_point():
        return a / b
    # PyTorch refuses an integer division by zero.
    return torch.where(b == 0, 0, torch.div(a, torch.where(b == 0, 1, b), rounding_mode="trunc"))


# Each function, the number of its inputs, and their dtypes.
_FUNCTIONS: dict[str, tuple[Callable[..., torch.Tensor], int, Sequence[str]]] = {
    **{op: (getattr(torch, op), 2, _NUMBERS) for op in ("add", "sub", "mul")},
    "div": (_divide, 2, _NUMBERS),
    "min": (torch.minimum, 2, list(DTYPES)),
    "max": (torch.maximum, 2, list(DTYPES)),
    "pow": (torch.pow, 2, FLOATS),
    **{op: (getattr(torch, op), 2, list(DTYPES)) for op in ("eq", "ne", "lt", "le", "gt", "ge")},
    **{op: (getattr(torch, op), 1, _NUMBERS) for op in ("relu", "neg", "abs", "sign", "square")},
    **{op: (getattr(torch, op), 1, FLOATS) for op in ("sqrt", "rsqrt", "reciprocal", "erf")},
    **{op: (getattr(torch, op), 1, FLOATS) for op in ("exp", "exp2", "log", "log2")},
    **{op: (getattr(torch, op), 1, FLOATS) for op in ("sin", "cos", "sigmoid", "tanh")},
    **{op: (getattr(torch, op), 1, FLOATS) for op in ("log1p", "expm1")},
    **{op: (getattr(torch, op), 1, _NUMBERS) for op in ("floor", "round")},
    **{op: (getattr(torch.nn.functional, op), 1, FLOATS) for op in ("silu", "gelu")},
    "sigmoid2": (lambda x: torch.reciprocal(1 + torch.exp2(-x)), 1, FLOATS),
    "tanh2": (lambda x: torch.tanh(x * math.log(2)), 1, FLOATS),
    "safelog": (lambda x: torch.where(x > 0, torch.log(x), -50), 1, FLOATS),
    "is_finite": (torch.isfinite, 1, list(DTYPES)),
}


def _any_shape(draw: Draw) -> list[int]:
    return draw.shape(draw.randint(0, 3))


def _any_quantization(draw: Draw, shape: list[int]) -> Format:
    if not shape or draw.chance(0.5):
        return draw.quantized(draw.choice(_QUANTIZED), 1 / 64)
    axis = draw.randrange(len(shape))
    return draw.quantized(draw.choice(_QUANTIZED), 1 / 64, axis, shape[axis])


def _convert(draw: Draw, x: Operand, form: Format) -> Case:
    return {"inputs": draw.state({"x": x}), "outputs": draw.state({"y": result(form, x.real)})}


def _with_special_values(draw: Draw, form: Format, shape: list[int]) -> Operand:
    operand = draw.operand(form, shape, _F32_BITS)
    elements = operand.stored.view(-1)
    for index in range(len(elements)):
        if draw.chance(0.25):
            elements[index] = draw.choice(_SPECIAL if form.dtype in FLOATS else (0, 1))
    return operand


def function(op: str, draw: Draw) -> Case:
    compute, arity, dtypes = _FUNCTIONS[op]
    shape = _any_shape(draw)
    shapes = {"x": shape} if arity == 1 else {name: draw.broadcast_from(shape) for name in "ab"}
    if op in _QUANTIZABLE and draw.chance(0.4):
        inputs = {
            name: draw.operand(_any_quantization(draw, own), own) for name, own in shapes.items()
        }
        real = compute(*(operand.real for operand in inputs.values()))
        y = result(draw.quantized(draw.choice(BYTES), 1 / 16), real.nan_to_num())
    else:
        form = Format(draw.choice(dtypes))
        inputs = {name: _with_special_values(draw, form, own) for name, own in shapes.items()}
        # PyTorch's own integers wrap, as Assay's must.
        got = compute(*(x.real if form.dtype in FLOATS else x.stored for x in inputs.values()))
        form = Format("bool") if got.dtype == torch.bool else form
        y = result(form, got) if form.dtype in FLOATS else Operand(form, got)
    return {"inputs": draw.state(inputs), "outputs": draw.state({"y": y})}


def select(draw: Draw) -> Case:
    shape = _any_shape(draw)
    form = Format(draw.choice(list(DTYPES)))
    cond = draw.operand(Format("bool"), draw.broadcast_from(shape))
    a, b = (draw.operand(form, draw.broadcast_from(shape), _F32_BITS) for _ in range(2))
    y = Operand(form, torch.where(cond.stored, a.stored, b.stored))
    return {"inputs": draw.state({"cond": cond, "a": a, "b": b}), "outputs": draw.state({"y": y})}


def fill(draw: Draw) -> Case:
    shape = _any_shape(draw)
    value: float = draw.randint(0, 2**10) / 2**7
    if draw.chance(0.3):
        y = result(_any_quantization(draw, shape), torch.full(shape, value, dtype=torch.float64))
    else:
        form = Format(draw.choice(list(DTYPES)))
        value = draw.getrandbits(63) if form.dtype == "i64" else value
        y = Operand(form, torch.full(shape, value, dtype=DTYPES[form.dtype]))
    return {"inputs": {}, "attrs": {"value": value}, "outputs": draw.state({"y": y})}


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
    **{op: (partial(function, op), 2 if op in _QUANTIZABLE else 1) for op in _FUNCTIONS},
    "select": (select, 1),
    "fill": (fill, 1),
    "copy": (copy, 1),
    "cast": (cast, 2),
    "quantize": (quantize, 1),
    "dequantize": (dequantize, 1),
    "rescale": (rescale, 1),
}
