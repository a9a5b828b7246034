"""Findings as lines for the console and as the tables of docs/faults.md."""

import re

from prove_verdict_tools.proof import HONEST_SEEDS, Finding, Result
from prove_verdict_tools.variants import KINDS, ROOT, Variant

MARKER = "<!-- The rest is written by scripts/prove_verdict.py. -->\n"


def symptom_of(catch: Result) -> str:
    """The message without its counts and its worst element."""
    words = re.sub(r"\d+ of \d+ elements? of (\w+) (is|are) wrong", r"wrong \1", catch.message)
    words = words.removeprefix("the kernel and the reference disagree: ")
    return re.split(r"; (?![^(]*\))|\n", words)[0]


def summary_of(finding: Finding) -> str:
    if finding.error:
        return f"WRONG   {finding.variant.name}: {finding.error}"
    if finding.catch:
        return f"caught  {finding.variant.name}: {finding.catch.case}: {symptom_of(finding.catch)}"
    return f"passed  {finding.variant.name}: {finding.passes} results"


def origin_of(variant: Variant) -> str:
    if variant.file:
        return f"`{variant.file}`"
    return "driver" if variant.driver else "CPU plugin" if variant.behaviour else "unchanged"


def row_of(*cells: object) -> str:
    return "| " + " | ".join(map(str, cells)) + " |"


def write_tables(findings: list[Finding]) -> None:
    by_kind = sorted(findings, key=lambda finding: list(KINDS).index(finding.variant.kind))
    caught, passed = [], []
    for finding in by_kind:
        variant, catch = finding.variant, finding.catch
        entry = (f"`{variant.name}`", origin_of(variant))
        if catch:
            caught.append(row_of(KINDS[variant.kind], *entry, f"`{catch.case}`", symptom_of(catch)))
        else:
            passed.append(row_of(*entry, finding.passes))
    mutations = sum(bool(finding.variant.file and finding.catch) for finding in findings)
    lines = [
        "\n## Faults\n",
        f"All {len(caught)} are caught; {mutations} are mutations of kernel source.\n",
        "| Kind | Fault | In | Caught by | As |\n|---|---|---|---|---|",
        *caught,
        "\n## Honest kernels\n",
        f"None of the {len(passed)} fails, on {HONEST_SEEDS} seeds.\n",
        "| Kernel | In | Results passed |\n|---|---|---|",
        *passed,
    ]
    page = ROOT / "docs" / "faults.md"
    page.write_text(page.read_text().partition(MARKER)[0] + MARKER + "\n".join(lines) + "\n")
