"""assay.check against a definition in PyTorch: weights, gradients, and the peers of a bench."""

import copy

import ml_dtypes
import numpy as np
import pytest
import torch
from torch import nn

import assay


def rms_norm(x, gain, epsilon=1e-6):
    return gain * x * torch.rsqrt(x.square().mean(-1, keepdim=True) + epsilon)


def fused_norm(x, gain, epsilon=1e-6):
    return nn.functional.rms_norm(x, gain.shape, gain, epsilon)


@pytest.fixture
def inputs(device):
    return torch.randn(8, 300, device=device), torch.ones(300, device=device)


def test_other_data_than_the_examples_is_tried(inputs):
    assay.check(fused_norm, reference=rms_norm, inputs=inputs)

    def ignores_gain(x, gain):
        return fused_norm(x, torch.ones_like(gain))

    with pytest.raises(assay.Failure):
        assay.check(ignores_gain, reference=rms_norm, inputs=inputs)
    assay.check(ignores_gain, reference=rms_norm, inputs=inputs, fixed=["gain"])


def test_numbers_lists_and_keywords_are_passed_on(inputs):
    def scaled(pair, factor, *, epsilon):
        return {"norm": rms_norm(*pair, epsilon) * factor, "double": pair[0] * 2}

    assay.check(scaled, reference=scaled, inputs=(inputs, 3.0), attrs={"epsilon": 0.5})


def test_integers_keep_their_values_and_ranges_hold(inputs):
    x, index = inputs[0], torch.tensor([7, 0, 7], device=inputs[0].device)

    def picks(x, rows):
        assert torch.equal(rows, index)
        assert x.min() >= 1
        return x[rows].log()

    assay.check(
        picks, reference=lambda x, rows: x[rows].log(), inputs=(x, index), ranges={"x": (1, 2)}
    )


def test_an_input_may_change_if_the_reference_changes_it(inputs):
    def step(x, gain):
        x.mul_(gain)

    assay.check(step, reference=step, inputs=(inputs[0][:, ::2], inputs[1][:150]))


def test_a_module_gets_the_weights_and_keeps_its_own(inputs):
    class Norm(nn.Module):
        def __init__(self, uses_gain):
            super().__init__()
            self.gain, self.uses_gain = nn.Parameter(torch.ones(300)), uses_gain

        def forward(self, x):
            assert not self.training
            return rms_norm(x, self.gain if self.uses_gain else 1)

    x = inputs[0]
    reference, right = nn.RMSNorm(300, 1e-6).to(x.device), Norm(True).to(x.device)
    assay.check(right, reference=reference, inputs=x, backward=True)
    assert right.training
    assert right.gain.grad is None
    assert (right.gain == 1).all()
    with pytest.raises(assay.Failure):
        assay.check(Norm(False).to(x.device), reference=reference, inputs=x)


def test_a_function_takes_a_modules_weights_or_holds_them(inputs):
    x = inputs[0]
    layer = nn.Linear(300, 5).to(x.device)
    packed = copy.deepcopy(layer)
    assay.check(lambda x, weight, bias: x @ weight.t() + bias, reference=layer, inputs=x)
    assay.check(lambda x, alpha=1: alpha * packed(x), reference=layer, inputs=x)
    assay.check(
        lambda x: x @ layer.weight.t() + layer.bias, reference=layer, inputs=x, backward=True
    )


@pytest.mark.parametrize("error", [0, 0.02])
def test_backward_checks_the_gradients(inputs, error):
    class Swish(torch.autograd.Function):
        @staticmethod
        def forward(context, x):
            context.save_for_backward(x)
            return x * x.sigmoid()

        @staticmethod
        def backward(context, dy):
            (x,) = context.saved_tensors
            return dy * x.sigmoid() * (1 + error + x * (1 - x.sigmoid()))

    options = {"reference": lambda x: x * x.sigmoid(), "inputs": inputs[0]}
    assay.check(Swish.apply, **options)
    if not error:
        assay.check(Swish.apply, backward=True, **options)
        return
    with pytest.raises(assay.Failure, match="grad_x"):
        assay.check(Swish.apply, backward=True, **options)
    with pytest.raises(assay.Failure, match="no gradient"):
        assay.check(lambda x: Swish.apply(x).detach(), backward=True, **options)


