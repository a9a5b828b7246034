"""Pairwise covers: few rows in which every two levels of every two factors meet."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations

Factors = Mapping[str, Sequence[str]]
Row = dict[str, str]
Level = tuple[str, str]
Pair = tuple[Level, Level]


def _pairs_in(row: Row) -> set[Pair]:
    return set(combinations(sorted(row.items()), 2))


def _complete(start: Pair, factors: Factors, turn: int, due: set[Pair], banned: set[Pair]) -> Row:
    """Adds the other factors, from the `turn`th on, each at the level that covers the most."""
    row = dict(start)
    names = list(factors)
    for name in names[turn:] + names[:turn]:
        if name not in row:
            options = [row | {name: level} for level in factors[name]]
            allowed = [option for option in options if not _pairs_in(option) & banned]
            row = max(allowed, key=lambda option: len(_pairs_in(option) & due))
    return {name: row[name] for name in names}


def pairwise_cover(factors: Factors, conflicts: Collection[Pair] = ()) -> list[Row]:
    """Greedy and deterministic. No row holds both levels of a conflict."""
    banned = {(min(pair), max(pair)) for pair in conflicts}
    levels = sorted((name, level) for name in factors for level in factors[name])
    due = {(a, b) for a, b in combinations(levels, 2) if a[0] != b[0]} - banned
    rows = []
    while due:
        tries = [_complete(min(due), factors, turn, due, banned) for turn in range(len(factors))]
        rows.append(max(tries, key=lambda row: len(_pairs_in(row) & due)))
        due -= _pairs_in(rows[-1])
    return rows
