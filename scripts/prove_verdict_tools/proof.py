"""Runs one variant on the conformance suite, and says whether the verdict on it was right."""

import json
import os
import signal
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from prove_verdict_tools.variants import SUITE, Variant


@dataclass(frozen=True)
class Result:
    case: str
    algorithm: str
    status: str
    message: str

    @property
    def objects(self) -> bool:
        """A false timer is not failed but overruled."""
        return self.status in ("fail", "crash", "timeout") or "wall clock" in self.message


@dataclass(frozen=True)
class Finding:
    variant: Variant
    passes: int = 0
    catch: Result | None = None
    error: str = ""


class ProofError(Exception):
    """A run that shows nothing, or shows the verdict wrong."""


def plugin_of(variant: Variant, build: Path) -> Path:
    if variant.behaviour:
        return build / "tests" / "plugins" / "libfault_host_plugin.so"
    if variant.pose:
        return build / "tests" / "plugins" / "libposing_plugin.so"
    return build / "lib" / "assay" / "libassay_opencl.so"


def environment_of(variant: Variant, build: Path, changed: bool) -> dict[str, str]:
    environment = os.environ | {"ASSAY_POSE": variant.pose}
    return environment | change_of(variant, build) if changed else environment


def change_of(variant: Variant, build: Path) -> dict[str, str]:
    if not variant.needs_shim:
        return {"ASSAY_FAULT_BEHAVIOUR": variant.behaviour}
    return {
        "LD_PRELOAD": str(build / "tests" / "plugins" / "libfault_driver_shim.so"),
        # A sanitizer's runtime otherwise insists on being loaded first.
        "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0",
        "ASSAY_FAULT_FILE": variant.file,
        "ASSAY_FAULT_OLD": variant.old,
        "ASSAY_FAULT_NEW": variant.new,
        "ASSAY_FAULT_DRIVER": variant.driver,
    }


def run_until_failure(
    build: Path, variant: Variant, seed: int = 0, control: Result | None = None
) -> list[Result]:
    """With `control`, runs only that result's case, and without the change."""
    selection = variant.options
    if control:
        selection = ["--filter", control.case, "--algorithm", control.algorithm]
    environment = environment_of(variant, build, changed=not control)
    # PoCL keys its cache by the mutated text, so all runs can share one.
    environment.setdefault("POCL_CACHE_DIR", str(build.resolve() / "pocl-cache"))

    with tempfile.TemporaryDirectory() as folder:
        report, log = Path(folder, "results.json"), Path(folder, "log")
        command = [str(build / "bin" / "assay"), "bench" if variant.timed else "run"]
        command += [*variant.specs, *selection, "--seed", str(seed), "--jobs", "1"]
        command += [] if variant.timed else ["--no-abi"]
        command += ["--backend", str(plugin_of(variant, build))]
        command += ["--no-vendor", "--quiet", "--json", str(report)]
        command += ["--cache-dir", folder]  # Mutated binaries must not outlive the run.
        with (
            log.open("w") as errors,
            subprocess.Popen(
                command,
                cwd=SUITE,
                env=environment,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            ) as process,
        ):
            if any("repro: " in line for line in process.stdout or ()):
                process.send_signal(signal.SIGINT)
            process.communicate()
        if not report.exists():
            raise ProofError(f"assay gave no results: {log.read_text().strip()}")
        if variant.needs_shim and not control and "shim: changed" not in log.read_text():
            raise ProofError("no selected case reaches the change")
        return [
            Result(entry["case"], entry["algorithm"], entry["status"], entry["message"] or "")
            for entry in json.loads(report.read_text())["results"]
        ]


def examine(build: Path, variant: Variant, seeds: range) -> Finding:
    results = [result for seed in seeds for result in run_until_failure(build, variant, seed)]
    catch = next((result for result in results if result.objects), None)
    passes = sum(result.status == "pass" for result in results)
    if catch is None:
        if variant.is_honest and passes > 0:
            return Finding(variant, passes)
        raise ProofError(f"not caught in {passes} results")
    if "does not compile" in catch.message:
        raise ProofError(catch.message)
    if variant.is_honest:
        raise ProofError(f"false alarm on {catch.case}: {catch.message}")
    controls = run_until_failure(build, variant, control=catch)
    if not controls or any(result.status != "pass" or result.objects for result in controls):
        raise ProofError(f"{catch.case} does not pass without the fault either")
    return Finding(variant, catch=catch)


def prove(build: Path, variant: Variant, seeds: range) -> Finding:
    try:
        return examine(build, variant, seeds)
    except ProofError as error:
        return Finding(variant, error=str(error))
