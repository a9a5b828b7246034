"""From a PyTorch function or module, and example inputs, to a case of a spec."""

import ast
import inspect
import logging
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, fx, nn
from torch.export.graph_signature import InputKind
from torch.utils import _pytree as pytree

from assay._callables import evaluating
from assay.tracing.lines import MarkLines, line_that_raised
from assay.tracing.recorder import Recorder
from assay.tracing.replay import Replay
from assay.tracing.steps import Keys, Steps, TraceError, tensor_keys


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


class _Call(nn.Module):
    """The reference as torch.export wants it: a module, from tensors alone to tensors alone."""

    def __init__(
        self, reference: Callable[..., Any], inputs: Sequence[object], attrs: Mapping[str, object]
    ) -> None:
        super().__init__()
        self.reference = reference
        leaves, structure = pytree.tree_flatten(list(inputs))

        # A closure, as export would take the tensors of an attribute for constants.
        def call(tensors: Iterator[Tensor]) -> object:
            filled = [next(tensors) if isinstance(leaf, Tensor) else leaf for leaf in leaves]
            with MarkLines():
                return reference(*pytree.tree_unflatten(filled, structure), **attrs)

        self.call = call

    def forward(self, *tensors: Tensor) -> list[Tensor]:
        results = [x for x in pytree.tree_leaves(self.call(iter(tensors))) if x is not None]
        for result in results:
            if not isinstance(result, Tensor):
                raise TraceError(f"it returns a {type(result).__name__}; expected tensors")
        return results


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


def _export(call: _Call, tensors: Sequence[Tensor]) -> torch.export.ExportedProgram:
    # It would print a long traceback of its own beside the error.
    log = logging.getLogger("torch._subclasses.fake_tensor")
    was_disabled, log.disabled = log.disabled, True
    try:
        with evaluating(call), fx.traceback.preserve_node_meta():
            return torch.export.export(call, tuple(x.detach() for x in tensors), strict=False)
    except Exception as error:
        reason = str(error).strip().partition("\n")[0]
        if "DataDependent" in type(error).__name__:
            reason = "a branch or a shape depends on a tensor's values; use torch.where"
        raise TraceError(
            f"cannot trace the reference: {reason}{line_that_raised(error)}"
        ) from error
    finally:
        log.disabled = was_disabled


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
    def __init__(self, call: _Call, attrs: Mapping[str, object]) -> None:
        self.call = call
        self.steps = Steps(attrs)
        self.examples: dict[str, Tensor] = {}
        self.inputs: dict[str, Tensor] = {}
        self.outputs: dict[str, Keys] = {}
        self.weights: list[str] = []

    def add_input(self, name: str, example: Tensor) -> Tensor:
        name = self.steps.claim(name)
        self.examples[name] = example
        # With its order of axes, which views may count on, but with no gaps.
        layout = torch.empty_strided(example.shape, example.stride(), device="meta")
        self.inputs[name] = torch.empty_like(layout, dtype=example.dtype)
        self.steps.hold(self.inputs[name], name)
        return self.inputs[name]

    def add_output(self, name: str, tensor: Tensor, alias: str | None = None) -> str:
        name = self.steps.claim(name)
        self.steps.export(name, tensor)
        self.outputs[name] = tensor_keys(tensor) | ({"alias": alias} if alias else {})
        return name

    def lifted(self, program: torch.export.ExportedProgram) -> list[Tensor]:
        """Meta tensors for what export has made inputs of: weights, buffers and constants."""
        module, made = self.call.reference, {}
        state = {**program.state_dict, **program.constants}
        found = []
        for spec in program.graph_signature.input_specs:
            if spec.kind == InputKind.USER_INPUT:
                continue
            values, key = state[spec.target], spec.target.removeprefix("reference.")
            if spec.kind == InputKind.CONSTANT_TENSOR or not isinstance(module, nn.Module):
                found.append(self.steps.constant(values))
                continue
            is_parameter = spec.kind == InputKind.PARAMETER
            tied = id(module.get_parameter(key)) if is_parameter else key
            name = key.replace(".", "_")
            varies = is_parameter or key.endswith(("running_mean", "running_var"))
            if tied not in made and varies and values.is_floating_point():
                made[tied] = self.add_input(name, values)
                self.weights.append(next(reversed(self.inputs)))
            elif tied not in made:
                made[tied] = self.steps.constant(values, name)
            found.append(made[tied])
        return found

    def add_results(self, results: Sequence[Tensor], arguments: Mapping[str, Tensor]) -> list[str]:
        """An argument that the reference has written to is an output in the same memory."""
        changed = {name: x for name, x in arguments.items() if x._version > 0}
        stem = "out" if "y" in arguments else "y"
        names = []
        for place, result in enumerate(results):
            alias = next((name for name, x in changed.items() if x is result), "")
            changed.pop(alias, None)
            names.append(self.add_output(f"{stem}{place if results[1:] else ''}", result, alias))
        for name, x in changed.items():
            self.add_output(f"new_{name}", x, name)
        if not self.outputs:
            raise TraceError("the reference returns no tensor, and changes none")
        return names


