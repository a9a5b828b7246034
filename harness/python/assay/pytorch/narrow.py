"""Scaled, 4-bit and grouped products."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from assay.pytorch.computation import Computation, Planner, Task, Tensors, require
from assay.pytorch.formats import FP8, widened
from assay.pytorch.indices import check_lengths
from assay.pytorch.spatial import per_axis


def _block(task: Task, factor: str, stated: int | list[int]) -> list[int]:
    """The rows and columns of a factor that share a scale."""
    scale = next((name for name in (f"{factor}_scale", f"{factor}_zero") if task.has(name)), None)
    sizes = zip(
        per_axis(stated, 2), task.shape(factor), task.shape(scale) if scale else (1, 1), strict=True
    )
    return [max(min(size, extent) or extent // max(count, 1), 1) for size, extent, count in sizes]


def _spread(scale: Tensor, block: Sequence[int], shape: Sequence[int]) -> Tensor:
    for axis in (0, 1):
        if scale.shape[axis] > 1:
            scale = scale.repeat_interleave(block[axis], axis).narrow(axis, 0, shape[axis])
    return scale


def scaled_matmul(
    task: Task, a_block: int | list[int] = 0, b_block: int | list[int] = 0
) -> Computation:
    blocks = {"a": _block(task, "a", a_block), "b": _block(task, "b", b_block)}

    def run(bias: Tensor | None = None, **operands: Tensor) -> Tensor:
        a = widened(operands["a"])
        factors = {"a": a, "b": operands["b"].to(a.dtype)}
        for name, apply in (("b_zero", torch.sub), ("a_scale", torch.mul), ("b_scale", torch.mul)):
            if name in operands:
                factor = factors[name[0]]
                factors[name[0]] = apply(
                    factor, _spread(operands[name], blocks[name[0]], factor.shape)
                )
        y = factors["a"] @ factors["b"]
        return y if bias is None else y + bias

    return Computation(run)


def _require_gpu(task: Task, capability: tuple[int, int]) -> None:
    is_cuda = task.device.type == "cuda"
    require(is_cuda and torch.cuda.get_device_capability(task.device) >= capability, "a newer GPU")


def _by_columns(x: Tensor) -> Tensor:
    return x.mT.clone(memory_format=torch.contiguous_format).mT


def scaled_mm(
    task: Task, a_block: int | list[int] = 0, b_block: int | list[int] = 0
) -> Computation:
    _require_gpu(task, (8, 9))
    (m, k), n = task.shape("a"), task.shape("b")[1]
    dtypes, y_dtype = (task.dtype("a"), task.dtype("b")), task.dtype("y")
    require(dtypes[0] in FP8 and torch.float8_e4m3fn in dtypes, "8-bit floats, one of them e4m3")
    require(k % 16 == 0 and n % 16 == 0 and k > 0, "K and N that are multiples of 16")
    require(not task.has("b_zero") and y_dtype not in FP8, "no b_zero, and a y of 16 bits or more")
    if task.has("bias"):
        is_row = task.shape("bias") in ((n,), (1, n))
        require(is_row and task.dtype("bias") == y_dtype != torch.float32, "a 16-bit row as bias")
    blocks = _block(task, "a", a_block), _block(task, "b", b_block)
    by_tensor = blocks == ([m, k], [k, n])
    by_rows = not by_tensor and blocks[0] in ([1, k], [m, k]) and blocks[1] in ([k, 1], [k, n])
    by_blocks = not by_tensor and not by_rows
    if by_rows:
        require(
            y_dtype == torch.bfloat16 and dtypes[1] == torch.float8_e4m3fn,
            "e4m3 and bf16 for scales by rows",
        )
    if by_blocks:
        require(blocks == ([1, 128], [128, 128]), "scales by tensor, by row, or by 128 terms")
        require(
            m % 4 == 0 and k % 512 == 0 and n % 128 == 0 and not task.has("bias"),
            "whole blocks and no bias",
        )

    def prepare(inputs: Tensors) -> Tensors:
        one = torch.ones(1, 1, device=task.device)
        scales = [inputs.get(name, one).float() for name in ("a_scale", "b_scale")]
        if by_rows:
            scales = [scales[0].expand(m, 1), scales[1].expand(1, n)]
        scales = [
            _by_columns(x) if by_blocks else x.clone(memory_format=torch.contiguous_format)
            for x in scales
        ]
        bias = inputs["bias"].flatten().clone() if "bias" in inputs else None
        a = inputs["a"].clone(memory_format=torch.contiguous_format)
        b = _by_columns(inputs["b"])
        return {"input": a, "mat2": b, "scale_a": scales[0], "scale_b": scales[1], "bias": bias}

    is_fast = task.problem.math == "fast" and not by_blocks
    return Computation(
        lambda **operands: torch._scaled_mm(**operands, out_dtype=y_dtype, use_fast_accum=is_fast),
        prepare,
    )


def int4pack_mm(
    task: Task, a_block: int | list[int] = 0, b_block: int | list[int] = 0
) -> Computation:
    _require_gpu(task, (8, 0))
    (k, n), dtype = task.shape("b"), task.problem["b"].dtype
    group, columns = _block(task, "b", b_block)
    require(dtype in ("i4", "u4") and task.dtype("a") == torch.bfloat16, "bf16 by 4 bits")
    require(task.is_of_one_type("a", "b_scale", "y"), "scales and a result in bf16")
    require(
        task.has("b_scale") and not task.has("a_scale") and not task.has("bias"),
        "b_scale, and no a_scale or bias",
    )
    require(group in (32, 64, 128, 256) and columns == 1, "groups of 32 to 256 in each column")
    require(k % max(group, 128) == 0 and n % 8 == 0, "whole tiles")

    def prepare(inputs: Tensors) -> Tensors:
        # The kernel takes (u - 8) * scale + offset, for unsigned u with the first in the high bits.
        unsigned = (inputs["b"].mT + (8 if dtype == "i4" else 0)).to(torch.uint8)
        pairs = (unsigned[:, 0::2] << 4 | unsigned[:, 1::2]).contiguous()
        scale = inputs["b_scale"]
        offset = (
            (0 if dtype == "i4" else 8) - widened(inputs.get("b_zero", torch.zeros_like(scale)))
        ) * scale
        return {
            "a": inputs["a"].clone(memory_format=torch.contiguous_format),
            "packed": torch._convert_weight_to_int4pack(pairs, 8),
            "scales": torch.stack([scale, offset.to(scale.dtype)], -1).contiguous(),
        }

    return Computation(
        lambda a, packed, scales: torch._weight_int4pack_mm(a, packed, group, scales), prepare
    )


def _check_ends(inputs: Tensors) -> None:
    ends, rows = inputs["offsets"].long(), len(inputs["a"])
    check_lengths(ends, rows)
    check_lengths(ends.diff(), rows)


def grouped_matmul(task: Task) -> Computation:
    widens = not task.is_of_one_type("a", "y")

    def prepare(inputs: Tensors) -> Tensors:
        _check_ends(inputs)
        return inputs | {"offsets": [0, *inputs["offsets"].tolist()]}

    def run(a: Tensor, b: Tensor, offsets: list[int]) -> Tensor:
        a, b = (widened(a), widened(b)) if widens else (a, b)
        groups = [a[offsets[group] : offsets[group + 1]] @ b[group] for group in range(len(b))]
        return torch.cat([*groups, a.new_zeros(len(a) - offsets[-1], b.shape[2])])

    return Computation(run, prepare, compiles=False)


def grouped_mm(task: Task) -> Computation:
    _require_gpu(task, (9, 0))
    groups, k, n = task.shape("b")
    require(task.dtype("a") == task.dtype("y") == torch.bfloat16, "bf16")
    require(k % 8 == 0 and n % 8 == 0 and k > 0 and 0 < groups < 1024, "rows of whole 16 bytes")

    def prepare(inputs: Tensors) -> dict[str, Any]:
        _check_ends(inputs)
        a, b, offsets = inputs["a"], inputs["b"], inputs["offsets"]
        return {
            "a": a.clone(memory_format=torch.contiguous_format),
            "b": _by_columns(b)
            if b.stride(1) == 1
            else b.clone(memory_format=torch.contiguous_format),
            "offsets": offsets.int().clone(),
            "end": int(offsets[-1]),
        }

    def run(a: Tensor, b: Tensor, offsets: Tensor, end: int) -> Tensor:
        y = torch._grouped_mm(a, b, offsets)
        y[end:] = 0
        return y

    return Computation(run, prepare)


OPS: dict[str, Planner] = {"scaled_matmul": scaled_matmul, "grouped_matmul": grouped_matmul}
KERNELS: dict[str, dict[str, Planner]] = {
    "scaled_matmul": {"scaled_mm": scaled_mm, "int4pack_mm": int4pack_mm},
    "grouped_matmul": {"grouped_mm": grouped_mm},
}
