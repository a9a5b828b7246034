#!/usr/bin/env python3
"""Checks the reference against PyTorch: draws random problems, computes them on the CPU in double,
writes them as a spec with expected results, and runs that. Needs torch and PyYAML."""

import argparse
import subprocess
import sys
import tempfile
import warnings
from itertools import cycle, islice
from pathlib import Path

import torch

from spec_tools import torch_elementwise, torch_products
from spec_tools.spec_file import spec_text
from spec_tools.torch_operands import Draw

# Ops with more attributes get more of the cases.
OPS = {
    "add": (torch_elementwise.add, 2),
    "copy": (torch_elementwise.copy, 1),
    "cast": (torch_elementwise.cast, 2),
    "quantize": (torch_elementwise.quantize, 1),
    "dequantize": (torch_elementwise.dequantize, 1),
    "rescale": (torch_elementwise.rescale, 1),
    "matmul": (torch_products.matmul, 3),
    "conv": (torch_products.conv, 5),
    "conv_backward_data": (torch_products.conv_backward_data, 2),
    "conv_backward_filter": (torch_products.conv_backward_filter, 2),
}


def random_spec(count: int, seed: int) -> str:
    turns = cycle(op for op, (_, share) in OPS.items() for _ in range(share))
    cases = [
        {"name": f"pytorch/{op}/{number}", "op": op, **OPS[op][0](Draw(f"{seed}/{number}"))}
        for number, op in enumerate(islice(turns, count))
    ]
    version = torch.__version__.split("+")[0]
    command = f"scripts/torch_cross_check.py --count {count} --seed {seed}"
    return spec_text(f"Results of PyTorch {version}, written by\n{command}", cases)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=500, help="how many problems (%(default)s)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--spec", type=Path, help="keep the spec in this file")
    parser.add_argument(
        "--assay", type=Path, default=Path(__file__).parent / "run", help="in place of scripts/run"
    )
    options = parser.parse_args()
    warnings.filterwarnings("ignore", "Using padding=.same.")  # It warns only of a copy.

    with tempfile.TemporaryDirectory() as folder:
        spec = options.spec or Path(folder) / "pytorch.yaml"
        spec.write_text(random_spec(options.count, options.seed))
        command = [options.assay.absolute(), "run", "--backend", "reference", "--strict", spec]
        return subprocess.run(command, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
