"""The ATen ops that are one step each, other than formulas.

A rule gets the steps, the op's fresh result, and its arguments by name, with `x` for the first.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from torch import Tensor

from assay.tracing.steps import Keys, Scalar, Steps, TraceError

Rule: TypeAlias = Callable[..., None]
Ints: TypeAlias = Sequence[int]

PRIMITIVES: dict[str, Rule] = {}


def _rule(*names: str) -> Callable[[Rule], Rule]:
    def register(rule: Rule) -> Rule:
        PRIMITIVES.update(dict.fromkeys(names, rule))
        return rule

    return register


def _fill(number: Scalar) -> Rule:
    return lambda steps, out, **_: steps.fill(out, number)


# What is empty may hold anything, as a definition writes it before it reads it.
_rule("zeros", "zeros_like", "new_zeros", "zero", "_efficientzerotensor")(_fill(0))
_rule("empty", "empty_like", "new_empty", "empty_strided", "new_empty_strided")(_fill(0))
_rule("ones", "ones_like", "new_ones")(_fill(1))


@_rule("full", "full_like", "new_full", "scalar_tensor", "fill")
def _full(steps: Steps, out: Tensor, **arguments: Any) -> None:
    value = next(arguments[key] for key in ("fill_value", "s", "value") if key in arguments)
    (steps.assign if isinstance(value, Tensor) else steps.fill)(out, value)


@_rule("clone", "_to_copy", "lift_fresh_copy", "copy")
def _copy(steps: Steps, out: Tensor, x: Tensor, src: Tensor | None = None, **_: object) -> None:
    steps.assign(out, x if src is None else src)


def _reduction(op: str) -> Rule:
    def rule(
        steps: Steps,
        out: Tensor,
        x: Tensor,
        dim: Ints | None = None,
        keepdim: bool = False,
        **_: object,
    ) -> None:
        x = steps.cast(x, out.dtype)
        # A maximum stays one, so that the reference sees where it is only subtracted for safety.
        if x.numel() == out.numel() > 0 and (x.ndim == 0 or op != "reduce_max"):
            steps.assign(out, x.view(out.shape))
        else:
            steps.add(op, {"x": x}, out, axes=list(dim or ()), keep_dims=keepdim)

    return rule


def _position(op: str) -> Rule:
    def rule(steps: Steps, out: Tensor, x: Tensor, dim: int | None, keepdim: bool) -> None:
        if dim is None or x.ndim == 0:
            flat, position = x.new_empty(x.shape), out.new_empty(())
            steps.assign(flat, x)
            steps.add(op, {"x": flat.view(-1)}, position)
            steps.assign(out, position)
        else:
            steps.add(op, {"x": x}, out, axis=dim, keep_dims=keepdim)

    return rule


def _along(op: str) -> Rule:
    def rule(steps: Steps, out: Tensor, x: Tensor, dim: int, **_: object) -> None:
        steps.add(op, {"x": steps.cast(x, out.dtype)}, out, axis=dim)

    return rule


PRIMITIVES |= {name: _reduction(f"reduce_{name}") for name in ("sum", "mean")}
PRIMITIVES |= {f"a{name}": _reduction(f"reduce_{name}") for name in ("max", "min")}
PRIMITIVES |= {name: _position(name) for name in ("argmax", "argmin")}
PRIMITIVES |= {name: _along(name.lstrip("_")) for name in ("cumsum", "cumprod", "_softmax")}


@_rule("_softmax_backward_data")
def _softmax_backward(
    steps: Steps, out: Tensor, grad_output: Tensor, output: Tensor, dim: int, **_: object
) -> None:
    inputs = {"y": steps.cast(output, out.dtype), "dy": steps.cast(grad_output, out.dtype)}
    steps.add("softmax_backward", inputs, {"dx": out}, axis=dim)


@_rule("topk")
def _top_k(
    steps: Steps,
    out: tuple[Tensor, Tensor],
    x: Tensor,
    k: int,
    dim: int,
    largest: bool,
    **_: object,
) -> None:
    outputs = {"values": out[0], "indices": out[1]}
    steps.add("top_k", {"x": x}, outputs, k=k, axis=dim, largest=largest)


@_rule("mm", "bmm")
def _matmul(steps: Steps, out: Tensor, x: Tensor, mat2: Tensor, **_: object) -> None:
    steps.add("matmul", {"a": x, "b": mat2}, out)


@_rule("cat")
def _concat(steps: Steps, out: Tensor, tensors: Sequence[Tensor], dim: int) -> None:
    parts = [steps.cast(part, out.dtype) for part in tensors if part.ndim == out.ndim]
    steps.add("concat", {f"x{place}": part for place, part in enumerate(parts)}, out, axis=dim)


@_rule("index_select")
def _gather(steps: Steps, out: Tensor, x: Tensor, dim: int, index: Tensor) -> None:
    if x.ndim == 0:
        steps.assign(out, x)
    else:
        steps.add("gather", {"x": x, "index": index if index.ndim else index[None]}, out, axis=dim)


@_rule("gather")
def _gather_elements(
    steps: Steps, out: Tensor, x: Tensor, dim: int, index: Tensor, **_: object
) -> None:
    steps.add("gather_elements", {"x": x, "index": index}, out, axis=dim)


def _scatter(how: str) -> Rule:
    def rule(
        steps: Steps,
        out: Tensor,
        x: Tensor,
        dim: int,
        index: Tensor,
        src: Tensor | None = None,
        value: Scalar = 0,
        reduce: str | None = None,
        include_self: bool = True,
    ) -> None:
        if src is None:
            src = x.new_empty(index.shape)
            steps.fill(src, value)
        names = {"sum": "add", "prod": "mul", "multiply": "mul", "amax": "max", "amin": "min"}
        attrs: Keys = {
            "reduce": names.get(reduce or how, reduce or how),
            "include_self": include_self,
        }
        steps.add("scatter_elements", {"x": x, "index": index, "src": src}, out, axis=dim, **attrs)

    return rule


_rule("scatter", "scatter_reduce")(_scatter("assign"))
_rule("scatter_add")(_scatter("add"))


def per_axis(values: Ints | int, count: int) -> list[int]:
    values = [values] if isinstance(values, int) else list(values)
    return values * count if len(values) == 1 else values


def _conv_attrs(
    x: Tensor,
    stride: Ints,
    padding: Ints,
    dilation: Ints,
    transposed: bool,
    output_padding: Ints,
    groups: int,
    **_: object,
) -> Keys:
    """Of the forward convolution; for a transposed one, of that whose gradient it is."""
    count = x.ndim - 2
    extra = per_axis(output_padding if transposed else 0, count)
    pads = [[pad, pad - more] for pad, more in zip(per_axis(padding, count), extra, strict=True)]
    return {
        "stride": per_axis(stride, count),
        "pad": pads,
        "dilation": per_axis(dilation, count),
        "groups": groups,
    }


@_rule("convolution")
def _convolution(
    steps: Steps,
    out: Tensor,
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    **arguments: Any,
) -> None:
    attrs = _conv_attrs(x, **arguments)
    if not arguments["transposed"]:
        steps.add("conv", {"x": x, "w": weight, "bias": bias}, out, **attrs)
        return
    sums = out if bias is None else out.new_empty(out.shape)
    steps.add(
        "conv_backward_data", {"dy": x, "w": weight}, {"dx": sums}, states_shape=True, **attrs
    )
    if bias is not None:
        steps.formula(out, "{sums} + {bias}", sums=sums, bias=bias.view(-1, *[1] * (x.ndim - 2)))


@_rule("convolution_backward")
def _convolution_backward(
    steps: Steps,
    out: Sequence[Tensor | None],
    grad_output: Tensor,
    x: Tensor,
    weight: Tensor,
    **arguments: Any,
) -> None:
    attrs = _conv_attrs(x, **arguments) | {"states_shape": True}
    dx, dw, dbias = out
    image, gradient = (grad_output, x) if arguments["transposed"] else (x, grad_output)
    if dx is not None and arguments["transposed"]:
        steps.add("conv", {"x": grad_output, "w": weight}, dx, **attrs)
    elif dx is not None:
        steps.add("conv_backward_data", {"dy": grad_output, "w": weight}, {"dx": dx}, **attrs)
    if dw is not None:
        steps.add("conv_backward_filter", {"x": image, "dy": gradient}, {"dw": dw}, **attrs)
    if dbias is not None:
        steps.add("reduce_sum", {"x": grad_output}, dbias, axes=[0, *range(2, x.ndim)])


def _pool(op: str, count: int) -> Rule:
    def rule(
        steps: Steps,
        out: Tensor | tuple[Tensor, Tensor],
        x: Tensor,
        kernel_size: Ints,
        stride: Ints,
        padding: Ints,
        ceil_mode: bool,
        dilation: Ints | int = 1,
        count_include_pad: bool | None = None,
        divisor_override: int | None = None,
    ) -> None:
        if divisor_override is not None:
            raise TraceError("steps have no divisor_override")
        attrs: Keys = {
            "window": per_axis(kernel_size, count),
            "stride": per_axis(stride or kernel_size, count),
            "pad": per_axis(padding, count),
            "dilation": per_axis(dilation, count),
            "ceil_mode": ceil_mode,
        }
        if count_include_pad is not None:
            attrs["count_pad"] = count_include_pad
        y = out[0] if isinstance(out, tuple) else out
        has_batch = x.ndim == count + 2
        batched = y.new_empty(y.shape if has_batch else (1, *y.shape))
        steps.add(op, {"x": x if has_batch else x[None]}, batched, **attrs)
        steps.assign(y, batched.view(y.shape))

    return rule


for _count in (2, 3):
    PRIMITIVES[f"max_pool{_count}d_with_indices"] = _pool("max_pool", _count)
    PRIMITIVES[f"avg_pool{_count}d"] = _pool("avg_pool", _count)
