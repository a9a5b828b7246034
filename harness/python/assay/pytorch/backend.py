"""PyTorch's algorithms for a problem, their contracts, and the settings that they run under."""

import contextlib
import functools
import math
import types
import warnings
from collections.abc import Iterator, Mapping
from typing import Any

import torch

from assay.backend import Algorithm, Backend, Contract, Problem
from assay.pytorch.computation import Computation, Function, Task, Tensors, kernel_of
from assay.pytorch.layouts import to_logical, to_stored
from assay.pytorch.ops import KERNELS, OPS

_WITH_PRODUCTS = ("matmul", "conv", "attention")
_WITH_ATOMICS = ("scatter", "backward", "sparse_lengths", "cumsum")
_LEAST_TO_SEARCH = 2**20
"""Elements of a convolution's operands from which cuDNN tries its engines, as in training."""


def compiled(function: Function) -> Function:
    """Dynamo keeps what it compiles with the code, and only a few versions, so it gets a copy."""
    from torch._functorch import config

    warnings.filterwarnings("ignore", "TensorFloat32")  # It is off on purpose.
    config.donated_buffer = False  # One forward pass serves many timed backward ones.
    own = types.FunctionType(
        function.__code__.replace(), function.__globals__, closure=function.__closure__
    )
    return torch.compile(own, dynamic=False, fullgraph=True)


def contract_of(task: Task, algorithm: str) -> Contract:
    """PyTorch does not say which kernel it takes, so this is what any of them may do."""
    problem, op = task.problem, task.problem.op
    has_products = any(word in op for word in _WITH_PRODUCTS)
    is_conv, dtype = op.startswith("conv"), problem.inputs[0].dtype if problem.inputs else ""
    if task.device.type == "cpu":
        # The processor's own bf16 products flush.
        return Contract(
            flushes_subnormals=has_products and dtype == "bf16", spreads_non_finite=is_conv
        )
    has_atomics = any(word in op for word in _WITH_ATOMICS)
    is_fp8 = algorithm == "scaled_mm"
    return Contract(
        operand_bits=11 if has_products else 0,
        transform="winograd" if is_conv and dtype in ("f32", "f64") else "none",
        truncates=has_products
        and (dtype not in ("f32", "f64") or problem.math != "strict" or algorithm == "efficient"),
        flushes_subnormals=has_atomics or algorithm == "compiled" or "attention" in op,
        deterministic=not has_atomics and algorithm != "cudnn",
        spreads_non_finite=is_conv,
        partial_sum_bits=14 if is_fp8 else 0,
        partial_sum_terms=128 if is_fp8 and problem.math != "fast" else 0,
    )


def apply_settings(problem: Problem) -> None:
    """PyTorch's defaults allow more than `math: strict` does. They hold for the whole worker."""
    matmul, cudnn = torch.backends.cuda.matmul, torch.backends.cudnn
    has_f32 = bool(problem.inputs) and problem.inputs[0].dtype == "f32"
    matmul.allow_tf32 = cudnn.allow_tf32 = has_f32 and problem.math != "strict"
    matmul.allow_fp16_reduced_precision_reduction = problem.math == "fast"
    matmul.allow_bf16_reduced_precision_reduction = problem.math == "fast"
    elements = sum(math.prod(operand.shape) for operand in problem.inputs + problem.outputs)
    cudnn.benchmark = elements >= _LEAST_TO_SEARCH


def algorithm_of(task: Task, name: str, computation: Computation) -> Algorithm:
    problem = task.problem

    @functools.cache
    def parts() -> tuple[Function, Function]:
        return kernel_of(task, computation, compiled if name == "compiled" else None)

    def prepare(operands: Mapping[str, Any]) -> Tensors:
        apply_settings(problem)
        inputs = {each.name: to_logical(operands[each.name], each) for each in problem.inputs}
        return {"inputs": parts()[0](inputs), "operands": operands}

    def kernel(prepared: Mapping[str, Any]) -> Tensors:
        apply_settings(problem)  # The steps of a program take turns.
        results, operands = parts()[1](prepared["inputs"]), prepared["operands"]
        return {
            each.name: to_stored(results[each.name], each, operands[each.name])
            for each in problem.outputs
        }

    return Algorithm(
        name, lambda: kernel, contract_of(task, name), f"PyTorch {torch.__version__}", prepare
    )


class PyTorch(Backend):
    name = "torch"
    version = str(torch.__version__)

    def algorithms(self, problem: Problem, device: str) -> Iterator[Algorithm]:
        if problem.input_order is None or problem.op not in OPS:
            raise NotImplementedError(f"{problem.op} is not one of Assay's own ops")
        task = Task(problem, torch.device(device))
        named = []
        for name, planner in KERNELS.get(problem.op, {}).items():
            with contextlib.suppress(NotImplementedError):
                named.append(algorithm_of(task, name, planner(task, **problem.attributes)))
        try:
            computation = OPS[problem.op](task, **problem.attributes)
        except NotImplementedError:
            if not named:
                raise
        else:
            yield algorithm_of(task, "eager", computation)
            if computation.compiles:
                yield algorithm_of(task, "compiled", computation)
        yield from named
