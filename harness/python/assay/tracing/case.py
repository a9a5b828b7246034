"""From a PyTorch function or module, and example inputs, to a case of a spec."""

import ast
import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, fx, nn
from torch.export.graph_signature import InputKind
from torch.utils import _pytree as pytree

from assay._outputs import has_keys
from assay.tracing.exporting import export
from assay.tracing.recorder import Recorder
from assay.tracing.replay import Replay
from assay.tracing.steps import Keys, Steps, TraceError, tensor_keys, viewed_name


@dataclass(frozen=True)
class Traced:
    case: Keys
    """All keys but the name, as JSON can hold them."""
    tensors: dict[str, Tensor]
    """The example of each input, other than the outputs' gradients."""
    fixed: tuple[str, ...]
    """The inputs whose values are part of the definition, such as tables and masks."""


class _Placeholder:
    def __repr__(self) -> str:
        return "..."


def literal(values: Sequence[object], what: str) -> str:
    """As Python text that can be read back, with ... for each tensor."""
    text = repr(pytree.tree_map_only(Tensor, lambda _: _Placeholder(), list(values)))
    text = re.sub(r"torch\.Size\((.*?)\)", r"\1", re.sub(r"(?<![\w'])inf\b", "1e999", text))
    try:
        ast.literal_eval(text)
    except (ValueError, SyntaxError):
        raise TraceError(
            f"{what} are {text}; expected tensors, numbers, strings, None, and lists of those"
        ) from None
    return text


