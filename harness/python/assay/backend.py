"""A backend in Python: a problem's description in, named algorithms out.

These are the plugin ABI's concepts, as plain data. `assay.check` wraps a function in a backend by
itself; write one to offer several algorithms, or to read a problem's whole description.
"""

import abc
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

Attribute: TypeAlias = bool | int | float | str | list[int] | list[float] | list[tuple[int, int]]
ArrayLibrary: TypeAlias = Literal["torch", "numpy"]
Math: TypeAlias = Literal["strict", "tf32", "fast"]

Kernel: TypeAlias = Callable[[Mapping[str, Any]], object]
"""Gets an array for every input and output, by name, and returns the outputs.

That is one array, a sequence in the problem's order, or a mapping by name. An output that is None,
or missing from a mapping, has been written in place.
"""


class InvalidLengths(ValueError):
    """The lengths or offsets among a kernel's data do not fit the rest of it."""


@dataclass(frozen=True)
class Quantization:
    """A stored integer q stands for scale * (q - zero_point)."""

    scales: list[float]
    zero_points: list[int]
    axis: int | None


@dataclass(frozen=True)
class Tensor:
    """The description of one operand.

    Its array holds the stored values. With a `channel_block` above 1, the array has blocks along
    axis 1, and one more axis at the end for the channels of a block. An `i4` or `u4`
    array is of bytes, with half the extent on the axis of stride 1, and the first of each pair in
    the low bits.
    """

    name: str
    dtype: str
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    channel_block: int = 1
    quantization: Quantization | None = None
    alias: str | None = None
    """The input whose memory this output shares."""
    optional: bool = False
    """Whether a built-in op can do without it."""


@dataclass(frozen=True)
class Problem:
    """An op and its operands, in the order of `assay ops`, with every attribute filled in."""

    op: str
    math: Math
    inputs: tuple[Tensor, ...]
    outputs: tuple[Tensor, ...]
    attributes: Mapping[str, Attribute]
    defaults: frozenset[str] = field(default_factory=frozenset)
    """The attributes that have their default values."""
    input_order: tuple[str, ...] | None = None
    """All inputs that a built-in op can have, or None for a user's own op."""
    output_order: tuple[str, ...] = ()
    """All outputs that a built-in op can have."""

    def __getitem__(self, name: str) -> Tensor:
        return {tensor.name: tensor for tensor in self.inputs + self.outputs}[name]


@dataclass(frozen=True, kw_only=True)
class Contract:
    """How a kernel computes. What a problem does not allow is dropped, not held against it."""

    operand_bits: int = 0
    accumulator: str | None = None
    transform: Literal["none", "winograd", "fft"] = "none"
    truncates: bool = False
    flushes_subnormals: bool = False
    fixed_point: bool = False
    deterministic: bool = True
    spreads_non_finite: bool = False
    partial_sum_bits: int = 0
    partial_sum_terms: int = 0


@dataclass(frozen=True)
class Algorithm:
    """One way to solve one problem."""

    name: str
    build: Callable[[], Kernel]
    contract: Contract | None = None
    """None for what kernels usually do on the device."""
    library: str = ""
    """A vendor's library and its version. Such an algorithm is a peer of the others."""
    prepare: Callable[[Mapping[str, Any]], Mapping[str, Any]] | None = None
    """Only for a vendor's: turns each new set of operands into what its kernel gets, untimed."""


class Backend(abc.ABC):
    """`assay.check` takes an instance, and `--backend FILE.py:NAME` an instance or the class."""

    name: str = "python"
    version: str = ""
    arrays: ArrayLibrary = "torch"

    @abc.abstractmethod
    def algorithms(self, problem: Problem, device: str) -> Iterable[Algorithm]:
        """Lists what applies on `device`, which is "cpu" or like "cuda:0", best guess first.

        This, `build` and a kernel's first call may raise NotImplementedError to decline the
        problem. A kernel raises IndexError for an index that is out of range, and InvalidLengths
        for lengths or offsets that do not add up.
        """
