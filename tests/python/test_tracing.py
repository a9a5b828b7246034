"""A traced definition computes what PyTorch does: eager PyTorch passes it, and 5% off does not."""

import math

import pytest
import torch
from torch import nn
from torch.nn import functional as F  # noqa: N812

import assay
from assay.tracing import TraceError, trace


def inputs_like(described, dtype=torch.float32):
    """A list is the shape of a float input. Anything else is an input itself."""
    generator = torch.Generator().manual_seed(1)
    return [
        torch.randn(each, generator=generator).to(dtype) if isinstance(each, list) else each
        for each in described
    ]


def indices(high, *shape):
    return torch.randint(high, shape, generator=torch.Generator().manual_seed(2))


def rms_norm(x, gain, eps=1e-6):
    wide = x.float()
    return gain * (wide * torch.rsqrt(wide.pow(2).mean(-1, keepdim=True) + eps)).to(x.dtype)


def rope_by_halves(x, positions):
    frequencies = 100 ** -(torch.arange(0, 16, 2).float() / 16)
    angles = torch.outer(positions.float(), frequencies).repeat(1, 2)
    first, second = x.chunk(2, -1)
    return x * angles.cos().to(x.dtype) + torch.cat((-second, first), -1) * angles.sin().to(x.dtype)


def rope_interleaved(x, cos, sin):
    out = torch.empty_like(x)
    out[..., ::2] = x[..., ::2] * cos - x[..., 1::2] * sin
    out[..., 1::2] = x[..., ::2] * sin + x[..., 1::2] * cos
    return out


def rope_complex(x, angles):
    pairs = torch.view_as_complex(x.float().unflatten(-1, (-1, 2)))
    turns = torch.polar(torch.ones_like(angles).float(), angles.float())
    return torch.view_as_real(pairs * turns).flatten(-2).type_as(x)


def plain_attention(q, k, v):
    scores = torch.einsum("bhid,bhjd->bhij", q, k) / math.sqrt(q.shape[-1])
    scores = 20 * torch.tanh(scores / 20)
    later = torch.ones(scores.shape[-2:], dtype=torch.bool).triu(1)
    scores = scores.masked_fill(later, -math.inf)
    return scores.softmax(-1) @ v, scores.logsumexp(-1)


def attention_layer(x, w):
    q, k, v = F.linear(x, w).view(2, 12, 3, 2, 8).permute(2, 0, 3, 1, 4)
    return F.scaled_dot_product_attention(q, k, v).transpose(1, 2).contiguous().view(2, 12, 16)


def route(x, router):
    weights, experts = (x @ router).softmax(-1).topk(2)
    weights = weights / weights.sum(-1, keepdim=True)
    return torch.zeros(len(x), router.shape[1], dtype=x.dtype).scatter(1, experts, weights)


def mixture(x, router, experts):
    return torch.einsum("te,ted->td", route(x, router), torch.einsum("tk,ekd->ted", x, experts))


def combine(x, weights, tokens):
    return x.new_zeros(12, x.shape[1]).index_add_(0, tokens, x * weights[:, None])


def unpack_int4(x, packed, scales):
    nibbles = (packed[:, None] >> torch.arange(0, 32, 4, dtype=torch.int32)[:, None]) & 0xF
    return x @ ((nibbles.flatten(0, 1) - 8).to(x.dtype) * scales)


def quantize_rows(x):
    scale = x.abs().amax(-1, keepdim=True).float().clamp(min=1e-4) / 448
    return (x / scale).clamp(-448, 448).to(torch.float8_e4m3fn), scale


def write_through_views(x):
    y = (x.t() * 2).t()
    row = y[1]
    y[:, 2:4] += 1
    y.diagonal().neg_()
    y[y > 3] = 0.5
    return y, row * 3


def add_and_norm_in_place(x, residual):
    residual += x
    x.copy_(F.rms_norm(residual, x.shape[-1:], eps=1e-5))


def append_to_cache(cache, new, slots):
    cache[torch.arange(3), :, slots] = new
    return cache


def without_grad(x):
    with torch.no_grad():
        scale = x.abs().amax()
    with torch.autocast("cpu", enabled=False):
        return x * scale * x.sum(0).detach()


