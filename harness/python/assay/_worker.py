"""The worker process of `--backend FILE.py:NAME` and `--backend torch`."""

import faulthandler
import sys

from assay import _core
from assay._loading import load_backend
from assay._serving import Server


def main(arguments: list[str]) -> int:
    _flag, harness_id, *numbers = arguments
    if not _core.become_worker(harness_id):
        return 1
    faulthandler.enable()  # A crash then shows where Python was.
    del sys.argv[1:]  # The user's file may read its arguments.
    Server(load_backend).serve(*map(int, numbers))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
