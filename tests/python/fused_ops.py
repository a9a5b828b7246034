"""The ops of tests/own_ops/ops.yaml as a user of PyTorch writes them. All must pass.

assay run tests/own_ops/ops.yaml --backend tests/python/fused_ops.py:FusedOps
"""

import functools
import math

import torch
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

import assay


def rms_norm(x, gain):
    return functional.rms_norm(x, gain.shape, gain, 1e-6)


def add_rms_norm(x, residual, gain):
    h = x + residual
    return {"y": rms_norm(h, gain), "h": h}


def offset_rms_norm(x, gain):
    return rms_norm(x, 1 + gain)


def layer_norm(x, gain, bias):
    return functional.layer_norm(x, gain.shape, gain, bias)


def group_norm(x, gain, bias):
    return functional.group_norm(x.flatten(1, 2), 4, gain.flatten(), bias.flatten()).view_as(x)


def batch_norm(x):
    variance, mean = torch.var_mean(x, 0, correction=0, keepdim=True)
    y = functional.batch_norm(x, None, None, training=True)
    return {"y": y, "mean": mean, "variance": variance}


def l2_normalise(x):
    return functional.normalize(x, eps=1e-3)


def cosine_similarity(a, b):
    return functional.cosine_similarity(a, b, eps=0).unsqueeze(1)


def layer_norm_backward(x, dy, gain):
    _, mean, scale = torch.native_layer_norm(x, gain.shape, gain, None, 1e-5)
    dx, dgain, _ = torch.ops.aten.native_layer_norm_backward(
        dy, x, gain.shape, mean, scale, gain, None, [True, True, False]
    )
    return {"dx": dx, "dgain": dgain}


def norm_linear(x, gain, w):
    return rms_norm(x, gain) @ w


def scaled_softmax(x):
    return (x * 1.3).softmax(1)


def masked_softmax(x, keep):
    return x.masked_fill(~keep, -math.inf).softmax(1)


def log_sum_exp(x):
    return x.logsumexp(1, keepdim=True)


def log_softmax(x):
    return x.log_softmax(1)


def cross_entropy(x, labels):
    return functional.cross_entropy(x, labels, reduction="none").float().unsqueeze(1)


def distillation_loss(t, s):
    terms = functional.kl_div(s.log_softmax(1), t.log_softmax(1), reduction="none", log_target=True)
    return terms.sum(1, keepdim=True)


def route(x):
    best, experts = x.softmax(1).topk(4)
    return {"y": best / best.sum(1, keepdim=True), "experts": experts}


def behind(q, k):
    """How far each key lies behind a query, where the last query is level with the last key."""
    queries, keys = (torch.arange(-x.shape[-2], 0, device=x.device) for x in (q, k))
    return queries.unsqueeze(1) - keys


MASKS = {
    "attention": lambda q, k: None,
    "causal_attention": lambda q, k: behind(q, k) >= 0,
    "window_attention": lambda q, k: (behind(q, k) >= 0) & (behind(q, k) < 256),
    "grouped_attention": lambda q, k: None,
}


def plain_attention(op, q, k, v, scale):
    scores, kept = q @ k.mT * scale, MASKS[op](q, k)
    return (scores if kept is None else scores.masked_fill(~kept, -math.inf)).softmax(-1) @ v


def fused_attention(op, kernel, q, k, v, scale):
    shape = *q.shape[:-1], v.shape[-1]
    v = functional.pad(v, [0, q.shape[-1] - v.shape[-1]])  # The flash kernel has one head size.
    q, k, v = (x if x.dim() == 4 else x[None, None] for x in (q, k, v))
    if kernel == SDPBackend.FLASH_ATTENTION and q.is_cuda and MASKS[op](q, k) is not None:
        # It takes no mask, but has these two built in.
        y = torch.ops.aten._flash_attention_forward(
            *(x.transpose(1, 2) for x in (q, k, v)),
            *(None, None, q.shape[2], k.shape[2], 0.0, True, False),
            scale=scale,
            window_size_left=255 if op == "window_attention" else None,
        )[0].transpose(1, 2)
    else:
        with sdpa_kernel(kernel):
            y = functional.scaled_dot_product_attention(
                q, k, v, MASKS[op](q, k), scale=scale, enable_gqa=k.shape[1] < q.shape[1]
            )
    return y[..., : shape[-1]].reshape(shape)


def capped_attention(q, k, v, scale):
    return (10 * torch.tanh(q @ k.mT * scale / 10)).softmax(-1) @ v


def swiglu(gate, up):
    return functional.silu(gate) * up


def bias_gelu_tanh(x, bias):
    return functional.gelu(x + bias, approximate="tanh")


def gelu_mlp(x, up, bias, down):
    return functional.gelu(torch.addmm(bias, x, up)) @ down


def gated_mlp(x, gate, up, down):
    return swiglu(x @ gate, x @ up) @ down


def rope(x, cos, sin):
    a, b = x.chunk(2, -1)
    return torch.cat([a * cos - b * sin, b * cos + a * sin], -1)


def position_waves(rates, positions):
    return torch.sin(positions * rates)


def normalised_cumsum(x):
    e = x.sigmoid()
    return e.cumsum(1) / e.sum(1, keepdim=True)


def quantize_rows(x):
    scale = x.abs().amax(1, keepdim=True).clamp(min=1e-2) / 127
    y = (x / scale + 0.5 * x.sign()).clamp(-128, 127).to(torch.int8)
    return {"y": y, "scale": scale.float()}


def adamw(p, g, m, v):
    m1, v1 = m.lerp(g, 0.1), (0.99 * v).addcmul(g, g, value=0.01)
    return {"y": (0.95 * p).addcdiv(m1, v1.sqrt() + 1e-4, value=-0.5), "m1": m1, "v1": v1}


class FusedOps(assay.Backend):
    name = "fused_ops"

    def algorithms(self, problem, device):
        op = problem.op
        function = functools.partial(plain_attention, op) if op in MASKS else globals()[op]

        def algorithm(name, make):
            def build():
                kernel, names = make(), [each.name for each in problem.inputs]
                return lambda given: kernel(**{n: given[n] for n in names}, **problem.attributes)

            return assay.Algorithm(name, build)

        def compiled():
            torch.compiler.reset()
            return torch.compile(function, dynamic=False, fullgraph=True)

        yield algorithm("eager", lambda: function)
        yield algorithm("compiled", compiled)
        kernels = {"flash": SDPBackend.FLASH_ATTENTION, "cudnn": SDPBackend.CUDNN_ATTENTION}
        for name, kernel in kernels.items():
            on_gpu = device != "cpu" and problem["q"].dtype != "f32" if op in MASKS else False
            if on_gpu or (op in MASKS and device == "cpu" and name == "flash"):
                fused = functools.partial(fused_attention, op, kernel)
                yield algorithm(name, lambda fused=fused: fused)
