"""A matrix product in Triton, for any strides."""

import torch
import triton
import triton.language as tl

import assay


@triton.jit
def matmul_tiles(
    a: tl.tensor, b: tl.tensor, y: tl.tensor, m: int, n: int, K: tl.constexpr,
    a_row: int, a_column: int, b_row: int, b_column: int, TILE: tl.constexpr, DEPTH: tl.constexpr,
) -> None:  # fmt: skip
    rows = tl.program_id(0) * TILE + tl.arange(0, TILE)[:, None]
    columns = tl.program_id(1) * TILE + tl.arange(0, TILE)[None, :]
    total = tl.zeros((TILE, TILE), tl.float32)
    for start in range(0, K, DEPTH):
        across = start + tl.arange(0, DEPTH)[None, :]
        down = start + tl.arange(0, DEPTH)[:, None]
        left = tl.load(a + rows * a_row + across * a_column, (rows < m) & (across < K), other=0)
        right = tl.load(b + down * b_row + columns * b_column, (down < K) & (columns < n), other=0)
        total = tl.dot(left, right, total, input_precision="ieee")
    tl.store(y + rows * n + columns, total, (rows < m) & (columns < n))


def matmul(a: torch.Tensor, b: torch.Tensor) -> torch.Tensor:
    (m, k), n = a.shape, b.shape[1]
    y = a.new_empty(m, n)
    grid = (triton.cdiv(m, 128), triton.cdiv(n, 128))
    matmul_tiles[grid](a, b, y, m, n, k, *a.stride(), *b.stride(), 128, 32, num_warps=8)
    return y


if __name__ == "__main__":
    a, b = torch.randn(2, 2000, 2000, dtype=torch.bfloat16, device="cuda")
    print(assay.bench(matmul, op="matmul", inputs=(a, b)))
