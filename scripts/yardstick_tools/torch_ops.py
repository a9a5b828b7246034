"""The yardstick's memory-bound cases and convolutions, as a PyTorch user would write them."""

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
    "sqrt": torch.sqrt,
    "square": torch.square,
    "reduce_mean": lambda x, axis: x.mean(axis, keepdim=True),
}


def inputs_of(case: Case) -> dict[str, Tensor]:
    """Uniform data on the GPU, as `assay bench` uses."""
    tensors: dict[str, Tensor] = {}
    # A convolution's gradient takes its shape and layout from a tensor like its result.
    like_results = case.get("outputs", {}) if case["op"].startswith("conv") else {}
    for name, stated in (case["inputs"] | like_results).items():
        keys: dict[str, list[int]] = stated if isinstance(stated, dict) else {"shape": stated}
        shape = keys["shape"]
        if name == "index":
            strides = keys.get("strides", shape)
            stored = [
                extent if stride else 1 for extent, stride in zip(shape, strides, strict=True)
            ]
            limit = next(iter(tensors.values())).shape[case.get("attrs", {}).get("axis", 0)]
            tensors[name] = torch.randint(limit, stored, device="cuda").expand(shape)
        elif name == "lengths":
            tensors[name] = torch.full(shape, len(tensors["index"]) // shape[0], device="cuda")
        else:
            tensors[name] = torch.empty(shape, dtype=_DTYPES[case["dtype"]], device="cuda")
            tensors[name].uniform_(-1, 1)
        if case.get("layout") == "nhwc":
            tensors[name] = tensors[name].to(memory_format=torch.channels_last)
    return tensors


def _formula(case: Case) -> TorchOp:
    """A formula is Python too, and torch.compile needs a real function to trace."""
    text = case["attrs"]["formula"]
    body = text if "y =" in text else f"y = {text}"
    scope: dict[str, Any] = dict(_FORMULA_NAMES)
    exec(f"def formula({', '.join(case['inputs'])}): {body}; return y", scope)
    function: TorchOp = scope["formula"]
    return function


def _scatter(axis: int, reduce: str) -> TorchOp:
    if reduce == "assign":
        return lambda x, index, src: x.scatter(axis, index, src)
    if reduce == "add":
        return lambda x, index, src: x.scatter_add(axis, index, src)
    return lambda x, index, src: x.scatter_reduce(axis, index, src, _REDUCTIONS[reduce])


def _convolution(op: str, attrs: dict[str, int]) -> TorchOp:
    stride, pad, groups = attrs.get("stride", 1), attrs.get("pad", 0), attrs.get("groups", 1)
    settings = ([stride] * 2, [pad] * 2, [1, 1], False, [0, 0], groups)
    backward = torch.ops.aten.convolution_backward
    if op == "conv_backward_data":
        return lambda dy, w, dx: backward(dy, dx, w, None, *settings, [True, False, False])
    if op == "conv_backward_filter":
        return lambda x, dy, dw: backward(dy, x, dw, None, *settings, [False, True, False])
    return lambda x, w: functional.conv2d(x, w, None, stride, pad, 1, groups)


def op_of(case: Case) -> TorchOp:
    attrs = case.get("attrs", {})
    axis = attrs.get("axis", -1)
    window = [attrs.get(name) for name in ("window", "stride", "pad")]
    if case["op"].startswith("conv"):
        return _convolution(case["op"], attrs)
    if case["op"] == "expr":
        return _formula(case)
    if case["op"] == "scatter_elements":
        return _scatter(axis, attrs["reduce"])
    ops: dict[str, TorchOp] = {
        "copy": lambda x: x.clone(),
        "add": lambda a, b: a + b,
        "transpose": lambda x: x.permute(attrs["perm"]).contiguous(),
        "softmax": lambda x: x.softmax(axis),
        "reduce_sum": lambda x: x.sum(attrs["axes"]),
        "argmax": lambda x: x.argmax(axis),
        "top_k": lambda x: x.topk(attrs["k"], axis),
        "max_pool": lambda x: functional.max_pool2d(x, *window),
        "avg_pool": lambda x: functional.avg_pool2d(x, *window),
        "lrn": lambda x: functional.local_response_norm(x, attrs["size"]),
        "gather_elements": lambda x, index: x.gather(axis, index),
        "sparse_lengths_sum": lambda table, index, lengths, weights: functional.embedding_bag(
            index, table, lengths.cumsum(0) - lengths, mode="sum", per_sample_weights=weights
        ),
    }
    return ops[case["op"]]
