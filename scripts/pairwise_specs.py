#!/usr/bin/env python3
"""Writes specs/conformance/pairwise/, in which every two attribute values of an op meet."""

import argparse
import sys
from pathlib import Path

from spec_tools.pairwise_conv import conv_covers
from spec_tools.pairwise_matmul import matmul_covers
from spec_tools.spec_file import spec_text

FOLDER = Path(__file__).resolve().parents[1] / "specs" / "conformance" / "pairwise"


def wanted_files() -> dict[Path, str]:
    files = {}
    for cover, cases in (conv_covers() | matmul_covers()).items():
        op, kind = cover.split("/")
        named = [
            {"name": f"{op}/pairwise/{kind}/{number:02}", **case}
            for number, case in enumerate(cases, start=1)
        ]
        comment = f"A pairwise cover of `{op}`. Generated: edit scripts/pairwise_specs.py instead."
        files[FOLDER / f"{op}_{kind}.yaml"] = spec_text(comment, named)
    return files


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only say what is out of date")
    check = parser.parse_args().check

    wanted = wanted_files()
    found = {path: path.read_text() for path in FOLDER.glob("*.yaml")}
    outdated = sorted(path for path in wanted | found if wanted.get(path) != found.get(path))
    for path in outdated:
        if check:
            print(f"{path} is out of date; run scripts/pairwise_specs.py", file=sys.stderr)
        elif path in wanted:
            FOLDER.mkdir(exist_ok=True)
            path.write_text(wanted[path])
        else:
            path.unlink()
    return 1 if check and outdated else 0


if __name__ == "__main__":
    sys.exit(main())
