"""Cases as plain dictionaries, and their YAML text."""

from collections.abc import Sequence
from typing import Any

import yaml

Case = dict[str, Any]
Tensor = dict[str, Any]


class _OneLine(dict[str, Any]):
    """A map that is written in flow style."""


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)


_Dumper.add_representer(
    _OneLine,
    lambda dumper, data: dumper.represent_mapping("tag:yaml.org,2002:map", data, flow_style=True),
)


def _compact(tensor: Tensor) -> object:
    return tensor["shape"] if list(tensor) == ["shape"] else _OneLine(tensor)


def _tidy(case: Case) -> Case:
    """Leaves out what is empty, and puts each tensor on a line of its own."""
    tidied = dict(case, attrs=_OneLine(case.get("attrs", {})))
    for side in ("inputs", "outputs"):
        tidied[side] = {name: _compact(tensor) for name, tensor in case[side].items() if tensor}
    return {key: value for key, value in tidied.items() if value}


def spec_text(comment: str, cases: Sequence[Case]) -> str:
    document = {"version": 1, "cases": [_tidy(case) for case in cases]}
    body = yaml.dump(document, Dumper=_Dumper, sort_keys=False, default_flow_style=None, width=96)
    return "".join(f"# {line}\n" for line in comment.splitlines()) + body
