"""A drawn problem, and its results as `assay.pytorch` computes them in double."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch

from assay import backend
from assay.pytorch.computation import Task, kernel_of
from assay.pytorch.ops import KERNELS, OPS
from spec_tools.random_operands import Format, Operand


@dataclass
class Drawn:
    inputs: dict[str, Operand]
    outputs: dict[str, Format]
    attrs: dict[str, Any] = field(default_factory=dict)
    shapes: Mapping[str, Sequence[int]] = field(default_factory=dict)
    """Only of the outputs that must state theirs. PyTorch infers the others."""
    kernel: str | None = None
    """In place of `eager`, where that leaves something open that Assay defines."""


def _described(name: str, form: Format, dtype: str, shape: Sequence[int]) -> backend.Tensor:
    scales = backend.Quantization(form.scales, form.zero_points, form.axis) if form.scales else None
    return backend.Tensor(name, dtype, tuple(shape), strides=(), quantization=scales)


def results_of(op: str, drawn: Drawn) -> dict[str, Operand]:
    values, inputs = {}, []
    for name, operand in drawn.inputs.items():
        is_float = operand.stored.is_floating_point()
        values[name] = operand.stored.double() if is_float else operand.stored
        dtype = "f64" if is_float else operand.format.dtype
        inputs.append(_described(name, operand.format, dtype, operand.stored.shape))
    outputs = [
        _described(name, form, form.dtype, drawn.shapes.get(name, ()))
        for name, form in drawn.outputs.items()
    ]
    problem = backend.Problem(op, "strict", tuple(inputs), tuple(outputs), drawn.attrs)
    task = Task(problem, torch.device("cpu"))
    planner = OPS[op] if drawn.kernel is None else KERNELS[op][drawn.kernel]
    prepare, kernel = kernel_of(task, planner(task, **drawn.attrs))
    results = kernel(prepare(values))
    return {name: Operand(form, results[name]) for name, form in drawn.outputs.items()}


def shape_of(op: str, drawn: Drawn) -> list[int]:
    """Of the forward result, which a gradient's `dy` must have."""
    return list(results_of(op, drawn)["y"].stored.shape)
