"""A user's function or module as a backend: how a problem becomes its arguments."""

import ast
import contextlib
import dataclasses
import inspect
import re
import sys
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any

from assay._arrays import Refusal
from assay._outputs import OutputTally, by_output_name, in_traced_order, leaves
from assay.backend import Algorithm, ArrayLibrary, Backend, Contract, Kernel, Problem

TRACED_ATTRIBUTES = ("arguments", "results", "init", "backward")
"""They say how a traced definition was called, and are no arguments themselves."""

UNKNOWN_SIGNATURE = inspect.signature(lambda *inputs: None)


def is_module(value: object) -> bool:
    """Whether it is a torch.nn.Module, or a class of them."""
    torch = sys.modules.get("torch")
    kind = value if isinstance(value, type) else type(value)
    return torch is not None and issubclass(kind, torch.nn.Module)


@contextlib.contextmanager
def evaluating(*callables: Any) -> Iterator[None]:
    """Puts the modules among them in eval(), for the while."""
    roots = [each for each in callables if is_module(each) and not isinstance(each, type)]
    modes = [(module, module.training) for root in roots for module in root.modules()]
    try:
        for root in roots:
            root.eval()
        yield
    finally:
        for module, was_training in modes:
            module.training = was_training


def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    try:
        return inspect.signature(function.forward if is_module(function) else function)  # type: ignore[attr-defined]
    except ValueError:  # As for PyTorch's own functions, and those of extensions.
        return UNKNOWN_SIGNATURE


def can_bind(signature: inspect.Signature, count: int, keywords: Sequence[str] = ()) -> bool:
    try:
        signature.bind(*range(count), **dict.fromkeys(keywords))
    except TypeError:
        return False
    return True


def takes_weights(function: Callable[..., Any], arguments: int, keywords: Collection[str]) -> bool:
    """Whether a function that stands in for a module wants its weights, after the arguments."""
    further = list(signature_of(function).parameters.values())[arguments:]
    return not is_module(function) and any(
        each.kind <= each.POSITIONAL_OR_KEYWORD
        and each.default is each.empty
        and each.name not in (*keywords, "out")
        for each in further
    )


def is_captured(name: str) -> bool:
    """Whether an input is a tensor that a traced definition has of its own, and no kernel gets."""
    return re.fullmatch(r"constant_\d+", name) is not None


def filled(template: object, arrays: Iterator[object]) -> Any:
    """With the next array in place of each ellipsis."""
    if isinstance(template, tuple | list):
        return type(template)([filled(item, arrays) for item in template])
    if isinstance(template, dict):
        return {key: filled(item, arrays) for key, item in template.items()}
    return next(arrays) if template is ... else template


def forward_part(problem: Problem) -> Problem:
    """Without the gradients of a traced definition: `grad_NAME` for an output, or for an input."""
    if "arguments" not in problem.attributes or not problem.attributes.get("backward"):
        return problem
    gradients = {f"grad_{tensor.name}" for tensor in problem.inputs + problem.outputs}
    return dataclasses.replace(
        problem,
        inputs=tuple(tensor for tensor in problem.inputs if tensor.name not in gradients),
        outputs=tuple(tensor for tensor in problem.outputs if tensor.name not in gradients),
    )


@dataclasses.dataclass
class Caller:
    """What all calls of one function share."""

    keywords: Mapping[str, object] = dataclasses.field(default_factory=dict)
    """Those of the traced reference, as they were given. A spec holds only some kinds of value."""
    outputs: OutputTally = dataclasses.field(default_factory=OutputTally)
    rewritten: set[str] = dataclasses.field(default_factory=set)
    """The weights that a module has folded something into, and so cannot be lent."""


