"""Running Assay's kernels on an application's own arrays."""

import functools
import operator
import os
import sys
from collections.abc import Iterable, Mapping
from typing import Any

from assay import _core
from assay._installation import plugin_file
from assay.backend import Attribute, Math

DLPACK_CPU = 1
DLPACK_CUDA = 2


@functools.cache
def open_context(backend: str, device_type: int, index: int, tuning: str) -> _core.Context:
    file = backend if "/" in backend or "." in backend else str(plugin_file(backend))
    return _core.Context(file, device_type, index, tuning)


class Plan:
    """An op, compiled for arrays of the same types, shapes and strides as these.

    The arrays are of any library that has DLPack. `backend` is a name or a plugin's path; it is
    `cuda` by default, and `reference` for arrays on the CPU.
    """

    def __init__(
        self,
        op: str,
        inputs: Mapping[str, Any],
        outputs: Mapping[str, Any],
        attrs: Mapping[str, Attribute] | None = None,
        *,
        math: Math = "strict",
        backend: str | os.PathLike[str] | None = None,
        algorithm: str = "",
        knobs: Mapping[str, int] | None = None,
        tuning: str | os.PathLike[str] = "",
    ) -> None:
        if not (isinstance(inputs, Mapping) and isinstance(outputs, Mapping) and outputs):
            raise ValueError("a plan needs its operands by name, as in {'x': x}, {'y': y}")
        for key, array in (*inputs.items(), *outputs.items()):
            if not hasattr(array, "__dlpack_device__"):
                raise TypeError(f"{key} is a {type(array).__name__}; expected an array with DLPack")
        example = next(iter(outputs.values()))
        device_type, self._index = map(int, example.__dlpack_device__())
        if device_type not in (DLPACK_CPU, DLPACK_CUDA):
            raise ValueError("the arrays must be in a CUDA device's memory, or in the CPU's")
        on_cuda = device_type == DLPACK_CUDA
        torch: Any = sys.modules.get("torch")
        self._tensor_type = torch.Tensor if torch else ()
        self._to_dlpack = torch and torch.to_dlpack
        self._torch = torch if on_cuda and isinstance(example, self._tensor_type) else None
        name = os.fspath(backend or ("cuda" if on_cuda else "reference"))
        self._context = open_context(name, device_type, self._index, os.fspath(tuning))
        try:
            self._plan = _core.Plan(
                self._context,
                op,
                list(zip(inputs, self._exported(inputs.values()), strict=True)),
                list(zip(outputs, self._exported(outputs.values()), strict=True)),
                {key: value for key, value in (attrs or {}).items() if value is not None},
                math,
                algorithm,
                dict(knobs or {}),
            )
        except TypeError:  # The extension's message only lists its signature.
            raise TypeError(
                "a plan needs an op's name, arrays of numbers, attributes that are numbers, "
                "strings or lists, and knobs that are integers"
            ) from None
        self.algorithm = self._plan.algorithm
        self.workspace_bytes = self._plan.workspace_bytes

    def __call__(self, *operands: Any, stream: int | None = None) -> None:
        """Enqueues the op on its inputs and then its outputs, in the order that they were given.

        `stream` is a CUstream. By default it is PyTorch's current one for PyTorch's tensors, and
        else the default stream.
        """
        arrays = self._exported(operands)
        if stream is not None or self._torch is None or not self.workspace_bytes:
            self._plan.execute(arrays, self._stream(stream), 0)
            return
        # PyTorch's allocator knows the current stream, and the graph that may be capturing it.
        workspace = self._torch.empty(
            self.workspace_bytes, dtype=self._torch.uint8, device=self._index
        )
        self._plan.execute(arrays, self._stream(None), workspace.data_ptr())

    def synchronize(self, stream: int | None = None) -> None:
        """Waits for the stream, and raises IndexError if a kernel on it met a bad index."""
        self._context.synchronize(self._stream(stream))

    def _exported(self, arrays: Iterable[Any]) -> tuple[Any, ...]:
        # A tensor's method __dlpack__ takes several times as long.
        kind, export = self._tensor_type, self._to_dlpack
        return tuple([export(array) if isinstance(array, kind) else array for array in arrays])

    def _stream(self, given: int | None) -> int:
        if given is not None or self._torch is None:
            return operator.index(given or 0)
        # As Triton does: the public call builds an object, which takes as long as the launch.
        handle: int = self._torch._C._cuda_getCurrentRawStream(self._index)
        return handle
