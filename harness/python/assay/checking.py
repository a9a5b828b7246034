"""`check` and `bench`: each writes a spec if it needs one, and runs the command on it."""

import json
import re
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, Unpack

from assay._callables import CallableBackend, Caller, evaluating, is_captured
from assay._command import output_of, run_with
from assay._options import (
    Case,
    Options,
    Selection,
    arrays_for,
    refuse_nonsense,
    refuse_unknown,
    selecting_words,
)
from assay._outputs import OutputTally
from assay._serving import Server
from assay.backend import Backend
from assay.results import Declined, Failure, Result, Results

Checked: TypeAlias = Callable[..., Any] | Backend

SHOWN_FAILURES = 5


class _Outcome(NamedTuple):
    results: Results
    error: BaseException | None
    """The first that the kernel raised."""
    advice: str


def check(function: Checked, **options: Unpack[Options]) -> Results:
    """Checks a kernel, and returns the results or raises Failure.

    check(kernel, reference=definition, inputs=(x, gain))   # against plain PyTorch
    check(kernel, op="softmax", dtype="f16")                # on that op's conformance cases
    check(kernel, spec="cases.yaml")
    """
    __tracebackhide__ = True
    return _run("run", function, options, [])


def bench(
    function: Checked,
    *,
    baseline: str | None = None,
    warm: bool = False,
    **options: Unpack[Options],
) -> Results:
    """Checks a kernel as `check` does, then times it. Print the results to see the table.

    A `reference` is timed beside it, eager and compiled. For an `op`, the baseline is `torch`.
    """
    __tracebackhide__ = True
    if baseline is None and "op" in options and arrays_for(options) == "torch":
        baseline = "torch"
    words = [f"--baseline={baseline}"] if baseline else []
    return _run("bench", function, options, words + ["--warm"] * warm)


def cases(**selection: Unpack[Selection]) -> list[Case]:
    """The cases that `check` would run, to make each a test with `check(kernel, case=case)`."""
    refuse_unknown(selection, Selection.__annotations__)
    listed = output_of(["list", "--no-abi", *selecting_words(selection)])
    found = [Case(line) for line in listed.splitlines()]
    if "spec" in selection:
        selection["spec"] = Path(selection["spec"]).absolute()
    for case in found:
        case.selection = selection
    return found


def _write_spec(
    function: object, options: Mapping[str, Any], caller: Caller, file: Path
) -> tuple[str, str]:
    """Returns the device of the inputs, and what to add to a failure's diagnosis."""
    from assay import _examples

    inputs, fixed = options["inputs"], list(options.get("fixed", ()))
    attrs, advice = options.get("attrs", {}), ""
    if "reference" not in options:
        case, examples = _examples.builtin_case(
            options["op"], inputs, options.get("outputs", {}), attrs
        )
    elif isinstance(inputs, Mapping):
        raise TypeError("with a reference, inputs are its arguments in order, as in (x, gain)")
    else:
        case, examples, out_of_reach, neutral = _examples.traced_case(
            function, options["reference"], inputs, attrs, options.get("backward", False), caller
        )
        fixed += out_of_reach
        if varied := [name for name in neutral if name not in fixed]:
            advice = (
                f"\nThe trials change {', '.join(varied)}, whose zeros or ones would hide a fault. "
                "If your kernel keeps a copy, give the reference other values before it is made, "
                "or check its class, with its arguments in `init`."
            )
        if "init" in options:
            from assay.tracing.case import literal

            case["attrs"]["init"] = literal(options["init"], "the arguments in init")
        if "intermediates" in options:
            case["reference"]["intermediates"] = options["intermediates"]
    # A constant of the definition may be anywhere.
    device = _examples.device_of([each for name, each in examples.items() if not is_captured(name)])
    _examples.add_examples(case, examples, file.parent, options.get("ranges", {}), fixed)
    # JSON is YAML, but for how it spells these.
    spelled = {"Infinity": ".inf", "NaN": ".nan"}
    text = json.dumps({"cases": [case]})
    file.write_text(
        re.sub(r'"(?:[^"\\]|\\.)*"|Infinity|NaN', lambda m: spelled.get(m[0], m[0]), text)
    )
    return device, advice