class Call:
    """Where each operand and attribute of one problem goes in a call of one function."""

    def __init__(self, function: Callable[..., Any], problem: Problem, caller: Caller) -> None:
        self._function = function
        self._caller = caller
        self._has_returned = False
        self._problem = problem
        self._signature = signature_of(function)
        self._template: list[object] = []
        """The positional arguments, with ... for each of `_positional`."""
        self._positional: list[str] = []
        self._by_keyword: dict[str, str] = {}
        """An operand's name for each parameter."""
        self._attributes: dict[str, object] = {}
        self.weights: list[str] = []
        """The inputs that a traced module holds itself."""

        self._stated = {**problem.attributes, **caller.keywords}
        self._is_traced = "arguments" in problem.attributes
        if self._is_traced and self._signature is UNKNOWN_SIGNATURE:
            self._signature = inspect.signature(lambda *inputs, **keywords: None)
        if self._is_traced:
            self._place_traced_inputs()
        else:
            self._place_inputs()
        self._place_attributes()
        self._filled = self._place_outputs()
        self._fills_outputs = self._filled or any(each.alias for each in problem.outputs)
        keywords = [*self._by_keyword, *self._attributes]
        if not can_bind(self._signature, len(self._template), keywords):
            given = ", ".join(self._positional + [f"{name}=" for name in keywords])
            reason = f"its parameters {self._signature} do not fit the arguments ({given})"
            raise Refusal(reason) if problem.input_order is None else NotImplementedError(reason)

    def _free_parameters(self) -> list[str]:
        """Those that can be given by keyword, after the positional arguments so far."""
        return [
            name
            for index, (name, each) in enumerate(self._signature.parameters.items())
            if each.kind is each.KEYWORD_ONLY
            or (each.kind is each.POSITIONAL_OR_KEYWORD and index >= len(self._template))
        ]

    def _place_traced_inputs(self) -> None:
        problem = self._problem
        self._template = ast.literal_eval(str(problem.attributes["arguments"]))
        names = [tensor.name for tensor in problem.inputs if not is_captured(tensor.name)]
        count = leaves(self._template).count(...)
        self._positional, self.weights = names[:count], names[count:]
        keywords = [*self._stated, *(output.name for output in problem.outputs)]
        if takes_weights(self._function, len(self._template), keywords):
            self._template += [...] * len(self.weights)
            self._positional, self.weights = names, []

    def _place_inputs(self) -> None:
        """In order, or by name where an optional one has moved them."""
        problem = self._problem
        order = problem.input_order or ()
        absent = set(order).difference(tensor.name for tensor in problem.inputs)
        spoken_for = {*order, *problem.attributes, *problem.output_order, "out"}
        places = [
            name
            for name, each in self._signature.parameters.items()
            if each.kind <= each.POSITIONAL_OR_KEYWORD
        ]
        for tensor in problem.inputs:
            place = next(iter(places[len(self._template) :]), None)
            if tensor.optional:
                is_moved = place != tensor.name and (
                    tensor.name in self._free_parameters()
                    or order.index(tensor.name) != len(self._template)
                    or place in spoken_for
                )
            else:
                is_moved = place in absent
            if is_moved:
                self._by_keyword[tensor.name] = tensor.name
            else:
                self._positional.append(tensor.name)
                self._template.append(...)

    def _place_attributes(self) -> None:
        """One that it lacks must have its default. A user's op has none, and the verdict tells."""
        problem, parameters = self._problem, self._signature.parameters.values()
        takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters)
        for name, value in self._stated.items():
            if self._is_traced and name in TRACED_ATTRIBUTES:
                continue
            if takes_any or name in self._free_parameters():
                self._attributes[name] = value
            elif problem.input_order is not None and name not in problem.defaults:
                raise NotImplementedError(f"it has no parameter for {name}={value}")

    def _place_outputs(self) -> list[str]:
        """Returns those that it is given to fill."""
        outputs, free = self._problem.outputs, self._free_parameters()
        self._caller.outputs.add(self._problem, free)
        buffers = {output.name: output.name for output in outputs if output.name in free}
        required = [output.name for output in outputs if not output.optional]
        if len(required) == 1 and required[0] not in buffers and "out" in free:
            buffers["out"] = required[0]
        self._by_keyword |= buffers
        return list(buffers.values())

    def __call__(self, operands: Mapping[str, Any]) -> object:
        arguments = filled(self._template, map(operands.__getitem__, self._positional))
        keywords = {parameter: operands[name] for parameter, name in self._by_keyword.items()}
        result = self._function(*arguments, **keywords, **self._attributes)
        if result is None and not self._fills_outputs:
            name = self._problem.outputs[0].name
            raise Refusal(f"it returned None; return {name}, or fill a parameter of that name")
        if self._is_traced and result is not None:
            return in_traced_order(result, self._problem)
        if len(self._problem.output_order) < 2:
            return result
        named = by_output_name(result, self._problem)
        if not self._has_returned:
            returned = [name for name, value in named.items() if value is not None]
            self._caller.outputs.add_all(self._problem, returned + self._filled)
            self._has_returned = True
        return named


