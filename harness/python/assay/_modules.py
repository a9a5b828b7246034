"""What only PyTorch's callables need: a module's weights, and gradients."""

import contextlib
import itertools
import types
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import torch

from assay._arrays import Refusal
from assay._outputs import leaves
from assay.backend import Kernel, Problem

LIBRARY = f"PyTorch {torch.__version__}"
SEED = 42
"""KernelBench builds both of its models from this, so that what they draw is the same."""


def versions_of(reference: Callable[..., Any]) -> dict[str, Callable[..., Any]]:
    def eager(*arguments: object, **keywords: object) -> object:
        return reference(*arguments, **keywords)

    # The compiler takes a piece of code for a few shapes only, and then leaves it eager.
    fresh = types.FunctionType(eager.__code__.replace(), globals(), closure=eager.__closure__)
    return {"eager": eager, "compiled": torch.compile(fresh, dynamic=False)}


def state_of(module: torch.nn.Module) -> dict[str, torch.Tensor]:
    """Its parameters and buffers, by the names that they have in a spec."""
    state = itertools.chain(module.named_parameters(), module.named_buffers())
    return {key.replace(".", "_"): tensor for key, tensor in state}


def match_weights(
    tensors: Mapping[str, torch.Tensor], shapes: Mapping[str, Sequence[int]]
) -> dict[str, str]:
    """The key of each weight that is among the tensors: by name, or else by shape and order."""

    def is_same(key: str, name: str) -> bool:
        return tuple(tensors[key].shape) == tuple(shapes[name])

    def fits(key: str, name: str) -> bool:
        return [n for n in tensors[key].shape if n != 1] == [n for n in shapes[name] if n != 1]

    found = {name: name for name in shapes if name in tensors and fits(name, name)}
    for test, name in itertools.product((is_same, fits), shapes):
        keys = [key for key in tensors if key not in found.values() and test(key, name)]
        alike = [key for key in keys if key.split("_")[-1] == name.split("_")[-1]]
        if keys:
            found.setdefault(name, (alike or keys)[0])
    return found


def weights_in(module: object, shapes: Mapping[str, Sequence[int]]) -> dict[str, torch.Tensor]:
    """A module's own tensor for each weight that has one. A function has none."""
    state = state_of(module) if isinstance(module, torch.nn.Module) else {}
    return {name: state[key] for name, key in match_weights(state, shapes).items()}


def has_other_tensors(module: torch.nn.Module, weights: Iterable[torch.Tensor]) -> bool:
    """Whether it keeps any that it might have made from the weights' values. Counters are none."""
    known = set(weights)
    return any(
        isinstance(each, torch.Tensor)
        and (each.ndim > 0 or each.is_floating_point())
        and each not in known
        for each in leaves([vars(part) for part in module.modules()])
    )


def study_weights(
    module: torch.nn.Module,
    weights: Mapping[str, torch.Tensor],
    run: Callable[[Callable[..., Any]], object],
    reference: Callable[..., Any],
) -> tuple[bool, set[str]]:
    """Whether a finished module can be lent any values, and the weights that it has rewritten.

    One that differs from the reference's was either drawn afresh or has something folded in. The
    nearer result tells which. `run` calls a module on the examples.
    """
    own = weights_in(module, {name: each.shape for name, each in weights.items()})
    rewritten: set[str] = set()

    def distance(result: object, wanted: object) -> float:
        pairs: Iterable[tuple[Any, Any]] = zip(leaves(result), leaves(wanted), strict=True)
        return sum(float((a.double() - b.double()).abs().sum()) for a, b in pairs)

    # What a kernel raises is for the check to report.
    with torch.no_grad(), contextlib.suppress(Exception):
        lent = Weights(own).lend(weights, lambda _: run(module))
        others = {name for name, x in own.items() if not x.flatten().equal(weights[name].flatten())}
        if others and distance(run(module), wanted := run(reference)) < distance(lent, wanted):
            rewritten = others
    holds_just = len(own) == len(weights) and not has_other_tensors(module, own.values())
    return holds_just and not rewritten, rewritten


class Weights:
    """A module's own tensors for some of a problem's weights."""

    def __init__(self, tensors: Mapping[str, torch.Tensor]) -> None:
        self._tensors = tensors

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
    sources = {
        name: operands[name]
        if operands[name].requires_grad
        else operands[name].detach().requires_grad_()
        for name in (tensor.name for tensor in forward.inputs)
        if f"grad_{name}" in wanted
    }
    with torch.enable_grad():
        # Autograd lets no op write to a leaf.
        changed = {
            each.alias: sources[each.alias].clone()
            for each in forward.outputs
            if each.alias in sources
        }
        result = call({**operands, **sources, **changed})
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
        list(sources.values()),
        [operands[f"grad_{name}"] for name in seeded],
        materialize_grads=True,
    )
    return outputs | {
        f"grad_{name}": gradient.reshape(problem[name].shape)
        for name, gradient in zip(sources, gradients, strict=True)
    }
