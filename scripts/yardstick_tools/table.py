"""From the results of `assay bench` and PyTorch's times to the tables of docs/performance.md."""

import statistics
from dataclasses import dataclass
from typing import Any

Result = dict[str, Any]


@dataclass
class Row:
    case: str
    own: Result
    peer: str
    peer_us: float

    @property
    def ratio(self) -> float:
        return self.peer_us / float(self.own["time_us"])

    @property
    def family(self) -> str:
        op = str(self.own["op"])
        return "conv" if op.startswith("conv") else op if op == "matmul" else "memory-bound"


def rows_of(results: list[Result], torch_times: dict[str, dict[str, float]]) -> list[Row]:
    """The fastest own kernel of each case that has a peer. Only what passed has a time."""
    by_case: dict[str, list[Result]] = {}
    for result in results:
        if result.get("time_us") is not None:
            by_case.setdefault(result["case"], []).append(result)
    rows = []
    for case, timed in by_case.items():
        own = [result for result in timed if not result["vendor"]]
        peers = {result["algorithm"]: result["time_us"] for result in timed if result["vendor"]}
        peers |= torch_times.get(case, {})
        if own and peers:
            peer = min(peers, key=lambda name: peers[name])
            fastest = min(own, key=lambda result: result["time_us"])
            rows.append(Row(case, fastest, peer, peers[peer]))
    return rows


def markdown(rows: list[Row]) -> str:
    lines = []
    for family in dict.fromkeys(row.family for row in rows):
        own = [row for row in rows if row.family == family]
        ratios = [row.ratio for row in own]
        lines += [
            f"{family}: geometric mean {statistics.geometric_mean(ratios):.2f}, "
            f"lowest {min(ratios):.2f}, {len(own)} rows",
            "",
            "| Case | Algorithm | µs | Of the limit | Peer | µs | Ratio |",
            "|---|---|--:|--:|---|--:|--:|",
            *(
                f"| {row.case} | `{row.own['algorithm']}` | {row.own['time_us']:.1f} "
                f"| {row.own['limit_share']:.0%} | {row.peer} "
                f"| {row.peer_us:.1f} | {row.ratio:.2f} |"
                for row in own
            ),
            "",
        ]
    return "\n".join(lines)
