"""Assay's built-in ops on PyTorch: `--backend torch`.

Where PyTorch has a kernel for an op, it is called as a user would call it, and answers for its own
result. Anything else is a chain of PyTorch's ops, in f32 at least.
"""

from assay.pytorch.backend import PyTorch

__all__ = ["PyTorch"]