TABLE = torch.linspace(-2, 2, 24)
LABELS = indices(24, 16).index_fill(0, torch.tensor([3, 7]), -100)
ROWS, HEADS, IMAGE = [16, 24], [2, 4, 12, 16], [2, 4, 9, 8]


def sdpa(**options):
    return lambda *inputs: F.scaled_dot_product_attention(*inputs, **options)


DIFFERENTIABLE = {
    "rms norm": (rms_norm, ROWS, [24]),
    "F.rms_norm": (lambda x, g: F.rms_norm(x, [24], g, 1e-5), ROWS, [24]),
    "layer norm": (lambda x, g, b: F.layer_norm(x, [24], g, b), ROWS, [24], [24]),
    "group norm": (lambda x, g, b: F.group_norm(x, 2, g, b), IMAGE, [4], [4]),
    "instance norm": (F.instance_norm, IMAGE),
    "normalize": (lambda x: F.normalize(x), ROWS),
    "swiglu": (lambda x, w: F.silu((h := x @ w)[:, :16]) * h[:, 16:], ROWS, [24, 32]),
    "gelus": (lambda x: (F.gelu(x), F.gelu(x, approximate="tanh")), ROWS),
    "activations": (lambda x: (F.mish(x), F.softplus(x, 2), F.selu(x), F.leaky_relu(x)), ROWS),
    "causal attention": (sdpa(is_causal=True), HEADS, HEADS, HEADS),
    "grouped attention": (sdpa(enable_gqa=True, scale=0.3), HEADS, [2, 2, 20, 16], [2, 2, 20, 16]),
    "masked attention": (sdpa(), HEADS, HEADS, HEADS, indices(4, 12, 12) > 0),
    "plain attention": (plain_attention, HEADS, HEADS, HEADS),
    "attention layer": (attention_layer, [2, 12, 16], [48, 16]),
    "rope by halves": (rope_by_halves, HEADS, indices(50, 12)),
    "rope interleaved": (rope_interleaved, HEADS, [12, 8], [12, 8]),
    "cross-entropy": (lambda x, t: F.cross_entropy(x, t, label_smoothing=0.1), ROWS, LABELS),
    "losses": (lambda x, t: (F.mse_loss(x, t), F.huber_loss(x, t)), ROWS, ROWS),
    "binary loss": (F.binary_cross_entropy_with_logits, ROWS, ROWS),
    "routing": (route, ROWS, [24, 8]),
    "combine": (combine, ROWS, [16], indices(12, 16)),
    "embedding": (lambda ids, table: F.embedding(ids, table) * 2, indices(16, 3, 5), ROWS),
    "advanced index": (lambda x, i, j: x[:, i, :, j - 4] + 1, IMAGE, indices(4, 5), indices(8, 5)),
    "convolution": (lambda x, w, b: F.conv2d(x, w, b, 2, 1, groups=2), IMAGE, [6, 2, 3, 3], [6]),
    "transposed": (lambda x, w: F.conv_transpose2d(x, w, None, 2, 1, 1), IMAGE, [4, 3, 3, 3]),
    "max pool": (lambda x: F.max_pool2d(x.tanh(), 3, 2, 1, ceil_mode=True), IMAGE),
    "overhang": (lambda x: F.avg_pool2d(x * 3, 4, 3, 2, ceil_mode=True), [1, 2, 5, 8]),
    "mean pool": (lambda x: F.avg_pool2d(x * 3, 3, 2, 1, True, count_include_pad=False), IMAGE),
    "resizing": (lambda x: F.interpolate(F.adaptive_avg_pool2d(x, (4, 3)), scale_factor=2), IMAGE),
    "scans": (lambda x: (x.flip(1).cumsum(1), x.var(0), x.max(1).values), ROWS),
    "no_grad": (without_grad, ROWS),
}
FORWARD = {
    "rope complex": (rope_complex, HEADS, [12, 8]),
    "mixture": (mixture, ROWS, [24, 4], [4, 24, 8]),
    "int4": (unpack_int4, [4, 32], (indices(2**32, 4, 8) - 2**31).int(), [8]),
    "fp8": (quantize_rows, ROWS),
    "int8": (lambda x: (x * 30).round().clamp(-128, 127).to(torch.int8), ROWS),
    "views": (write_through_views, [6, 6]),
    "in place": (add_and_norm_in_place, ROWS, ROWS),
    "cache": (append_to_cache, [3, 2, 7, 4], [3, 2, 4], torch.tensor([6, 0, 3])),
    "captured table": (lambda x: x * TABLE.to(x.dtype) + torch.tensor(0.1), ROWS),
    "scalars": (
        lambda x, n, s, both: (x[:n] * s, both[0] + both[1]),
        ROWS,
        5,
        0.3,
        (TABLE, -TABLE),
    ),
    "item": (lambda x, s: x * s.item(), ROWS, []),
    "moves": (lambda x: F.pad(x.roll(2, 1), [1, -2, 0, 3], value=1.5).repeat(2, 1, 2), ROWS),
    "reflection": (lambda x: F.pad(x * 2, [2, 1, 1, 2], mode="reflect"), IMAGE),
    "segment maximum": (
        lambda x, at: x.new_zeros(5, 24).scatter_reduce(0, at, x * 3, "amax", include_self=False),
        ROWS,
        indices(5, 16, 24),
    ),
    "odd channels": (lambda x, w: F.conv2d(x, w).relu(), [2, 3, 9, 8], [16, 3, 3, 3]),
    "rank 0": (lambda x, i: x.cumsum(0).scatter_add(0, i, x).gather(0, i), [], torch.tensor(0)),
    "buckets": (lambda x: x * torch.bucketize(x, TABLE.to(x.dtype)), ROWS),
    "pool indices": (lambda x: F.max_pool2d(x, 2, 2, 1, 2, return_indices=True), IMAGE),
    "sorting": (lambda x: (x.sort(0).values, *x.sort(dim=1, descending=True, stable=True)), ROWS),
    "counting": (lambda t: F.one_hot(t, 6).sum(0).cumsum(0) * 1.5, indices(6, 40)),
    "integers": (lambda t: (t // -3, t % 5, t.fmod(4), t / 7, t << 2, ~t), indices(41, 30) - 20),
    "bools": (lambda x: x * ((x > 1).any(0) ^ ~(x < 2).all(1, keepdim=True)), ROWS),
    "rounding": (lambda x: (x.ceil(), x.trunc(), x.floor() + x.sign(), x.lerp(x * x, 0.25)), ROWS),
}


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16], ids=["f32", "bf16"])
@pytest.mark.parametrize("name", DIFFERENTIABLE | FORWARD)
def test_eager_pytorch_passes(name, dtype):
    reference, *described = (DIFFERENTIABLE | FORWARD)[name]
    (result,) = assay.check(reference, reference=reference, inputs=inputs_like(described, dtype))
    assert result.resolution < (
        1e-3 if dtype == torch.float32 and name not in ("fp8", "int8") else 0.2
    )


