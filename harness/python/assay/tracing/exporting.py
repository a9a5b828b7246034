"""torch.export, for any function or module and any arguments."""

import contextlib
import io
import logging
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor, fx, nn
from torch.utils import _pytree as pytree

from assay._callables import evaluating
from assay._outputs import leaves_by_path
from assay.tracing.lines import MarkLines, line_that_raised
from assay.tracing.steps import TraceError


class _Call(nn.Module):
    """The reference as torch.export wants it: a module, from tensors alone to tensors alone."""

    def __init__(
        self,
        reference: Callable[..., Any],
        inputs: Sequence[object],
        attrs: Mapping[str, object],
        paths: list[str],
    ) -> None:
        super().__init__()
        self.reference = reference
        leaves, structure = pytree.tree_flatten(list(inputs))

        # A closure, as export would take the tensors of an attribute for constants.
        def call(tensors: Iterator[Tensor]) -> object:
            filled = [next(tensors) if isinstance(leaf, Tensor) else leaf for leaf in leaves]
            with MarkLines():
                result = reference(*pytree.tree_unflatten(filled, structure), **attrs)
            paths[:] = leaves_by_path(result)
            return result

        self.call = call

    def forward(self, *tensors: Tensor) -> list[Tensor]:
        results = [x for x in pytree.tree_leaves(self.call(iter(tensors))) if x is not None]
        for result in results:
            if not isinstance(result, Tensor):
                raise TraceError(f"it returns a {type(result).__name__}; expected tensors")
        return results


@contextlib.contextmanager
def _quietly() -> Iterator[None]:
    """An export that fails prints its graph and its own stack, which would bury the reason."""
    level = logging.root.manager.disable
    logging.disable(logging.ERROR)
    try:
        with contextlib.redirect_stderr(io.StringIO()):
            yield
    finally:
        logging.disable(level)


def export(
    reference: Callable[..., Any], inputs: Sequence[object], attrs: Mapping[str, object]
) -> tuple[torch.export.ExportedProgram, list[str]]:
    """The program, and the path of each result in what the reference returns.

    It takes the tensors among `inputs`. A module's state has `reference.` before each key.
    """
    paths: list[str] = []
    call = _Call(reference, inputs, attrs, paths)
    tensors = [leaf for leaf in pytree.tree_leaves(list(inputs)) if isinstance(leaf, Tensor)]
    try:
        with evaluating(call), _quietly(), fx.traceback.preserve_node_meta():
            program = torch.export.export(call, tuple(x.detach() for x in tensors), strict=False)
    except Exception as error:
        reason = str(error).strip().partition("\n")[0]
        if re.search("DataDependent|Unbacked", type(error).__name__):
            reason = "a branch or a shape depends on a tensor's values; use torch.where"
        raise TraceError(
            f"cannot trace the reference: {reason}{line_that_raised(error)}"
        ) from error
    return program, paths
