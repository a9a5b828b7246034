#!/usr/bin/env python3
"""Times the yardstick's workloads on both GPU backends beside their peers, and prints the ratios.
Needs a GPU, and the assay package with torch. Other arguments go to `assay bench`."""

import argparse
import json
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from yardstick_tools.chart import svg
from yardstick_tools.rows import Result, comparisons_of
from yardstick_tools.table import markdown

SPECS = Path(__file__).parent.parent / "specs" / "bench"
ASSAY = [sys.executable, "-m", "assay"]
INTERRUPTED = 130


def yardstick_cases(specs: list[Path], more: bool) -> list[str]:
    listing = subprocess.run(
        [*ASSAY, "list", *specs], stdout=subprocess.PIPE, text=True, check=True
    )
    return [case for case in listing.stdout.splitlines() if case.startswith("more/") == more]


def results_of(command: list[str | Path]) -> tuple[int, list[Result]]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "results.json")
        status = subprocess.run([*command, "-q", "--json", file], stdout=sys.stderr).returncode
        return status, json.loads(file.read_text())["results"] if file.exists() else []


def tune(command: list[str | Path], filters: list[str], file: Path) -> tuple[int, list[Result]]:
    """Each case's winner, and where that is a vendor's, the best own kernel too."""
    command = [*command, "--backend=cuda"]
    status, winners = results_of([*command, *filters, "-o", file])
    lost = [f"--filter={one['case']}" for one in winners if one["vendor"] and one["time_us"]]
    if not lost:
        return status, winners
    with tempfile.TemporaryDirectory() as folder:
        own_status, own = results_of([*command, *lost, "--no-vendor", "-o", Path(folder, "own")])
    return status or own_status, winners + own


def measure(options: argparse.Namespace, bench_arguments: list[str]) -> dict[str, Any]:
    specs = options.spec or [SPECS]
    shared = [*specs, f"--jobs={options.jobs}"]
    filters = [f"--filter={case}" for case in yardstick_cases(specs, options.more)]
    backends = [f"--backend={name}" for name in options.backend or ["cuda", "opencl"]]
    bench = [
        *ASSAY,
        "bench",
        "--fastest",
        f"--baseline={options.baseline}",
        *shared,
        *filters,
        *backends,
    ]
    status, results = results_of([*bench, *bench_arguments])
    kept: dict[str, Any] = {"status": status, "results": results, "tuned": []}

    def keep() -> None:
        if options.json:
            options.json.write_text(json.dumps(kept, indent=1))

    keep()
    if options.tune and status != INTERRUPTED:
        tuning_status, kept["tuned"] = tune([*ASSAY, "tune", *shared], filters, options.tune)
        kept["status"] = status or tuning_status
        keep()
    return kept


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("--spec", type=Path, action="append", help="files of specs/bench (all)")
    add("--more", action="store_true", help="the other shapes, under more/")
    add("--backend", action="append", help="cuda or opencl (both)")
    add("--baseline", default="torch", help="such as torch:eager, which compiles nothing (torch)")
    add("--jobs", type=int, default=4, help="cases at once; they take turns to time (4)")
    add("--tune", type=Path, metavar="FILE", help="also tune CUDA, into this file")
    add("--json", type=Path, metavar="FILE", help="keep all times in this file")
    add("--kept", type=Path, metavar="FILE", help="measure nothing, and take what --json kept")
    add("--chart", type=Path, metavar="FILE", help="draw the ratios as SVG")
    options, bench_arguments = parser.parse_known_args()
    # Ctrl-C ends the command, which still writes the times that it has.
    signal.signal(signal.SIGINT, lambda *_: None)
    kept = (
        json.loads(options.kept.read_text()) if options.kept else measure(options, bench_arguments)
    )

    comparisons = comparisons_of(kept["results"], kept["tuned"])
    print(markdown(comparisons))
    if options.chart:
        options.chart.write_text(svg(comparisons))
    return int(kept["status"])


if __name__ == "__main__":
    sys.exit(main())
