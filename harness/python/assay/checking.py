"""`check` and `bench`: each writes a spec if it needs one, and runs the command on it."""

import json
import os
import re
import sys
import tempfile
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypedDict, Unpack

from assay._callables import CallableBackend, evaluating, is_captured, leaves
from assay._command import output_of, run_with
from assay._serving import Server
from assay.backend import ArrayLibrary, Attribute, Backend, Contract, Math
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
    attrs: Mapping[str, Attribute]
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
    if not callable(function) and not isinstance(function, Backend):
        raise TypeError(f"the kernel is a {type(function).__name__}; expected a callable")
    if not options.keys() & {"reference", "op", "spec", "case"}:
        raise TypeError("say what the kernel computes: with reference and inputs, op, or spec")
    needs = {"reference": "inputs", "backward": "reference", "intermediates": "reference"}
    needs |= {"attrs": "inputs", "ranges": "inputs", "fixed": "inputs"}
    needs |= {} if "op" in options else {"inputs": "reference"}
    for name, other in needs.items():
        if options.get(name) and other not in options:
            raise TypeError(f"{name} needs {other}")
    excluded = {"inputs": ("spec", "case", "dtype", "filter", "tag"), "reference": ("op",)}
    for name, others in (excluded | {"case": ("spec", "filter")}).items():
        for other in others:
            if name in options and other in options:
                raise TypeError(f"{name} and {other} do not go together")


def _selecting_words(options: Mapping[str, Any]) -> list[str]:
    if "case" in options:
        case = options["case"]
        options = {**options, **getattr(case, "selection", {}), "filter": case}
    words = [
        f"--{name}={str(options[name]).removeprefix('torch.')}"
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
        case, examples = _examples.builtin_case(options["op"], inputs, attrs)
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


def _run(verb: str, function: Checked, given: Mapping[str, Any], words: list[str]) -> Results:
    __tracebackhide__ = True
    options = {name: value for name, value in given.items() if value is not None}
    if hasattr(options.get("inputs"), "shape"):
        options["inputs"] = (options["inputs"],)
    _refuse_nonsense(function, options)
    reference = options.get("reference")
    has_peers = verb == "bench" and reference is not None and _arrays_for(options) == "torch"
    backend = (
        function
        if isinstance(function, Backend)
        else CallableBackend(
            function, None, options.get("contract"), _arrays_for(options), reference, has_peers
        )
    )
    with tempfile.TemporaryDirectory(prefix="assay-") as name, evaluating(function, reference):
        folder = Path(name)
        device = options.get("device")
        if "inputs" in options:
            spec = folder / "case.yaml"
            inputs_device = _write_spec(function, options, spec)
            device = device or inputs_device
            words.append(str(spec))
        else:
            words += _selecting_words(options)
        kind, _, index = str(device or "").partition(":")
        if kind not in ("", "cpu", "cuda"):
            raise ValueError(f"the device is {device}; expected cpu or cuda")
        options.setdefault("json", folder / "results.json")
        for option in ("math", "seed", "json", "html", "junit", "dump"):
            words += [f"--{option}={options[option]}"] if option in options else []
        words += [f"--device={index or 0}"] + ["--strict"] * options.get("strict", False)
        server = Server(lambda _argument: backend, kind == "cuda" if kind else None)
        results = run_with(server, [verb, *words], folder, Path(options["json"]))

    baselines = {each["name"] for each in results.environment["backends"] if each["baseline"]}
    own = [
        result
        for result in results
        if result.backend not in baselines and not (has_peers and result.fields["vendor"])
    ]
    if message := _diagnosis(own, options.get("strict", False)):
        is_declined = "case" in options and all(each.status == "unsupported" for each in own)
        failure = Declined if is_declined and not options.get("strict") else Failure
        raise failure(message, results) from server.first_error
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
