"""What the extension calls while it answers the harness."""

import contextlib
import dataclasses
import os
import sys
import traceback
from collections.abc import Callable

from assay import _core
from assay._arrays import Arrays, Refusal, arrays_of, stored_layout
from assay._installation import ROOT, plugin_file
from assay._runner import Runner
from assay.backend import Algorithm, Backend, Contract, InvalidLengths, Problem

MESSAGE_BYTES = 2000
"""An error of the plugin ABI holds little more."""


def usual_contract(problem: Problem, device: str) -> Contract:
    """A function does not say how it computes, so it may do what the device's libraries do."""
    if device == "cpu":
        has_bf16 = any(tensor.dtype == "bf16" for tensor in problem.inputs)
        return Contract(flushes_subnormals=has_bf16)
    return Contract(
        operand_bits=11,
        truncates=True,
        flushes_subnormals=True,
        deterministic=False,
        # As Hopper's 8-bit products, with their sums moved to f32 or, under fast math, not.
        partial_sum_bits=14,
        partial_sum_terms=0 if problem.math == "fast" else 128,
    )


def traceback_text(error: BaseException) -> str:
    """Without Assay's own frames. If it is too long, the middle goes."""
    report = traceback.TracebackException.from_exception(error)
    own = (str(ROOT), "<frozen importlib")
    users = [frame for frame in report.stack if not frame.filename.startswith(own)]
    report.stack[:] = users if users or isinstance(error, SyntaxError) else report.stack
    text = "".join(report.format()).rstrip().encode(errors="backslashreplace")
    if len(text) > MESSAGE_BYTES:
        text = text[: MESSAGE_BYTES // 3] + b"\n[...]\n" + text[-2 * MESSAGE_BYTES // 3 :]
    return text.decode(errors="ignore")


@dataclasses.dataclass(frozen=True)
class Offer:
    algorithm: Algorithm
    build: Callable[[], Runner]


class Server:
    """One worker's worth of requests. `on_cuda` is None for wherever the arrays can be."""

    def __init__(self, load: Callable[[str], Backend], on_cuda: bool | None = None) -> None:
        self._load = load
        self._on_cuda = on_cuda
        self._backend: Backend
        self._arrays: Arrays
        self._modes = contextlib.ExitStack()
        self._interrupt: BaseException | None = None
        self.lenders: list[str] = []
        """The plugins whose devices the backend runs on."""
        self.first_error: BaseException | None = None

    def serve(self, socket: int, before: int, after: int) -> None:
        for descriptor in (socket, before, after):
            os.set_inheritable(descriptor, False)
        with self._modes:
            _core.serve(self, socket, before, after)

    def load(self, argument: str) -> Backend:
        self._backend = self._load(argument)
        self._arrays = arrays_of(self._backend.arrays)
        self._modes.enter_context(self._arrays.modes())
        names = ["cuda"] if self._on_cuda else ["reference"]
        if self._on_cuda is None and self._arrays.has_cuda():
            names.insert(0, "cuda")
        if not plugin_file(names[0]).exists():
            raise Refusal("CUDA tensors need Assay's CUDA backend, which this build left out")
        self.lenders = [str(plugin_file(name)) for name in names]
        return self._backend

    def offers(self, problem: Problem, device: str) -> list[Offer]:
        for tensor in problem.inputs + problem.outputs:
            stored_layout(tensor)  # Declines what no array can be.

        def offer(algorithm: Algorithm) -> Offer:
            contract = algorithm.contract or usual_contract(problem, device)
            return Offer(
                dataclasses.replace(algorithm, contract=contract),
                lambda: Runner(algorithm, problem, self._arrays),
            )

        return [offer(algorithm) for algorithm in self._backend.algorithms(problem, device)]

    def spare_memory(self) -> list[tuple[int, int]]:
        return self._arrays.spare_memory()

    def explain(self, error: BaseException) -> tuple[_core.Status, str]:
        if isinstance(error, Refusal):
            return _core.Status.internal_error, str(error)
        if isinstance(error, NotImplementedError):
            reason = str(error).partition("\n")[0] or "it raised NotImplementedError"
            return _core.Status.unsupported, reason
        if not isinstance(error, Exception | SystemExit):
            self._interrupt = error
        self.first_error = self.first_error or error
        if isinstance(error, IndexError):
            return _core.Status.index_out_of_range, traceback_text(error)
        if isinstance(error, InvalidLengths):
            return _core.Status.invalid_lengths, str(error)
        if isinstance(error, MemoryError) or type(error).__name__ == "OutOfMemoryError":
            return _core.Status.out_of_memory, traceback_text(error)
        return _core.Status.internal_error, traceback_text(error)

    def after_request(self) -> None:
        """Lets Ctrl-C through, which no status of a plugin stands for."""
        sys.stdout.flush()  # What a kernel prints should survive a later crash.
        if self._interrupt is not None:
            raise self._interrupt
