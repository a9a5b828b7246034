"""`--backend torch`, and PyTorch's own kernels for fused ops."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import torch

ROOT = Path(__file__).parents[2]
KNOWN = ROOT / "tests" / "data" / "torch_known_failures.yaml"


def statuses(done):
    return {result["status"] for result in done.results}


def test_a_sample_of_the_suite_passes_eagerly_but_for_the_known_failures(command):
    # Which of its 16-bit kernels round too often depends on the processor.
    types = [f"--dtype={name}" for name in ("f32", "f64", "f8e4m3", "i8", "i32")]
    selection = ["--algorithm=eager", "--shard=1/7", *types]
    done = command("run", "--backend=torch", *selection, "--known-failures", KNOWN)
    assert done.returncode == 0, done.stdout
    assert sum(result["status"] == "pass" for result in done.results) > 0.8 * len(done.results)


def test_every_op_is_mapped():
    from assay.pytorch.ops import OPS

    manual = (ROOT / "docs" / "ops.md").read_text().splitlines()
    assert set(OPS) == {line.removeprefix("## ") for line in manual if line.startswith("## ")}


def test_compiled_ops_and_gradients_pass(command, tmp_path):
    (tmp_path / "cases.yaml").write_text("""cases:
  - {name: formula, op: expr, inputs: {x: [4, 9]}, attrs: {formula: "x - reduce_max(x, 1)"}}
  - {name: gradient, op: rms_norm_backward, inputs: {x: [4, 9], gain: [9], dy: [4, 9]}}
""")
    done = command("run", "cases.yaml", "--backend=torch", "--algorithm=compiled", "--timeout=300")
    assert [result["status"] for result in done.results] == ["pass", "pass"], done.stdout


def test_a_peer_that_fails_is_timed_and_marked(command, tmp_path):
    # PyTorch leaves the order of ties open.
    (tmp_path / "ties.yaml").write_text(
        "cases: [{name: ties, op: top_k, dtype: i8, inputs: {x: [4, 900]}, attrs: {k: 300}}]"
    )
    done = command("bench", "ties.yaml", "--backend=reference", "--baseline=torch:eager")
    assert done.returncode == 0, done.stdout
    ours, peer = done.results
    assert (peer["status"], peer["time_us"], ours["failed_peer"]) == ("xfail", None, "eager")
    assert ours["baseline_ratio"] == pytest.approx(peer["unchecked_time_us"] / ours["time_us"])


def test_a_users_op_is_declined_whatever_its_name(command, tmp_path):
    (tmp_path / "own.yaml").write_text(
        'cases: [{name: own, op: relu, inputs: {x: [8]}, reference: {formula: "x + 1"}}]'
    )
    assert statuses(command("run", "own.yaml", "--backend=torch")) == {"unsupported"}


def test_the_reference_agrees_with_pytorch_on_random_problems():
    script = ROOT / "scripts" / "torch_cross_check.py"
    done = subprocess.run([sys.executable, script, "--seed=1"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_pytorchs_kernels_for_fused_ops_pass(command):
    # On a CPU, compiling them all takes many minutes.
    algorithms = "*" if torch.cuda.is_available() else "*a*"
    backend = f"--backend={Path(__file__).parent / 'fused_ops.py'}:FusedOps"
    spec = ROOT / "tests" / "own_ops" / "ops.yaml"
    done = command("run", spec, backend, f"--algorithm={algorithms}", "--no-abi")
    assert statuses(done) == {"pass"}, done.stdout
    assert {"eager", "flash"} <= {result["algorithm"] for result in done.results}


def test_the_yardstick_compares_each_family_with_its_peer(tmp_path):
    (tmp_path / "rows.yaml").write_text("""cases:
  - {name: one, op: attention, inputs: {q: [1, 2, 1, 8], k: [1, 2, 9, 8], v: [1, 2, 9, 8]}}
  - {name: sums, op: cumsum, inputs: {x: [4, 9]}}
  - {name: ties, op: top_k, dtype: i8, inputs: {x: [4, 900]}, attrs: {k: 300}}
  - {name: more/sums, op: cumsum, inputs: {x: [4, 9]}}
""")

    def yardstick(*words):
        script = [sys.executable, ROOT / "scripts" / "yardstick.py"]
        done = subprocess.run([*script, *words], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    measuring = ["--spec=rows.yaml", "--backend=reference", "--jobs=1", "--baseline=torch:eager"]
    yardstick(*measuring, "--json=kept.json")
    kept = json.loads((tmp_path / "kept.json").read_text())
    for result in kept["results"]:
        result["backend"] = result["backend"].replace("reference", "cuda")
    (tmp_path / "kept.json").write_text(json.dumps(kept))
    table = yardstick("--kept=kept.json")
    for title in ("one query, over cuDNN", "cumsum, over PyTorch", "memory-bound, over PyTorch"):
        assert f"{title} | 1 |" in table
    assert "| torch eager (fails) |" in table
