"""`check` and `bench`: each writes a spec if it needs one, and runs the command on it."""

import json
import os
import re
import sys
import tempfile
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypedDict, Unpack

from assay._callables import CallableBackend, Caller, evaluating, is_captured
from assay._command import output_of, run_with
from assay._outputs import OutputTally, leaves
from assay._serving import Server
from assay.backend import ArrayLibrary, Backend, Contract, Math
from assay.results import Declined, Failure, Result, Results

Checked: TypeAlias = Callable[..., Any] | Backend
AnyPath: TypeAlias = str | os.PathLike[str]

SHOWN_FAILURES = 5


class Case(str):
    """The id of a case, and the keywords that found it."""

    selection: Mapping[str, object]


class Selection(TypedDict, total=False):
    """Cases of a spec, or of the conformance suite, as the command's options select them."""

    spec: AnyPath
    op: str
    dtype: str
    filter: str
    tag: str


class Options(Selection, total=False):
    """docs/python.md describes each."""

    case: Case
    reference: Callable[..., Any]
    inputs: Sequence[object] | Mapping[str, object]
    outputs: Mapping[str, object]
    attrs: Mapping[str, object]
    backward: bool
    intermediates: Literal["f32"]
    ranges: Mapping[str, tuple[float, float]]
    fixed: Collection[str]
    math: Math
    contract: Contract
    device: object
    arrays: ArrayLibrary
    seed: int
    strict: bool
    json: AnyPath
    html: AnyPath
    junit: AnyPath
    dump: AnyPath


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
    if baseline is None and "op" in options and _arrays_for(options) == "torch":
        baseline = "torch"
    words = [f"--baseline={baseline}"] if baseline else []
    return _run("bench", function, options, words + ["--warm"] * warm)


def cases(**selection: Unpack[Selection]) -> list[Case]:
    """The cases that `check` would run, to make each a test with `check(kernel, case=case)`."""
    _refuse_unknown(selection, Selection.__annotations__)
    listed = output_of(["list", "--no-abi", *_selecting_words(selection)])
    found = [Case(line) for line in listed.splitlines()]
    if "spec" in selection:
        selection["spec"] = Path(selection["spec"]).absolute()
    for case in found:
        case.selection = selection
    return found


