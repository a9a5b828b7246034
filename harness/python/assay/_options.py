"""The keywords of `check`, `bench` and `cases`, and which of them go together."""

import os
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypedDict

from assay._outputs import leaves
from assay.backend import ArrayLibrary, Backend, Contract, Math

AnyPath: TypeAlias = str | os.PathLike[str]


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
    init: Sequence[object]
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


def refuse_unknown(given: Mapping[str, object], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            raise TypeError(f"unknown argument '{name}'; expected one of: {', '.join(known)}")


def refuse_nonsense(function: object, options: Mapping[str, object]) -> None:
    refuse_unknown(options, Options.__annotations__)
    for role, value in (("kernel", function), ("reference", options.get("reference", function))):
        if not callable(value) and not isinstance(value, Backend):
            raise TypeError(f"the {role} is a {type(value).__name__}; expected a callable")
        if isinstance(value, type) and hasattr(value, "setup_context"):
            raise TypeError(f"the {role} is an autograd Function; give {value.__name__}.apply")
    kinds: dict[str, Any] = {"inputs": Sequence | Mapping, "outputs": Mapping, "attrs": Mapping}
    kinds |= {"init": Sequence, "ranges": Mapping, "contract": Contract}
    for name, kind in kinds.items():
        if name in options and not isinstance(options[name], kind):
            wanted = {"inputs": "a tuple", "init": "a tuple", "contract": "an assay.Contract"}.get(
                name, "a dict"
            )
            raise TypeError(f"{name} is a {type(options[name]).__name__}; expected {wanted}")
    if "init" in options and not isinstance(function, type):
        raise TypeError("init has the arguments of a class of modules, but the kernel is no class")
    if any(hasattr(each, "dtype") for each in leaves(options.get("init"))):
        raise TypeError("init has an array; expected numbers, strings, None, and lists of those")
    if options.get("arrays", "torch") not in ("torch", "numpy"):
        raise ValueError(f"arrays is {options['arrays']!r}; expected torch or numpy")
    if not options.keys() & {"reference", "op", "spec", "case"}:
        raise TypeError("say what the kernel computes: with reference and inputs, op, or spec")
    needs = {"reference": "inputs", "backward": "reference", "intermediates": "reference"}
    needs |= {"attrs": "inputs", "ranges": "inputs", "fixed": "inputs", "outputs": "inputs"}
    needs |= {"init": "reference"}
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


def selecting_words(options: Mapping[str, Any]) -> list[str]:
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


def arrays_for(options: Mapping[str, Any]) -> ArrayLibrary:
    from assay._examples import library_of

    examples = leaves(options.get("inputs"))
    usual: ArrayLibrary = "torch" if "torch" in sys.modules else "numpy"
    return options.get("arrays") or next(filter(None, map(library_of, examples)), usual)
