#!/usr/bin/env python3
"""Checks the reference against PyTorch: draws random problems, computes them on the CPU in double,
writes them as a spec with expected results, and runs that. Needs torch and PyYAML."""

import argparse
import importlib
import pkgutil
import subprocess
import sys
import tempfile
import warnings
from itertools import cycle, islice
from pathlib import Path

import torch

from spec_tools import families
from spec_tools.spec_file import spec_text
from spec_tools.torch_operands import Draw

FAMILIES = [module.name for module in pkgutil.iter_modules(families.__path__)]


def random_spec(count: int, seed: int, family: str | None) -> str:
    ops: families.Ops = {}
    for name in [family] if family else FAMILIES:
        ops |= importlib.import_module(f"{families.__name__}.{name}").OPS
    turns = cycle(op for op, (_, share) in ops.items() for _ in range(share))
    cases = [
        {"name": f"pytorch/{op}/{number}", "op": op, **ops[op][0](Draw(f"{seed}/{number}"))}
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
    parser.add_argument(
        "--assay", type=Path, default=Path(__file__).parent / "run", help="in place of scripts/run"
    )
    options = parser.parse_args()
    warnings.filterwarnings("ignore", "Using padding=.same.")  # It warns only of a copy.

    with tempfile.TemporaryDirectory() as folder:
        spec = options.spec or Path(folder) / "pytorch.yaml"
        spec.write_text(random_spec(options.count, options.seed, options.family))
        command = [options.assay.absolute(), "run", "--backend", "reference", "--strict", spec]
        return subprocess.run(command, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
