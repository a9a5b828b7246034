"""Fused expressions, one PyTorch op at a time, with the types of docs/ops/expr.md."""

import math
import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import torch
from torch import Tensor
from torch.nn import functional

from assay.pytorch.computation import Computation, Planner, Task, Tensors, require
from assay.pytorch.elementwise import BINARY, UNARY
from assay.pytorch.formats import DTYPES, converted
from assay.pytorch.formulas import Term, read_formula, read_postfix
from assay.pytorch.indices import positions
from assay.pytorch.reductions import FOLDS

Value: TypeAlias = Tensor | int | float
"""A bool tensor is a truth about floats. It counts as a float unless it meets an integer tensor."""

_MAPS = UNARY | BINARY | {"gelu_tanh": lambda x: functional.gelu(x, approximate="tanh")}
_TESTS = ("eq", "ne", "lt", "le", "gt", "ge", "is_finite")
_OF_INTEGERS = (
    *_TESTS[:-1],
    "add",
    "sub",
    "mul",
    "div",
    "min",
    "max",
    "relu",
    "neg",
    "abs",
    "sign",
    "square",
    "floor",
    "round",
)
_ON_NUMBERS: dict[str, Callable[..., Value]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "neg": operator.neg,
}
_ARITIES = {
    **dict.fromkeys(("rand", "iota"), 0),
    **dict.fromkeys((*_MAPS, *FOLDS, "argmax", "argmin", "copy", "cast", "onehot"), 1),
    **dict.fromkeys((*BINARY, "take"), 2),
    "select": 3,
}
_SPELLINGS = {str(dtype).removeprefix("torch."): name for name, dtype in reversed(DTYPES.items())}
_SPELLINGS |= {"half": "f16", "fp16": "f16", "float": "f32", "fp32": "f32", "double": "f64"}


