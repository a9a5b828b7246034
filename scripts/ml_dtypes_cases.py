#!/usr/bin/env python3
"""Writes tests/data/ml_dtypes: what ml_dtypes makes of every 8-bit float and 4-bit integer, and of
the f32 numbers at and beside each tie. Needs ml_dtypes and PyYAML."""

from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

from spec_tools.spec_file import Case, spec_text

FOLDER = Path(__file__).parent.parent / "tests" / "data" / "ml_dtypes"


def operand(name: str, array: NDArray[Any]) -> dict[str, str]:
    np.save(FOLDER / f"{name}.npy", array)
    return {"dtype": array.dtype.name, "file": f"{name}.npy"}


def cast(name: str, x: dict[str, str], y: NDArray[Any], **attrs: bool) -> Case:
    case: Case = {"name": f"ml_dtypes/{name}", "op": "cast", "inputs": {"x": x}}
    return case | {"outputs": {"y": operand(name, y)}} | ({"attrs": attrs} if attrs else {})


def around_ties(numbers: NDArray[np.float32]) -> NDArray[np.float32]:
    rising = np.unique(np.abs(numbers[np.isfinite(numbers)]))
    beyond = 2 * rising[-1] - rising[-2]
    ties = (rising + np.append(rising[1:], beyond)) / 2
    near = [rising, ties, np.nextafter(ties, 0), np.nextafter(ties, np.inf)]
    far = np.array([beyond, 3e38, np.inf, np.nan])
    magnitudes = np.concatenate([*near, far], dtype=np.float32)
    return np.concatenate([magnitudes, -magnitudes])


def cases_of(name: str, count: int) -> list[Case]:
    dtype = getattr(ml_dtypes, name)
    patterns = np.arange(count, dtype=np.uint8).view(dtype)
    numbers = patterns.astype(np.float32)
    x = operand(name, patterns)
    cases = [
        cast(f"{name}_to_f32", x, numbers),
        cast(f"{name}_to_bf16", x, numbers.astype(ml_dtypes.bfloat16)),
    ]
    if count == 16:
        return [*cases, cast(f"f32_to_{name}", cases[0]["outputs"]["y"], numbers.astype(dtype))]
    probes = around_ties(numbers)
    x = operand(f"{name}_ties", probes)
    largest = np.float32(ml_dtypes.finfo(dtype).max)
    return [
        *cases,
        cast(f"f32_to_{name}", x, probes.astype(dtype), saturate=False),
        # ml_dtypes never saturates.
        cast(f"f32_to_{name}_saturated", x, probes.clip(-largest, largest).astype(dtype)),
    ]


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    counts = {"float8_e4m3fn": 256, "float8_e5m2": 256, "int4": 16, "uint4": 16}
    cases = [case for name, count in counts.items() for case in cases_of(name, count)]
    heading = f"Results of ml_dtypes {ml_dtypes.__version__}, written by scripts/ml_dtypes_cases.py"
    (FOLDER / "casts.yaml").write_text(spec_text(heading, cases))


if __name__ == "__main__":
    main()
