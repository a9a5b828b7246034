"""The `assay` command, as a wheel installs it."""

import os
import signal
import sys

from assay._installation import COMMAND, command_environment


def main() -> None:
    # Python ignores these, and a program that it turns into would too.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execve(COMMAND, ["assay", *sys.argv[1:]], command_environment())


if __name__ == "__main__":
    main()
