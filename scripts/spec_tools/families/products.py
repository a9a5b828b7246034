"""Random matrix products, convolutions and their gradients, with PyTorch's results."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
from torch.nn import functional

from spec_tools.conv_geometry import Axis
from spec_tools.families import Ops
from spec_tools.spec_file import Case
from spec_tools.torch_operands import BYTES, FLOATS, Draw, Format, Operand, result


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


def _activate(draw: Draw, real: torch.Tensor, attrs: dict[str, Any]) -> torch.Tensor:
    attrs["activation"] = draw.choice(["none", "relu"])
    return torch.relu(real) if attrs["activation"] == "relu" else real


def matmul(draw: Draw) -> Case:
    m, n, k = draw.shape(3, largest=5)
    batch = draw.shape(draw.randint(0, 2), largest=3)
    b_shape = [*draw.broadcast_from(batch), k, n]
    forms = _formats(draw, k, len(b_shape) - 1, n)
    a = draw.operand(forms.data, [*draw.broadcast_from(batch), m, k])
    inputs = {"a": a, "b": draw.operand(forms.weights, b_shape)}
    real = forms.alpha * torch.matmul(a.real, inputs["b"].real)
    if draw.chance(0.5):
        inputs["bias"] = draw.operand(forms.bias, draw.broadcast_from(list(real.shape)))
        real = real + inputs["bias"].real
    attrs = {"alpha": forms.alpha}
    y = result(forms.result, _activate(draw, real, attrs))
    return {"inputs": draw.state(inputs), "attrs": attrs, "outputs": draw.state({"y": y})}


class _Convolution:
    """A random geometry, and the function of x and w that it stands for."""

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
        if self.same:
            axis.pad_same()
        return axis

    def _column(self, name: str) -> list[Any]:
        return [getattr(axis, name) for axis in self.axes]

    def attributes(self, alpha: float) -> dict[str, Any]:
        attrs = {
            name: self._column(name) for name in ("stride", "dilation", "input_dilation", "flip")
        }
        pad = "same" if self.same else [list(pair) for pair in self._column("pad")]
        return {**attrs, "pad": pad, "groups": self.groups, "alpha": alpha}

    def __call__(self, x: torch.Tensor, w: torch.Tensor) -> torch.Tensor:
        spread = x.new_zeros([*x.shape[:2], *self._column("spread_input")])
        spread[(..., *(slice(None, None, step) for step in self._column("input_dilation")))] = x
        w = w.flip([2 + index for index, axis in enumerate(self.axes) if axis.flip])
        strides = self._column("stride")
        # PyTorch has its own `same` only without strides.
        padding = "same" if self.same and set(strides) == {1} else "valid"
        if padding == "valid":
            spread = functional.pad(spread, [side for axis in self.axes[::-1] for side in axis.pad])
        convolve = (functional.conv1d, functional.conv2d, functional.conv3d)[len(self.axes) - 1]
        return convolve(spread, w, None, strides, padding, self._column("dilation"), self.groups)

    def per_filter(self, values: torch.Tensor) -> torch.Tensor:
        return values.reshape([-1] + [1] * len(self.axes))


def conv(draw: Draw) -> Case:
    convolution = _Convolution(draw)
    filters = convolution.w[0]
    forms = _formats(draw, math.prod(convolution.w[1:]), 0, filters)
    x, w = draw.operand(forms.data, convolution.x), draw.operand(forms.weights, convolution.w)
    inputs = {"x": x, "w": w}
    attrs = convolution.attributes(forms.alpha)
    real = forms.alpha * convolution(x.real, w.real)
    if draw.chance(0.5):
        inputs["bias"] = draw.operand(forms.bias, [filters])
        real = real + convolution.per_filter(inputs["bias"].real)
    if draw.chance(0.5):
        inputs["side"] = draw.operand(draw.choice([forms.result, forms.data]), list(real.shape))
        attrs["side_scale"] = forms.side_scale
        real = real + forms.side_scale * inputs["side"].real
    y = result(forms.result, _activate(draw, real, attrs))
    return {"inputs": draw.state(inputs), "attrs": attrs, "outputs": draw.state({"y": y})}


def _gradient(inputs: list[str], outputs: list[str]) -> Callable[[Draw], Case]:
    """Draws cases whose outputs autograd finds."""

    def draw_case(draw: Draw) -> Case:
        convolution = _Convolution(draw)
        form, alpha = Format(draw.choice(FLOATS)), draw.factor()
        known = {"x": draw.operand(form, convolution.x), "w": draw.operand(form, convolution.w)}
        x, w = (known[name].real.clone().requires_grad_() for name in ("x", "w"))
        bias = w.new_zeros(convolution.w[0], requires_grad=True)
        y = alpha * (convolution(x, w) + convolution.per_filter(bias))
        known["dy"] = draw.operand(form, list(y.shape))
        y.backward(known["dy"].real)
        found: dict[str, Operand] = {
            name: result(_wider_or_same(draw, form.dtype), leaf.grad)
            for name, leaf in (("dx", x), ("dw", w), ("dbias", bias))
        }
        return {
            "inputs": draw.state({name: known[name] for name in inputs}),
            "attrs": convolution.attributes(alpha),
            "outputs": draw.state({name: found[name] for name in outputs}),
        }

    return draw_case


conv_backward_data = _gradient(["dy", "w"], ["dx"])
conv_backward_filter = _gradient(["x", "dy"], ["dw", "dbias"])


OPS: Ops = {
    "matmul": (matmul, 3),
    "conv": (conv, 5),
    "conv_backward_data": (conv_backward_data, 2),
    "conv_backward_filter": (conv_backward_filter, 2),
}
