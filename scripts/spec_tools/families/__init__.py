"""One module for each family of ops, which draws its problems."""

from collections.abc import Callable

from spec_tools.problems import Drawn
from spec_tools.random_operands import Draw

# Each module's OPS: an op's name, what draws a problem of it, and its share of the cases.
Ops = dict[str, tuple[Callable[[Draw], Drawn], int]]
