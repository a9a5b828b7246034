"""assay.check on built-in ops and specs: how a callable is called, and what fails it."""

import json
import threading
import time

import numpy as np
import pytest
import torch

import assay

NORM = """
cases:
  - name: norm
    op: my_norm
    inputs: {x: [8, 200], gain: [200]}
    attrs: {epsilon: 1.0e-3}
    reference: {formula: "gain * x * rsqrt(reduce_mean(square(x), 1) + epsilon)"}
"""


def norm(x, gain, epsilon):
    return gain * x * torch.rsqrt(x.square().mean(-1, keepdim=True) + epsilon)


@pytest.fixture
def spec(tmp_path):
    (tmp_path / "norm.yaml").write_text(NORM)
    return tmp_path / "norm.yaml"


@pytest.fixture
def x(device):
    return torch.randn(24, 100, device=device)


def test_a_right_kernel_passes_with_the_commands_files(spec, tmp_path):
    results = assay.check(norm, spec=spec, json=tmp_path / "r.json", html=tmp_path / "r.html")
    (result,) = results
    assert (result.case, result.algorithm, result.status) == ("norm", "norm", "pass")
    assert len(result.trials) > 3
    assert result.resolution < 1e-3
    assert json.loads((tmp_path / "r.json").read_text())["results"] == [result.fields]
    assert "norm" in (tmp_path / "r.html").read_text()
    assert "1 pass" in str(results)


def test_a_wrong_kernel_fails_with_the_diagnosis(spec):
    with pytest.raises(assay.Failure, match=r"fail: norm: .*on the data") as failure:
        assay.check(lambda x, gain, epsilon: norm(x, gain, 0) * 1.01, spec=spec)
    assert isinstance(failure.value, AssertionError)
    assert failure.value.results[0].status == "fail"


def test_a_parameter_named_as_the_output_gets_its_buffer(spec):
    def fills(x, gain, y, epsilon):
        y.copy_(norm(x, gain, epsilon))

    assay.check(fills, spec=spec)
    with pytest.raises(assay.Failure, match="returned None"):
        assay.check(lambda x, gain: None, spec=spec)


def test_an_input_may_have_the_outputs_name(x):
    assay.check(lambda x, y: x + y, op="add", inputs=(x, x[0]))
    assay.check(torch.add, op="add", inputs=(x, x[0]))


def test_numpy_kernels_get_numpy_arrays():
    def relu(x):
        assert type(x) is np.ndarray
        return np.maximum(x, 0)

    assay.check(relu, op="relu", inputs=np.ones((5, 7), np.float16).T)
    assay.check(lambda x: relu(x.numpy()), op="relu", inputs=torch.ones(5, 7))
    with pytest.raises(assay.Failure):
        assay.check(np.abs, op="relu", inputs=np.ones((5, 7), np.float16))


def test_inputs_give_strides_and_the_first_trial(x):
    seen = []

    def relu(a):
        seen.append((a.stride(), a.data_ptr() % 16, a.clone()))
        return a.relu()

    view = x[:, 1::3].t()
    assay.check(relu, op="relu", inputs=(view,))
    assert {(strides, offset % 8) for strides, offset, _ in seen} == {(view.stride(), 4)}
    assert torch.equal(seen[0][2], view)
    assert not torch.equal(seen[-1][2], view)


def test_an_attribute_that_it_lacks_must_have_its_default(x):
    assay.check(lambda x: x.softmax(-1), op="softmax", inputs=x)
    assay.check(lambda x, axis: x.softmax(axis), op="softmax", inputs=x, attrs={"axis": 0})
    with pytest.raises(assay.Failure, match=r"unsupported: .*no parameter for axis=0"):
        assay.check(lambda x: x.softmax(-1), op="softmax", inputs=x, attrs={"axis": 0})


def test_an_optional_input_goes_by_name(x):
    def product(a, b, c=None, bias=None):
        assert c is None
        return a @ b + bias

    inputs = {"a": x, "b": x.t(), "bias": x[:, 0].clone()}
    assay.check(product, op="matmul", inputs=inputs)
    with pytest.raises(assay.Failure, match="unsupported"):
        assay.check(lambda a, b: a @ b, op="matmul", inputs=inputs)


def test_an_input_after_an_optional_one_finds_its_parameter(x):
    def dx(x, gain=None, dy=None):
        scale = torch.rsqrt(x.square().mean(-1, keepdim=True) + 1e-5)
        g = dy if gain is None else dy * gain
        return scale * (g - x * scale * (g * x * scale).mean(-1, keepdim=True))

    def needs_gain(x, gain, dy):
        return dx(x, gain, dy)

    options = {"op": "rms_norm_backward", "inputs": (x, x[0], x.flip(0))}
    assay.check(needs_gain, **options)
    assay.check(lambda x, w, grad: dx(x, w, grad), **options)
    assay.check(lambda x, dy, gain: dx(x, gain, dy), **options)
    options["inputs"] = (x, None, x.flip(0))
    assay.check(dx, **options)
    with pytest.raises(assay.Failure, match="unsupported"):
        assay.check(needs_gain, **options)


