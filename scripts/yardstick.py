#!/usr/bin/env python3
"""Times the yardstick's workloads on the CUDA backend beside their peers, and prints the ratios.
Needs a GPU, torch and PyYAML. Other arguments go to `assay bench`."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

from yardstick_tools.table import Result, markdown, rows_of
from yardstick_tools.torch_ops import Case
from yardstick_tools.torch_timing import torch_times

SPECS = Path(__file__).parent.parent / "specs" / "bench"


def yardstick_cases(files: list[Path]) -> list[Case]:
    specs = [yaml.safe_load(file.read_text()) for file in files]
    cases = [spec.get("defaults", {}) | case for spec in specs for case in spec["cases"]]
    return [case for case in cases if not case["name"].startswith("more/")]


def bench(command: list[str | Path], jobs: int) -> tuple[int, list[Result]]:
    """The worst exit status, and all results. Shards check side by side, and take turns to time."""
    with tempfile.TemporaryDirectory() as folder:
        shards = [
            subprocess.Popen(
                [*command, "-q", f"--shard={shard}/{jobs}", f"--json={folder}/{shard}.json"],
                stdout=sys.stderr,
            )
            for shard in range(1, jobs + 1)
        ]
        status = max(shard.wait() for shard in shards)
        files = [json.loads(file.read_text()) for file in Path(folder).glob("*.json")]
    return status, [result for file in files for result in file["results"]]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spec", type=Path, action="append", help="files of specs/bench (all)")
    parser.add_argument("--jobs", type=int, default=4, help="processes that check (%(default)s)")
    parser.add_argument("--json", type=Path, help="keep the results of `assay bench` in this file")
    parser.add_argument(
        "--assay", type=Path, default=Path(__file__).parent / "run", help="in place of scripts/run"
    )
    options, bench_arguments = parser.parse_known_args()
    files = options.spec or sorted(SPECS.glob("*.yaml"))
    cases = yardstick_cases(files)

    command = [options.assay.absolute(), "bench", "--backend", "cuda", *files, *bench_arguments]
    status, results = bench(
        [*command, *(f"--filter={case['name']}" for case in cases)], options.jobs
    )
    if options.json:
        options.json.write_text(json.dumps(results, indent=1))

    # The products' peers are vendor algorithms, which `assay bench` has timed.
    ran = {result["case"] for result in results if not result["op"].startswith(("conv", "matmul"))}
    times = {case["name"]: torch_times(case) for case in cases if case["name"] in ran}
    order = {case["name"]: place for place, case in enumerate(cases)}
    print(markdown(sorted(rows_of(results, times), key=lambda row: order[row.case])))
    return status


if __name__ == "__main__":
    sys.exit(main())