def test_intermediates_can_be_held_to_f32(inputs):
    narrow = [each.bfloat16() for each in inputs]
    options = {"reference": rms_norm, "inputs": narrow, "intermediates": "f32"}
    assay.check(lambda x, gain: rms_norm(x.float(), gain.float()).bfloat16(), **options)
    with pytest.raises(assay.Failure):
        assay.check(rms_norm, **options)


def test_bench_times_the_reference_too(inputs):
    results = assay.bench(fused_norm, reference=rms_norm, inputs=inputs)
    times = {result.algorithm: result.time_us for result in results}
    assert list(times) == ["fused_norm", "eager", "compiled"]
    best = min(times["eager"], times["compiled"])
    assert results[0].baseline_ratio == pytest.approx(best / times["fused_norm"], rel=1e-3)
    assert "compiled" in str(results)


def test_a_model_class_gets_an_imported_problems_weights(command, tmp_path):
    (tmp_path / "problem.py").write_text("""
import torch

class Model(torch.nn.Module):
    def __init__(self, size):
        super().__init__()
        self.layer = torch.nn.Linear(size, 6)

    def forward(self, x):
        return self.layer(x).relu()

class ModelNew(torch.nn.Module):
    def __init__(self, size):
        super().__init__()
        self.w = torch.nn.Parameter(torch.zeros(6, size))
        self.b = torch.nn.Parameter(torch.zeros(6))

    def forward(self, x):
        return torch.addmm(self.b, x, self.w.t()).relu()

class Transposed(ModelNew):
    def __init__(self, size):
        super().__init__(size)
        self.w = torch.nn.Parameter(torch.zeros(size, 6))

get_inputs = lambda: [torch.randn(4, 20)]
get_init_inputs = lambda: [20]
""")
    imported = command("import", "problem.py", "-o", "problem.yaml")
    assert imported.returncode == 0, imported.stderr
    backends = ["--backend", "problem.py:ModelNew", "--backend", "problem.py:Transposed"]
    done = command("run", "problem.yaml", *backends)
    assert [result["status"] for result in done.results] == ["pass", "fail"], done.stdout
    assert "cannot be given layer_weight [6, 20]" in done.results[1]["message"]


def test_the_kernel_gets_the_references_keywords_as_they_were_given(device):
    x = torch.randn(6, 10, device=device)
    attrs = {"dims": (0, 1), "dtype": torch.float64, "bias": None, "factor": np.float32(0.5)}

    def total(x, dims, dtype, bias, factor):
        assert type(dims) is tuple
        assert bias is None
        return x.to(dtype).sum(dims) * float(factor)

    assay.check(total, reference=total, inputs=x, attrs=attrs)
    assay.check(torch.softmax, reference=torch.softmax, inputs=x, attrs={"dim": 0})
    with pytest.raises(TypeError, match="give it among the inputs"):
        assay.check(torch.add, reference=torch.add, inputs=x, attrs={"other": x})


def test_numpys_narrow_arrays_and_scalars_can_be_traced():
    x = np.ones((6, 10), ml_dtypes.bfloat16)
    inputs = (x, np.float32(2))
    assay.check(lambda x, s: (x * s).astype(x.dtype), reference=torch.mul, inputs=inputs)


def test_a_fresh_norms_weights_cannot_be_ignored(device):
    norm = nn.LayerNorm(24, device=device)
    options = {"reference": norm, "inputs": torch.randn(6, 24, device=device)}
    assay.check(lambda x: nn.functional.layer_norm(x, [24], norm.weight, norm.bias), **options)

    def no_bias(x):
        return nn.functional.layer_norm(x, [24], norm.weight)

    with pytest.raises(assay.Failure, match="The trials change weight, bias"):
        assay.check(no_bias, **options)
    assay.check(no_bias, fixed=["bias"], **options)

    for parameter in norm.parameters():
        nn.init.normal_(parameter)
    packed = copy.deepcopy(norm)
    assay.check(lambda x: packed(x), **options)
