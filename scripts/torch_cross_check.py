#!/usr/bin/env python3
"""Checks the reference against PyTorch: draws random problems, has `assay.pytorch` compute them on
the CPU in double, writes them as a spec with expected results, and runs that.
Needs the assay package, torch and PyYAML."""

import argparse
import importlib
import pkgutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path

import torch

from spec_tools import families
from spec_tools.problems import Drawn, results_of
from spec_tools.random_operands import Draw
from spec_tools.spec_file import Case, spec_text

FAMILIES = [module.name for module in pkgutil.iter_modules(families.__path__)]


def solved_case(op: str, draw: Draw, drawer: Callable[[Draw], Drawn]) -> Case:
    drawn = drawer(draw)
    inputs, outputs = draw.state(drawn.inputs), draw.state(results_of(op, drawn))
    return {"op": op, "inputs": inputs, "attrs": drawn.attrs, "outputs": outputs}


def random_spec(count: int, seed: int, family: str | None) -> str:
    ops: families.Ops = {}
    for name in [family] if family else FAMILIES:
        ops |= importlib.import_module(f"{families.__name__}.{name}").OPS
    turns = cycle(op for op, (_, share) in ops.items() for _ in range(share))
    cases = [
        {"name": f"pytorch/{op}/{number}", **solved_case(op, Draw(f"{seed}/{number}"), ops[op][0])}
        for number, op in enumerate(islice(turns, count))
    ]
    version = torch.__version__.split("+")[0]
    command = f"scripts/torch_cross_check.py --count {count} --seed {seed}"
    if family:
        command += f" --family {family}"
    return spec_text(f"Results of PyTorch {version}, written by\n{command}", cases)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=500, help="how many problems (%(default)s)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--family", choices=FAMILIES, help="only these ops")
    parser.add_argument("--spec", type=Path, help="keep the spec in this file")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        spec = options.spec or Path(folder) / "pytorch.yaml"
        spec.write_text(random_spec(options.count, options.seed, options.family))
        command = [
            sys.executable,
            "-m",
            "assay",
            "run",
            "--backend",
            "reference",
            "--strict",
            "-q",
            spec,
        ]
        return subprocess.run(command, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
