"""Random fused expressions, written in both notations while PyTorch computes them."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import torch

from spec_tools.families import Ops
from spec_tools.spec_file import Case
from spec_tools.torch_operands import FLOATS, Draw, Format, Operand, result

_Unary = Callable[[torch.Tensor], torch.Tensor]
_Binary = Callable[[torch.Tensor, torch.Tensor], torch.Tensor]

_UNARY: dict[str, _Unary] = {
    name: getattr(torch, name)
    for name in (
        *("relu", "neg", "abs", "sign", "square", "sqrt", "rsqrt", "reciprocal", "exp", "exp2"),
        *("log", "log2", "sin", "cos", "erf", "sigmoid", "tanh", "log1p", "expm1"),
    )
} | {
    "silu": torch.nn.functional.silu,
    "gelu": torch.nn.functional.gelu,
    "gelu_tanh": lambda x: torch.nn.functional.gelu(x, approximate="tanh"),
    "sigmoid2": lambda x: torch.sigmoid(x * math.log(2)),
    "tanh2": lambda x: torch.tanh(x * math.log(2)),
    "safelog": lambda x: torch.where(x > 0, torch.log(x), -50),
    "is_finite": torch.isfinite,
}
_BINARY: dict[str, _Binary] = {"min": torch.minimum, "max": torch.maximum, "pow": torch.pow}
# Each operator's function, and how tightly it binds.
_INFIX = {"<": ("lt", 0), "<=": ("le", 0), ">": ("gt", 0), ">=": ("ge", 0), "==": ("eq", 0)}
_INFIX |= {"!=": ("ne", 0), "+": ("add", 1), "-": ("sub", 1), "*": ("mul", 2), "/": ("div", 2)}
_TIGHTEST = 3
_REDUCTIONS = {"reduce_sum": "sum", "reduce_mean": "mean", "reduce_max": "amax"}
_REDUCTIONS |= {"reduce_min": "amin", "argmax": "argmax", "argmin": "argmin"}


@dataclass
class _Term:
    formula: str
    postfix: str
    value: torch.Tensor
    binding: int = _TIGHTEST

    def bracketed_below(self, binding: int) -> str:
        return self.formula if self.binding >= binding else f"({self.formula})"


def _call(name: str, operands: list[_Term], value: torch.Tensor, *parameters: int) -> _Term:
    arguments = [operand.formula for operand in operands] + [str(each) for each in parameters]
    word = name + (":" + ",".join(map(str, parameters)) if parameters else "")
    postfix = " ".join([*(operand.postfix for operand in operands), word])
    return _Term(f"{name}({', '.join(arguments)})", postfix, value.double())


class _Writer:
    def __init__(self, draw: Draw) -> None:
        self.draw = draw
        self.shape = draw.shape(draw.randint(1, 3), 3)
        self.axis = draw.randrange(len(self.shape))
        self.inputs: dict[str, Operand] = {}

    def _named(self, operand: Operand) -> _Term:
        name = f"x{len(self.inputs)}"
        self.inputs[name] = operand
        return _Term(name, name, operand.real)

    def _floats(self, shape: list[int]) -> _Term:
        return self._named(self.draw.operand(Format(self.draw.choice(FLOATS[1:])), shape))

    def _indices(self, shape: list[int], extent: int) -> _Term:
        values = [self.draw.randrange(-extent, extent) for _ in range(math.prod(shape))]
        stored = torch.tensor(values, dtype=torch.int64).reshape(shape)
        return self._named(Operand(Format("i64"), stored))

    def _leaf(self) -> _Term:
        axis = self.draw.randrange(len(self.shape))
        before, extent, after = self.shape[:axis], self.shape[axis], self.shape[axis + 1 :]
        if self.draw.chance(0.15):
            table, index = self._floats([*before, 4, *after]), self._indices([extent], 4)
            taken = table.value.index_select(axis, index.value.long() % 4)
            return _call("take", [table, index], taken, axis)
        if self.draw.chance(0.15):
            index = self._indices(before + after, extent)
            hot = torch.nn.functional.one_hot(index.value.long() % extent, extent)
            return self._infix("*", _call("onehot", [index], hot.movedim(-1, axis), extent, axis))
        return self._floats(self.draw.broadcast_from(self.shape))

    def _infix(self, symbol: str, left: _Term, right: _Term | None = None) -> _Term:
        if right is None:
            number = self.draw.choice([0.5, -1.25, 3.0])
            right = _Term(str(number), str(number), torch.tensor(number, dtype=torch.float64))
        name, binding = _INFIX[symbol]
        # Operators bind to the left, but comparisons do not chain.
        sides = left.bracketed_below(max(binding, 1)), right.bracketed_below(binding + 1)
        value = getattr(torch, name)(left.value, right.value).double()
        postfix = f"{left.postfix} {right.postfix} {self.draw.choice([symbol, name])}"
        return _Term(f" {symbol} ".join(sides), postfix, value, binding)

    def _reduction(self, operand: _Term) -> _Term:
        name = self.draw.choice(list(_REDUCTIONS))
        whole = self._infix("+", self._floats(self.shape), operand)
        value = getattr(torch, _REDUCTIONS[name])(whole.value, self.axis, keepdim=True)
        return self._infix("*", _call(name, [whole], value, self.axis))

    def term(self, depth: int) -> _Term:
        if depth == 0:
            return self._leaf()
        first = self.term(depth - 1)
        kind = self.draw.randrange(10)
        if kind < 2:
            name = self.draw.choice(list(_UNARY))
            return _call(name, [first], _UNARY[name](first.value))
        if kind < 4:
            return self._reduction(first)
        second = self.term(self.draw.randrange(depth))
        if kind == 4:
            name = self.draw.choice(list(_BINARY))
            return _call(name, [first, second], _BINARY[name](first.value, second.value))
        if kind == 5:
            test = self._infix("<", self._leaf())
            chosen = torch.where(test.value != 0, first.value, second.value)
            return _call("select", [test, first, second], chosen)
        return self._infix(self.draw.choice([*_INFIX, *"+-*/" * 3]), first, second)


def expr(draw: Draw) -> Case:
    writer = _Writer(draw)
    term = writer.term(draw.randint(1, 3))
    attrs = {"formula": term.formula} if draw.chance(0.6) else {"postfix": term.postfix}
    outputs = draw.state({"y": result(Format("f32"), term.value)})
    return {"inputs": draw.state(writer.inputs), "attrs": attrs, "outputs": outputs}


OPS: Ops = {"expr": (expr, 4)}