@pytest.mark.parametrize(
    ("name", "dtype"),
    [(name, torch.float32) for name in DIFFERENTIABLE]
    + [(name, torch.bfloat16) for name in ("rms norm", "causal attention", "max pool", "combine")],
    ids=str,
)
def test_autograd_passes(name, dtype):
    reference, *described = DIFFERENTIABLE[name]
    inputs = inputs_like(described, dtype)
    (result,) = assay.check(reference, reference=reference, inputs=inputs, backward=True)
    assert result.resolution < (1e-3 if dtype == torch.float32 else 0.05)


@pytest.mark.parametrize("name", ["rms norm", "routing", "combine", "max pool", "mean pool"])
def test_five_percent_off_fails(name):
    reference, *described = DIFFERENTIABLE[name]
    inputs = inputs_like(described, torch.bfloat16)
    with pytest.raises(assay.Failure, match=r"^fail"):
        assay.check(lambda *xs: reference(*xs) * 1.05, reference=reference, inputs=inputs)


def test_a_flash_attention_passes_a_reference_in_f32():
    slopes = torch.arange(12) / 8

    def reference(q, k, v):
        return ((q.float() @ k.float().mT / 4 + slopes).softmax(-1) @ v.float()).to(q.dtype)

    def flash(q, k, v):
        scores = q.float() @ k.float().mT / 4 + slopes
        weights = (scores - scores.amax(-1, keepdim=True)).exp()
        return (weights.bfloat16().float() @ v.float() / weights.sum(-1, keepdim=True)).bfloat16()

    options = {"reference": reference, "inputs": inputs_like([HEADS] * 3, torch.bfloat16)}
    assay.check(flash, **options)
    with pytest.raises(assay.Failure, match="wrong"):
        assay.check(flash, intermediates="f32", **options)


