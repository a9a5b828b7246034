"""The examples pass, and their faulty twins fail. With no GPU, Triton interprets them."""

import pytest
import torch
from conftest import EXAMPLES

import assay
from assay._loading import import_file


def options_for(name, example, device):
    half = {"dtype": torch.float16, "device": device}
    if name == "softmax":
        return {"op": "softmax", "inputs": torch.randn(3, 1000, **half)}
    if name == "matmul":
        a, b = torch.randn(70, 200, **half), torch.randn(130, 200, **half).t()
        return {"op": "matmul", "inputs": (a, b)}
    return {"reference": example.definition, "inputs": list(torch.randn(3, 1, 100, 32, **half))}


def check_example(file, name, device):
    example = import_file(file)
    return assay.check(getattr(example, name), **options_for(name, example, device))


@pytest.mark.parametrize("name", ["softmax", "matmul", "attention"])
def test_an_example_passes(name, device):
    assert check_example(EXAMPLES / f"{name}.py", name, device)[0].resolution < 0.05


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("softmax", 'other=float("-inf")', "other=0"),
        ("softmax", "values - tl.max(values)", "values"),
        ("softmax", "tl.sum(terms), inside)", "tl.sum(terms))"),
        ("matmul", "range(0, K, DEPTH)", "range(0, K - 8, DEPTH)"),
        ("matmul", '"ieee")', '"ieee").to(tl.float16).to(tl.float32)'),
        ("matmul", "(rows < m) & (across < K)", "rows < m"),
        ("attention", "places[None, :] <= rows", "places[None, :] <= rows + 1"),
        ("attention", "total * fading", "total"),
        ("attention", "size**-0.5", "(size + 1) ** -0.5"),
    ],
)
def test_a_faulty_twin_fails(name, right, wrong, device, tmp_path):
    source = (EXAMPLES / f"{name}.py").read_text()
    assert source.count(right) == 1
    (tmp_path / "twin.py").write_text(source.replace(right, wrong))
    with pytest.raises(assay.Failure) as failure:
        check_example(tmp_path / "twin.py", name, device)
    assert failure.value.results[0].status == "fail"
    assert "Traceback" not in str(failure.value)