def test_integers_keep_their_values_only_while_something_else_changes(x):
    index = torch.tensor([3, 1], device=x.device)

    def gather(x, given):
        assert torch.equal(given, index)
        return x[index]

    assay.check(gather, op="gather", inputs=(x, index), attrs={"axis": 0})
    for definition in ({"op": "relu"}, {"reference": torch.relu}):
        assay.check(torch.relu, inputs=index, **definition)
        with pytest.raises(assay.Failure):
            assay.check(lambda _: index.clone(), inputs=index, **definition)


def test_arguments_may_be_spelled_as_numpy_and_pytorch_do(x):
    assay.check(lambda x: x.softmax(-1), op="softmax", inputs=x, attrs={"axis": None})
    assay.check(lambda x, axis: x.softmax(axis), op="softmax", inputs=x, attrs={"axis": np.int8(0)})
    assay.check(torch.add, op="add", inputs=(x, x[0]), fixed="b")
    assay.check(torch.relu, op="relu", dtype=np.float16)


def test_some_cases_may_be_declined_but_not_all():
    def softmax(x, axis):
        if x.dim() != 2:
            raise NotImplementedError("only matrices")
        # Along an outer axis, PyTorch's own f16 kernel rounds twice.
        return x.float().softmax(axis).to(x.dtype)

    def declines(x):
        raise NotImplementedError("nothing suits")

    statuses = {result.status for result in assay.check(softmax, op="softmax", dtype="f16")}
    assert statuses == {"pass", "unsupported"}
    with pytest.raises(assay.Failure, match="only matrices"):
        assay.check(softmax, op="softmax", dtype=torch.float16, strict=True)
    with pytest.raises(assay.Failure, match="nothing suits") as failure:
        assay.check(declines, op="relu", dtype="f16")
    assert not isinstance(failure.value, assay.Declined)


def test_a_hard_trial_cannot_be_declined(x):
    def picky(x):
        if x.isnan().any():
            raise NotImplementedError
        return x.relu()

    with pytest.raises(assay.Failure, match="declined a problem that it had taken"):
        assay.check(picky, op="relu", inputs=x)


def test_each_case_can_be_a_test(spec):
    def declines(x, gain):
        raise NotImplementedError

    (case,) = assay.cases(spec=spec)
    assert [result.case for result in assay.check(norm, case=case)] == ["norm"]
    with pytest.raises(assay.Declined):
        assay.check(declines, case=case)


def test_an_exception_comes_with_its_traceback(x):
    def broken(x):
        return 1 // 0

    with pytest.raises(assay.Failure, match=r"(?s)in broken.*ZeroDivisionError") as failure:
        assay.check(broken, op="relu", inputs=x)
    assert isinstance(failure.value.__cause__, ZeroDivisionError)
    assert "_runner" not in str(failure.value)


def test_ctrl_c_ends_a_check(x):
    def interrupted(x):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        assay.check(interrupted, op="relu", dtype="f32")
    assay.check(torch.relu, op="relu", inputs=x)


def test_operands_that_a_kernel_keeps_stay_valid(device):
    kept = []
    assay.check(
        lambda x: kept.append(x) or x.relu(), op="relu", inputs=torch.ones(1 << 20, device=device)
    )
    assert kept[0].clone().shape == (1 << 20,)


class Lazy(torch.Tensor):
    pass


def changes_input(x):
    return x.relu_()


def reshapes_input(x):
    y = x.relu()
    x.unsqueeze_(0)
    return y


def leaves_zeros_unwritten(x):
    y = torch.empty_like(x)
    keep = ~(x <= 0)
    y[keep] = x[keep]
    return y


def overruns(x):
    y = torch.empty_like(x).copy_(x.relu())
    if y.untyped_storage().nbytes() > y.nbytes:  # Only where that can do no harm.
        y.as_strided((y.numel() + 3,), (1,))[-3:] = 0
    return y


def on_a_thread(x):
    y = torch.empty_like(x)

    def work():
        y.copy_(x.relu())
        time.sleep(0.05)

    threading.Thread(target=work).start()
    time.sleep(0.005)
    return y


@pytest.mark.parametrize(
    ("kernel", "diagnosis"),
    [
        (changes_input, "input x"),
        (reshapes_input, "changed the shape"),
        (leaves_zeros_unwritten, "got -?nan"),
        (overruns, "wrote 12 bytes past the end of a tensor that it allocated"),
        (on_a_thread, "thread"),
        (lambda x: x, "fail"),
        (torch.zeros_like, "fail"),
        (lambda x: x.relu().as_subclass(Lazy), "as a Lazy"),
        (lambda x: torch._neg_view(-x.relu()), "lazy"),
        (lambda x: x.relu().to("meta"), "on meta"),
        (lambda x: x.relu().double(), "type torch.float64; expected torch.float32"),
        (lambda x: x.relu()[None], r"shape \[1, 24, 100\]"),
        (lambda x: (x.relu(), x), "2 values"),
    ],
)
def test_a_faulty_callable_fails(kernel, diagnosis, x):
    with pytest.raises(assay.Failure, match=diagnosis):
        assay.check(kernel, op="relu", inputs=x)


