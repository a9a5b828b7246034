"""Scores a variant by the fixed rules of other tools, through tests/faults/fixed_rules.cpp."""

import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from prove_verdict_tools.proof import ProofError, environment_of, plugin_of
from prove_verdict_tools.variants import SUITE, Variant

RULES = {
    "T": "`torch.testing.assert_close` defaults",
    "A": "`allclose` at 1e-2",
    "N": "Normalised mean squared error under 5e-4",
    "W": "The worst-case rounding bound",
    "B": "Assay's bound, without its trials and guards",
}

# From a seed and a case, the rules that fail each algorithm.
Judge = Callable[[int, str], list[set[str]]]


@dataclass
class Score:
    """For a fault, a rule's failures count only where it passes the unchanged kernel."""

    results: int = 0
    failures: Counter[str] = field(default_factory=Counter)


def split_selection(variant: Variant) -> tuple[list[str], str]:
    """The options that select cases, and the algorithm."""
    options = variant.options
    if "--algorithm" not in options:
        return options, "*"
    at = options.index("--algorithm")
    return options[:at] + options[at + 2 :], options[at + 1]


def cases_of(build: Path, variant: Variant) -> list[str]:
    command = [str(build / "bin" / "assay"), "list", "--no-abi", *variant.specs]
    command += split_selection(variant)[0]
    return subprocess.check_output(command, cwd=SUITE, text=True).splitlines()


@contextmanager
def judge_of(build: Path, variant: Variant, changed: bool) -> Iterator[Judge]:
    command = [str(build / "tests" / "bin" / "fixed_rules"), str(plugin_of(variant, build))]
    command += [split_selection(variant)[1], *variant.specs]
    environment = environment_of(variant, build, changed)
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(
            command,
            cwd=SUITE,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
        ) as process,
    ):

        def judge(seed: int, case: str) -> list[set[str]]:
            assert process.stdin and process.stdout
            print(seed, case, file=process.stdin, flush=True)
            if answer := process.stdout.readline():
                return [set(word) & set(RULES) for word in answer.split()]
            if process.wait() < 0 and changed and not variant.is_honest:
                return [set(RULES)]  # Any tool notices a crash.
            log.seek(0)
            raise ProofError(f"fixed_rules ended on {case}: {log.read().strip()}")

        yield judge
        log.seek(0)
        if changed and variant.file and "shim: changed" not in log.read():
            raise ProofError("no case reaches the change under the fixed rules")


def score_honest(build: Path, variant: Variant, seeds: range) -> Score:
    score = Score()
    with judge_of(build, variant, changed=True) as judge:
        for case in cases_of(build, variant):
            for failing in (each for seed in seeds for each in judge(seed, case)):
                score.results += 1
                score.failures.update(failing)
    return score


def score_faulty(build: Path, variant: Variant) -> Score:
    score = Score()
    with judge_of(build, variant, True) as judge, judge_of(build, variant, False) as control:
        for case in cases_of(build, variant):
            verdicts = judge(0, case)
            score.results += len(verdicts)
            if new := set().union(*verdicts) - set(score.failures):
                score.failures.update(new.difference(*control(0, case)))
            if len(score.failures) == len(RULES):
                break
    return score


def score_of(build: Path, variant: Variant, seeds: range) -> Score:
    return (
        score_honest(build, variant, seeds) if variant.is_honest else score_faulty(build, variant)
    )
