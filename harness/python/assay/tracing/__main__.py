"""The Python half of `assay import FILE.py`: SOURCE SPEC DTYPE NAME=N...

The last line that it prints is JSON: the keys of the case, or an `error`.
"""

import hashlib
import io
import json
import sys
from pathlib import Path

import numpy as np
import torch

from assay._arrays import DTYPE_NAMES
from assay.tracing.kernelbench import import_problem
from assay.tracing.lines import line_that_raised
from assay.tracing.steps import Keys, TraceError


def _store(values: torch.Tensor, spec: Path) -> str:
    """Beside the spec, and named by its content, so that no earlier spec loses a file."""
    is_narrow = values.is_floating_point() and values.itemsize < 4
    content = io.BytesIO()
    np.save(content, (values.float() if is_narrow else values).numpy(force=True))
    name = f"{spec.stem}.data/{hashlib.sha256(content.getbuffer()).hexdigest()[:16]}.npy"
    file = spec.parent / name
    file.parent.mkdir(exist_ok=True)
    if not file.exists() or file.read_bytes() != content.getbuffer():
        file.write_bytes(content.getbuffer())
    return name


def _case(source: str, spec: str, dtype: str, *sizes: str) -> Keys:
    floats = getattr(torch, DTYPE_NAMES[dtype]) if dtype in ("f64", "f32", "f16", "bf16") else None
    if dtype and floats is None:
        raise TraceError(f"--dtype is {dtype}; expected f64, f32, f16 or bf16")
    given = {name: int(value) for name, _, value in (size.rpartition("=") for size in sizes)}
    traced = import_problem(Path(source), given, floats)
    for name in traced.fixed:
        file = _store(traced.tensors[name], Path(spec))
        traced.case["inputs"][name] |= {"file": file, "fixed": True}
    return traced.case


def main() -> None:
    try:
        answer = _case(*sys.argv[1:])
    except TraceError as error:
        answer = {"error": f"{sys.argv[1]}: {error}"}
    except (Exception, SystemExit) as error:
        place = line_that_raised(error)
        answer = {"error": f"{sys.argv[1]}: {type(error).__name__}: {error}{place}"}
    sys.stderr.flush()
    print("\n" + json.dumps(answer, ensure_ascii=False), flush=True)
    sys.stdout = sys.stderr = io.StringIO()  # Nothing that runs at exit may have the last line.


if __name__ == "__main__":
    main()
