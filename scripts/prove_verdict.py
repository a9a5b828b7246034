#!/usr/bin/env python3
"""Shows that the conformance suite catches each seeded fault, and passes each honest kernel.

A run of all of them in which nothing is wrong rewrites the tables of docs/faults.md.
"""

import argparse
import sys
from pathlib import Path

from prove_verdict_tools.page import summary_of, write_tables
from prove_verdict_tools.proof import prove
from prove_verdict_tools.variants import ROOT, load_variants


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="entries of tests/faults/table (all)")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="a build with tests")
    parser.add_argument("--check", action="store_true", help="only say which entries are stale")
    arguments = parser.parse_args()

    variants = load_variants()
    if unknown := set(arguments.names) - {variant.name for variant in variants}:
        parser.error(f"tests/faults/table has no {', '.join(sorted(unknown))}")
    defects = [f"{variant.name}: {defect}" for variant in variants if (defect := variant.defect())]
    if defects or arguments.check:
        print("\n".join(defects) or f"all {len(variants)} entries are up to date")
        return 1 if defects else 0

    findings = []
    for variant in variants:
        if not arguments.names or variant.name in arguments.names:
            findings.append(prove(arguments.build.resolve(), variant))
            print(summary_of(findings[-1]), flush=True)
    wrong = sum(bool(finding.error) for finding in findings)
    print(f"{len(findings) - wrong} of {len(findings)} verdicts are right")
    if not wrong and not arguments.names:
        write_tables(findings)
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
