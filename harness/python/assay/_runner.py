"""Calls one kernel on the harness's memory, and holds what it returns to account."""

import abc
import threading
from collections.abc import Mapping
from typing import Any

from assay._arrays import Arrays, CannotGuard, Refusal
from assay.backend import Algorithm, Problem, Tensor

THREAD_PATIENCE_SECONDS = 0.25


class StagedKernel(abc.ABC):
    """A kernel of Assay's own making, with work that is not the user's call and is not timed."""

    @abc.abstractmethod
    def prepare(self, operands: Mapping[str, Any]) -> None: ...

    @abc.abstractmethod
    def __call__(self, operands: Mapping[str, Any]) -> object: ...


class Runner:
    """Only `call` is timed."""

    def __init__(self, algorithm: Algorithm, problem: Problem, arrays: Arrays) -> None:
        self._kernel = algorithm.build()
        self._problem = problem
        self._arrays = arrays
        self._operands: dict[str, Any] = {}
        self._prepare = algorithm.prepare if algorithm.library else None
        self._prepared: Mapping[str, Any] = {}
        self._places: dict[str, object] = {}
        self._result: object = None
        self._copies_when_called = False
        self._threads: set[threading.Thread] | None = None
        self._threads_at_return: list[threading.Thread] = []
        self._needs_guards = not algorithm.library

    def bind(self, memory: Mapping[str, object]) -> None:
        self._operands = {
            tensor.name: self._arrays.view(memory[tensor.name], tensor)
            for tensor in self._problem.inputs + self._problem.outputs
        }
        self._places = {name: self._arrays.place(view) for name, view in self._operands.items()}

    def prepare(self) -> None:
        if isinstance(self._kernel, StagedKernel):
            self._kernel.prepare(self._operands)
        self._prepared = self._prepare(self._operands) if self._prepare else self._operands

    def call(self) -> None:
        if self._needs_guards:
            self._needs_guards = False
            self._result = self._first_call()
        else:
            self._result = self._kernel(self._prepared)
        self._threads_at_return = threading.enumerate()
        if self._copies_when_called:
            self._copy_outputs()

    def deliver(self) -> None:
        try:
            self._copy_outputs()
            self._check_threads()
            self._check_operands()
        finally:
            self._result = None

    def _check_operands(self) -> None:
        for name, view in self._operands.items():
            if self._arrays.place(view) != self._places[name]:
                raise Refusal(f"it changed the shape, the strides or the memory of {name}")
            self._arrays.mark_changed(view)

    def _first_call(self) -> object:
        """In this one, what the kernel allocates has guard bands too."""
        overwritten = [self._operands[each.name] for each in self._problem.outputs if each.alias]
        kept = [self._arrays.clone(view) for view in overwritten]
        try:
            return self._arrays.call_with_guards(lambda: self._kernel(self._prepared))
        except CannotGuard:
            for view, values in zip(overwritten, kept, strict=True):
                self._arrays.copy(view, values)
        return self._kernel(self._prepared)

    def _returned_outputs(self) -> list[tuple[Tensor, object]]:
        result, outputs = self._result, self._problem.outputs
        if result is None:
            return []
        if isinstance(result, Mapping):
            return [(output, result.get(output.name)) for output in outputs]
        values = result if isinstance(result, tuple | list) else [result]
        # An input that it has changed in place need not be returned.
        if len(values) > len(outputs) or not all(each.alias for each in outputs[len(values) :]):
            names = ", ".join(output.name for output in outputs)
            raise Refusal(f"it returned {len(values)} values for the outputs {names}")
        return list(zip(outputs, values, strict=False))

    def _copy_outputs(self) -> None:
        copies = []
        for output, value in self._returned_outputs():
            view = self._operands[output.name]
            if value is None or value is view:
                continue
            array = self._arrays.checked_result(value, view, output.name)
            if self._arrays.place(array) == self._places[output.name]:
                continue
            # A view is only a promise of work, so from now on the time includes that work.
            if self._arrays.is_view_of(array, self._operands.values()):
                self._copies_when_called = True
                array = self._arrays.clone(array)
            copies.append((view, array))
        for view, array in copies:
            self._arrays.copy(view, array)
        self._result = None

    def _check_threads(self) -> None:
        """A first call may start a compiler's helpers, and any call may add to a pool."""
        earlier, self._threads = self._threads, set(self._threads_at_return)
        for thread in () if earlier is None else self._threads - earlier:
            thread.join(THREAD_PATIENCE_SECONDS)
            if not thread.is_alive():
                raise Refusal(
                    f"it returned while its thread '{thread.name}' was still at work; join it first"
                )
