"""One module for each family of ops, which draws cases and has PyTorch compute their results."""

from collections.abc import Callable

from spec_tools.spec_file import Case
from spec_tools.torch_operands import Draw

# Each module's OPS: an op's name, what draws a case of it, and its share of the cases.
Ops = dict[str, tuple[Callable[[Draw], Case], int]]
