"""Times PyTorch as `assay bench` times a plugin."""

import statistics
from collections.abc import Callable

import torch

from yardstick_tools.torch_ops import Case, inputs_of, op_of

_SAMPLES = 20
_HOLD_CYCLES = 1_000_000  # Long enough for Python to queue the whole op behind it.


def _median_us(run: Callable[[], object]) -> float:
    # Reading evicts L2 without leaving dirty lines for the op to write back.
    evictor = torch.zeros(64 << 20, device="cuda")
    run()
    times = []
    for _ in range(_SAMPLES):
        start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
        evictor.sum()
        torch.cuda._sleep(_HOLD_CYCLES)
        start.record()
        run()
        end.record()
        end.synchronize()
        times.append(1000 * float(start.elapsed_time(end)))
    return statistics.median(times)


def torch_times(case: Case) -> dict[str, float]:
    """Microseconds, eager and compiled. A convolution is cuDNN's either way, after a search."""
    op = op_of(case)
    if op is None:
        return {}
    inputs = inputs_of(case)
    if case["op"].startswith("conv"):
        with torch.backends.cudnn.flags(enabled=True, benchmark=True, allow_tf32=False):
            return {"eager": _median_us(lambda: op(**inputs))}
    torch.compiler.reset()
    compiled = torch.compile(op, dynamic=False)
    return {
        "eager": _median_us(lambda: op(**inputs)),
        "torch.compile": _median_us(lambda: compiled(**inputs)),
    }
