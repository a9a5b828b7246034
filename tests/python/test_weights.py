"""Modules that pack, transpose or fold their weights, as solutions to KernelBench's problems do."""

import json
import time

import pytest
import torch
from torch import nn

import assay
from assay.tracing import trace

SIZE = 24


class Model(nn.Module):
    def __init__(self, size):
        super().__init__()
        self.linear = nn.Linear(size, size)
        self.norm = nn.BatchNorm1d(size)
        self.bias = nn.Parameter(torch.randn(size) * 0.5)

    def forward(self, x):
        return self.norm(self.linear(x) * 3) + self.bias

    def after(self, product):
        return self.norm((product + self.linear.bias) * 3) + self.bias


class KeepsCopy(Model):
    def __init__(self, size):
        super().__init__(size)
        self.register_buffer("turned", self.linear.weight.detach().t().contiguous())

    def forward(self, x):
        return self.after(x @ self.turned)


class KeepsView(Model):
    def __init__(self, size):
        super().__init__(size)
        self.turned = self.linear.weight.t()

    def forward(self, x):
        return self.after(x @ self.turned.to(x))


class TurnsInPlace(Model):
    def __init__(self, size):
        super().__init__(size)
        self.linear.weight.data = self.linear.weight.data.t()

    def forward(self, x):
        return self.after(x @ self.linear.weight)


class FoldsInPlace(Model):
    def __init__(self, size):
        super().__init__(size)
        with torch.no_grad():
            self.linear.weight.mul_(3)
            self.linear.bias.copy_(self.linear.bias * 3)

    def forward(self, x):
        return self.norm(self.linear(x)) + self.bias


class PacksWhenCalled(Model):
    turned = None

    def forward(self, x):
        if self.turned is None:
            time.sleep(0.01)
            self.turned = self.linear.weight.t().contiguous()
        return self.after(x @ self.turned)


class KeepsNoLayer(nn.Module):
    uses_norm = True

    def __init__(self, size):
        super().__init__()
        linear, norm = nn.Linear(size, size), nn.BatchNorm1d(size)
        self.bias = nn.Parameter(torch.randn(size) * 0.5)
        scale = (norm.running_var + norm.eps).rsqrt() * (norm.weight if self.uses_norm else 1)
        self.packed = nn.Parameter((linear.weight.t() * 3 * scale).contiguous())
        self.shift = nn.Parameter((linear.bias * 3 - norm.running_mean) * scale + norm.bias)

    def forward(self, x):
        return torch.addmm(self.shift, x, self.packed) + self.bias


class DrawsOtherwise(Model):
    def __init__(self, size):
        super().__init__(size)
        nn.init.trunc_normal_(self.linear.weight, std=0.02)
        self.bias.data = torch.zeros_like(self.bias)
        self.register_buffer("workspace", torch.empty(8))


class IgnoresGain(KeepsNoLayer):
    uses_norm = False


class KeepsAnswer(KeepsCopy):
    answer = None

    def forward(self, x):
        if self.answer is None:
            self.answer = super().forward(x)
        return self.answer


class KeepsAnswersByAddress(KeepsCopy):
    def __init__(self, size):
        super().__init__(size)
        self.answers = {}

    def forward(self, x):
        return self.answers.setdefault(x.data_ptr(), super().forward(x))


KEEPING_LAYERS = [KeepsCopy, KeepsView, TurnsInPlace, FoldsInPlace, PacksWhenCalled, DrawsOtherwise]


def options(device, dtype=torch.float32):
    x = torch.randn(16, SIZE).to(device, dtype)
    return {"reference": Model(SIZE).to(device, dtype), "inputs": x}


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
@pytest.mark.parametrize("kind", [*KEEPING_LAYERS, KeepsNoLayer])
def test_a_class_is_made_from_each_trials_weights(kind, dtype, device):
    assay.check(kind, init=[SIZE], **options(device, dtype))


@pytest.mark.parametrize("kind", [IgnoresGain, KeepsAnswer, KeepsAnswersByAddress])
def test_a_wrong_class_still_fails(kind, device):
    with pytest.raises(assay.Failure, match="elements of y are wrong"):
        assay.check(kind, init=[SIZE], **options(device))


def test_a_weight_may_be_drawn_and_never_registered(device):
    class Turned(nn.Module):
        def __init__(self):
            super().__init__()
            self.turned = nn.Parameter(torch.empty(SIZE, SIZE))
            self.turned.data.copy_(nn.init.xavier_uniform_(torch.empty(SIZE, SIZE)).t())

        def forward(self, x):
            return x @ self.turned

    layer = nn.Linear(SIZE, SIZE, bias=False, device=device)
    assay.check(Turned, reference=layer, inputs=torch.randn(4, SIZE, device=device))


def test_renamed_weights_are_told_apart_by_their_shapes(device):
    class Plain(nn.Module):
        def __init__(self):
            super().__init__()
            self.conv, self.bias = nn.Conv1d(4, 4, 3), nn.Parameter(torch.randn(4, 1))

        def forward(self, x):
            return self.conv(x).relu() + self.bias

    class Renamed(nn.Module):
        def __init__(self):
            super().__init__()
            self.w, self.b = (nn.Parameter(x.data.clone()) for x in nn.Conv1d(4, 4, 3).parameters())
            self.shift = nn.Parameter(torch.randn(4, 1))

        def forward(self, x):
            return nn.functional.conv1d(x, self.w, self.b).relu() + self.shift

    x = torch.randn(2, 4, 9, device=device)
    assay.check(Renamed, reference=Plain().to(device), inputs=x, math="tf32")


def test_a_class_needs_its_arguments(device):
    with pytest.raises(assay.Failure, match=r"parameters \(size\) do not fit .* `init`"):
        assay.check(KeepsCopy, **options(device))
    with pytest.raises(TypeError, match="init has an array"):
        assay.check(KeepsCopy, init=[torch.ones(1)], **options(device))


def test_packing_is_not_timed(tmp_path):
    case = trace(Model(SIZE), [torch.randn(16, SIZE)]).case
    case["attrs"]["init"] = f"[{SIZE}]"
    (tmp_path / "spec.yaml").write_text(json.dumps({"cases": [{"name": "packs", **case}]}))
    assert assay.bench(PacksWhenCalled, spec=tmp_path / "spec.yaml")[0].time_us < 5000


def made(kind, device):
    torch.manual_seed(1)
    module = kind(SIZE)
    for tensor in (*module.norm.parameters(), module.norm.running_mean, module.norm.running_var):
        nn.init.uniform_(tensor, 0.5, 1.5)
    return module.to(device)


@pytest.mark.parametrize("kind", KEEPING_LAYERS)
def test_a_finished_module_keeps_what_it_has_made(kind, device):
    x = torch.randn(16, SIZE, device=device)
    assay.check(made(kind, device), reference=made(Model, device), inputs=x)


def test_a_finished_module_cannot_keep_an_answer(device):
    x = torch.randn(16, SIZE, device=device)
    with pytest.raises(assay.Failure, match="elements of y are wrong"):
        assay.check(made(KeepsAnswer, device), reference=made(Model, device), inputs=x)
