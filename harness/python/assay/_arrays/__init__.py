"""The array libraries in whose terms a kernel can get its operands."""

import abc
import contextlib
from collections.abc import Callable, Iterable
from typing import Any

from assay.backend import ArrayLibrary, Tensor

DTYPE_NAMES = {
    "f64": "float64",
    "f32": "float32",
    "f16": "float16",
    "bf16": "bfloat16",
    "f8e4m3": "float8_e4m3fn",
    "f8e5m2": "float8_e5m2",
    "i64": "int64",
    "i32": "int32",
    "i16": "int16",
    "i8": "int8",
    "u8": "uint8",
    "bool": "bool",
    "i4": "uint8",
    "u4": "uint8",
}
"""As both PyTorch and NumPy with ml_dtypes spell them."""


class Refusal(Exception):
    """A fault that is told in one sentence, with no traceback."""


class CannotGuard(Exception):
    """A call with guards was given up part of the way, and must be made again without."""


def packed_layout(tensor: Tensor) -> tuple[tuple[int, ...], tuple[int, ...]]:
    axes = list(zip(tensor.shape, tensor.strides, strict=True))
    odd = [axis for axis, (extent, stride) in enumerate(axes) if extent > 1 and stride % 2]
    if tensor.channel_block > 1 or len(odd) != 1 or axes[odd[0]][0] % 2 or axes[odd[0]][1] != 1:
        raise NotImplementedError(f"the elements of {tensor.name} do not pair up along one axis")
    shape = tuple(extent // 2 if axis in odd else extent for axis, (extent, _) in enumerate(axes))
    return shape, tuple((stride + 1) // 2 for stride in tensor.strides)


def stored_layout(tensor: Tensor) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The shape and the strides of a tensor's array."""
    block = tensor.channel_block
    if any(stride < 0 for stride in tensor.strides):
        raise NotImplementedError(f"{tensor.name} has a negative stride")
    if tensor.dtype in ("i4", "u4"):
        return packed_layout(tensor)
    if block == 1:
        return tensor.shape, tensor.strides
    batch, channels, *rest = tensor.shape
    return (batch, -(-channels // block), *rest, block), (*tensor.strides, 1)


class Arrays(abc.ABC):
    def modes(self) -> contextlib.AbstractContextManager[object]:
        """What holds for as long as kernels are called."""
        import numpy as np  # Not before, as the command starts through this package.

        return np.errstate(all="ignore")  # Trials have infinities and NaN on purpose.

    def has_cuda(self) -> bool:
        return False

    def spare_memory(self) -> list[tuple[int, int]]:
        """The address and size of each free block that the CUDA allocator keeps."""
        return []

    def call_with_guards(self, call: Callable[[], object]) -> object:
        """Raises Refusal if the call writes past an array that it allocates."""
        return call()

    def mark_changed(self, view: Any) -> None:  # noqa: B027
        """Tells whatever caches by version that the array will have new data."""

    def checked_result(self, value: object, view: Any, name: str) -> Any:
        """What a kernel returned for an output, if it is a plain array like `view`."""
        array = self.plain(value, view, name)
        for what, got, wanted in (
            ("shape", list(array.shape), list(view.shape)),
            ("type", array.dtype, view.dtype),
        ):
            if got != wanted:
                raise Refusal(f"it returned {name} with the {what} {got}; expected {wanted}")
        return array

    def is_view_of(self, array: Any, operands: Iterable[Any]) -> bool:
        """Whether it repeats its elements, or lies in the memory of an operand."""
        address, shape, strides = self.place(array)
        if any(extent > 1 and step == 0 for extent, step in zip(shape, strides, strict=True)):
            return True
        for start, extents, steps in map(self.place, operands):
            reach = sum((extent - 1) * step for extent, step in zip(extents, steps, strict=True))
            if start <= address <= start + reach:
                return True
        return False

    @abc.abstractmethod
    def view(self, memory: Any, tensor: Tensor) -> Any:
        """The tensor in `memory`, which gives its bytes by DLPack."""

    @abc.abstractmethod
    def place(self, array: Any) -> tuple[int, tuple[int, ...], tuple[int, ...]]:
        """Its address, its shape, and its strides in bytes."""

    @abc.abstractmethod
    def plain(self, value: object, view: Any, name: str) -> Any:
        """Raises Refusal unless `value` has its elements in memory, on the device of `view`."""

    @abc.abstractmethod
    def clone(self, array: Any) -> Any: ...

    @abc.abstractmethod
    def copy(self, to: Any, source: Any) -> None: ...


def arrays_of(library: ArrayLibrary) -> Arrays:
    if library == "torch":
        from assay._arrays.with_torch import TorchArrays

        return TorchArrays()
    from assay._arrays.with_numpy import NumpyArrays

    return NumpyArrays()
