"""Turns plain PyTorch into the steps of a spec, which the C++ reference evaluates.

`torch.export` captures the function. Its graph then runs on meta tensors, and each op that it
dispatches, forward or backward, is written down as steps.
"""

from assay.tracing.case import Traced, trace
from assay.tracing.steps import TraceError

__all__ = ["TraceError", "Traced", "trace"]
