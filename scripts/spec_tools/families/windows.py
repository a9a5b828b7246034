"""Random problems of pooling and LRN."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from spec_tools.families import Ops
from spec_tools.problems import Drawn, results_of
from spec_tools.random_operands import BYTES, FLOATS, PLAIN, Draw, Format

_TYPES = {"max_pool": PLAIN, "avg_pool": (*FLOATS, *FLOATS, "i32", "i8")}


def pool(op: str, draw: Draw, floats: Sequence[str] = ()) -> Drawn:
    """With the geometries of PyTorch's own pools: even padding, of at most half a window."""
    axes = draw.choice([1, 1, 2, 2, 3])
    window = draw.shape(axes, 5 - axes)
    dilation = [1] * axes if op == "avg_pool" else draw.shape(axes, 2)
    spans = [(taps - 1) * step + 1 for taps, step in zip(window, dilation, strict=True)]
    attrs: dict[str, Any] = {
        "window": window,
        "pad": [draw.randint(0, taps // 2) for taps in window],
        "ceil_mode": draw.chance(0.5),
    }
    attrs |= {"count_pad": draw.chance(0.5)} if op == "avg_pool" else {"dilation": dilation}
    if draw.chance(0.7):
        attrs["stride"] = draw.shape(axes, 3)
    shape = draw.shape(2, 2) + [span + draw.randint(0, 6 // axes) for span in spans]

    source = target = Format(draw.choice(floats or _TYPES[op]))
    if not floats and draw.chance(0.3):
        source, other = (draw.quantized(draw.choice(BYTES), 1 / 64) for _ in range(2))
        target = draw.choice([source, other])
    outputs = {"y": target} | ({"indices": Format("i64")} if op == "max_pool" else {})
    return Drawn({"x": draw.operand(source, shape, bits=draw.choice([2, 8]))}, outputs, attrs)


def pool_backward(op: str, draw: Draw) -> Drawn:
    forward = pool(op, draw, FLOATS)
    x, inputs = forward.inputs["x"], results_of(op, forward)
    inputs["dy"] = draw.operand(x.format, inputs.pop("y").stored.shape)
    return Drawn(inputs, {"dx": x.format}, forward.attrs, {"dx": x.stored.shape})


def lrn(draw: Draw) -> Drawn:
    attrs: dict[str, Any] = {"size": draw.choice([1, 3, 5, 9])}
    if draw.chance(0.8):
        attrs |= {
            "k": draw.choice([1, 2, 0.25]),
            "alpha": draw.choice([0.5, 3]),
            "beta": draw.choice([0.75, 0.5, 1.25, -0.5]),
        }
    shape = [draw.randint(1, 2), draw.randint(1, 7), *draw.shape(draw.randint(1, 3), 2)]
    x = draw.operand(Format(draw.choice(FLOATS)), shape)
    return Drawn({"x": x}, {"y": x.format}, attrs)


def lrn_backward(draw: Draw) -> Drawn:
    forward = lrn(draw)
    x = forward.inputs["x"]
    inputs = {"x": x, "dy": draw.operand(x.format, x.stored.shape)}
    return Drawn(inputs, {"dx": x.format}, forward.attrs)


OPS: Ops = {
    **{op: (partial(pool, op), 2) for op in _TYPES},
    **{f"{op}_backward": (partial(pool_backward, op), 1) for op in _TYPES},
    "lrn": (lrn, 1),
    "lrn_backward": (lrn_backward, 1),
}