def _named_tensors(
    reference: Callable[..., Any], inputs: Sequence[object]
) -> list[tuple[str, Tensor]]:
    """By the names of the reference's parameters."""
    try:
        function = reference.forward if isinstance(reference, nn.Module) else reference
        parameters = list(inspect.signature(function).parameters.values())
    except ValueError:  # PyTorch's built-in functions have no signature.
        parameters = []
    names = [each.name for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
    names += ["x"] * len(inputs)
    return [
        (name, leaf)
        for name, value in zip(names, inputs, strict=False)
        for leaf in pytree.tree_leaves(value)
        if isinstance(leaf, Tensor)
    ]


class _Tracer:
    """Runs an exported reference, forward and then backward, and names the case's operands."""

    def __init__(self, attrs: Mapping[str, object]) -> None:
        self.steps = Steps(attrs)
        self.examples: dict[str, Tensor] = {}
        self.inputs: dict[str, Tensor] = {}
        self.outputs: dict[str, Keys] = {}
        self._state: dict[str, Tensor] = {}
        """The inputs that are a module's parameters and buffers."""
        self._replay = Replay(Recorder(self.steps))

    def add_input(self, name: str, example: Tensor) -> str:
        name = self.steps.claim(name)
        # With its order of axes, which views may count on, but with no gaps.
        layout = torch.empty_strided(example.shape, example.stride(), device="meta")
        self.inputs[name] = torch.empty_like(layout, dtype=example.dtype)
        self.steps.hold(self.inputs[name], name)
        return name

    def add_example(self, name: str, example: Tensor) -> str:
        name = self.add_input(name, example)
        self.examples[name] = example
        return name

    def lift(self, program: torch.export.ExportedProgram, reference: object) -> list[Tensor]:
        """Meta tensors for what export has made inputs of: weights, buffers and constants."""
        state = {**program.state_dict, **program.constants}
        made: dict[object, Tensor] = {}
        found = []
        for spec in program.graph_signature.input_specs:
            if spec.kind == InputKind.USER_INPUT or spec.target is None:
                continue
            values, key = state[spec.target], spec.target.removeprefix("reference.")
            if spec.kind == InputKind.CONSTANT_TENSOR or not isinstance(reference, nn.Module):
                found.append(self.steps.constant(values))
                continue
            is_parameter = spec.kind == InputKind.PARAMETER
            tied = id(reference.get_parameter(key)) if is_parameter else key
            if tied not in made:
                varies = is_parameter or key.endswith(("running_mean", "running_var"))
                made[tied] = self._add_state(key.replace(".", "_"), values, varies)
            found.append(made[tied])
        return found

    def forward(
        self, graph: fx.GraphModule, lifted: Sequence[Tensor], given: Sequence[str]
    ) -> dict[str, Tensor]:
        """Returns the results. An input that is written to is an output in the same memory."""
        with self._replay.recording():
            # Autograd lets no op write to a leaf.
            arguments = {name: self.inputs[name].clone() for name in given}
            results = self._replay.run(graph, [*lifted, *arguments.values()])
        changed = {n: x for n, x in (arguments | self._state).items() if self.steps.was_written(x)}
        stem = "out" if "y" in arguments else "y"
        named = {}
        for place, result in enumerate(results):
            alias = next((name for name, x in changed.items() if x is result), "")
            changed.pop(alias, None)
            named[self._add_output(f"{stem}{place if results[1:] else ''}", result, alias)] = result
        for name, x in changed.items():
            self._add_output(f"new_{name}", x, name)
        if not self.outputs:
            raise TraceError("the reference returns no tensor, and changes none")
        return named

    def backward(self, results: Mapping[str, Tensor]) -> list[str]:
        """Returns the inputs that it adds: the gradients of the results."""
        seeds = {
            self.add_input(f"grad_{name}", torch.empty(y.shape, dtype=y.dtype, device="meta")): y
            for name, y in results.items()
            if y.is_floating_point()
        }
        ends = {name: y for name, y in seeds.items() if y.requires_grad}
        if not ends:
            raise TraceError("no result of the reference has a gradient")
        leaves = {name: x for name, x in self.inputs.items() if x.requires_grad}
        starts = [self.inputs[name] for name in ends]
        with self._replay.recording():
            gradients = torch.autograd.grad(
                [*ends.values()], [*leaves.values()], starts, allow_unused=True
            )
        for name, gradient in zip(leaves, gradients, strict=True):
            if gradient is not None:
                self._add_output(f"grad_{name}", gradient)
        return list(seeds)

    def require_gradients(self, given: Sequence[str]) -> None:
        wanted = {name for name, example in self.examples.items() if example.requires_grad}
        if wanted.isdisjoint(given):
            wanted |= {name for name in given if self.inputs[name].is_floating_point()}
        for name in wanted:
            self.inputs[name].requires_grad_()

    def _add_state(self, name: str, values: Tensor, varies: bool) -> Tensor:
        if varies and values.is_floating_point():
            tensor = self.inputs[self.add_example(name, values)]
        else:
            tensor = self.steps.constant(values, name)
        if not tensor.is_complex():
            self._state[viewed_name(self.steps.operand(tensor))] = tensor
        return tensor

    def _add_output(self, name: str, tensor: Tensor, alias: str = "") -> str:
        name = self.steps.claim(name)
        self.steps.export(name, tensor)
        self.outputs[name] = tensor_keys(tensor) | ({"alias": alias} if alias else {})
        return name


def trace(
    reference: Callable[..., Any],
    inputs: Sequence[object],
    *,
    attrs: Mapping[str, object] | None = None,
    backward: bool = False,
) -> Traced:
    """Traces `reference(*inputs, **attrs)`, a module in eval(). Raises TraceError.

    The inputs' values are not read. With `backward`, the case also takes the gradient of each float
    result, and gives those of the inputs and parameters that require one; if none of the inputs
    does, of all their floats.
    """
    attrs = dict(attrs or {})
    tracer = _Tracer(attrs)
    with torch.inference_mode(False), torch.enable_grad():
        program, paths = export(reference, inputs, attrs)
        given = [tracer.add_example(*pair) for pair in _named_tensors(reference, inputs)]
        lifted = tracer.lift(program, reference)
        if backward:
            tracer.require_gradients(given)
        results = tracer.forward(program.graph_module, lifted, given)
        seeds = tracer.backward(results) if backward else []

    aliased = [keys["alias"] for keys in tracer.outputs.values() if "alias" in keys]
    definition, read = tracer.steps.definition({*given, *seeds, *aliased}, tracer.outputs)
    constants = tracer.steps.constants
    tensors = {name: x for name, x in (tracer.examples | constants).items() if name in read}
    operands = tensors | {name: tracer.inputs[name] for name in seeds}
    attrs |= {"arguments": literal(inputs, "the inputs")} | ({"backward": True} if backward else {})
    attrs |= {"results": repr(paths)} if has_keys(paths) else {}
    case = {
        "op": getattr(reference, "__name__", type(reference).__name__).strip("<>"),
        "inputs": {name: tensor_keys(tensor) for name, tensor in operands.items()},
        "outputs": tracer.outputs,
        "attrs": attrs,
        "reference": definition,
    }
    return Traced(case, tensors, tuple(name for name in constants if name in read))
