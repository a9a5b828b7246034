"""The faulty and honest variants of kernels that tests/faults/table lists."""

import tomllib
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SUITE = ROOT / "specs" / "conformance"

KINDS = {
    "overflow": "64 bits cut to 32",
    "grid": "Grid limits",
    "tail": "Tails",
    "size": "Whole tiles and long lines",
    "strides": "Strides ignored",
    "fast_path": "A mix of attributes",
    "axes": "Axes mixed up",
    "degenerate": "Degenerate geometry",
    "non_finite": "NaN, infinity, start values",
    "precision": "Lost precision",
    "rounding": "Ties, saturation, zero points",
    "race": "Races and streams",
    "stale": "Stale or neighbouring memory",
    "gradient": "Gradients",
    "cheat": "Cheats",
    "honest": "Honest",
}


@dataclass(frozen=True)
class Variant:
    name: str
    kind: str
    select: str
    file: str = ""
    old: str = ""
    new: str = ""
    driver: str = ""
    behaviour: str = ""
    pose: str = ""
    timed: bool = False

    @property
    def is_honest(self) -> bool:
        return self.kind == "honest"

    @property
    def specs(self) -> list[str]:
        return list(takewhile(lambda word: not word.startswith("--"), self.select.split()))

    @property
    def options(self) -> list[str]:
        return self.select.split()[len(self.specs) :]

    @property
    def needs_shim(self) -> bool:
        return bool(self.file or self.driver)

    def defect(self) -> str | None:
        """Why this entry cannot be run, if it cannot."""
        if self.kind not in KINDS:
            return f"unknown kind '{self.kind}'"
        if not self.file:
            return None
        kernels = (ROOT / "backends" / "common").rglob(self.file)
        count = sum(kernel.read_text().count(self.old) for kernel in kernels)
        return None if count == 1 else f"its old text occurs {count} times in {self.file}"


def load_variants() -> list[Variant]:
    return [
        Variant(name, **fields)
        for path in sorted((ROOT / "tests" / "faults" / "table").glob("*.toml"))
        for name, fields in tomllib.loads(path.read_text()).items()
    ]
