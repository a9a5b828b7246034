"""Causal attention in Triton, with an online softmax, against its definition in PyTorch."""

import torch
import triton
import triton.language as tl

import assay


def definition(q: torch.Tensor, k: torch.Tensor, v: torch.Tensor) -> torch.Tensor:
    scores: torch.Tensor = q @ k.mT * q.shape[-1] ** -0.5
    places = torch.arange(q.shape[-2], device=q.device)
    return scores.masked_fill(places > places[:, None], -torch.inf).softmax(-1) @ v


@triton.jit
def attend(
    q: tl.tensor, k: tl.tensor, v: tl.tensor, y: tl.tensor, length: int, scale: float,
    SIZE: tl.constexpr, TILE: tl.constexpr,
) -> None:  # fmt: skip
    head = tl.program_id(1).to(tl.int64) * length * SIZE + tl.arange(0, SIZE)[None, :]
    rows = tl.program_id(0) * TILE + tl.arange(0, TILE)[:, None]
    queries = tl.load(q + head + rows * SIZE, rows < length, other=0)
    highest = tl.full((TILE, 1), float("-inf"), tl.float32)
    total = tl.zeros((TILE, 1), tl.float32)
    result = tl.zeros((TILE, SIZE), tl.float32)
    start = 0
    while start <= tl.program_id(0) * TILE:
        places = start + tl.arange(0, TILE)
        at, inside = head + places[:, None] * SIZE, places[:, None] < length
        scores = tl.dot(queries, tl.trans(tl.load(k + at, inside, other=0))) * scale
        scores = tl.where(places[None, :] <= rows, scores, float("-inf"))
        new_highest = tl.maximum(highest, tl.max(scores, 1, keep_dims=True))
        terms, fading = tl.exp(scores - new_highest), tl.exp(highest - new_highest)
        total = total * fading + tl.sum(terms, 1, keep_dims=True)
        values = tl.load(v + at, inside, other=0)
        result = result * fading + tl.dot(terms.to(values.dtype), values)
        highest = new_highest
        start += TILE
    tl.store(y + head + rows * SIZE, result / total, rows < length)


def attention(q: torch.Tensor, k: torch.Tensor, v: torch.Tensor) -> torch.Tensor:
    heads, length, size = q.shape
    y = torch.empty_like(q)
    attend[triton.cdiv(length, 64), heads](q, k, v, y, length, size**-0.5, size, 64)
    return y


if __name__ == "__main__":
    q, k, v = torch.randn(3, 8, 1000, 64, dtype=torch.float16, device="cuda")
    print(assay.bench(attention, reference=definition, inputs=(q, k, v)))