@pytest.mark.parametrize("size", [5, 100_000])
def test_whatever_a_callable_allocates_starts_as_poison(size, device):
    fresh = []

    def relu(x):
        fresh.append(torch.ops.aten.empty_like(x))
        fresh[-1] = bool(fresh[-1].isnan().all())
        return x.relu()

    assay.check(relu, op="relu", inputs=torch.ones(size, device=device))
    assert all(fresh[1:])


def test_the_first_call_is_judged_too(x):
    errors = [1]
    with pytest.raises(assay.Failure):
        assay.check(lambda x: x.relu() + (errors.pop() if errors else 0), op="relu", inputs=x)


def test_a_compiled_function_is_compiled_once(x):
    graphs = []
    relu = torch.compile(lambda x: x.relu(), backend=lambda graph, _: graphs.append(0) or graph)
    assay.check(relu, op="relu", inputs=x)
    assert len(graphs) == 1


def test_an_answer_that_is_cached_by_address_fails(x):
    answers = {}
    with pytest.raises(assay.Failure):
        assay.check(lambda x: answers.setdefault(x.data_ptr(), x.relu()), op="relu", inputs=x)


def test_a_sound_cache_and_a_reused_output_pass(x):
    answers, y = {}, torch.empty_like(x)

    def relu(x):
        key = (id(x), x._version)
        return y.copy_(answers.setdefault(key, (x, x.relu()))[1])

    assay.check(relu, op="relu", inputs=x)


@pytest.mark.parametrize("dtype", [torch.float8_e4m3fn, torch.float8_e5m2])
def test_8_bit_floats(dtype, x):
    assay.check(torch.clone, op="copy", inputs=x.to(dtype))


def test_4_bit_integers_come_in_pairs(tmp_path):
    def widen(x):
        return torch.stack([x & 15, x >> 4], -1).flatten(-2).float()

    spec = tmp_path / "cast.yaml"
    spec.write_text(
        "cases: [{name: u4, op: cast, inputs: {x: {shape: [6, 32], dtype: u4}},"
        " outputs: {y: {dtype: f32}}}]"
    )
    assay.check(widen, spec=spec)


def test_a_backend_offers_several_algorithms(x):
    class Two(assay.Backend):
        name = "two"

        def algorithms(self, problem, device):
            assert problem["x"].shape == (24, 100)
            yield assay.Algorithm("right", lambda: lambda operands: operands["x"].relu())
            yield assay.Algorithm("wrong", lambda: lambda operands: {"y": operands["x"].abs()})

    with pytest.raises(assay.Failure, match="relu by wrong") as failure:
        assay.check(Two(), op="relu", inputs=x)
    found = [(each.backend, each.algorithm, each.status) for each in failure.value.results]
    assert found == [("two", "right", "pass"), ("two", "wrong", "fail")]


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({}, TypeError, "say what the kernel computes"),
        ({"op": "relu", "dtpye": "f16"}, TypeError, "unknown argument 'dtpye'"),
        ({"reference": norm}, TypeError, "reference needs inputs"),
        ({"spec": "a.yaml", "inputs": np.ones(3)}, TypeError, "inputs needs reference"),
        ({"op": "rleu"}, ValueError, "rleu"),
        ({"spec": "missing.yaml"}, ValueError, "missing.yaml"),
        ({"op": "relu", "inputs": ([1, 2],)}, TypeError, "x is a list"),
        ({"op": "relu", "inputs": np.ones(3, complex)}, TypeError, "complex128"),
        ({"op": "add", "inputs": (np.ones(3), np.ones(4))}, ValueError, "broadcast"),
        ({"op": "relu", "inputs": np.ones(3), "attrs": {"a": 1}}, ValueError, "^[^/]*'a'[^/]*$"),
        ({"op": "relu", "inputs": iter([])}, TypeError, "expected a tuple"),
        ({"op": "relu", "arrays": "pytorch"}, ValueError, "expected torch or numpy"),
        ({"op": "relu", "contract": {}}, TypeError, "expected an assay.Contract"),
        ({"reference": "relu", "inputs": np.ones(3)}, TypeError, "the reference is a str"),
        ({"reference": torch.autograd.Function, "inputs": ()}, TypeError, "Function.apply"),
        ({"op": "relu", "device": "mps"}, ValueError, "expected cpu or cuda"),
    ],
)
def test_bad_arguments_are_named(options, error, words):
    with pytest.raises(error, match=words):
        assay.check(torch.relu, **options)


@pytest.mark.parametrize("shape", [(), (0, 3), (1, 1, 5)])
@pytest.mark.parametrize("dtype", [torch.float64, torch.bfloat16, torch.int16, torch.bool])
def test_odd_examples(shape, dtype, device):
    assay.check(
        torch.clone, op="copy", inputs=torch.ones((), dtype=dtype, device=device).expand(shape)
    )
