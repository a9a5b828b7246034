"""`assay import FILE.py`, on problems in KernelBench's form."""

import resource
import subprocess
import sys

import pytest
import torch

from assay.tracing import TraceError
from assay.tracing.kernelbench import import_problem

PROBLEM = """
import torch
from torch import nn

class Model(nn.Module):
    def __init__(self, features, shift_shape):
        super().__init__()
        self.project = nn.Linear(features, features)
        self.shift = nn.Parameter(torch.randn(shift_shape))
        self.register_buffer("ramp", torch.linspace(0, 1, features))

    def forward(self, x, rows, scale):
        return torch.tanh(self.project(x[rows]) + self.shift) * self.ramp * scale

batch, features = 1 << 16, 1 << 16
shift_shape = (1, features)
picked = (5,)

def get_inputs():
    print("making inputs", end="")
    x = torch.rand(batch, features, device="cuda")
    return [x - x.mean(), torch.randint(2, batch, picked), 0.5]

def get_init_inputs():
    return [features, shift_shape]
"""

SOLUTIONS = """
import torch
from torch import nn

class ModelNew(nn.Module):
    def __init__(self, features, shift_shape):
        super().__init__()
        self.w = nn.Parameter(torch.empty(features, features))
        self.b = nn.Parameter(torch.empty(features))
        self.shift = nn.Parameter(torch.empty(shift_shape))

    def forward(self, x, rows, scale):
        ramp = torch.linspace(0, 1, len(self.b)).to(x.dtype)
        return torch.addmm(self.b + self.shift, x[rows], self.w.T).tanh() * (ramp * scale)

class Drifting(ModelNew):
    def forward(self, x, rows, scale):
        return super().forward(x, rows, scale) + self.shift / 16
"""


@pytest.fixture
def problem(tmp_path):
    file = tmp_path / "problem.py"
    file.write_text(PROBLEM)
    return file


def run_import(folder, *words):
    line = [sys.executable, "-m", "assay", "import", *words]
    return subprocess.run(line, cwd=folder, capture_output=True, text=True, check=False)


def shapes_of(traced):
    return {name: keys["shape"] for name, keys in traced.case["inputs"].items()}


def test_a_stored_problem_judges_its_solutions(problem, tmp_path, command):
    (tmp_path / "solutions.py").write_text(SOLUTIONS)
    words = ["problem.py", "--dim", "batch=9,features=80", "--dtype", "bfloat16", "-o", "p.yaml"]
    done = run_import(tmp_path, *words)
    assert (done.returncode, done.stdout) == (0, "1 case written to p.yaml\n"), done.stderr
    assert "\n        - {op: matmul, inputs: {a: " in (tmp_path / "p.yaml").read_text()
    problem.unlink()

    backends = ["--backend", "solutions.py", "--backend", "solutions.py:Drifting"]
    results = command("run", "p.yaml", *backends).results
    assert [(each["case"], each["status"]) for each in results] == [
        ("problem", "pass"),
        ("problem", "fail"),
    ]


def test_sizes_change_what_is_worked_out_from_them(problem):
    traced = import_problem(problem, {"features": 8, "batch": 7, "picked:0": 3}, torch.float16)
    assert shapes_of(traced) == {
        "x": [7, 8],
        "rows": [3],
        "shift": [1, 8],
        "project_weight": [8, 8],
        "project_bias": [8],
        "ramp": [8],
    }
    assert traced.case["attrs"] == {"arguments": "[..., ..., 0.5]", "init": "[8, (1, 8)]"}
    assert traced.case["inputs"]["rows"]["range"] == [2, 6]
    assert traced.case["outputs"] == {"y": {"shape": [3, 8], "dtype": "float16"}}
    assert traced.fixed == ("ramp",)


@pytest.mark.parametrize("dtype", [None, torch.bfloat16])
def test_a_problem_of_32_gigabytes_allocates_none_of_it(problem, dtype):
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    shapes = shapes_of(import_problem(problem, {}, dtype))
    assert shapes["x"] == shapes["project_weight"] == [65536, 65536]
    assert resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before < 300_000


def test_small_inputs_go_with_large_weights(problem):
    assert shapes_of(import_problem(problem, {"batch": 3}))["x"] == [3, 65536]


def test_integers_that_are_worked_out_keep_their_values(problem):
    problem.write_text(PROBLEM.replace("torch.randint(2, batch, picked)", "torch.arange(3) * 2"))
    traced = import_problem(problem, {"features": 4})
    assert traced.fixed == ("ramp", "rows")
    assert traced.tensors["rows"].tolist() == [0, 2, 4]


def test_an_unknown_size_is_refused_with_the_known_ones(problem):
    with pytest.raises(TraceError, match=r"no size 'width'; it has: batch=65536, features=65536"):
        import_problem(problem, {"width": 3})


def test_a_file_that_is_no_problem_is_refused(problem):
    problem.write_text("Model = list")
    with pytest.raises(TraceError, match="it has no get_inputs"):
        import_problem(problem, {})


def test_an_error_in_the_file_gives_its_line_and_no_spec(problem, tmp_path):
    problem.write_text(PROBLEM.replace("(5,)", "(five,)"))
    done = run_import(tmp_path, "problem.py", "-o", "p.yaml")
    assert done.returncode == 2
    assert "NameError: name 'five' is not defined\n  problem.py:17: picked = (five,)" in done.stderr
    assert not (tmp_path / "p.yaml").exists()
