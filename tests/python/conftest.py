import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import torch

# Triton reads this when it is imported.
if not torch.cuda.is_available():
    os.environ["TRITON_INTERPRET"] = "1"

EXAMPLES = Path(__file__).parents[2] / "examples" / "python"


@pytest.fixture(scope="session")
def device():
    return "cuda" if torch.cuda.is_available() else "cpu"


@pytest.fixture
def command(tmp_path):
    """Runs `assay` in an empty folder. The outcome has the `results` that it wrote."""

    def run(*words):
        file = tmp_path / "results.json"
        file.unlink(missing_ok=True)
        more = ["--json", file, "--jobs", "1"] if words[0] in ("run", "bench") else []
        done = subprocess.run(
            [sys.executable, "-m", "assay", *map(str, words), *more],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            check=False,
        )
        done.results = json.loads(file.read_text())["results"] if file.exists() else []
        return done

    return run
