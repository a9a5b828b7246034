"""Random problems of attention and its gradient."""

from typing import Any

from spec_tools.families import Ops
from spec_tools.problems import Drawn, results_of
from spec_tools.random_operands import FLOATS, Draw, Format


def attention(draw: Draw, *, may_page: bool = True) -> Drawn:
    form = Format(draw.choice(FLOATS[1:]))
    batch, key_heads, group = draw.shape(3, 2)
    queries, keys, head, value_head = draw.shape(4, 4)
    pages = draw.randint(1, 2) if may_page and draw.chance(0.3) else 0
    stored = [batch + pages, key_heads, keys]
    inputs = {
        "q": draw.operand(form, [batch, key_heads * group, queries, head]),
        "k": draw.operand(form, [*stored, head]),
        "v": draw.operand(form, [*stored, value_head]),
    }
    keys *= max(pages, 1)
    if draw.chance(0.4):
        shape = draw.broadcast_from([batch, key_heads * group, queries, keys])
        inputs["mask"] = draw.operand(draw.choice([Format("bool"), form]), shape)
    if pages or draw.chance(0.3):
        inputs["kv_lengths"] = draw.indices([batch], keys + 1, negative=False)
    if pages:
        inputs["block_table"] = draw.indices([batch, pages], stored[0], negative=False)
    attrs: dict[str, Any] = {
        "scale": draw.choice([0.5, -0.25, 1.0]),
        "causal": draw.choice(["top_left", "bottom_right"]),
        "window": [draw.randint(-1, 2), draw.randint(-1, 2)],
        "softcap": 1.5,
    }
    return Drawn(inputs, {"y": form} | draw.some({"lse": Format("f32")}), draw.some(attrs))


def attention_backward(draw: Draw) -> Drawn:
    forward = attention(draw, may_page=False)
    form = forward.outputs["y"]
    forward.outputs["lse"] = Format("f32")
    results = results_of("attention", forward)
    inputs = forward.inputs | results | {"dy": draw.operand(form, results["y"].stored.shape)}
    return Drawn(inputs, dict.fromkeys(("dq", "dk", "dv"), form), forward.attrs)


OPS: Ops = {"attention": (attention, 5), "attention_backward": (attention_backward, 3)}
