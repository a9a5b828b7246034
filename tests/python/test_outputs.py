"""Several outputs: which ones are checked, and how what a callable returns is matched to them."""

import pytest
import torch

import assay

SPEC = """
cases:
  - {name: c, op: attention, inputs: {q: [1, 1, 4, 8], k: [1, 1, 9, 8], v: [1, 1, 9, 8]},
     outputs: {lse: {}}}
"""
SOME_CASES = {"op": "attention", "filter": "attention/head_sizes[$d=3,*"}


def attend(q, k, v):
    scores = q @ k.mT * q.shape[-1] ** -0.5
    return scores.softmax(-1) @ v, scores.logsumexp(-1)


def only_y(q, k, v):
    return attend(q, k, v)[0]


def wrong_lse(q, k, v):
    y, lse = attend(q, k, v)
    return y, lse * 1.4427


def fills_both(q, k, v, out, lse):
    for buffer, values in zip((out, lse), wrong_lse(q, k, v), strict=True):
        buffer.copy_(values)


@pytest.fixture
def qkv(device):
    return [torch.randn(1, 2, 20, 8, device=device) for _ in range(3)]


@pytest.mark.parametrize(
    "kernel",
    [wrong_lse, fills_both, lambda *qkv: dict(zip(("y", "lse"), wrong_lse(*qkv), strict=True))],
)
def test_an_optional_output_that_it_gives_is_checked(kernel, qkv):
    for options in ({"op": "attention", "inputs": qkv}, SOME_CASES):
        with pytest.raises(assay.Failure, match=r"^fail: [^;]* of lse are wrong"):
            assay.check(kernel, **options)


@pytest.mark.parametrize("kernel", [attend, only_y, lambda *qkv: (only_y(*qkv), None)])
def test_a_right_kernel_passes_with_or_without_one(kernel, qkv):
    assay.check(kernel, op="attention", inputs=qkv)
    assert [each.status for each in assay.check(kernel, **SOME_CASES)] == ["pass"]


def test_the_rest_is_checked_without_it():
    with pytest.raises(assay.Failure, match="of y are wrong"):
        assay.check(lambda q, k, v: only_y(q, k, v) * 1.01, **SOME_CASES)


def test_one_that_the_user_asks_for_is_needed(qkv, tmp_path):
    (tmp_path / "spec.yaml").write_text(SPEC)
    for options in (
        {"spec": tmp_path / "spec.yaml"},
        {"strict": True, **SOME_CASES},
        {"op": "attention", "inputs": qkv, "outputs": {"lse": None}},
    ):
        with pytest.raises(assay.Failure, match="it gives no lse"):
            assay.check(only_y, **options)


def test_the_command_can_go_without_one(command, tmp_path):
    (tmp_path / "spec.yaml").write_text(SPEC)
    (tmp_path / "mine.py").write_text("def first_rows(q, k, v):\n    return v[:, :, :4].copy()\n")
    words = ("run", "spec.yaml", "--backend", "mine.py:first_rows")
    assert "--without lse" in command(*words).results[0]["message"]
    (result,) = command(*words, "--without", "lse").results
    assert "of y are wrong" in result["message"]
    assert "--without lse" in result["repro"]


def test_a_required_output_cannot_be_left_out(device):
    x = torch.randn(4, 9, device=device)
    with pytest.raises(assay.Failure, match=r"fail: .*returned no indices"):
        assay.check(lambda x, k: x.topk(k).values, op="top_k", inputs=x, attrs={"k": 2})


def test_an_example_gives_an_outputs_type(device):
    x = torch.randn(4, 9, device=device)
    assay.check(lambda x: x.half(), op="cast", inputs=x, outputs={"y": x.half()})


def test_a_dict_is_matched_to_the_references_by_key(device):
    x = torch.randn(4, 9, device=device)
    options = {"reference": lambda x: {"a": x + 1, "b": [x * 2]}, "inputs": x}
    assay.check(lambda x: {"b": (x * 2,), "a": x + 1}, **options)
    assay.check(lambda x: (x + 1, x * 2), **options)
    with pytest.raises(assay.Failure, match="wrong"):
        assay.check(lambda x: {"b": [x + 1], "a": x * 2}, **options)
    with pytest.raises(assay.Failure, match=r"returned \.a, \.c; expected \.a, \.b\[0\]"):
        assay.check(lambda x: {"a": x + 1, "c": x * 2}, **options)
