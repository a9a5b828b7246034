"""What only PyTorch's callables need: a module's weights, and gradients."""

import ast
import itertools
import types
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch

from assay._arrays import DTYPE_NAMES, Refusal
from assay.backend import Kernel, Problem, Tensor

LIBRARY = f"PyTorch {torch.__version__}"
SEED = 42
"""KernelBench builds both of its models from this, so that what they draw is the same."""


def versions_of(reference: Callable[..., Any]) -> dict[str, Callable[..., Any]]:
    def eager(*arguments: object, **keywords: object) -> object:
        return reference(*arguments, **keywords)

    # The compiler takes a piece of code for a few shapes only, and then leaves it eager.
    fresh = types.FunctionType(eager.__code__.replace(), globals(), closure=eager.__closure__)
    return {"eager": eager, "compiled": torch.compile(fresh, dynamic=False)}


def construct(kind: Callable[..., Any], problem: Problem, device: str) -> torch.nn.Module:
    """A module of that class, as KernelBench makes a `ModelNew`."""
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(SEED)
        module: torch.nn.Module = kind(*ast.literal_eval(str(problem.attributes.get("init", "[]"))))
    dtypes = [getattr(torch, DTYPE_NAMES[tensor.dtype]) for tensor in problem.inputs]
    floats = [dtype for dtype in dtypes if dtype.is_floating_point and dtype.itemsize > 1]
    return module.to(device=device, dtype=floats[0] if floats else None).eval()


def state_of(module: torch.nn.Module) -> dict[str, torch.Tensor]:
    """Its parameters and buffers, by the names that they have in a spec."""
    state = itertools.chain(module.named_parameters(), module.named_buffers())
    return {key.replace(".", "_"): tensor for key, tensor in state}


def match_weights(
    module: torch.nn.Module, shapes: Mapping[str, Sequence[int]]
) -> dict[str, torch.Tensor]:
    """The module's tensor for each weight that has one: by name, or else by shape and order."""

    def fits(tensor: torch.Tensor, name: str) -> bool:
        return [n for n in tensor.shape if n != 1] == [n for n in shapes[name] if n != 1]

    free = state_of(module)
    found = {name: free.pop(name) for name in shapes if name in free and fits(free[name], name)}
    for name in shapes:
        keys = [key for key, tensor in free.items() if name not in found and fits(tensor, name)]
        alike = [key for key in keys if key.split("_")[-1] == name.split("_")[-1]]
        if keys:
            found[name] = free.pop((alike or keys)[0])
    return found


def check_can_take(module: torch.nn.Module, shapes: Mapping[str, Sequence[int]]) -> None:
    """It may lack a weight that makes no difference, but not hold one in another form."""
    matched = match_weights(module, shapes)
    missing = [f"{name} {list(shape)}" for name, shape in shapes.items() if name not in matched]
    spare = [
        f"{key} {list(parameter.shape)}"
        for key, parameter in module.named_parameters()
        if all(parameter is not each for each in matched.values())
    ]
    if missing and spare:
        raise Refusal(
            f"{type(module).__name__} cannot be given {', '.join(missing)}: "
            f"the shapes of its {', '.join(spare)} differ"
        )


def holds_just(module: torch.nn.Module, shapes: Mapping[str, Sequence[int]]) -> bool:
    """Whether it has these weights and no others, which it might have made from their values."""
    others = [each for each in state_of(module).values() if each.is_floating_point()]
    matched = match_weights(module, shapes).values()
    return len(matched) == len(shapes) and all(
        any(each is known for known in matched) for each in others
    )


class Weights:
    """A module's own tensors for a problem's weights. A function has none: it keeps its own."""

    def __init__(self, module: object, weights: Sequence[Tensor]) -> None:
        self._tensors: dict[str, torch.Tensor] = {}
        if isinstance(module, torch.nn.Module):
            self._tensors = match_weights(module, {each.name: each.shape for each in weights})

    def lend(self, operands: Mapping[str, Any], kernel: Kernel) -> object:
        """Calls `kernel` while they have the operands' data, and stand in for those operands."""
        own = {name: tensor.data for name, tensor in self._tensors.items()}
        try:
            for name, tensor in self._tensors.items():
                tensor.data = operands[name].view(tensor.shape)
                torch.autograd.graph.increment_version(tensor)
            return kernel({**operands, **self._tensors})
        finally:
            for name, tensor in self._tensors.items():
                tensor.data = own[name]
                torch.autograd.graph.increment_version(tensor)


def differentiate(
    call: Kernel, operands: Mapping[str, Any], forward: Problem, problem: Problem
) -> dict[str, object]:
    """The call's outputs, and by autograd the gradients that `problem` adds to `forward`."""
    wanted = {output.name for output in problem.outputs}
    leaves = {
        name: operands[name]
        if operands[name].requires_grad
        else operands[name].detach().requires_grad_()
        for name in (tensor.name for tensor in forward.inputs)
        if f"grad_{name}" in wanted
    }
    with torch.enable_grad():
        # Autograd lets no op write to a leaf.
        changed = {
            each.alias: leaves[each.alias].clone()
            for each in forward.outputs
            if each.alias in leaves
        }
        result = call({**operands, **leaves, **changed})
    values = list(result) if isinstance(result, tuple | list) else [result]
    if len(values) > len(forward.outputs):
        raise Refusal(f"it returned {len(values)} values; expected {len(forward.outputs)}")
    outputs: dict[str, Any] = {
        output.name: changed.get(output.alias or "") for output in forward.outputs
    }
    outputs |= {output.name: value for output, value in zip(forward.outputs, values, strict=False)}
    seeded = [
        name
        for name, value in outputs.items()
        if f"grad_{name}" in operands and getattr(value, "requires_grad", False)
    ]
    if not seeded:
        raise Refusal("its result has no gradient; wrap the kernel in a torch.autograd.Function")
    gradients = torch.autograd.grad(
        [outputs[name] for name in seeded],
        list(leaves.values()),
        [operands[f"grad_{name}"] for name in seeded],
        materialize_grads=True,
    )
    return outputs | {
        f"grad_{name}": gradient.reshape(problem[name].shape)
        for name, gradient in zip(leaves, gradients, strict=True)
    }