def kernel_for(
    function: Callable[..., Any], problem: Problem, device: str, caller: Caller, owner: object
) -> Kernel:
    """`owner` is a module whose weights the function uses, without being given them."""
    forward = forward_part(problem)
    if not is_module(function) and not is_module(owner) and forward is problem:
        return Call(function, problem, caller)
    from assay import _modules

    def weights_of(callee: Callable[..., Any]) -> list[str]:
        return Call(callee, forward, caller).weights

    def kernel_of(callee: Callable[..., Any], lent: Mapping[str, Any]) -> Kernel:
        call, weights = Call(callee, forward, caller), _modules.Weights(lent)
        if forward is problem:
            return lambda operands: weights.lend(operands, call)
        return lambda operands: weights.lend(
            operands, lambda given: _modules.differentiate(call, given, forward, problem)
        )

    if is_module(function) and isinstance(function, type):
        from assay._model_class import ModelClass

        return ModelClass(function, forward, device, weights_of, kernel_of)
    shapes = {name: problem[name].shape for name in weights_of(function)}
    if not is_module(function):
        return kernel_of(function, _modules.weights_in(owner, shapes))
    own = _modules.weights_in(function, shapes)
    return kernel_of(function, {name: own[name] for name in own.keys() - caller.rewritten})


class CallableBackend(Backend):
    """With `peers`, PyTorch's eager and compiled runs of `reference` are algorithms too."""

    def __init__(
        self,
        function: Callable[..., Any],
        name: str | None = None,
        contract: Contract | None = None,
        arrays: ArrayLibrary | None = None,
        reference: Callable[..., Any] | None = None,
        peers: bool = False,
        caller: Caller | None = None,
    ) -> None:
        self.arrays = arrays or ("torch" if "torch" in sys.modules else "numpy")
        self._function = function
        self._algorithm = name or str(getattr(function, "__name__", type(function).__name__))
        self._contract = contract or getattr(function, "contract", None)
        self._reference = reference
        self._peers = peers
        self._caller = caller or Caller()

    def algorithms(self, problem: Problem, device: str) -> list[Algorithm]:
        for tensor in problem.inputs + problem.outputs:
            if tensor.quantization or tensor.channel_block > 1:
                raise NotImplementedError(
                    f"{tensor.name} has scales or blocks of channels, which only a Backend is told"
                )
        if not isinstance(self._function, type):
            # Declines before any data is made.
            Call(self._function, forward_part(problem), self._caller)

        def builder(function: Callable[..., Any]) -> Callable[[], Kernel]:
            return lambda: kernel_for(function, problem, device, self._caller, self._reference)

        algorithms = [Algorithm(self._algorithm, builder(self._function), self._contract)]
        if self._peers and self._reference is not None:
            from assay._modules import LIBRARY, versions_of

            for name, version in versions_of(self._reference).items():
                algorithms.append(Algorithm(name, builder(version), library=LIBRARY))
        return algorithms
