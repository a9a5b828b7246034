"""Operands as PyTorch's tensors."""

import contextlib
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import torch
from torch.utils.dlpack import from_dlpack

from assay._arrays import DTYPE_NAMES, Arrays, CannotGuard, Refusal, stored_layout
from assay.backend import Tensor

GUARD_BYTES = 1 << 16
MOST_GUARDED = 64
"""Each is kept until the call returns."""
GUARD = 0xA5
POISON = 0xFF
UNFILLED = {torch.empty, torch.empty_like, torch.empty_strided, torch.Tensor.new_empty}
FILLED = {torch.zeros, torch.zeros_like, torch.Tensor.new_zeros}


class GuardedAllocation(torch.overrides.TorchFunctionMode):
    """Lengthens the storage of each new tensor by a guard band."""

    def __init__(self) -> None:
        self._guarded: list[tuple[torch.Tensor, torch.Tensor, int]] = []

    def __torch_function__(
        self,
        func: Callable[..., Any],
        types: object,
        args: Sequence[object] = (),
        kwargs: Mapping[str, object] | None = None,
    ) -> Any:
        result = func(*args, **(kwargs or {}))
        is_new = (func in UNFILLED or func in FILLED) and "out" not in (kwargs or {})
        if is_new and type(result) is torch.Tensor and result.layout == torch.strided:
            self._guard(result, poisons=func in UNFILLED)
        return result

    def _guard(self, tensor: torch.Tensor, poisons: bool) -> None:
        if (
            len(self._guarded) == MOST_GUARDED
            or tensor.numel() == 0
            or tensor.is_meta
            or tensor.is_pinned()
        ):
            return
        storage = tensor.untyped_storage()
        size = storage.nbytes()
        storage.resize_(size + GUARD_BYTES)
        memory = torch.empty(0, dtype=torch.uint8, device=tensor.device).set_(storage)
        memory[size:] = GUARD
        if poisons:
            memory[:size] = POISON
        self._guarded.append((tensor, memory[size:], tensor.numel()))

    def check(self) -> None:
        for tensor, band, elements in self._guarded:
            if tensor.numel() != elements or tensor.untyped_storage().nbytes() <= GUARD_BYTES:
                continue  # The kernel has resized it.
            if tensor.is_cuda:
                torch.cuda.synchronize(tensor.device)
            if len(changed := (band != GUARD).nonzero()) > 0:
                raise Refusal(
                    f"wrote {int(changed[-1]) + 1} bytes past the end of a tensor that it "
                    f"allocated, of the shape {list(tensor.shape)}"
                )


class TorchArrays(Arrays):
    @contextlib.contextmanager
    def modes(self) -> Iterator[None]:
        with torch.inference_mode(False), torch.no_grad(), contextlib.ExitStack() as more:
            more.enter_context(super().modes())  # For Triton's interpreter.
            if torch.cuda.is_initialized():
                torch.cuda.synchronize()
                torch.cuda.empty_cache()  # So that there is little to poison.
                more.enter_context(torch.cuda.stream(torch.cuda.default_stream()))
            yield

    def has_cuda(self) -> bool:
        return torch.version.cuda is not None and torch.cuda.is_available()

    def spare_memory(self) -> list[tuple[int, int]]:
        if torch.cuda.get_allocator_backend() != "native":
            return []
        return [
            (block["address"], block["size"])
            for segment in torch.cuda.memory_snapshot()
            # What is free in a CUDA graph's pool may be in use by the graph.
            if segment["device"] == torch.cuda.current_device()
            and tuple(segment["segment_pool_id"]) == (0, 0)
            for block in segment["blocks"]
            if block["state"] == "inactive"
        ]

    def call_with_guards(self, call: Callable[[], object]) -> object:
        guards = GuardedAllocation()
        with contextlib.ExitStack() as modes:
            # torch.compile would build a second version, for this mode. Asking would import it.
            if "torch._dynamo" in sys.modules:
                modes.enter_context(torch.compiler.set_stance("fail_on_recompile"))
            modes.enter_context(guards)
            try:
                result = call()
            except RuntimeError as error:
                if "fail_on_recompile" in str(error):
                    raise CannotGuard from error
                raise
        guards.check()
        return result

    def mark_changed(self, view: torch.Tensor) -> None:
        torch.autograd.graph.increment_version(view)

    def view(self, memory: Any, tensor: Tensor) -> torch.Tensor:
        raw = from_dlpack(memory)
        dtype = getattr(torch, DTYPE_NAMES[tensor.dtype])
        empty = torch.empty(0, dtype=dtype, device=raw.device)
        return empty.set_(raw.untyped_storage(), 0, *stored_layout(tensor))

    def place(self, array: torch.Tensor) -> tuple[int, tuple[int, ...], tuple[int, ...]]:
        steps = tuple(stride * array.itemsize for stride in array.stride())
        return array.data_ptr(), tuple(array.shape), steps

    def plain(self, value: object, view: torch.Tensor, name: str) -> torch.Tensor:
        if type(value) is np.ndarray:
            value = torch.from_numpy(value)
        if not isinstance(value, torch.Tensor) or type(value) not in (
            torch.Tensor,
            torch.nn.Parameter,
        ):
            raise Refusal(
                f"it returned {name} as a {type(value).__name__}; expected a plain torch.Tensor, "
                "whose elements have been computed"
            )
        if value.layout != torch.strided or value.is_neg():
            raise Refusal(f"it returned {name} as a lazy or sparse tensor; expected a plain one")
        if value.device != view.device:
            raise Refusal(f"it returned {name} on {value.device}; expected {view.device}")
        return value

    def clone(self, array: torch.Tensor) -> torch.Tensor:
        return array.clone(memory_format=torch.contiguous_format)

    def copy(self, to: torch.Tensor, source: torch.Tensor) -> None:
        to.copy_(source)
