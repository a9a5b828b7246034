"""A case of a spec, from a user's example inputs."""

import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from assay import _core
from assay._arrays import DTYPE_NAMES, arrays_of
from assay._callables import Caller, is_captured, is_module, takes_weights
from assay._outputs import leaves
from assay.backend import ArrayLibrary

USUAL_ALIGNMENT = 16
"""A kernel may count on the 256 bytes of a spec's tensors unless an example has less than this."""


def library_of(array: object) -> ArrayLibrary | None:
    torch = sys.modules.get("torch")
    if torch is not None and isinstance(array, torch.Tensor):
        return "torch"
    return "numpy" if isinstance(array, np.ndarray) else None


def is_float(array: object) -> bool:
    return "float" in str(getattr(array, "dtype", ""))


def plain(value: object) -> Any:
    """One of NumPy's scalars as Python's."""
    return value.item() if isinstance(value, np.generic) else value


def device_of(arrays: Collection[Any]) -> str:
    devices = {str(getattr(array, "device", "cpu")) for array in arrays}
    if len(devices) > 1:
        raise ValueError(
            f"the inputs must be on one device, but are on {', '.join(sorted(devices))}"
        )
    return devices.pop() if devices else "cpu"


def describe(name: str, array: Any, file: Path | None) -> dict[str, object]:
    """Its tensor keys, with its values in `file`."""
    library = library_of(array)
    if library is None:
        raise TypeError(f"{name} is a {type(array).__name__}; expected a tensor or a NumPy array")
    spelled = str(array.dtype).removeprefix("torch.")
    dtype = next((key for key, known in DTYPE_NAMES.items() if known == spelled), None)
    if dtype is None:
        raise TypeError(f"{name} has the type {spelled}, which Assay does not have")
    address, shape, strides = arrays_of(library).place(array)
    keys: dict[str, object] = {"shape": list(shape), "dtype": dtype}
    if 0 in shape:
        return keys
    keys["strides"] = [stride // array.itemsize for stride in strides]
    if offset := address % USUAL_ALIGNMENT // array.itemsize:
        keys["offset"] = offset
    if file is not None:
        is_narrow = dtype in ("bf16", "f8e4m3", "f8e5m2")  # A .npy file has no such types.
        if library == "torch":
            values = (array.float() if is_narrow else array).numpy(force=True)
        else:
            values = array.astype(np.float32) if is_narrow else array
        np.save(file, values)
        keys["file"] = str(file)
    return keys


def add_examples(
    case: dict[str, Any],
    examples: Mapping[str, Any],
    folder: Path,
    ranges: Mapping[str, tuple[float, float]],
    fixed: Collection[str],
) -> None:
    for name in (*ranges, *fixed):
        if name not in examples:
            raise ValueError(f"there is no input '{name}'; expected one of: {', '.join(examples)}")
    # With nothing to vary, a cached answer would pass.
    keeps_integers = any(name not in fixed and is_float(each) for name, each in examples.items())
    for index, (name, array) in enumerate(examples.items()):
        keys = case["inputs"].setdefault(name, {})
        keys |= describe(name, array, None if name in ranges else folder / f"input{index}.npy")
        if name in ranges:
            keys["range"] = list(ranges[name])
        elif "file" in keys:
            keys["fixed"] = name in fixed or (keeps_integers and not is_float(array))


def builtin_case(
    op: str,
    inputs: Sequence[object] | Mapping[str, object],
    outputs: Mapping[str, object],
    attrs: Mapping[str, object],
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The case, and its examples by name. An output that is None has its usual shape and type."""
    if not isinstance(inputs, Mapping):
        names = _core.input_names(op)
        if len(inputs) > len(names):
            known = f"takes {', '.join(names)}" if names else "is unknown, or needs them by name"
            raise ValueError(f"there are {len(inputs)} inputs, but {op} {known}")
        inputs = dict(zip(names, inputs, strict=False))
    examples = {name: array for name, array in inputs.items() if array is not None}
    return {
        "name": op,
        "op": op,
        "inputs": {},
        "outputs": {
            name: {} if array is None else describe(name, array, None)
            for name, array in outputs.items()
        },
        "attrs": {name: plain(value) for name, value in attrs.items() if value is not None},
    }, examples


def traced_case(
    function: object,
    reference: Callable[..., Any],
    inputs: Sequence[object],
    attrs: Mapping[str, object],
    backward: bool,
    caller: Caller,
) -> tuple[dict[str, Any], dict[str, Any], list[str], list[str]]:
    """The case, its examples by name, the inputs to keep fixed, and the neutral weights.

    A function that is not given the weights may have packed them, so they keep their values. But
    those that are all 0 or all 1, as in a fresh norm, would then hide a kernel that ignores them.
    """
    import torch
    from torch.utils._pytree import tree_map_only

    from assay._modules import study_weights
    from assay.tracing import trace

    def as_tensor(array: Any) -> torch.Tensor:  # By its bytes, for the types of ml_dtypes.
        bits = torch.as_tensor(array.view(f"i{array.itemsize}"))
        return bits.view(getattr(torch, str(array.dtype)))

    for name, value in attrs.items():
        if any(map(library_of, leaves(value))):
            raise TypeError(f"the attribute {name} is an array; give it among the inputs")
    tensors = [as_tensor(each) if library_of(each) == "numpy" else plain(each) for each in inputs]
    attrs = {name: plain(value) for name, value in attrs.items()}
    traced = trace(reference, tensors, attrs=attrs, backward=backward)
    case = {
        "name": getattr(reference, "__name__", type(reference).__name__).strip("<>"),
        **traced.case,
    }
    case["attrs"] = {
        name: value for name, value in case["attrs"].items() if isinstance(value, int | float | str)
    }
    count = sum(isinstance(each, torch.Tensor) for each in leaves(tensors))
    weights = [name for name in list(traced.tensors)[count:] if not is_captured(name)]
    if isinstance(function, torch.nn.Module):
        gets_weights = not weights or function is reference
        if not gets_weights:
            gets_weights, caller.rewritten = study_weights(
                function,
                {name: traced.tensors[name] for name in weights},
                lambda module: module(*tree_map_only(torch.Tensor, torch.clone, tensors), **attrs),
                reference,
            )
    elif callable(function) and not is_module(function):
        gets_weights = takes_weights(function, len(inputs), [*attrs, *case["outputs"]])
    else:
        gets_weights = True
    for keys in case["outputs"].values():
        if "alias" in keys:
            del keys["shape"]  # So that it takes the strides of its input too.
    kept = [] if gets_weights else [name for name in weights if name not in traced.fixed]
    neutral = [name for name in kept if any((traced.tensors[name] == n).all() for n in (0, 1))]
    fixed = [*traced.fixed, *(name for name in kept if name not in neutral)]
    return case, traced.tensors, fixed, neutral
