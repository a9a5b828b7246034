"""A problem in KernelBench's form, as a case: a file with Model, get_inputs and get_init_inputs."""

import ast
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

import torch
from torch import Tensor
from torch._subclasses.fake_tensor import FakeTensor, FakeTensorMode
from torch.fx.experimental.symbolic_shapes import ShapeEnv
from torch.overrides import TorchFunctionMode
from torch.utils import _pytree as pytree

from assay._modules import SEED
from assay.tracing.case import Traced, literal, trace
from assay.tracing.steps import TraceError

_MOST_REAL_ELEMENTS = 1 << 20
_UNSET = (torch.empty, torch.rand, torch.randn, torch.randint)
_SET = (torch.zeros, torch.ones, torch.full)
_RESIZE = "__assay_resize__"


class _Sizes(ast.NodeTransformer):
    """Follows each assignment outside a class by one that may override it.

    What a file works out from a size, such as the shape of a bias, then changes with it.
    """

    def __init__(self, given: Mapping[str, int]) -> None:
        self._given = given
        self.found: dict[str, int] = {}
        """The file's own values. NAME:1 is the second of a tuple's, and NAME each of them."""

    def resize(self, name: str, value: object) -> object:
        if type(value) is int:
            self.found[name] = value
            return self._given.get(name, value)
        if type(value) not in (tuple, list) or not isinstance(value, Sequence):
            return value
        resized = []
        for place, item in enumerate(value):
            if type(item) is int:
                self.found[f"{name}:{place}"] = item
                item = self._given.get(f"{name}:{place}", self._given.get(name, item))
            resized.append(item)
        return tuple(resized) if isinstance(value, tuple) else resized

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.ClassDef:
        return node

    def visit_Assign(self, node: ast.Assign | ast.AnnAssign) -> list[ast.stmt]:
        statements: list[ast.stmt] = [node]
        for part in ast.walk(node):
            if node.value and isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
                if any(part is inner for inner in ast.walk(node.value)):
                    continue  # A comprehension's own variable.
                statements += ast.parse(f"{part.id} = {_RESIZE}({part.id!r}, {part.id})").body
        return statements

    def visit_AnnAssign(self, node: ast.AnnAssign) -> list[ast.stmt]:
        return self.visit_Assign(node)

    def refuse_unknown(self) -> None:
        known = {*self.found, *(name.partition(":")[0] for name in self.found)}
        for name in self._given.keys() - known:
            sizes = ", ".join(f"{name}={value}" for name, value in self.found.items())
            raise TraceError(f"the problem has no size '{name}'; it has: {sizes or 'none'}")


class _Thrift(TorchFunctionMode):
    """Makes tensors on the CPU, and the large ones of `factories` with no memory at all."""

    def __init__(self, fakes: FakeTensorMode, factories: Sequence[object]) -> None:
        super().__init__()
        self._fakes = fakes
        self._factories = factories
        self.ranges: dict[Tensor, list[int]] = {}
        """Of what randint has made."""

    def __torch_function__(
        self,
        function: Callable[..., Any],
        types: object,
        args: Sequence[Any] = (),
        kwargs: dict[str, Any] | None = None,
    ) -> object:
        def on_cpu(value: object) -> object:
            names_a_gpu = isinstance(value, str | torch.device) and str(value).startswith("cuda")
            return "cpu" if names_a_gpu else value

        if function is Tensor.cuda:
            return args[0]
        args, kwargs = [*map(on_cpu, args)], {k: on_cpu(v) for k, v in (kwargs or {}).items()}
        if function not in self._factories:
            return function(*args, **kwargs)
        with self._fakes:
            result = function(*args, **kwargs)
        if result.numel() <= _MOST_REAL_ELEMENTS:
            result = function(*args, **kwargs)
        if function is torch.randint:
            ends = [0, *(end for end in args if isinstance(end, int))]
            ends += [kwargs[end] for end in ("low", "high") if end in kwargs]
            self.ranges[result] = [ends[-2], ends[-1] - 1]
        return result


def _fake(x: Tensor, fakes: FakeTensorMode) -> Tensor:
    return x if isinstance(x, FakeTensor) else fakes.from_tensor(x)


def _run_file(path: Path, sizes: _Sizes) -> ModuleType:
    tree = sizes.visit(ast.parse(path.read_bytes(), str(path)))
    module = sys.modules["assay_problem"] = ModuleType("assay_problem")
    vars(module).update({"__file__": str(path), _RESIZE: sizes.resize})
    sys.path.append(str(path.resolve().parent))
    exec(compile(tree, str(path), "exec"), vars(module))
    for name in ("Model", "get_inputs", "get_init_inputs"):
        if not callable(getattr(module, name, None)):
            raise TraceError(f"it has no {name}; expected Model, get_inputs and get_init_inputs")
    return module


def import_problem(
    path: Path, sizes: Mapping[str, int], dtype: torch.dtype | None = None
) -> Traced:
    """`dtype` replaces that of all floats. The result's fixed tensors have real values."""
    overrides, fakes = (
        _Sizes(sizes),
        FakeTensorMode(allow_non_fake_inputs=True, shape_env=ShapeEnv(), static_shapes=True),
    )

    def converted(x: Tensor) -> Tensor:
        return x.to(dtype) if dtype and x.is_floating_point() else x

    # A model's tables and masks are part of what it computes, so they must be real.
    with _Thrift(fakes, _UNSET):
        problem = _run_file(path, overrides)
        init = list(problem.get_init_inputs())
        torch.manual_seed(SEED)
        model = problem.Model(*init)
    with _Thrift(fakes, _UNSET + _SET) as thrift:
        inputs = list(problem.get_inputs())
    overrides.refuse_unknown()
    if any(isinstance(leaf, Tensor) for leaf in pytree.tree_leaves(init)):
        raise TraceError("get_init_inputs gives a tensor, which a spec cannot hand to ModelNew")
    for tensor in (*model.parameters(), *model.buffers()):
        tensor.data = converted(tensor.data)

    # Export wants the inputs to be of one kind with the weights that have no memory.
    examples = pytree.tree_map_only(Tensor, lambda x: _fake(converted(x), fakes), inputs)
    traced = trace(model, examples)
    traced.case["attrs"]["init"] = literal(init, "the results of get_init_inputs")
    fixed = list(traced.fixed)
    given = [leaf for leaf in pytree.tree_leaves(inputs) if isinstance(leaf, Tensor)]
    for name, tensor in zip(traced.tensors, given, strict=False):
        if tensor.is_floating_point() or tensor.dtype == torch.bool:
            continue
        if tensor in thrift.ranges:
            traced.case["inputs"][name]["range"] = thrift.ranges[tensor]
        elif not isinstance(tensor, FakeTensor):
            # Integers that are worked out, such as offsets, may follow a rule that trials break.
            traced.tensors[name] = tensor
            fixed.append(name)
    for name in fixed:
        if isinstance(traced.tensors[name], FakeTensor):
            count = traced.tensors[name].numel()
            raise TraceError(
                f"{name} has {count} random elements, but is no parameter; "
                "make it an nn.Parameter, or smaller with --dim"
            )
    return Traced(traced.case, traced.tensors, tuple(fixed))
