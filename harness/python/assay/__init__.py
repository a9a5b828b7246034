"""Checks and times tensor kernels, with no tolerance to pick."""

from assay._core import version as __version__
from assay._options import Case
from assay.backend import Algorithm, Backend, Contract, InvalidLengths, Problem
from assay.checking import bench, cases, check
from assay.hosts import Plan
from assay.results import Declined, Failure, Result, Results

__all__ = [
    "Algorithm",
    "Backend",
    "Case",
    "Contract",
    "Declined",
    "Failure",
    "InvalidLengths",
    "Plan",
    "Problem",
    "Result",
    "Results",
    "__version__",
    "bench",
    "cases",
    "check",
]
