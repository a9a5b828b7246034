"""Operands as NumPy's arrays."""

from typing import Any

import ml_dtypes  # noqa: F401  Gives NumPy the narrow floats, by name.
import numpy as np
from numpy.typing import NDArray

from assay._arrays import DTYPE_NAMES, Arrays, Refusal, stored_layout
from assay.backend import Tensor


class NumpyArrays(Arrays):
    def view(self, memory: Any, tensor: Tensor) -> NDArray[Any]:
        dtype = np.dtype(DTYPE_NAMES[tensor.dtype])
        shape, strides = stored_layout(tensor)
        steps = [stride * dtype.itemsize for stride in strides]
        return np.ndarray(shape, dtype, np.from_dlpack(memory), strides=steps)

    def place(self, array: NDArray[Any]) -> tuple[int, tuple[int, ...], tuple[int, ...]]:
        return array.ctypes.data, array.shape, array.strides

    def plain(self, value: object, view: NDArray[Any], name: str) -> NDArray[Any]:
        if type(value) is not np.ndarray and not isinstance(value, np.generic):
            raise Refusal(
                f"it returned {name} as a {type(value).__name__}; expected a plain numpy.ndarray, "
                "whose elements have been computed"
            )
        return np.asarray(value)

    def clone(self, array: NDArray[Any]) -> NDArray[Any]:
        return array.copy()

    def copy(self, to: NDArray[Any], source: NDArray[Any]) -> None:
        np.copyto(to, source)
