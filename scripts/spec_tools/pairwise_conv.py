"""Pairwise covers of the attributes of the three convolutions."""

import math
from dataclasses import dataclass
from typing import Any

from spec_tools.conv_geometry import Axis
from spec_tools.cover import Factors, Pair, Row, pairwise_cover
from spec_tools.operands import FLOAT_TYPES, INTEGER_TYPES, float_keys, product_types, slice_of
from spec_tools.spec_file import Case, Tensor

# Each level's value on up to three axes. A convolution with fewer axes takes the first ones.
_TAPS = {"1": (1, 1, 1), "3": (3, 3, 3), "2": (2, 2, 2), "mixed": (4, 1, 3)}
_STEPS = {"1": (1, 1, 1), "2": (2, 2, 2), "mixed": (3, 1, 2)}
_PADS = {
    "none": ((0, 0), (0, 0), (0, 0)),
    "one": ((1, 1), (1, 1), (1, 1)),
    "per_axis": ((2, 2), (0, 0), (1, 1)),
    "asymmetric": ((0, 2), (1, 0), (2, 1)),
    "negative": ((-1, 1), (0, -1), (-1, -1)),
    "same": ((0, 0), (0, 0), (0, 0)),
}
_FLIPS = {"no": (False,) * 3, "all": (True,) * 3, "first": (True, False, False)}
_OUTPUTS = {"1": (37,), "2": (5, 7), "3": (3, 4, 5)}
_BATCH = 2

# Channels and filters in a group. Above 8 channels no kernel is compiled for the shape alone.
_GROUP_SIZES = {"odd": (11, 13), "aligned": (16, 48), "wide": (64, 64)}
_BLOCK_SIZES = {"nchw4": (12, 20), "nchw32": (32, 32)}

_GEOMETRY: Factors = {
    "axes": list(_OUTPUTS),
    "filter": list(_TAPS),
    "stride": list(_STEPS),
    "pad": list(_PADS),
    "dilation": ["1", "2"],
    "input_dilation": ["1", "2"],
    "flip": list(_FLIPS),
}
_NO_YES = ["no", "yes"]
_FUSED: Factors = {"bias": _NO_YES, "side": ["no", "yes", "in_place"], "relu": _NO_YES}
_ANY_MEMORY: Factors = {"groups": ["1", "2", "depthwise"], "layout": ["nchw", "nhwc", "sliced"]}
_FLOAT: Factors = {**_GEOMETRY, **_ANY_MEMORY, "type": FLOAT_TYPES, "alpha": _NO_YES}
_TENSOR_CORE: Factors = {
    **_GEOMETRY,
    "groups": ["1", "2"],
    "layout": ["nhwc"],
    "channels": ["aligned", "wide"],
    "type": ["f16", "bf16", "tf32"],
}


@dataclass
class _Shapes:
    x: list[int]
    w: list[int]
    y: list[int]
    attrs: dict[str, Any]


def _axes(row: Row) -> list[Axis]:
    axes = []
    for index, outputs in enumerate(_OUTPUTS[row["axes"]]):
        axis = Axis(
            taps=_TAPS[row["filter"]][index],
            stride=_STEPS[row["stride"]][index],
            dilation=int(row["dilation"]),
            input_dilation=int(row["input_dilation"]),
            pad=_PADS[row["pad"]][index],
            flip=_FLIPS[row["flip"]][index],
        )
        if row["pad"] == "same":
            axis.input = outputs * axis.stride // axis.input_dilation + 1
            axis.pad_same()
        else:
            axis.fit_input(outputs)
        if not axis.meets_input:
            # Even steps from an odd start would multiply nothing, and any kernel would pass.
            axis.input_dilation += 1
            axis.fit_input(outputs)
        axes.append(axis)
    return axes


def _attributes(row: Row, axes: list[Axis], groups: int) -> dict[str, Any]:
    """Each in the form that its level names, and none that is at its default."""
    pad_forms = {"none": 0, "one": 1, "same": "same", "per_axis": [axis.pad[0] for axis in axes]}
    strides = [axis.stride for axis in axes]
    spreads = [axis.input_dilation for axis in axes]
    flips = [axis.flip for axis in axes]
    values = {
        "stride": (strides if row["stride"] == "mixed" else strides[0], 1),
        "pad": (pad_forms.get(row["pad"], [list(axis.pad) for axis in axes]), 0),
        "dilation": (axes[0].dilation, 1),
        "input_dilation": (spreads if len(set(spreads)) > 1 else spreads[0], 1),
        "flip": (flips if row["flip"] == "first" else flips[0], False),
        "groups": (groups, 1),
        "alpha": (-0.7 if row.get("alpha") == "yes" else 1, 1),
    }
    return {name: value for name, (value, default) in values.items() if value != default}


