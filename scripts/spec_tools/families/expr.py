"""Random fused expressions, in both notations."""

from dataclasses import dataclass

from assay.pytorch.elementwise import UNARY
from assay.pytorch.reductions import FOLDS
from spec_tools.families import Ops
from spec_tools.problems import Drawn
from spec_tools.random_operands import FLOATS, Draw, Format, Operand

# Each operator's function, and how tightly it binds.
_INFIX = {"<": ("lt", 0), "<=": ("le", 0), ">": ("gt", 0), ">=": ("ge", 0), "==": ("eq", 0)}
_INFIX |= {"!=": ("ne", 0), "+": ("add", 1), "-": ("sub", 1), "*": ("mul", 2), "/": ("div", 2)}
_TIGHTEST = 3


@dataclass
class _Term:
    formula: str
    postfix: str
    binding: int = _TIGHTEST

    def bracketed_below(self, binding: int) -> str:
        return self.formula if self.binding >= binding else f"({self.formula})"


def _call(name: str, operands: list[_Term], *parameters: int) -> _Term:
    arguments = [operand.formula for operand in operands] + [str(each) for each in parameters]
    word = name + (":" + ",".join(map(str, parameters)) if parameters else "")
    postfix = " ".join([*(operand.postfix for operand in operands), word])
    return _Term(f"{name}({', '.join(arguments)})", postfix)


class _Writer:
    def __init__(self, draw: Draw) -> None:
        self.draw = draw
        self.shape = draw.shape(draw.randint(1, 3), 3)
        self.axis = draw.randrange(len(self.shape))
        self.inputs: dict[str, Operand] = {}

    def _named(self, operand: Operand) -> _Term:
        name = f"x{len(self.inputs)}"
        self.inputs[name] = operand
        return _Term(name, name)

    def _floats(self, shape: list[int]) -> _Term:
        return self._named(self.draw.operand(Format(self.draw.choice(FLOATS[1:])), shape))

    def _leaf(self) -> _Term:
        axis = self.draw.randrange(len(self.shape))
        before, extent, after = self.shape[:axis], self.shape[axis], self.shape[axis + 1 :]
        if self.draw.chance(0.15):
            table = self._floats([*before, 4, *after])
            return _call("take", [table, self._named(self.draw.indices([extent], 4))], axis)
        if self.draw.chance(0.15):
            index = self._named(self.draw.indices(before + after, extent))
            return self._infix("*", _call("onehot", [index], extent, axis))
        return self._floats(self.draw.broadcast_from(self.shape))

    def _infix(self, symbol: str, left: _Term, right: _Term | None = None) -> _Term:
        if right is None:
            number = str(self.draw.choice([0.5, -1.25, 3.0]))
            right = _Term(number, number)
        name, binding = _INFIX[symbol]
        # Operators bind to the left, but comparisons do not chain.
        sides = left.bracketed_below(max(binding, 1)), right.bracketed_below(binding + 1)
        postfix = f"{left.postfix} {right.postfix} {self.draw.choice([symbol, name])}"
        return _Term(f" {symbol} ".join(sides), postfix, binding)

    def _reduction(self, operand: _Term) -> _Term:
        name = self.draw.choice([*FOLDS, "argmax", "argmin"])
        whole = self._infix("+", self._floats(self.shape), operand)
        return self._infix("*", _call(name, [whole], self.axis))

    def term(self, depth: int) -> _Term:
        if depth == 0:
            return self._leaf()
        first = self.term(depth - 1)
        kind = self.draw.randrange(10)
        if kind < 2:
            return _call(self.draw.choice(list(UNARY)), [first])
        if kind < 4:
            return self._reduction(first)
        second = self.term(self.draw.randrange(depth))
        if kind == 4:
            return _call(self.draw.choice(["min", "max", "pow"]), [first, second])
        if kind == 5:
            return _call("select", [self._infix("<", self._leaf()), first, second])
        return self._infix(self.draw.choice([*_INFIX, *"+-*/" * 3]), first, second)


def expr(draw: Draw) -> Drawn:
    writer = _Writer(draw)
    term = writer.term(draw.randint(1, 3))
    attrs = {"formula": term.formula} if draw.chance(0.6) else {"postfix": term.postfix}
    return Drawn(writer.inputs, {"y": Format("f32")}, attrs)


OPS: Ops = {"expr": (expr, 4)}