def test_a_buffer_that_a_module_changes_is_an_output():
    class Total(nn.Module):
        def __init__(self, share=1):
            super().__init__()
            self.register_buffer("total", torch.ones(24))
            self.share = share

        def forward(self, x):
            self.total += x.sum(0) * self.share
            return x * 2

    assay.check(Total(), reference=Total(), inputs=inputs_like([ROWS]))
    with pytest.raises(assay.Failure, match="of new_total are wrong"):
        assay.check(Total(0.5), reference=Total(), inputs=inputs_like([ROWS]))


def test_a_wrong_gradient_alone_fails():
    def forgets_the_mean(x, gain):
        return gain * x * torch.rsqrt(x.detach().pow(2).mean(-1, keepdim=True) + 1e-6)

    inputs = inputs_like([ROWS, [24]])
    assay.check(forgets_the_mean, reference=rms_norm, inputs=inputs)
    with pytest.raises(assay.Failure, match="of grad_x are wrong"):
        assay.check(forgets_the_mean, reference=rms_norm, inputs=inputs, backward=True)


def test_keyword_attributes_reach_both_sides():
    def clipped(x, *, a, max):
        return (x * a).clamp(min=-max, max=max)

    options = {"reference": clipped, "inputs": inputs_like([ROWS]), "attrs": {"a": 3, "max": 0.5}}
    assay.check(lambda x, a, max: F.hardtanh(x * a, -max, max), **options)
    with pytest.raises(assay.Failure, match="are wrong"):
        assay.check(lambda x, a, max: F.hardtanh(x * a), **options)


class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.first, self.second = nn.Linear(24, 24), nn.Linear(24, 24, bias=False)
        self.second.weight = self.first.weight
        self.norm, self.dropout = nn.BatchNorm1d(24), nn.Dropout()
        self.register_buffer("keep", (torch.arange(24) % 3 > 0).float())

    def forward(self, x):
        return self.dropout(self.second(self.norm(self.first(x)))) * self.keep


def test_a_module_is_traced_in_eval_with_its_weights_as_inputs():
    block, inputs = Block(), inputs_like([ROWS])
    traced = trace(block, inputs)
    assert block.training
    assert traced.fixed == ("keep",)
    assert set(traced.case["inputs"]) == {"x", "first_weight", "first_bias", "keep"} | {
        f"norm_{name}" for name in ("weight", "bias", "running_mean", "running_var")
    }
    assay.check(Block(), reference=block, inputs=inputs, backward=True)

    # As it is made, the norm changes nothing. The trials give it other statistics.
    careless = Block()
    careless.norm.forward = lambda x: x * careless.norm.weight + careless.norm.bias
    with pytest.raises(assay.Failure, match="wrong"):
        assay.check(careless, reference=block, inputs=inputs)


def test_a_kernel_must_change_what_the_reference_changes():
    def leaves_the_residual(x, residual):
        x.copy_(F.rms_norm(residual + x, x.shape[-1:], eps=1e-5))

    with pytest.raises(assay.Failure, match="of new_residual are wrong"):
        assay.check(
            leaves_the_residual, reference=add_and_norm_in_place, inputs=inputs_like([ROWS, ROWS])
        )


def branches(x):
    if x.sum() > 0:
        return x
    return -x


@pytest.mark.parametrize(
    ("reference", "words"),
    [
        (lambda x: x + torch.lgamma(x), "cannot trace lgamma: steps have no lgamma"),
        (lambda x: torch.linalg.qr(x).Q, "cannot trace linalg_qr"),
        (lambda x: F.dropout(x), "cannot trace dropout: it is random"),
        (lambda x: x[x > 0].sum(), "depends on the data; use torch.where"),
        (lambda x: x.view(torch.int32) + 1, "cannot read the bits of torch.float32"),
        (lambda x: x @ x, "cannot trace the reference: "),
        (branches, "depends on a tensor's values"),
    ],
)
def test_what_cannot_be_traced_is_named_with_its_line(reference, words):
    with pytest.raises(TraceError, match=words) as error:
        trace(reference, inputs_like([ROWS]))
    line = reference.__code__.co_firstlineno + (reference is branches)
    assert f"test_tracing.py:{line}: " in str(error.value)
