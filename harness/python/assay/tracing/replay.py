"""Runs an exported graph on meta tensors, and says where in the source an op that fails is."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

import torch
from torch import Tensor, fx
from torch.utils import _pytree as pytree

from assay.tracing.lines import line_of
from assay.tracing.recorder import Recorder
from assay.tracing.stand_ins import stand_in
from assay.tracing.steps import TraceError

_CHECKS = ("_assert", "sym_constrain")


class Replay:
    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._op = ""
        self._line = ""

    @contextlib.contextmanager
    def recording(self) -> Iterator[None]:
        """An error is put down to the op that ran last."""
        try:
            with self._recorder:
                yield
        except Exception as error:
            raise TraceError(f"cannot trace {self._op}: {error}{self._line}") from error

    def run(self, module: fx.GraphModule, inputs: Sequence[object]) -> Sequence[Any]:
        values: dict[fx.Node, Any] = {}
        waiting = iter(inputs)
        for node in module.graph.nodes:
            args, kwargs = fx.map_arg((node.args, node.kwargs), values.__getitem__)
            if node.op == "placeholder":
                values[node] = next(waiting)
            elif node.op == "get_attr":
                values[node] = getattr(module, node.target)
            elif node.op == "call_function":
                values[node] = self._call(node, args, dict(kwargs))
        results: Sequence[Any] = args[0]
        return results

    def _call(self, node: fx.Node, args: Sequence[Any], kwargs: dict[str, Any]) -> object:
        op: Any = node.target
        name = getattr(op, "overloadpacket", op).__name__
        self._op, self._line = name, line_of(node) or self._line
        line = self._line
        if name.startswith(_CHECKS):
            return None
        if name == "wrap_with_set_grad_enabled":
            with torch.set_grad_enabled(args[0]):
                return self.run(args[1], args[2:])
        if name == "wrap_with_autocast" and not args[2]:
            return self.run(args[4], args[5:])
        if name == "wrap_with_autocast":
            raise TraceError("write the casts out, or give the inputs in the type meant")
        if name == "item":  # The number stays a tensor, which arithmetic takes as well.
            return args[0].reshape(())

        meta = torch.device("meta")
        args, kwargs = pytree.tree_map_only(torch.device, lambda _: meta, (args, kwargs))
        result = stand_in(name, op, args)(*args, **kwargs)

        def enter_gradient(_: object) -> None:
            self._op, self._line = f"the gradient of {name}", line

        for leaf in pytree.tree_leaves(result):
            if isinstance(leaf, Tensor) and leaf.grad_fn is not None:
                leaf.grad_fn.register_prehook(enter_gradient)
        return result
