"""Every op's planners."""

from assay.pytorch import (
    attention,
    elementwise,
    expr,
    moves,
    narrow,
    products,
    reductions,
    scatter,
    windows,
)
from assay.pytorch.computation import Planner

_FAMILIES = (attention, elementwise, expr, moves, narrow, products, reductions, scatter, windows)

OPS: dict[str, Planner] = {op: each for family in _FAMILIES for op, each in family.OPS.items()}
"""These take every problem that PyTorch can compute, and are run both eager and compiled."""
KERNELS: dict[str, dict[str, Planner]] = attention.KERNELS | narrow.KERNELS | reductions.KERNELS
"""By op and name: further ways, which take only some problems or must be asked for."""
