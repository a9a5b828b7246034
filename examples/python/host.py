"""One of Assay's own kernels on PyTorch's tensors, on the current stream."""

import torch

import assay

x = torch.randn(64, 4096, dtype=torch.bfloat16, device="cuda")
y = torch.empty_like(x)
softmax = assay.Plan("softmax", {"x": x}, {"y": y}, {"axis": -1})

stream = torch.cuda.Stream()
stream.wait_stream(torch.cuda.current_stream())
with torch.cuda.stream(stream):
    softmax(x, y)
    print(f"{softmax.algorithm}: the rows add up to {y.float().sum(-1).mean():.3f}")