def trace(
    reference: Callable[..., Any],
    inputs: Sequence[object],
    *,
    attrs: Mapping[str, object] | None = None,
    backward: bool = False,
) -> Traced:
    """Traces `reference(*inputs, **attrs)`, a module in eval(). Raises TraceError.

    Only the inputs' shapes and types are read. With `backward`, the case also takes the gradient of
    each float result, and gives those of the inputs and parameters that require one; if none of the
    inputs does, of all their floats.
    """
    attrs = dict(attrs or {})
    named = _named_tensors(reference, inputs)
    call = _Call(reference, inputs, attrs)
    with torch.inference_mode(False), torch.enable_grad():
        program = _export(call, [example for _, example in named])
        tracer = _Tracer(call, attrs)
        for name, example in named:
            tracer.add_input(name, example)
        given = list(tracer.inputs)
        lifted = tracer.lifted(program)

        varied = [name for name in given if tracer.examples[name].requires_grad]
        varied = varied or [name for name in given if tracer.inputs[name].is_floating_point()]
        varied += [name for name in tracer.weights if tracer.examples[name].requires_grad]
        leaves = {name: tracer.inputs[name].requires_grad_() for name in varied if backward}

        replay, recorder = Replay(), Recorder(tracer.steps)
        try:
            with recorder:
                # Autograd lets no op write to a leaf.
                arguments = {name: tracer.inputs[name].clone() for name in given}
                results = replay.run(program.graph_module, [*lifted, *arguments.values()])
        except (TraceError, RuntimeError, TypeError) as error:
            raise replay.refusal(error) from error
        names = tracer.add_results(results, arguments)

        seeds = {}
        for name, result in zip(names, results, strict=True):
            if backward and result.is_floating_point():
                seed = tracer.add_input(f"grad_{name}", result.new_empty(result.shape))
                seeds[tracer.examples.popitem()[0]] = (result, seed)
        pairs = [pair for pair in seeds.values() if pair[0].requires_grad]
        if backward and not pairs:
            raise TraceError("no result of the reference has a gradient")
        if backward:
            try:
                with recorder:
                    ends, starts = zip(*pairs, strict=True)
                    gradients = torch.autograd.grad(
                        ends, list(leaves.values()), starts, allow_unused=True
                    )
            except (TraceError, RuntimeError) as error:
                raise replay.refusal(error) from error
            for name, gradient in zip(leaves, gradients, strict=True):
                if gradient is not None:
                    tracer.add_output(f"grad_{name}", gradient)

    definition, read = tracer.steps.definition([*given, *seeds], tracer.outputs)
    tensors = {
        name: example
        for name, example in (tracer.examples | tracer.steps.constants).items()
        if name in read or name in given
    }
    described = tensors | {name: seed for name, (_, seed) in seeds.items()}
    attrs["arguments"] = literal(inputs, "the inputs")
    title = getattr(reference, "__name__", type(reference).__name__)
    case = {
        "op": title.strip("<>"),
        "inputs": {name: tensor_keys(tensor) for name, tensor in described.items()},
        "outputs": tracer.outputs,
        "attrs": attrs | ({"backward": True} if backward else {}),
        "reference": definition,
    }
    return Traced(case, tensors, tuple(name for name in tracer.steps.constants if name in tensors))
