"""Runs the `assay` command, with this process as the worker of its backend."""

import json
import re
import socket
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from assay._installation import COMMAND, command_environment
from assay._serving import Server
from assay.results import Results

BAD_INPUT = 2


def error_of(status: int, complaint: str) -> Exception:
    message = complaint.strip().removeprefix("assay: ") or f"assay ended with the status {status}"
    return ValueError(message) if status == BAD_INPUT else RuntimeError(message)


def output_of(words: Sequence[str]) -> str:
    done = subprocess.run([COMMAND, *words], capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise error_of(done.returncode, done.stderr)
    return done.stdout


def run_with(server: Server, words: Sequence[str], folder: Path, results: Path) -> Results:
    """`results` is the file that `words` give to --json."""
    door, far_end = socket.socketpair()
    with (
        door,
        tempfile.TemporaryFile("w+", dir=folder) as table,
        tempfile.TemporaryFile("w+", dir=folder, errors="replace") as complaints,
    ):
        with far_end:
            command = subprocess.Popen(
                [COMMAND, *words, "--backend", f"caller:{far_end.fileno()}", "--jobs", "1"],
                stdin=subprocess.DEVNULL,
                stdout=table,
                stderr=complaints,
                pass_fds=[far_end.fileno()],
                env=command_environment(),
                process_group=0,  # Ctrl-C is for this process, which then ends the command.
            )
        try:
            # The command sends a worker's descriptors whenever it wants a fresh one.
            while descriptors := socket.recv_fds(door, 1, 3)[1]:
                server.serve(*descriptors)
        except BaseException:
            command.kill()
            raise
        finally:
            status = command.wait()
        table.seek(0)
        complaints.seek(0)
        printed, complaint = table.read(), complaints.read()
    if not printed or status < 0 or status == BAD_INPUT:
        complaint = re.sub(r"the backend caller:\d+ is unavailable: ", "", complaint)
        raise error_of(status, complaint) from server.first_error
    sys.stderr.write(complaint)
    return Results(json.loads(results.read_bytes()), printed)
