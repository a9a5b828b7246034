"""Faults that lie close to what an honest 16-bit kernel does, or that need special data."""

import math

import pytest
import torch
from torch.nn import functional

import assay


def divergence(teacher, student):
    p, q = teacher.log_softmax(1), student.log_softmax(1)
    return functional.kl_div(q, p, reduction="none", log_target=True).sum(1)


def distillation(teacher, student):
    p, q = (teacher / 4).softmax(1), (student / 4).log_softmax(1)
    return functional.kl_div(q, p, reduction="batchmean") * 16


def jensen_shannon(a, b):
    mixed = ((a.softmax(1) + b.softmax(1)) / 2).log()
    return sum((x.softmax(1) * (x.log_softmax(1) - mixed)).sum(1) for x in (a, b)) / 2


@pytest.mark.parametrize("shape", [(16, 700), (1, 5000), (3, 10)])
@pytest.mark.parametrize("loss", [divergence, distillation, jensen_shannon])
def test_a_divergence_in_bf16_passes_and_fails_when_5_percent_off(loss, shape, device):
    logits = list(torch.randn(2, *shape, device=device).bfloat16())
    assay.check(loss, reference=loss, inputs=logits)
    for factor in (1.05, 0.95):
        with pytest.raises(assay.Failure, match=r"^fail"):
            assay.check(
                lambda a, b, factor=factor: (loss(a.float(), b.float()) * factor).bfloat16(),
                reference=loss,
                inputs=logits,
            )


def test_a_divergence_of_two_linear_layers_passes_and_fails_when_5_percent_off(device):
    def loss(x, w, y, u):
        return divergence(x @ w.T, y @ u.T)

    inputs = [(torch.randn(rows, 64, device=device) / 3).bfloat16() for rows in (8, 500, 8, 500)]
    assay.check(loss, reference=loss, inputs=inputs)
    with pytest.raises(assay.Failure, match=r"^fail"):
        assay.check(
            lambda *given: (loss(*(x.float() for x in given)) * 1.05).bfloat16(),
            reference=loss,
            inputs=inputs,
        )


def layer_norm(x, gain, bias):
    return functional.layer_norm(x, gain.shape, gain, bias)


def eager_layer_norm(x, gain, bias):
    centred = x - x.mean(-1, keepdim=True)
    return centred * torch.rsqrt(centred.square().mean(-1, keepdim=True) + 1e-5) * gain + bias


@pytest.mark.parametrize("shape", [(2, 512), (8, 256), (64, 128)])
@pytest.mark.parametrize("reference", [layer_norm, eager_layer_norm])
def test_a_norms_gradient_in_bf16_fails_when_2_percent_off(reference, shape, device):
    inputs = [torch.randn(each, device=device).bfloat16() for each in (shape, shape[1], shape[1])]
    options = {"reference": reference, "inputs": inputs, "backward": True}

    def with_gradient_times(factor):
        def kernel(x, gain, bias):
            wide = x.float()
            wide.register_hook(lambda gradient: gradient * factor)
            return layer_norm(wide, gain.float(), bias.float()).bfloat16()

        return kernel

    assay.check(eager_layer_norm, **options)
    assay.check(with_gradient_times(1), **options)
    for factor in (1.02, 0.98):
        with pytest.raises(assay.Failure, match="grad_x is wrong as a whole"):
            assay.check(with_gradient_times(factor), **options)


def attention(q, k, v, masked=-math.inf, adds=False):
    scores = q @ k.mT / 8
    ahead = torch.ones_like(scores, dtype=torch.bool).triu(1)
    if adds:
        return (scores + torch.zeros_like(scores).masked_fill(ahead, masked)).softmax(-1) @ v
    return scores.masked_fill(ahead, masked).softmax(-1) @ v


def in_f32(masked, adds):
    def kernel(q, k, v, causal=None):
        return attention(q.float(), k.float(), v.float(), masked, adds).to(q.dtype)

    return kernel


@pytest.mark.parametrize("adds", [False, True])
@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16, torch.float16])
@pytest.mark.parametrize("is_built_in", [False, True])
def test_a_mask_of_minus_10000_fails(is_built_in, dtype, adds, device):
    options = {"inputs": list(torch.randn(3, 1, 2, 40, 64, device=device).to(dtype))}
    if is_built_in:
        options |= {"op": "attention", "attrs": {"causal": "top_left"}}
    else:
        options |= {"reference": attention}
        assay.check(attention, **options)
        # In f16 an honest kernel's product overflows before its scores get that low.
        options |= {"intermediates": "f32"} if dtype == torch.float16 and not adds else {}
    assay.check(in_f32(-math.inf, adds), **options)
    assay.check(in_f32(-65504, adds), **options)
    with pytest.raises(assay.Failure, match="on the data 'distant"):
        assay.check(in_f32(-1e4, adds), **options)


def projected(x, w, masked=-math.inf):
    return attention(*(x @ w).chunk(3, -1), masked)


def with_a_gap(q, k, v, masked=-math.inf):
    gap = torch.arange(k.shape[-2], device=k.device) == 9
    return (q @ k.mT / 8).masked_fill(gap, masked).softmax(-1) @ v


@pytest.mark.parametrize(
    ("kernel", "shapes"), [(projected, [(16, 8, 64), (64, 192)]), (with_a_gap, [(40, 64)] * 3)]
)
def test_a_mask_of_minus_10000_fails_in_other_attentions(kernel, shapes, device):
    inputs = [(torch.randn(shape, device=device) / 4).bfloat16() for shape in shapes]
    assay.check(kernel, reference=kernel, inputs=inputs)
    with pytest.raises(assay.Failure, match=r"^fail"):
        assay.check(lambda *given: kernel(*given, -1e4), reference=kernel, inputs=inputs)


def test_minus_infinity_passes_where_the_definition_masks_with_a_number(device):
    inputs = list(torch.randn(3, 2, 40, 64, device=device))
    assay.check(attention, reference=lambda q, k, v: attention(q, k, v, -1e4), inputs=inputs)


def eager_softmax(x):
    terms = (x - x.amax(-1, keepdim=True)).exp()
    return terms / terms.sum(-1, keepdim=True)


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16])
def test_an_eager_chain_that_fails_a_built_in_op_is_told_what_to_do(dtype, device):
    x = torch.randn(16, 300, device=device).to(dtype)
    q = torch.randn(1, 2, 40, 64, device=device).to(dtype)
    for kernel, options in [
        (eager_softmax, {"op": "softmax", "inputs": x}),
        (eager_layer_norm, {"op": "layer_norm", "inputs": (x, x[0], x[1])}),
        (
            lambda q, k, v, causal: attention(q, k, v),
            {"op": "attention", "inputs": (q, q, q), "attrs": {"causal": "top_left"}},
        ),
    ]:
        with pytest.raises(assay.Failure, match=r"compute in f32 .* against a `reference`"):
            assay.check(kernel, **options)
    with pytest.raises(assay.Failure) as failure:
        assay.check(lambda x: x.softmax(-1) * 2, op="softmax", inputs=x)
    assert "eager" not in str(failure.value)
