"""Which of a problem's outputs each thing is that a callable returns."""

import ast
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from assay._arrays import Refusal
from assay.backend import Problem


def leaves_by_path(value: object, path: str = "") -> dict[str, object]:
    """What nested lists, tuples and dicts hold, but for None. A path is like `[0].loss`."""
    if isinstance(value, dict):
        items = [(f"{path}.{key}", item) for key, item in value.items()]
    elif isinstance(value, tuple | list):
        items = [(f"{path}[{index}]", item) for index, item in enumerate(value)]
    else:
        return {} if value is None else {path: value}
    return {at: leaf for key, item in items for at, leaf in leaves_by_path(item, key).items()}


def leaves(value: object) -> list[object]:
    return list(leaves_by_path(value).values())


def has_keys(paths: Collection[str]) -> bool:
    return any("." in path for path in paths)


def in_traced_order(result: object, problem: Problem) -> list[object]:
    """Where both the definition and the kernel return a dict, its keys decide."""
    found = leaves_by_path(result)
    if "results" not in problem.attributes or not has_keys(found):
        return list(found.values())
    paths: list[str] = ast.literal_eval(str(problem.attributes["results"]))
    if found.keys() != set(paths):
        raise Refusal(f"it returned {', '.join(found)}; expected {', '.join(paths)}")
    return [found[path] for path in paths]


def by_output_name(result: object, problem: Problem) -> Mapping[str, object]:
    """A callable cannot see which outputs a case has, so its order is that of the op's."""
    if isinstance(result, Mapping):
        return result
    values = result if isinstance(result, tuple | list) else [result]
    if len(values) > len(problem.output_order):
        names = ", ".join(problem.output_order)
        raise Refusal(f"it returned {len(values)} values for the outputs {names}")
    return dict(zip(problem.output_order, values, strict=False))


@dataclass
class OutputTally:
    """Which outputs of built-in ops a callable has given, so that the cases can be fitted to it."""

    declines_surplus: bool = False
    """Whether to stop at a case that would leave one of them unchecked."""
    given: set[str] = field(default_factory=set)
    surplus: set[str] = field(default_factory=set)
    lacking: set[str] = field(default_factory=set)

    def add(self, problem: Problem, names: Collection[str]) -> None:
        given = set(names).intersection(problem.output_order)
        self.given |= given
        surplus = given.difference(output.name for output in problem.outputs)
        self.surplus |= surplus
        if surplus and self.declines_surplus:
            raise NotImplementedError(f"the case has no {', '.join(sorted(surplus))}")

    def add_all(self, problem: Problem, names: Collection[str]) -> None:
        """These are all that it gives, but for what it changes in place."""
        self.add(problem, names)
        lacking = [each for each in problem.outputs if each.name not in names and not each.alias]
        for output in lacking:
            if not output.optional:
                order = ", ".join(problem.output_order)
                raise Refusal(f"it returned no {output.name}; the outputs are {order}")
        self.lacking.update(output.name for output in lacking)
        if lacking:
            name = lacking[0].name
            raise NotImplementedError(f"it gives no {name}; --without {name} checks the rest")
