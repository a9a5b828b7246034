"""The command and the plugins that lie inside the package."""

import os
import sys
from pathlib import Path

ROOT = Path(__file__).parent
COMMAND = ROOT / "bin" / "assay"


def plugin_file(name: str) -> Path:
    return ROOT / "lib" / "assay" / f"libassay_{name}.so"


def command_environment() -> dict[str, str]:
    """Has the command start its Python workers with this interpreter."""
    return {"ASSAY_PYTHON": sys.executable, **os.environ}
