"""The memory-bound cases and convolutions of specs/bench, as a PyTorch user would write them."""

import math
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

Case = dict[str, Any]
# Takes the case's inputs by name.
TorchOp = Callable[..., object]

_DTYPES = {"f32": torch.float32, "f16": torch.float16, "bf16": torch.bfloat16}
_REDUCTIONS = {"mul": "prod", "mean": "mean", "max": "amax", "min": "amin"}
_FORMULA_NAMES = {
    "exp": torch.exp,
    "rsqrt": torch.rsqrt,
    "sqrt": torch.sqrt,
    "square": torch.square,
    "reduce_max": lambda x, axis: x.amax(axis, keepdim=True),
    "reduce_mean": lambda x, axis: x.mean(axis, keepdim=True),
    "reduce_sum": lambda x, axis: x.sum(axis, keepdim=True),
    "rand_like": torch.rand_like,
}


def _indices(keys: dict[str, Any], limit: int) -> Tensor:
    shape, strides = keys["shape"], keys.get("strides", keys["shape"])
    stored = [extent if stride else 1 for extent, stride in zip(shape, strides, strict=True)]
    least, most = keys.get("range", (0, limit - 1))
    return torch.randint(least, most + 1, stored, device="cuda").expand(shape)


def _reals(keys: dict[str, Any], dtype: torch.dtype) -> Tensor:
    shape, offset = keys["shape"], keys.get("offset", 0)
    stored = torch.empty(offset + math.prod(shape), dtype=dtype, device="cuda").uniform_(-1, 1)
    if "strides" in keys:
        return stored.as_strided(shape, keys["strides"], offset)
    return stored[offset:].view(shape)


def inputs_of(case: Case) -> dict[str, Tensor]:
    """Uniform data on the GPU, as `assay bench` uses."""
    tensors: dict[str, Tensor] = {}
    # A convolution's gradient takes its shape and layout from a tensor like its result.
    like_results = case.get("outputs", {}) if case["op"].startswith("conv") else {}
    for name, stated in (case["inputs"] | like_results).items():
        keys: dict[str, Any] = stated if isinstance(stated, dict) else {"shape": stated}
        shape = keys["shape"]
        if name == "index":
            first = next(iter(tensors.values()))
            indexed = case.get("outputs", {}).get("dx", first.shape)
            tensors[name] = _indices(keys, indexed[case.get("attrs", {}).get("axis", 0)])
        elif name == "lengths":
            tensors[name] = torch.full(shape, len(tensors["index"]) // shape[0], device="cuda")
        else:
            tensors[name] = _reals(keys, _DTYPES[case["dtype"]])
        if case.get("layout") == "nhwc":
            last = torch.channels_last_3d if len(shape) == 5 else torch.channels_last
            tensors[name] = tensors[name].to(memory_format=last)
    return tensors


def _formula(case: Case) -> TorchOp:
    """A formula is Python too, and torch.compile needs a real function to trace."""
    text = case["attrs"]["formula"].replace("rand()", f"rand_like({next(iter(case['inputs']))})")
    body = text if "y =" in text else f"y = {text}"
    scope: dict[str, Any] = dict(_FORMULA_NAMES)
    exec(f"def formula({', '.join(case['inputs'])}): {body}; return y", scope)
    function: TorchOp = scope["formula"]
    return function


def _scatter(axis: int, reduce: str, include_self: bool) -> TorchOp:
    if reduce == "assign":
        return lambda x, index, src: x.scatter(axis, index, src)
    if reduce == "add":
        return lambda x, index, src: x.scatter_add(axis, index, src)
    return lambda x, index, src: x.scatter_reduce(
        axis, index, src, _REDUCTIONS[reduce], include_self=include_self
    )


def _convolution(op: str, axes: int, attrs: dict[str, int]) -> TorchOp:
    stride, pad, groups = attrs.get("stride", 1), attrs.get("pad", 0), attrs.get("groups", 1)
    settings = ([stride] * axes, [pad] * axes, [1] * axes, False, [0] * axes, groups)
    backward = torch.ops.aten.convolution_backward
    if op == "conv_backward_data":
        return lambda dy, w, dx: backward(dy, dx, w, None, *settings, [True, False, False])
    if op == "conv_backward_filter":
        return lambda x, dy, dw: backward(dy, x, dw, None, *settings, [False, True, False])
    return lambda x, w: torch.convolution(x, w, None, *settings)


def op_of(case: Case) -> TorchOp | None:
    """Nothing for a quantized case, or a gradient that PyTorch has only through autograd."""
    if case["dtype"] not in _DTYPES:
        return None
    attrs = case.get("attrs", {})
    axis = attrs.get("axis", -1)
    window = [attrs.get("window"), attrs.get("stride"), attrs.get("pad", 0)]
    if case["op"].startswith("conv"):
        return _convolution(case["op"], len(next(iter(case["inputs"].values()))) - 2, attrs)
    if case["op"] == "expr":
        return _formula(case)
    if case["op"] == "scatter_elements":
        return _scatter(axis, attrs["reduce"], attrs.get("include_self", True))
    ops: dict[str, TorchOp] = {
        "copy": lambda x: x.clone(),
        "add": lambda a, b: a + b,
        "mul": lambda a, b: a * b,
        "sigmoid": lambda x: x.sigmoid(),
        "cast": lambda x: x.to(_DTYPES[case["outputs"]["y"]["dtype"]]),
        "transpose": lambda x: x.permute(attrs["perm"]).contiguous(),
        "softmax": lambda x: x.softmax(axis),
        "softmax_backward": lambda y, dy: torch.ops.aten._softmax_backward_data(
            dy, y, axis, y.dtype
        ),
        "reduce_sum": lambda x: x.sum(attrs.get("axes")),
        "reduce_mean": lambda x: x.mean(attrs.get("axes")),
        "argmax": lambda x: x.argmax(axis),
        "top_k": lambda x: x.topk(attrs["k"], axis),
        "max_pool": lambda x: functional.max_pool2d(x, *window),
        "avg_pool": lambda x: functional.avg_pool2d(x, *window),
        "lrn": lambda x: functional.local_response_norm(x, attrs["size"]),
        "gather_elements": lambda x, index: x.gather(axis, index),
        "gather_elements_backward": lambda dy, index: dy.new_zeros(
            case["outputs"]["dx"]
        ).scatter_add_(axis, index, dy),
        "gather": lambda x, index: x.index_select(attrs.get("axis", 0), index),
        "scatter_slices": lambda x, index, src: x.index_put_(index.unbind(1), src),
        "sparse_lengths_sum": lambda table, index, lengths, weights: functional.embedding_bag(
            index, table, lengths.cumsum(0) - lengths, mode="sum", per_sample_weights=weights
        ),
    }
    return ops.get(case["op"])
