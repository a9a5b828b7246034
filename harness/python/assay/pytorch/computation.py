"""What an op becomes in PyTorch, and how that turns into a kernel."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import torch
from torch import Tensor

from assay.backend import Problem
from assay.pytorch import formats

Tensors: TypeAlias = dict[str, Any]
"""By name. A preparation may add what is no tensor."""
Function: TypeAlias = Callable[..., Any]


@dataclass(frozen=True)
class Task:
    """A problem on a device. A planner reads an output's shape only where the op has it stated."""

    problem: Problem
    device: torch.device

    def has(self, name: str) -> bool:
        return any(each.name == name for each in self.problem.inputs + self.problem.outputs)

    def shape(self, name: str) -> tuple[int, ...]:
        return self.problem[name].shape

    def extent(self, name: str, axis: int) -> int:
        """Rank 0 counts as one line of one element."""
        return (self.shape(name) or (1,))[axis]

    def dtype(self, name: str) -> torch.dtype:
        return formats.DTYPES[self.problem[name].dtype]

    def is_of_one_type(self, *names: str) -> bool:
        return len({self.problem[name].dtype for name in names if self.has(name)}) == 1

    def is_in_place(self, output: str) -> bool:
        return self.problem[output].alias is not None

    def axis_order(self, name: str, rank: int) -> list[int]:
        """From the slowest axis in memory to the fastest."""
        strides = self.problem[name].strides or (0,) * rank
        return sorted(range(rank), key=lambda axis: -strides[axis])

    def stand_in(self, gradient: str, dtype: torch.dtype) -> Tensor:
        """Zeros for an input that only its gradient describes, laid out as that is."""
        shape = self.shape(gradient)
        order = self.axis_order(gradient, len(shape))
        return torch.empty_permuted(shape, order, dtype=dtype, device=self.device).zero_()


@dataclass(frozen=True)
class Computation:
    run: Function
    """Takes the inputs by keyword. Returns the one output, or all that it has by name."""
    prepare: Callable[[Tensors], Tensors] | None = None
    """Untimed: brings the inputs into the form in which a user of PyTorch would hold them."""
    gradients: Mapping[str, str] | None = None
    """For a gradient op, the input of `run` that each output belongs to.

    `run` is then the forward pass, which is untimed, and autograd takes `dy` back through it.
    """
    unscaled: tuple[str, ...] = ()
    """Quantized inputs that `run` takes as whole numbers, to apply their scales to its sums."""
    compiles: bool = True
    """False where the data decides shapes, so that each new set of it would be compiled anew."""


Planner: TypeAlias = Callable[..., Computation]
"""Takes a Task, and the op's attributes by keyword. It may raise NotImplementedError."""


def require(holds: object, need: str) -> None:
    if not holds:
        raise NotImplementedError(f"needs {need}")


def kernel_of(
    task: Task, computation: Computation, compiler: Callable[[Function], Function] | None = None
) -> tuple[Callable[[Tensors], Tensors], Callable[[Tensors], Tensors]]:
    """The untimed part and the timed one, from the stored inputs to the stored outputs."""
    decoders = {
        each.name: formats.decoder(each, task.device, each.name not in computation.unscaled)
        for each in task.problem.inputs
    }
    encoders = {each.name: formats.encoder(each, task.device) for each in task.problem.outputs}
    run, gradients = computation.run, computation.gradients or {}

    def prepare(inputs: Tensors) -> Tensors:
        return computation.prepare(inputs) if computation.prepare else inputs

    def encoded(results: Tensor | Tensors) -> Tensors:
        if isinstance(results, dict):
            return {name: encode(results[name]) for name, encode in encoders.items()}
        return {name: encode(results) for name, encode in encoders.items()}

    def compute(inputs: Tensors) -> Tensors:
        reals = {name: decoders[name](x) if name in decoders else x for name, x in inputs.items()}
        return encoded(run(**reals))

    if not gradients:
        return prepare, compiler(compute) if compiler else compute

    def run_forward(inputs: Tensors) -> Any:
        return run(**inputs)

    forward = compiler(run_forward) if compiler else run_forward

    def record_forward(inputs: Tensors) -> Tensors:
        inputs = dict(prepare(inputs))
        dy = inputs.pop("dy")
        for output in encoders:
            inputs[gradients[output]] = inputs[gradients[output]].detach().requires_grad_()
        with torch.enable_grad():
            y = forward(inputs)
        return {"y": y, "dy": dy.to(y.dtype), "of": [inputs[gradients[name]] for name in encoders]}

    def differentiate(recorded: Tensors) -> Tensors:
        # The timed work must come from this thread.
        with torch.autograd.set_multithreading_enabled(False):
            found = torch.autograd.grad(
                recorded["y"], recorded["of"], recorded["dy"], retain_graph=True
            )
        return encoded(dict(zip(encoders, found, strict=True)))

    return record_forward, differentiate
