"""--backend FILE.py:NAME."""

import shlex

import pytest

SPEC = "cases: [{name: n, op: relu, inputs: {x: [$n]}, sweep: {$n: [10, 11, 12, 13, 14, 15]}}]"
KERNELS = """
import ctypes, time
import numpy as np
from helper import ZERO

def relu(x):
    print("to standard error")
    return np.maximum(x, ZERO)

def unreliable(x):
    if len(x) == 11:
        ctypes.string_at(0)
    if len(x) == 12:
        time.sleep(100)
    if len(x) == 13:
        raise KeyError("thirteen")
    if len(x) == 14:
        raise NotImplementedError("fourteen")
    return np.maximum(x, ZERO)
"""


@pytest.fixture(autouse=True)
def files(tmp_path):
    (tmp_path / "spec.yaml").write_text(SPEC)
    (tmp_path / "my kernels.py").write_text(KERNELS)
    (tmp_path / "helper.py").write_text("ZERO = 0")


def test_a_crash_a_hang_or_an_error_costs_one_case(command):
    done = command("run", "spec.yaml", "--backend", "my kernels.py:unreliable", "--timeout", 2)
    assert done.returncode == 1
    statuses = [result["status"] for result in done.results]
    assert statuses == ["pass", "crash", "timeout", "fail", "unsupported", "pass"]
    failure = done.results[3]
    assert failure["message"].startswith("Traceback")
    assert 'raise KeyError("thirteen")' in done.stdout
    assert "in unreliable" in done.stderr  # Where it crashed.
    again = command(*shlex.split(failure["repro"])[1:])
    assert [result["message"] for result in again.results] == [failure["message"]]


def test_a_function_can_be_timed_against_another(command):
    name = "my kernels.py:relu"
    done = command("bench", "spec.yaml", "--backend", name, "--baseline", name, "--filter", "*10]")
    assert done.returncode == 0, done.stderr
    assert all(result["baseline_ratio"] > 0 for result in done.results)
    assert "to standard error" in done.stderr
    assert "to standard error" not in done.stdout


@pytest.mark.parametrize(
    ("backend", "words"),
    [
        ("missing.py:relu", "missing.py: no such file"),
        ("my kernels.py:rleu", "one of: relu, unreliable"),
        ("my kernels.py", "no function or class 'ModelNew'"),
        ("broken.py:relu", "No module named 'absent'"),
        ("garbled.py:relu", 'garbled.py", line 1'),
    ],
)
def test_a_file_that_cannot_be_loaded_says_why(command, tmp_path, backend, words):
    (tmp_path / "broken.py").write_text("import absent")
    (tmp_path / "garbled.py").write_text("def relu(x:")
    done = command("run", "spec.yaml", "--backend", backend)
    assert done.returncode == 3
    assert words in done.stderr
    assert "_loading.py" not in done.stderr


def test_a_missing_python_is_named(command, monkeypatch):
    monkeypatch.setenv("ASSAY_PYTHON", "no-such-python")
    done = command("run", "spec.yaml", "--backend", "my kernels.py:relu")
    assert done.returncode == 3
    assert "no-such-python" in done.stderr