def _run_command(
    words: list[str],
    function: Checked,
    backend: Backend,
    caller: Caller,
    options: Mapping[str, Any],
) -> _Outcome:
    __tracebackhide__ = True
    with (
        tempfile.TemporaryDirectory(prefix="assay-") as name,
        evaluating(function, options.get("reference")),
    ):
        folder = Path(name)
        spec = folder / "case.yaml"
        device, advice = options.get("device"), ""
        if "inputs" in options:
            inputs_device, advice = _write_spec(function, options, caller, spec)
            device = device or inputs_device
            words.append(str(spec))
        else:
            words += selecting_words(options)
        kind, _, index = str(device or "").partition(":")
        if kind not in ("", "cpu", "cuda"):
            raise ValueError(f"the device is {device}; expected cpu or cuda")
        options = {"json": folder / "results.json", **options}
        for option in ("math", "seed", "json", "html", "junit", "dump"):
            words += [f"--{option}={options[option]}"] if option in options else []
        words += [f"--device={index or 0}"] + ["--strict"] * options.get("strict", False)
        server = Server(lambda _argument: backend, kind == "cuda" if kind else None)
        try:
            results = run_with(server, words, folder, Path(options["json"]))
        except ValueError as error:  # The user has never seen that spec.
            place = rf"{re.escape(str(spec))}:\d+:\d+: (.*?)(\n  in the case .*)?$"
            error.args = (re.sub(place, r"\1", str(error), flags=re.DOTALL),)
            raise
    return _Outcome(results, server.first_error, advice)


def _run(verb: str, function: Checked, given: Mapping[str, Any], words: list[str]) -> Results:
    __tracebackhide__ = True
    options = {name: value for name, value in given.items() if value is not None}
    if hasattr(options.get("inputs"), "shape"):
        options["inputs"] = (options["inputs"],)
    if isinstance(options.get("fixed"), str):
        options["fixed"] = (options["fixed"],)
    refuse_nonsense(function, options)
    has_peers = verb == "bench" and "reference" in options and arrays_for(options) == "torch"

    def attempt(outputs: OutputTally) -> _Outcome:
        caller = Caller(options.get("attrs", {}) if "reference" in options else {}, outputs)
        if isinstance(function, Backend):
            return _run_command([verb, *words], function, function, caller, options)
        contract, reference = options.get("contract"), options.get("reference")
        backend = CallableBackend(
            function, None, contract, arrays_for(options), reference, has_peers, caller
        )
        return _run_command([verb, *words], function, backend, caller, options)

    # Only a call tells which of an op's optional outputs a kernel gives.
    outputs = OutputTally(declines_surplus="inputs" in options)
    results, error, advice = attempt(outputs)
    is_own_spec = "spec" in options or "spec" in getattr(options.get("case"), "selection", ())
    if "inputs" in options and outputs.surplus:
        options["outputs"] = dict.fromkeys(sorted(outputs.surplus)) | dict(
            options.get("outputs", {})
        )
        results, error, advice = attempt(OutputTally())
    elif (never := outputs.lacking - outputs.given) and not (
        "inputs" in options or is_own_spec or options.get("strict")
    ):
        words += [f"--without={name}" for name in sorted(never)]
        results, error, advice = attempt(OutputTally())

    baselines = {each["name"] for each in results.environment["backends"] if each["baseline"]}
    own = [
        result
        for result in results
        if result.backend not in baselines and not (has_peers and result.fields["vendor"])
    ]
    if message := _diagnosis(own, options.get("strict", False)):
        is_declined = "case" in options and all(each.status == "unsupported" for each in own)
        failure = Declined if is_declined and not options.get("strict") else Failure
        raise failure(message + advice, results) from error
    return results


def _diagnosis(results: Sequence[Result], strict: bool) -> str:
    """Empty for a pass. Declining some cases is one, unless that leaves nothing to compute."""
    real = [result for result in results if not result.fields["trivial"]] or results
    may_decline = not strict and any(result.status != "unsupported" for result in real)
    excused = ("pass", "unsupported") if may_decline else ("pass",)
    has_several = len({result.algorithm for result in results} - {None}) > 1
    lines = [
        f"{result.status}: {result.case}{f' by {result.algorithm}' * has_several}: {result.message}"
        for result in results
        if result.status not in excused
    ]
    if len(lines) > SHOWN_FAILURES:
        lines[SHOWN_FAILURES:] = [
            f"and {len(lines) - SHOWN_FAILURES} more, in this error's results"
        ]
    return "\n".join(lines)
