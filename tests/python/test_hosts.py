"""assay.Plan."""

import numpy as np
import pytest
import torch

import assay


def test_a_plan_runs_on_other_arrays_of_its_kind(device):
    x, y = torch.randn(2, 5, 7, device=device)
    plan = assay.Plan("softmax", {"x": x}, {"y": y}, {"axis": 0})
    x, y = torch.nn.Parameter(torch.randn(5, 7, device=device)), torch.empty(5, 7, device=device)
    plan(x, y)
    torch.testing.assert_close(y, x.softmax(0))


def test_a_plan_passes_the_check(device):
    def convolve(x, w, y, pad):
        assay.Plan("conv", {"x": x, "w": w}, {"y": y}, {"pad": pad})(x, w, y)

    x, w = (
        torch.randn(shape, dtype=torch.bfloat16, device=device)
        for shape in [(1, 8, 9, 9), (8, 8, 3, 3)]
    )
    assay.check(convolve, op="conv", inputs=(x, w), attrs={"pad": 1})


def test_a_plan_works_in_place_on_numpy():
    a = np.arange(6, dtype=np.int32)
    assay.Plan("add", {"a": a, "b": a}, {"y": a})(a, a, a)
    assert a.tolist() == [0, 2, 4, 6, 8, 10]


def test_synchronize_reports_a_bad_index(device):
    data, y = torch.ones(3, 2, device=device), torch.empty(1, 2, device=device)
    indices = torch.tensor([7], device=device)
    plan = assay.Plan("gather", {"x": data, "index": indices}, {"y": y})
    plan(data, indices, y)
    with pytest.raises(IndexError, match="7"):
        plan.synchronize()


def test_arrays_that_do_not_fit_are_refused():
    x, y = np.ones((4, 4), np.float32), np.ones((4, 4), np.float32)
    plan = assay.Plan("relu", {"x": x}, {"y": y})
    for wrong in (x.T, x[:2], x.astype(np.float64)):
        with pytest.raises(ValueError, match=r"but the plan is for f32 \[4, 4\]"):
            plan(wrong, y)
    with pytest.raises(ValueError, match="takes 2 arrays"):
        plan(x)
    y.flags.writeable = False
    with pytest.raises(ValueError, match="y is read-only"):
        plan(x, y)
    with pytest.raises(ValueError, match="shape"):
        assay.Plan("relu", {"x": x}, {"y": x[0].copy()})
    with pytest.raises(NotImplementedError, match="axis"):
        assay.Plan("relu", {"x": x}, {"y": x}, {"axis": 1})


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_a_plan_runs_on_the_current_stream_and_in_a_graph():
    a, b = torch.randn(32, 65536, device="cuda"), torch.randn(65536, 32, device="cuda")
    y = torch.empty(32, 32, device="cuda")
    plan = assay.Plan("matmul", {"a": a, "b": b}, {"y": y})
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        torch.cuda._sleep(10_000_000)
        a.fill_(1), b.fill_(1)
        plan(a, b, y)
        assert (y == 65536).all()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        plan(a, b, y)
    a.fill_(2)
    graph.replay()
    assert (y == 2 * 65536).all()


def test_arrays_of_two_libraries_go_together():
    x, y = np.array([-1, 2], np.float32), torch.empty(2)
    plan = assay.Plan("relu", {"x": x}, {"y": y})
    plan(x, y)
    assert y.tolist() == [0, 2]
    plan(-y + 1, x)
    assert x.tolist() == [1, 0]
    with pytest.raises(ValueError, match="x is no array"):
        plan([1.0, 2.0], y)
    with pytest.raises(TypeError, match="x is a list"):
        assay.Plan("relu", {"x": [1.0, 2.0]}, {"y": y})
    with pytest.raises(TypeError, match="arrays of numbers"):
        assay.Plan("relu", {"x": np.array(["a", "b"])}, {"y": y})
