"""What a check found."""

import unittest
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, overload


@dataclass(frozen=True)
class Result:
    """One algorithm on one case. `fields` is its whole entry in the results file."""

    case: str
    backend: str
    algorithm: str | None
    status: str
    message: str
    error_ratio: float | None
    resolution: float | None
    trials: Sequence[str]
    time_us: float | None
    baseline_ratio: float | None
    fields: Mapping[str, Any] = field(repr=False)

    @classmethod
    def from_json(cls, entry: Mapping[str, Any]) -> "Result":
        named: dict[str, Any] = {name: entry.get(name) for name in cls.__dataclass_fields__}
        named["fields"] = entry
        return cls(**named)


class Results(Sequence[Result]):
    """A run's results. It prints as the command's table."""

    def __init__(self, document: Mapping[str, Any], table: str) -> None:
        self._results = [Result.from_json(entry) for entry in document["results"]]
        self._table = table.rstrip()
        self.environment: Mapping[str, Any] = document["environment"]

    @overload
    def __getitem__(self, index: int) -> Result: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Result]: ...
    def __getitem__(self, index: int | slice) -> Result | Sequence[Result]:
        return self._results[index]

    def __iter__(self) -> Iterator[Result]:
        return iter(self._results)

    def __len__(self) -> int:
        return len(self._results)

    def __repr__(self) -> str:
        return self._table


class Failure(AssertionError):
    """A kernel did not pass. The message is the diagnosis."""

    def __init__(self, message: str, results: Results | None = None) -> None:
        super().__init__(message)
        self.results = results


class Declined(Failure, unittest.SkipTest):
    """A kernel does not take the one `case` that it was given, so pytest skips that test."""