class Evaluation:
    def __init__(self, task: Task, inputs: Tensors, checks_indices: bool) -> None:
        self._checks_indices = checks_indices
        self._device, self._inputs = task.device, inputs
        self._outputs = [output.shape for output in task.problem.outputs]
        has_f64 = any(x.dtype == torch.float64 for x in inputs.values())
        self._float = torch.float64 if has_f64 else torch.float32
        self.names: dict[str, Value] = {"inf": math.inf, "nan": math.nan} | inputs

    def _loaded(self, x: Tensor) -> Tensor:
        if x.is_floating_point():
            return x.to(self._float)
        return x if x.dtype == torch.int64 else x.int()

    def _common_type(self, values: list[Value]) -> torch.dtype:
        types = [x.dtype for x in values if isinstance(x, Tensor)]
        numbers = [x for x in values if not isinstance(x, Tensor)]
        has_integer = torch.int32 in types or torch.int64 in types
        if self._float in types or any(isinstance(number, float) for number in numbers):
            return self._float
        if torch.bool in types and not has_integer:
            return self._float
        is_wide = torch.int64 in types or any(not -(2**31) <= n < 2**31 for n in numbers)
        return torch.int64 if is_wide else torch.int32

    def _as(self, value: Value, dtype: torch.dtype) -> Tensor:
        if isinstance(value, Tensor):
            return value.to(dtype)
        exact = torch.float64 if isinstance(value, float) else torch.int64
        return torch.full((), value, dtype=exact, device=self._device).to(dtype)

    def tensor(self, value: Value) -> Tensor:
        return self._as(value, self._common_type([value]))

    def _map(self, name: str, values: list[Value]) -> Value:
        if not any(isinstance(value, Tensor) for value in values):
            if name in _ON_NUMBERS:
                return _ON_NUMBERS[name](*values)
            if name == "div" and values[1] != 0:
                return values[0] / values[1]
            if name == "div":
                values = [float(value) for value in values]
        dtype = self._common_type(values) if name in _OF_INTEGERS else self._float
        result: Tensor = _MAPS[name](*(self._as(value, dtype) for value in values))
        return result.int() if name in _TESTS and dtype != self._float else result

    def _select(self, cond: Value, a: Value, b: Value) -> Tensor:
        has_tensor = isinstance(a, Tensor) or isinstance(b, Tensor)
        dtype = self._common_type([a, b] if has_tensor else [cond, a, b])
        return torch.where(self._as(cond, torch.bool), self._as(a, dtype), self._as(b, dtype))

    def _reduce(self, name: str, value: Value, stated: Any = None) -> Tensor:
        x = self.tensor(value)
        if x.dim() == 0:
            return x if name in FOLDS else torch.zeros_like(x, dtype=torch.int64)
        if stated is None:
            stated = list(range(x.dim())) if name in FOLDS else -1
        axes = sorted(axis % x.dim() for axis in (stated if isinstance(stated, list) else [stated]))
        if name in FOLDS:
            total: Tensor = FOLDS[name](x, axes, True)
            return total.to(x.dtype) if name == "reduce_sum" else total
        lines = x.movedim(axes, list(range(len(axes)))).flatten(0, len(axes) - 1)
        kept = [1 if axis in axes else extent for axis, extent in enumerate(x.shape)]
        return (lines.argmax(0) if name == "argmax" else lines.argmin(0)).reshape(kept)

    def _index(self, name: str, extent: int) -> Tensor:
        index: Tensor = self._inputs[name]
        return positions(index, extent) if self._checks_indices else index

    def _take(self, name: str, index: str, axis: int) -> Tensor:
        x = self._inputs[name]
        axis %= x.dim()
        # An index of rank 0 would be read on the host.
        places = self._index(index, x.shape[axis]).unsqueeze(0)
        return self._loaded(x[(*[slice(None)] * axis, places)]).squeeze(axis)

    def _onehot(self, index: str, depth: int, axis: int) -> Tensor:
        places = self._index(index, depth).unsqueeze(-1) % max(depth, 1)
        return (places == torch.arange(depth, device=self._device)).movedim(-1, axis)

    def _iota(self, like: Tensor | list[int] | int, axis: int) -> Tensor:
        shape = (
            like.shape if isinstance(like, Tensor) else [like] if isinstance(like, int) else like
        )
        line = torch.arange(shape[axis], dtype=torch.int32, device=self._device)
        return line.reshape(-1, *[1] * (len(shape) - 1 - axis % len(shape))).expand(shape)

    def of(self, term: Term) -> Any:
        if isinstance(term, str):
            value = self.names[term]
            return self._loaded(value) if value is self._inputs.get(term) else value
        if isinstance(term, list):
            return [self.of(item) for item in term]
        if not isinstance(term, tuple):
            return term
        name, *terms = term
        if name == "take":
            return self._take(terms[0], terms[1], self.of(terms[2]))
        if name == "onehot":
            return self._onehot(terms[0], self.of(terms[1]), self.of(terms[2]))
        if name == "rand":
            shape = torch.broadcast_shapes(
                *(x.shape for x in self._inputs.values()), *self._outputs
            )
            return torch.rand(shape, dtype=self._float, device=self._device)
        if name == "cast":
            dtype = _SPELLINGS.get(terms[1].lower(), terms[1].lower())
            return self._loaded(converted(self.tensor(self.of(terms[0])), dtype))
        if name == "gelu":
            return self._map("gelu_tanh" if terms[1:] == ["tanh"] else name, [self.of(terms[0])])
        values = [self.of(each) for each in terms]
        if name == "iota":
            return self._iota(*values)
        if name == "copy":
            return self.tensor(values[0])
        if name == "select":
            return self._select(*values)
        return self._map(name, values) if name in _MAPS else self._reduce(name, *values)


def expr(
    task: Task, formula: str = "", postfix: str = "", round_bits: int = -1, seed: int = 0
) -> Computation:
    require(round_bits < 0, "stochastic rounding, which PyTorch lacks")
    names = [each.name for each in task.problem.inputs]
    assignments = read_formula(formula) if formula else read_postfix(postfix, _ARITIES, names)

    def evaluated(inputs: Tensors, checks_indices: bool) -> Evaluation:
        evaluation = Evaluation(task, inputs, checks_indices)
        for name, term in assignments:
            evaluation.names[name] = evaluation.of(term)
        return evaluation

    def check_indices(inputs: Tensors) -> Tensors:
        evaluated(inputs, checks_indices=True)
        return inputs

    def run(**inputs: Tensor) -> Tensors:
        evaluation = evaluated(inputs, checks_indices=False)
        results = {}
        for output in task.problem.outputs:
            y = evaluation.tensor(evaluation.names[output.name])
            y = converted(y, output.dtype) if y.is_floating_point() else y
            results[output.name] = y.expand(
                torch.broadcast_shapes(y.shape, output.shape)
            ).contiguous()
        return results

    has_indices = "take" in formula + postfix or "onehot" in formula + postfix
    return Computation(run, check_indices if has_indices else None)


OPS: dict[str, Planner] = {"expr": expr}
