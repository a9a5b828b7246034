"""Random problems of the ops along an axis."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from spec_tools.families import Ops
from spec_tools.problems import Drawn, results_of
from spec_tools.random_operands import BYTES, FLOATS, NUMBERS, PLAIN, Draw, Format, Operand


def _any_operand(draw: Draw, dtypes: Sequence[str], least_rank: int = 0) -> Operand:
    return draw.operand(Format(draw.choice(dtypes)), draw.shape(draw.randint(least_rank, 3)))


def _ordered_operand(draw: Draw, form: Format) -> Operand:
    """Floats have few values, so that they tie, and some are not finite."""
    x = draw.operand(form, draw.shape(draw.randint(0, 3)), bits=2)
    if form.dtype in FLOATS:
        elements = x.stored.view(-1)
        for _ in range(draw.randint(0, 3)):
            special = draw.choice([math.nan, math.inf, -math.inf, -0.0])
            elements[draw.randrange(len(elements))] = special
    return x


def reduce(draw: Draw, *, orders: bool) -> Drawn:
    x = (
        _ordered_operand(draw, Format(draw.choice(PLAIN)))
        if orders
        else _any_operand(draw, NUMBERS)
    )
    rank = x.stored.dim()
    chosen = draw.sample(range(rank), draw.randint(0, rank))
    axes = [axis - rank if draw.chance(0.5) else axis for axis in chosen]
    return Drawn({"x": x}, {"y": x.format}, {"axes": axes, "keep_dims": draw.chance(0.5)})


def position(draw: Draw) -> Drawn:
    x = _ordered_operand(draw, Format(draw.choice(PLAIN)))
    attrs = {"axis": draw.axis(x.stored.dim()), "keep_dims": draw.chance(0.5)}
    return Drawn({"x": x}, {"y": Format("i64")}, attrs)


def softmax(draw: Draw) -> Drawn:
    x = _ordered_operand(draw, Format(draw.choice(FLOATS)))
    return Drawn({"x": x}, {"y": x.format}, {"axis": draw.axis(x.stored.dim())})


def softmax_backward(draw: Draw) -> Drawn:
    x = _any_operand(draw, FLOATS)
    forward = Drawn({"x": x}, {"y": x.format}, {"axis": draw.axis(x.stored.dim())})
    inputs = results_of("softmax", forward) | {"dy": draw.operand(x.format, x.stored.shape)}
    return Drawn(inputs, {"dx": x.format}, forward.attrs)


def softmax_cross_entropy_backward(draw: Draw) -> Drawn:
    form = Format(draw.choice(FLOATS))
    rows, classes = draw.shape(2, largest=6)
    inputs = results_of("softmax", Drawn({"x": draw.operand(form, [rows, classes])}, {"y": form}))
    return Drawn(inputs | {"labels": draw.indices([rows], classes)}, {"dx": form})


def top_k(draw: Draw) -> Drawn:
    if draw.chance(0.3):
        source, target = (draw.quantized(draw.choice(BYTES), 1 / 16) for _ in range(2))
    else:
        source = target = Format(draw.choice(PLAIN))
    x = _ordered_operand(draw, source)
    axis = draw.axis(x.stored.dim())
    k = draw.randint(0, x.stored.shape[axis]) if x.stored.dim() > 0 else 1
    outputs = {"values": target, "indices": Format(draw.choice(["i32", "i64"]))}
    attrs = {"k": k, "axis": axis, "largest": draw.chance(0.5)}
    return Drawn({"x": x}, outputs, attrs, kernel="stable_sort")


def norm(draw: Draw, *, backward: bool) -> Drawn:
    form = Format(draw.choice(FLOATS[1:]))
    shape = [*draw.shape(draw.randint(0, 2)), draw.randint(3, 6)]
    attrs: dict[str, Any] = draw.some({"axis": draw.axis(len(shape)), "epsilon": 0.125})
    x, like_x = (draw.operand(form, shape) for _ in range(2))
    gain, bias = (draw.operand(form, shape[attrs.get("axis", -1) :]) for _ in range(2))
    if backward:
        outputs = {"dx": form} | draw.some({"dgain": form, "dbias": form})
        return Drawn({"x": x, "gain": gain, "dy": like_x}, outputs, attrs)
    inputs = {"x": x} | draw.some({"gain": gain, "bias": bias, "residual": like_x})
    return Drawn(
        inputs, {"y": form} | (draw.some({"sum": form}) if "residual" in inputs else {}), attrs
    )


def cross_entropy(draw: Draw, *, backward: bool) -> Drawn:
    form = Format(draw.choice(FLOATS[1:]))
    rows, classes = draw.shape(2, largest=6)
    attrs: dict[str, Any] = draw.some({"ignore_index": 0, "label_smoothing": 0.25})
    labels = [draw.choice([*range(classes), attrs.get("ignore_index", -100)]) for _ in range(rows)]
    inputs = {
        "logits": draw.operand(form, [rows, classes]),
        "labels": draw.integers(labels, [rows]),
    }
    if backward:
        return Drawn(inputs | {"dy": draw.operand(Format("f32"), [rows])}, {"dlogits": form}, attrs)
    return Drawn(inputs, {"y": Format("f32")}, attrs)


def cumsum(draw: Draw) -> Drawn:
    x = _any_operand(draw, NUMBERS, 1)
    attrs = draw.some({"axis": draw.axis(x.stored.dim()), "exclusive": True, "reverse": True})
    return Drawn({"x": x}, {"y": x.format}, attrs)


OPS: Ops = {
    **dict.fromkeys(("reduce_sum", "reduce_mean"), (partial(reduce, orders=False), 2)),
    **dict.fromkeys(("reduce_max", "reduce_min"), (partial(reduce, orders=True), 1)),
    **dict.fromkeys(("argmax", "argmin"), (position, 1)),
    "softmax": (softmax, 2),
    "softmax_backward": (softmax_backward, 1),
    "softmax_cross_entropy_backward": (softmax_cross_entropy_backward, 1),
    "top_k": (top_k, 3),
    **dict.fromkeys(("rms_norm", "layer_norm"), (partial(norm, backward=False), 2)),
    **dict.fromkeys(
        ("rms_norm_backward", "layer_norm_backward"), (partial(norm, backward=True), 2)
    ),
    "cross_entropy": (partial(cross_entropy, backward=False), 2),
    "cross_entropy_backward": (partial(cross_entropy, backward=True), 2),
    "cumsum": (cumsum, 2),
}
