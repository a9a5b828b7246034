"""The dispatch mode that writes down each ATen op as steps."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor
from torch._decomp import decomposition_table
from torch._ops import OpOverload
from torch.utils import _pytree as pytree
from torch.utils._python_dispatch import TorchDispatchMode

from assay.tracing import indexing  # noqa: F401  It adds to COMPOSITES.
from assay.tracing.composites import COMPOSITES, complex_product
from assay.tracing.elementwise import FORMULAS
from assay.tracing.pools import max_pool_indices
from assay.tracing.primitives import PRIMITIVES
from assay.tracing.steps import Steps, TraceError


def _by_name(
    op: OpOverload, args: Sequence[object], kwargs: Mapping[str, object]
) -> dict[str, Any]:
    """All of the op's arguments, with `x` for what ATen calls self or input."""
    named = {}
    for place, argument in enumerate(op._schema.arguments):
        default = kwargs.get(argument.name, argument.default_value)
        name = "x" if argument.name in ("self", "input") else argument.name
        named[name] = args[place] if place < len(args) else default
    return named


def _tensors_in(tree: object) -> list[Tensor]:
    return [leaf for leaf in pytree.tree_leaves(tree) if isinstance(leaf, Tensor)]


class Recorder(TorchDispatchMode):
    def __init__(self, steps: Steps) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._steps = steps
        self._open_prims: set[OpOverload] = set()

    def __torch_dispatch__(
        self,
        op: OpOverload,
        types: object,
        args: Sequence[Any] = (),
        kwargs: dict[str, Any] | None = None,
    ) -> object:
        args, kwargs = pytree.tree_map_only(Tensor, self._on_meta, (args, kwargs or {}))
        if "device" in _by_name(op, args, kwargs) and kwargs.get("device") is not None:
            kwargs["device"] = "meta"
        name = op.overloadpacket.__name__
        is_composite = op.has_kernel_for_dispatch_key(torch.DispatchKey.CompositeImplicitAutograd)
        if op.namespace == "prims":
            return self._prim(op, args, kwargs)
        if is_composite:
            return self._again(op.decompose, *args, **kwargs)
        if op.namespace != "aten":
            raise TraceError("it is not one of PyTorch's own ops")
        if op.is_view or name == "_unsafe_view" or torch.Tag.inplace_view in op.tags:
            return op(*args, **kwargs)
        if torch.Tag.nondeterministic_seeded in op.tags:
            raise TraceError("it is random")
        if op._schema.is_mutable and (name.endswith("_") or "out" in kwargs):
            return self._write(op, args, kwargs)
        return self._compute(name, op, args, kwargs)

    def _on_meta(self, tensor: Tensor) -> Tensor:
        return tensor if tensor.is_meta else self._steps.constant(tensor)

    def _again(self, function: Callable[..., Any], /, *args: object, **kwargs: object) -> Any:
        """Records the ops that `function` is made of."""
        with self:
            return function(*args, **kwargs)

    def _prim(self, op: Any, args: Sequence[Any], kwargs: dict[str, Any]) -> object:
        # A decomposition ends in prims, each of which is an ATen op again.
        if op in self._open_prims:
            raise TraceError(f"steps have no {op.overloadpacket.__name__}")
        self._open_prims.add(op)
        result = self._again(op.impl_aten, *args, **kwargs)
        self._open_prims.remove(op)
        return result

    def _write(self, op: OpOverload, args: Sequence[Any], kwargs: dict[str, Any]) -> Tensor:
        target: Tensor = kwargs.pop("out") if "out" in kwargs else args[0]
        name = op.overloadpacket.__name__
        name = f"__{name[3:]}" if name.startswith("__i") else name.removesuffix("_")
        if not hasattr(torch.ops.aten, name):
            raise TraceError(f"steps have no {name}")
        values = self._again(getattr(torch.ops.aten, name), *args, **kwargs)
        self._steps.overwrite(target, values)
        return target

    def _compute(
        self, name: str, op: OpOverload, args: Sequence[Any], kwargs: dict[str, Any]
    ) -> object:
        steps, named = self._steps, _by_name(op, args, kwargs)
        operands = _tensors_in((args, kwargs))
        if name == "mul" and any(x.is_complex() for x in operands):
            return self._again(complex_product, **named)
        if name in FORMULAS or name in PRIMITIVES:
            out = op(*args, **kwargs)
            steps.label = name.strip("_")
            if name in PRIMITIVES:
                PRIMITIVES[name](steps, out, **named)
            else:
                formula = FORMULAS[name]
                text = formula if isinstance(formula, str) else formula(out=out, **named)
                steps.formula(out, text, **named)
            if name.endswith("_with_indices"):
                return out[0], self._again(
                    max_pool_indices, int(name[len("max_pool")]), out[0], **named
                )
            return out
        if name in COMPOSITES:
            result = self._again(COMPOSITES[name], **named)
        elif op in decomposition_table:
            result = self._again(decomposition_table[op], *args, **kwargs)
        else:
            result = NotImplemented
        if result is NotImplemented:
            depends = {torch.Tag.dynamic_output_shape, torch.Tag.data_dependent_output}
            is_dynamic = depends.intersection(op.tags)
            raise TraceError("its shape depends on data" if is_dynamic else f"steps have no {name}")
        # The op's result has memory of its own, even where it could have been a view.
        taken = {x.untyped_storage() for x in operands}
        return pytree.tree_map_only(
            Tensor, lambda y: self._again(y.clone) if y.untyped_storage() in taken else y, result
        )
