"""Pairwise covers of the forms of `matmul`."""

from spec_tools.cover import Factors, Row, pairwise_cover
from spec_tools.operands import (
    FLOAT_TYPES,
    INTEGER_TYPES,
    product_types,
    slice_of,
    strides_in_order,
)
from spec_tools.spec_file import Case, Tensor

_SIZES = {"odd": (37, 19, 67), "aligned": (80, 48, 144)}  # M, N, K
# The batch axes of a, b and y.
_BATCHES: dict[str, tuple[list[int], list[int], list[int]]] = {
    "none": ([], [], []),
    "both": ([3], [3], [3]),
    "shared_b": ([3], [], [3]),
    "crossed": ([2, 1], [3], [2, 3]),
}
_ORDERS = ["rows", "columns", "sliced"]
_FORMS: Factors = {
    "size": list(_SIZES),
    "batch": list(_BATCHES),
    "a": _ORDERS,
    "b": _ORDERS,
    "y": _ORDERS,
    "bias": ["no", "row", "column", "full"],
    "relu": ["no", "yes"],
}


def _matrix(order: str, shape: list[int]) -> Tensor:
    if order == "columns":
        rank = len(shape)
        transposed = [*range(rank - 2), rank - 1, rank - 2]
        return {"shape": shape, "strides": strides_in_order(shape, transposed)}
    return {"shape": shape} | (slice_of(shape) if order == "sliced" else {})


def _case(row: Row) -> Case:
    m, n, k = _SIZES[row["size"]]
    a_batch, b_batch, y_batch = _BATCHES[row["batch"]]
    types = product_types(row["type"], k, n, channel_axis=len(b_batch) + 1)
    inputs = {
        "a": _matrix(row["a"], [*a_batch, m, k]) | types.data,
        "b": _matrix(row["b"], [*b_batch, k, n]) | types.weights,
    }
    if row["bias"] != "no":
        shapes = {"row": [n], "column": [m, 1], "full": [*y_batch, m, n]}
        inputs["bias"] = {"shape": shapes[row["bias"]]} | types.bias
        # A bias with one entry for all columns cannot take a scale from each.
        if row["bias"] == "column" and row["type"] == "per_channel":
            inputs["bias"]["dtype"] = "f32"
    attrs: dict[str, object] = {}
    alpha = -0.7 if row.get("alpha") == "yes" else types.alpha
    if alpha != 1:
        attrs["alpha"] = alpha
    if row["relu"] == "yes":
        attrs["activation"] = "relu"
    outputs = {"y": _matrix(row["y"], [*y_batch, m, n]) | types.result}
    return {"op": "matmul", **types.case, "inputs": inputs, "attrs": attrs, "outputs": outputs}


def matmul_covers() -> dict[str, list[Case]]:
    """The cases of each cover, by its name."""
    factors = {
        "matmul/float": {**_FORMS, "type": FLOAT_TYPES, "alpha": ["no", "yes"]},
        "matmul/integer": {**_FORMS, "type": INTEGER_TYPES},
    }
    return {name: [_case(row) for row in pairwise_cover(factors[name])] for name in factors}