def _refuse_unknown(given: Mapping[str, object], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            raise TypeError(f"unknown argument '{name}'; expected one of: {', '.join(known)}")


def _refuse_nonsense(function: object, options: Mapping[str, object]) -> None:
    _refuse_unknown(options, Options.__annotations__)
    for role, value in (("kernel", function), ("reference", options.get("reference", check))):
        if not callable(value) and not isinstance(value, Backend):
            raise TypeError(f"the {role} is a {type(value).__name__}; expected a callable")
        if isinstance(value, type) and hasattr(value, "setup_context"):
            raise TypeError(f"the {role} is an autograd Function; give {value.__name__}.apply")
    kinds: dict[str, Any] = {"inputs": Sequence | Mapping, "outputs": Mapping, "attrs": Mapping}
    for name, kind in (kinds | {"ranges": Mapping, "contract": Contract}).items():
        if name in options and not isinstance(options[name], kind):
            wanted = {"inputs": "a tuple", "contract": "an assay.Contract"}.get(name, "a dict")
            raise TypeError(f"{name} is a {type(options[name]).__name__}; expected {wanted}")
    if options.get("arrays", "torch") not in ("torch", "numpy"):
        raise ValueError(f"arrays is {options['arrays']!r}; expected torch or numpy")
    if not options.keys() & {"reference", "op", "spec", "case"}:
        raise TypeError("say what the kernel computes: with reference and inputs, op, or spec")
    needs = {"reference": "inputs", "backward": "reference", "intermediates": "reference"}
    needs |= {"attrs": "inputs", "ranges": "inputs", "fixed": "inputs", "outputs": "inputs"}
    needs |= {} if "op" in options else {"inputs": "reference"}
    for name, other in needs.items():
        if options.get(name) and other not in options:
            raise TypeError(f"{name} needs {other}")
    excluded = {
        "inputs": ("spec", "case", "dtype", "filter", "tag"),
        "reference": ("op", "outputs"),
        "case": ("spec", "filter"),
    }
    for name, others in excluded.items():
        for other in others:
            if name in options and other in options:
                raise TypeError(f"{name} and {other} do not go together")


def _selecting_words(options: Mapping[str, Any]) -> list[str]:
    if "case" in options:
        case = options["case"]
        options = {**options, **getattr(case, "selection", {}), "filter": case}
    # A dtype may be PyTorch's, or one of NumPy's classes.
    words = [
        f"--{name}={getattr(options[name], '__name__', str(options[name]).removeprefix('torch.'))}"
        for name in ("op", "dtype", "filter", "tag")
        if name in options
    ]
    return [str(Path(options["spec"]).absolute()), *words] if "spec" in options else words


def _arrays_for(options: Mapping[str, Any]) -> ArrayLibrary:
    from assay._examples import library_of

    examples = leaves(options.get("inputs"))
    usual: ArrayLibrary = "torch" if "torch" in sys.modules else "numpy"
    return options.get("arrays") or next(filter(None, map(library_of, examples)), usual)


def _write_spec(function: object, options: Mapping[str, Any], file: Path) -> str:
    """Returns the device of the inputs."""
    from assay import _examples

    inputs, fixed = options["inputs"], list(options.get("fixed", ()))
    attrs = options.get("attrs", {})
    if "reference" not in options:
        case, examples = _examples.builtin_case(
            options["op"], inputs, options.get("outputs", {}), attrs
        )
    elif isinstance(inputs, Mapping):
        raise TypeError("with a reference, inputs are its arguments in order, as in (x, gain)")
    else:
        case, examples, out_of_reach = _examples.traced_case(
            function, options["reference"], inputs, attrs, options.get("backward", False)
        )
        fixed += out_of_reach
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
    return device


def _run_command(
    words: list[str], function: Checked, backend: Backend, options: Mapping[str, Any]
) -> tuple[Results, BaseException | None]:
    """Also returns the first exception that the kernel raised."""
    __tracebackhide__ = True
    with (
        tempfile.TemporaryDirectory(prefix="assay-") as name,
        evaluating(function, options.get("reference")),
    ):
        folder = Path(name)
        spec = folder / "case.yaml"
        device = options.get("device")
        if "inputs" in options:
            inputs_device = _write_spec(function, options, spec)
            device = device or inputs_device
            words.append(str(spec))
        else:
            words += _selecting_words(options)
        kind, _, index = str(device or "").partition(":")
        if kind not in ("", "cpu", "cuda"):
            raise ValueError(f"the device is {device}; expected cpu or cuda")
        options = {"json": folder / "results.json", **options}
        for option in ("math", "seed", "json", "html", "junit", "dump"):
            words += [f"--{option}={options[option]}"] if option in options else []
        words += [f"--device={index or 0}"] + ["--strict"] * options.get("strict", False)
        server = Server(lambda _argument: backend, kind == "cuda" if kind else None)
        try:
            return run_with(server, words, folder, Path(options["json"])), server.first_error
        except ValueError as error:  # The user has never seen that spec.
            place = rf"{re.escape(str(spec))}:\d+:\d+: (.*?)(\n  in the case .*)?$"
            error.args = (re.sub(place, r"\1", str(error), flags=re.DOTALL),)
            raise


def _run(verb: str, function: Checked, given: Mapping[str, Any], words: list[str]) -> Results:
    __tracebackhide__ = True
    options = {name: value for name, value in given.items() if value is not None}
    if hasattr(options.get("inputs"), "shape"):
        options["inputs"] = (options["inputs"],)
    if isinstance(options.get("fixed"), str):
        options["fixed"] = (options["fixed"],)
    _refuse_nonsense(function, options)
    has_peers = verb == "bench" and "reference" in options and _arrays_for(options) == "torch"

    def attempt(outputs: OutputTally) -> tuple[Results, BaseException | None]:
        if isinstance(function, Backend):
            return _run_command([verb, *words], function, function, options)
        caller = Caller(options.get("attrs", {}) if "reference" in options else {}, outputs)
        contract, reference = options.get("contract"), options.get("reference")
        backend = CallableBackend(
            function, None, contract, _arrays_for(options), reference, has_peers, caller
        )
        return _run_command([verb, *words], function, backend, options)

    # Only a call tells which of an op's optional outputs a kernel gives.
    outputs = OutputTally(declines_surplus="inputs" in options)
    results, error = attempt(outputs)
    is_own_spec = "spec" in options or "spec" in getattr(options.get("case"), "selection", ())
    if "inputs" in options and outputs.surplus:
        options["outputs"] = dict.fromkeys(sorted(outputs.surplus)) | dict(
            options.get("outputs", {})
        )
        results, error = attempt(OutputTally())
    elif (never := outputs.lacking - outputs.given) and not (
        "inputs" in options or is_own_spec or options.get("strict")
    ):
        words += [f"--without={name}" for name in sorted(never)]
        results, error = attempt(OutputTally())

    baselines = {each["name"] for each in results.environment["backends"] if each["baseline"]}
    own = [
        result
        for result in results
        if result.backend not in baselines and not (has_peers and result.fields["vendor"])
    ]
    if message := _diagnosis(own, options.get("strict", False)):
        is_declined = "case" in options and all(each.status == "unsupported" for each in own)
        failure = Declined if is_declined and not options.get("strict") else Failure
        raise failure(message, results) from error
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
