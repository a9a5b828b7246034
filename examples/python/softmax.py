"""A softmax in Triton, checked on the op's conformance cases and timed beside PyTorch's."""

import torch
import triton
import triton.language as tl

import assay


@triton.jit
def softmax_rows(x: tl.tensor, y: tl.tensor, length: int, BLOCK: tl.constexpr) -> None:
    columns = tl.arange(0, BLOCK)
    places = tl.program_id(0).to(tl.int64) * length + columns
    inside = columns < length
    values = tl.load(x + places, inside, other=float("-inf")).to(tl.float32)
    terms = tl.exp(values - tl.max(values))
    tl.store(y + places, terms / tl.sum(terms), inside)


def softmax(x: torch.Tensor) -> torch.Tensor:
    if x.dim() == 0 or x.shape[-1] > 1 << 15 or x.dtype == torch.float64:
        raise NotImplementedError("a row must fit in f32 registers")
    x = x.contiguous()
    y = torch.empty_like(x)
    if x.numel() > 0:
        length = x.shape[-1]
        block = triton.next_power_of_2(length)
        softmax_rows[(x.numel() // length,)](x, y, length, block, num_warps=8)
    return y


if __name__ == "__main__":
    print(assay.check(softmax, op="softmax", dtype="f16"))
    x = torch.randn(4096, 4000, dtype=torch.float16, device="cuda")
    print(assay.bench(softmax, reference=lambda x: x.softmax(-1), inputs=(x,)))
