"""Pairs each of our times with its peer's."""

import re
import statistics
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Result = dict[str, Any]
Times = dict[str, dict[str, float]]  # By case, and then by the peer's name.


@dataclass
class Row:
    own: Result
    peer: str
    peer_us: float

    @property
    def ratio(self) -> float:
        return self.peer_us / float(self.own["time_us"])


@dataclass
class Comparison:
    title: str
    rows: list[Row]
    unmatched: list[str]  # Cases that lack a passing kernel of ours, or a peer.

    @property
    def mean(self) -> float:
        return statistics.geometric_mean(row.ratio for row in self.rows)

    @property
    def lowest(self) -> float:
        return min(row.ratio for row in self.rows)


def family_of(result: Result) -> str:
    op = str(result["op"])
    if op == "attention":
        return "decoding" if re.search(r"\bq\[\d+,\d+,1,", result["shapes"]) else op
    if op == "scaled_matmul":
        return "fp8" if result["dtype"].startswith("f8") else "integer weights"
    if op in ("matmul", "grouped_matmul", "attention_backward"):
        return op
    if op.startswith(("rms_norm", "layer_norm", "cross_entropy", "cumsum")):
        return "rows"
    return "conv" if op.startswith("conv") else "memory-bound"


def fastest(results: list[Result], test: Callable[[Result], bool]) -> dict[str, Result]:
    """By case. Only what passed has a time."""
    timed = [result for result in results if result.get("time_us") and test(result)]
    return {result["case"]: result for result in sorted(timed, key=lambda one: -one["time_us"])}


def as_peers(results: dict[str, Result]) -> Times:
    return {case: {one["algorithm"]: one["time_us"]} for case, one in results.items()}


def torch_times(results: list[Result]) -> Times:
    """A kernel of PyTorch's that failed is timed too, and its name is marked."""
    times: Times = {}
    for one in results:
        if one["backend"] == "torch" and (time := one["time_us"] or one.get("unchecked_time_us")):
            name = f"torch {one['algorithm']}" + ("" if one["time_us"] else " (fails)")
            times.setdefault(one["case"], {})[name] = time
    return times


def comparisons_of(results: list[Result], tuned: list[Result]) -> list[Comparison]:
    def best(backend: str, vendor: bool) -> dict[str, Result]:
        return fastest(results, lambda one: (one["backend"], one["vendor"]) == (backend, vendor))

    def default_of(backend: str) -> dict[str, Result]:
        return fastest(results, lambda one: one["backend"] == backend and one["own_default"])

    def compare(
        title: str, ours: dict[str, Result], peers: Times, test: Callable[[Result], bool]
    ) -> Comparison:
        cases = dict.fromkeys(result["case"] for result in results if test(result))
        rows = [
            Row(ours[case], *min(peers[case].items(), key=lambda peer: peer[1]))
            for case in cases
            if case in ours and peers.get(case)
        ]
        return Comparison(title, rows, [c for c in cases if c not in ours or not peers.get(c)])

    def of(family: str) -> Callable[[Result], bool]:
        return lambda result: family_of(result) == family

    def is_product(result: Result) -> bool:
        return family_of(result) in ("matmul", "conv")

    def is_f16_product(result: Result) -> bool:
        return result["dtype"] == "f16" and is_product(result)

    def is_f32_matmul(result: Result) -> bool:
        return "matmul/f32/" in result["case"]

    cuda, opencl = best("cuda", False), best("opencl", False)
    vendors, clblast = as_peers(best("cuda", True)), as_peers(best("opencl", True))
    torch = torch_times(results)
    # PyTorch counts beside a vendor's library, since it takes kernels that the backend refuses.
    either = {case: vendors.get(case, {}) | torch.get(case, {}) for case in vendors | torch}
    default, opencl_default = default_of("cuda"), default_of("opencl")
    winners = fastest(tuned, lambda _: True)
    after_tuning = as_peers(fastest(tuned, lambda one: not one["vendor"]))
    comparisons = [
        compare("CUDA, memory-bound, over PyTorch", default, torch, of("memory-bound")),
        compare("CUDA, matmul, over cuBLASLt", cuda, vendors, of("matmul")),
        compare("CUDA, conv, over cuDNN", cuda, either, of("conv")),
        compare("CUDA, attention, over cuDNN", default, either, of("attention")),
        compare("CUDA, one query, over cuDNN", default, either, of("decoding")),
        compare(
            "CUDA, attention's gradient, over cuDNN", default, either, of("attention_backward")
        ),
        compare("CUDA, fp8 products, over cuBLASLt", default, either, of("fp8")),
        compare("CUDA, grouped products, over PyTorch", default, either, of("grouped_matmul")),
        compare("CUDA, integer weights, over PyTorch", default, torch, of("integer weights")),
        compare("CUDA, norms, loss, cumsum, over PyTorch", default, torch, of("rows")),
        compare("CUDA, tuned with vendors, over them", winners, either, is_product),
        compare("CUDA's default over its tuned kernel", default, after_tuning, lambda _: True),
        compare("OpenCL, f32 matmul, over CLBlast", opencl, clblast, is_f32_matmul),
        compare(
            "OpenCL, memory-bound, over CUDA", opencl_default, as_peers(default), of("memory-bound")
        ),
        compare("OpenCL, f16 products, over CUDA", opencl, as_peers(cuda), is_f16_product),
        compare("OpenCL, attention, over CUDA", opencl, as_peers(cuda), of("attention")),
    ]
    return [comparison for comparison in comparisons if comparison.rows]
