"""Random matrix products, convolutions and their gradients."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Any

from spec_tools.conv_geometry import Axis
from spec_tools.families import Ops
from spec_tools.problems import Drawn, shape_of
from spec_tools.random_operands import BYTES, FLOATS, FP8, Draw, Format


@dataclass
class _Formats:
    data: Format
    weights: Format
    bias: Format
    result: Format
    alpha: float
    side_scale: float


def _wider_or_same(draw: Draw, dtype: str) -> Format:
    return Format(dtype if dtype == "f64" else draw.choice([dtype, "f32"]))


def _formats(draw: Draw, terms: int, channel_axis: int, channels: int) -> _Formats:
    kind = draw.choice(["float", "float", "exact", "scaled", "quantized", "quantized"])
    if kind == "float":
        dtype = draw.choice(FLOATS)
        bias, y = _wider_or_same(draw, dtype), _wider_or_same(draw, dtype)
        return _Formats(Format(dtype), Format(dtype), bias, y, draw.factor(), draw.factor())

    data, weights = Format(draw.choice(BYTES)), Format(draw.choice(BYTES))
    if kind == "exact":
        return _Formats(data, weights, Format("i32"), Format("i32"), 1, 1)
    # Brings a sum of products of bytes back to about the range of a byte.
    shrink = 2.0 ** -round(math.log2(128 * math.sqrt(terms)))
    if kind == "scaled":
        y = Format(draw.choice([*BYTES, "f32"]))
        return _Formats(data, weights, Format("f32"), y, shrink, draw.factor())

    data = draw.quantized(data.dtype, 1 / 64)
    weights = draw.quantized(weights.dtype, 1 / 64, draw.choice([None, channel_axis]), channels)
    bias = draw.choice([Format("f32"), draw.quantized("i32", 1 / 4096)])
    y = draw.quantized(draw.choice([*BYTES, "i32"]), 1 / 4096 / shrink)
    y = Format("f32") if draw.chance(0.2) else y
    return _Formats(data, weights, bias, y, draw.factor(), draw.factor())


def matmul(draw: Draw) -> Drawn:
    m, n, k = draw.shape(3, largest=5)
    batch = draw.shape(draw.randint(0, 2), largest=3)
    b_shape = [*draw.broadcast_from(batch), k, n]
    forms = _formats(draw, k, len(b_shape) - 1, n)
    a = draw.operand(forms.data, [*draw.broadcast_from(batch), m, k])
    attrs = {"alpha": forms.alpha, "activation": draw.choice(["none", "relu"])}
    drawn = Drawn({"a": a, "b": draw.operand(forms.weights, b_shape)}, {"y": forms.result}, attrs)
    bias = draw.operand(forms.bias, draw.broadcast_from(shape_of("matmul", drawn)))
    drawn.inputs |= draw.some({"bias": bias})
    return drawn


class _Convolution:
    """A random geometry."""

    def __init__(self, draw: Draw) -> None:
        rank = draw.choice([1, 1, 2, 2, 3])
        self.same = draw.chance(0.2)
        self.axes = [self._axis(draw, largest=5 - rank) for _ in range(rank)]
        self.groups = draw.choice([1, 1, 2, 3])
        batch, channels, filters = draw.shape(3, largest=2)
        self.x = [batch, self.groups * channels, *(axis.input for axis in self.axes)]
        self.w = [self.groups * filters, channels, *(axis.taps for axis in self.axes)]

    def _axis(self, draw: Draw, largest: int) -> Axis:
        axis = Axis(
            taps=draw.randint(1, largest),
            stride=draw.choice([1, 1, 2, 3]),
            dilation=draw.choice([1, 1, 2]),
            input_dilation=draw.choice([1, 1, 2, 3]),
            pad=(draw.randint(-1, 2), draw.randint(-1, 2)),
            flip=draw.chance(0.3),
        )
        axis.fit_input(draw.randint(1, largest))
        axis.input += draw.randint(0, 1)
        return axis

    def _column(self, name: str) -> list[Any]:
        return [getattr(axis, name) for axis in self.axes]

    def attributes(self, alpha: float) -> dict[str, Any]:
        attrs = {
            name: self._column(name) for name in ("stride", "dilation", "input_dilation", "flip")
        }
        pad = "same" if self.same else [list(pair) for pair in self._column("pad")]
        return {**attrs, "pad": pad, "groups": self.groups, "alpha": alpha}


def conv(draw: Draw) -> Drawn:
    convolution = _Convolution(draw)
    filters = convolution.w[0]
    forms = _formats(draw, math.prod(convolution.w[1:]), 0, filters)
    x, w = draw.operand(forms.data, convolution.x), draw.operand(forms.weights, convolution.w)
    attrs = convolution.attributes(forms.alpha) | {"activation": draw.choice(["none", "relu"])}
    inputs = {"x": x, "w": w} | draw.some({"bias": draw.operand(forms.bias, [filters])})
    drawn = Drawn(inputs, {"y": forms.result}, attrs)
    if draw.chance(0.5):
        inputs["side"] = draw.operand(
            draw.choice([forms.result, forms.data]), shape_of("conv", drawn)
        )
        attrs["side_scale"] = forms.side_scale
    return drawn


def conv_gradient(known: str, outputs: list[str], draw: Draw) -> Drawn:
    convolution = _Convolution(draw)
    form, attrs = Format(draw.choice(FLOATS)), convolution.attributes(draw.factor())
    factors = {"x": draw.operand(form, convolution.x), "w": draw.operand(form, convolution.w)}
    dy = draw.operand(form, shape_of("conv", Drawn(factors, {"y": form}, attrs)))
    formats = {name: _wider_or_same(draw, form.dtype) for name in outputs}
    shapes = {"dx": convolution.x, "dw": convolution.w}
    return Drawn({known: factors[known], "dy": dy}, formats, attrs, shapes)


def scaled_matmul(draw: Draw) -> Drawn:
    m, n, k = draw.shape(3, largest=6)
    a_type = draw.choice([*FP8, "f16", "bf16"])
    b_type = draw.choice(FP8 if a_type in FP8 else ["i4", "u4", *BYTES])
    inputs = {"a": draw.operand(Format(a_type), [m, k]), "b": draw.operand(Format(b_type), [k, n])}
    attrs = {}
    form = Format("f32" if a_type in FP8 else a_type)
    for factor, shape in draw.some({"a": [m, k], "b": [k, n]}).items():
        block = [draw.randint(1, extent) for extent in shape]
        counts = [-(-extent // size) for extent, size in zip(shape, block, strict=True)]
        if any(extent % size for extent, size in zip(shape, block, strict=True)):
            attrs[f"{factor}_block"] = block
        inputs[f"{factor}_scale"] = draw.operand(form, counts)
        if factor == "b":
            inputs |= draw.some({"b_zero": draw.operand(form, counts)})
    inputs |= draw.some({"bias": draw.operand(form, draw.broadcast_from([m, n]))})
    return Drawn(inputs, {"y": Format(draw.choice(["bf16", "f16", "f32", *FP8]))}, attrs)


def grouped_matmul(draw: Draw) -> Drawn:
    groups, m, n, k = draw.shape(4, largest=5)
    form = Format(draw.choice(FLOATS[1:]))
    inputs = {
        "a": draw.operand(form, [m, k]),
        "b": draw.operand(form, [groups, k, n]),
        "offsets": draw.integers(sorted(draw.randint(0, m) for _ in range(groups)), [groups]),
    }
    return Drawn(inputs, {"y": _wider_or_same(draw, form.dtype)})


OPS: Ops = {
    "matmul": (matmul, 3),
    "conv": (conv, 5),
    "conv_backward_data": (partial(conv_gradient, "w", ["dx"]), 2),
    "conv_backward_filter": (partial(conv_gradient, "x", ["dw", "dbias"]), 2),
    "scaled_matmul": (scaled_matmul, 4),
    "grouped_matmul": (grouped_matmul, 2),
}