def _shapes(row: Row) -> _Shapes:
    axes = _axes(row)
    if row["groups"] == "depthwise":
        groups, channels, filters = 3, 1, 2
    else:
        groups = int(row["groups"])
        channels, filters = _BLOCK_SIZES.get(
            row["layout"], _GROUP_SIZES[row.get("channels", "odd")]
        )
    return _Shapes(
        x=[_BATCH, groups * channels, *(axis.input for axis in axes)],
        w=[groups * filters, channels, *(axis.taps for axis in axes)],
        y=[_BATCH, groups * filters, *(axis.output for axis in axes)],
        attrs=_attributes(row, axes, groups),
    )


def _tensor(row: Row, shape: list[int]) -> Tensor:
    return {"shape": shape} | (slice_of(shape) if row["layout"] == "sliced" else {})


def _layout(row: Row) -> Case:
    return {} if row["layout"] == "sliced" else {"layout": row["layout"]}


def _forward(row: Row) -> Case:
    shapes = _shapes(row)
    filters = shapes.w[0]
    types = product_types(row["type"], math.prod(shapes.w[1:]), filters, channel_axis=0)
    inputs = {"x": _tensor(row, shapes.x) | types.data, "w": _tensor(row, shapes.w) | types.weights}
    y = _tensor(row, shapes.y) | types.result
    attrs = shapes.attrs
    if types.alpha != 1:
        attrs["alpha"] = types.alpha
    if row["bias"] == "yes":
        inputs["bias"] = {"shape": [filters]} | types.bias
    if row["side"] != "no":
        inputs["side"] = _tensor(row, shapes.y) | types.side
        if row["type"] != "i8_exact":
            attrs["side_scale"] = 0.3
    if row["side"] == "in_place":
        y["alias"] = "side"
    if row["relu"] == "yes":
        attrs["activation"] = "relu"
    operands = {"inputs": inputs, "attrs": attrs, "outputs": {"y": y}}
    return {"op": "conv", **types.case, **_layout(row), **operands}


def _gradient(op: str, row: Row) -> Case:
    shapes = _shapes(row)
    x, w, dy = (_tensor(row, shape) for shape in (shapes.x, shapes.w, shapes.y))
    if op == "conv_backward_data":
        inputs, outputs = {"dy": dy, "w": w}, {"dx": x}
    else:
        inputs, outputs = {"x": x, "dy": dy}, {"dw": w}
        if row["bias"] == "yes":
            outputs["dbias"] = {"shape": shapes.w[:1]}
    operands = {"inputs": inputs, "attrs": shapes.attrs, "outputs": outputs}
    return {"op": op, **float_keys(row["type"]), **_layout(row), **operands}


def conv_covers() -> dict[str, list[Case]]:
    """The cases of each cover, by its name."""
    integer = {
        **_GEOMETRY,
        **_ANY_MEMORY,
        **_FUSED,
        "layout": [*_ANY_MEMORY["layout"], *_BLOCK_SIZES],
        "type": INTEGER_TYPES,
    }
    # A channel block must divide the channels of a group.
    conflicts: list[Pair] = [(("groups", "depthwise"), ("layout", name)) for name in _BLOCK_SIZES]
    aligned = {**_TENSOR_CORE, **_FUSED, "type": [*_TENSOR_CORE["type"], "per_tensor"]}
    covers = {
        "conv/float": [_forward(row) for row in pairwise_cover({**_FLOAT, **_FUSED})],
        "conv/integer": [_forward(row) for row in pairwise_cover(integer, conflicts)],
        "conv/aligned": [_forward(row) for row in pairwise_cover(aligned)],
    }
    for op, own in (("conv_backward_data", {}), ("conv_backward_filter", {"bias": _NO_YES})):
        for name, factors in (("float", _FLOAT), ("aligned", _TENSOR_CORE)):
            rows = pairwise_cover({**factors, **own})
            covers[f"{op}/{name}"] = [_gradient(op, row) for row in rows]
    return covers
