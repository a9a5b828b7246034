"""Elementwise ATen ops, as formulas.

A field such as `{other}` is the op's argument of that name, and `{x}` its first tensor. An
activation is written as PyTorch's manual defines it, so a kernel that follows the manual passes.
"""

import math
from collections.abc import Callable
from typing import Any, TypeAlias

import torch

from assay.tracing.steps import TraceError

Formula: TypeAlias = str | Callable[..., str]
"""A function gets the op's arguments by name, and its result as `out`."""


def _sum(sign: str, first: str = "{x}", second: str = "{other}") -> Formula:
    return lambda alpha, **_: f"{first} {sign} {'' if alpha == 1 else '{alpha} * '}{second}"


def _power(exponent: object, **_: object) -> str:
    known = {
        0: "1",
        1: "{x}",
        2: "square({x})",
        3: "square({x}) * {x}",
        0.5: "sqrt({x})",
        -0.5: "rsqrt({x})",
        -1: "reciprocal({x})",
        -2: "reciprocal(square({x}))",
    }
    if isinstance(exponent, int | float) and exponent in known:
        return known[exponent]
    return "pow({x}, {exponent})"


def _pow(out: torch.Tensor, exponent: object, **_: object) -> str:
    if out.is_floating_point():
        return _power(exponent)
    if not isinstance(exponent, int):
        raise TraceError("steps have no integer power of a tensor")
    return " * ".join(["{x}"] * exponent or ["1"])


def _truncated(value: str) -> str:
    return f"select({value} < 0, -floor(-({value})), floor({value}))"


def _quotient(out: torch.Tensor, rounding_mode: str | None = None, **_: object) -> str:
    plain = "{x} / {other}"
    if out.is_floating_point():
        return {None: plain, "floor": f"floor({plain})", "trunc": _truncated(plain)}[rounding_mode]
    rest = f"sign({{x}} - {plain} * {{other}})"
    return plain if rounding_mode == "trunc" else f"{plain} - ({rest} * sign({{other}}) < 0)"


def _rest(rounding_mode: str) -> Formula:
    return lambda out, **_: f"{{x}} - ({_quotient(out, rounding_mode)}) * {{other}}"


def _whole(text: str) -> Formula:
    return lambda out, **_: text if out.is_floating_point() else "{x}"


def _round(out: torch.Tensor, decimals: int = 0, **_: object) -> str:
    if not out.is_floating_point():
        return "{x}"
    return f"round({{x}} * 1e{decimals}) / 1e{decimals}" if decimals else "round({x})"


def _clamp(**arguments: object) -> str:
    text = "{x}" if arguments.get("min") is None else "max({x}, {min})"
    return text if arguments.get("max") is None else f"min({text}, {{max}})"


def _softplus(beta: float, **_: object) -> str:
    scaled, divided = ("{x}", "") if beta == 1 else ("{x} * {beta}", " / {beta}")
    return f"select({scaled} > {{threshold}}, {{x}}, log(1 + exp({scaled})){divided})"


def _elu(alpha: float, scale: float, input_scale: float, **_: object) -> str:
    def times(factor: float, text: str) -> str:
        return text if factor == 1 else f"{factor} * {text}"

    below = times(alpha * scale, f"(exp({times(input_scale, '{x}')}) - 1)")
    return f"select({{x}} > 0, {times(scale, '{x}')}, {below})"


def _gelu(approximate: str, **_: object) -> str:
    if approximate == "none":
        return f"0.5 * {{x}} * (1 + erf({{x}} * {math.sqrt(0.5)}))"
    cubic = "{x} + 0.044715 * square({x}) * {x}"
    return f"0.5 * {{x}} * (1 + tanh({math.sqrt(2 / math.pi)} * ({cubic})))"


def _bitwise(on_bools: str) -> Formula:
    def formula(out: torch.Tensor, **_: object) -> str:
        if out.dtype != torch.bool:
            raise TraceError("steps have that only for bools")
        return on_bools

    return formula


def _bitwise_and(out: torch.Tensor, other: object, **_: object) -> str:
    if out.dtype == torch.bool:
        return "min({x}, {other})"
    if not isinstance(other, int) or other < 0 or ((other | (other - 1)) + 1) & other:
        raise TraceError("steps have that only for bools, and for a number with one run of bits")

    def low_bits(power: int) -> str:
        rest = f"{{x}} - {{x}} / {power} * {power}"
        return f"({rest} + ({rest} < 0) * {power})"

    return f"{low_bits(1 << other.bit_length())} - {low_bits(other & -other)}" if other else "0"


def _triangle(test: str) -> Formula:
    def formula(x: torch.Tensor, **_: object) -> str:
        shape = list(x.shape[-2:])
        return f"select(iota({shape}, 1) - iota({shape}, 0) {test} {{diagonal}}, {{x}}, 0)"

    return formula


def _arange(out: torch.Tensor, start: float = 0, step: float = 1, **_: object) -> str:
    text = f"iota([{out.numel()}], 0)"
    if abs(start) + abs(step) * out.numel() >= 2**31:
        text = f"cast({text}, i64)"
    return text + (" * {step}" if step != 1 else "") + (" + {start}" if start != 0 else "")


_SAME_NAME = (
    "abs cos erf exp exp2 expm1 log log1p log2 neg reciprocal relu rsqrt sigmoid sign sin sqrt tanh"
)
_COMPARISONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}

FORMULAS: dict[str, Any] = {
    **{name: f"{name}({{x}})" for name in _SAME_NAME.split()},
    **{name: f"{{x}} {sign} {{other}}" for name, sign in _COMPARISONS.items()},
    "add": _sum("+"),
    "sub": _sum("-"),
    "rsub": _sum("-", "{other}", "{x}"),
    "mul": lambda other, **_: (
        "{x}" if isinstance(other, int | float) and other == 1 else "{x} * {other}"
    ),
    "div": _quotient,
    "floor_divide": lambda out, **_: _quotient(out, "floor"),
    "remainder": _rest("floor"),
    "fmod": _rest("trunc"),
    "pow": _pow,
    "floor": _whole("floor({x})"),
    "ceil": _whole("-floor(-{x})"),
    "trunc": _whole(_truncated("{x}")),
    "round": _round,
    "sgn": "sign({x})",
    "log10": f"log({{x}}) / {math.log(10)}",
    "tan": "sin({x}) / cos({x})",
    "sinh": "(exp({x}) - exp(-{x})) / 2",
    "cosh": "(exp({x}) + exp(-{x})) / 2",
    "asinh": "sign({x}) * log(abs({x}) + sqrt(square({x}) + 1))",
    "acosh": "log({x} + sqrt(square({x}) - 1))",
    "atanh": "log((1 + {x}) / (1 - {x})) / 2",
    "hypot": "sqrt(square({x}) + square({other}))",
    "erfc": "1 - erf({x})",
    "maximum": "max({x}, {other})",
    "minimum": "min({x}, {other})",
    "fmax": "select({x} != {x}, {other}, select({other} != {other}, {x}, max({x}, {other})))",
    "fmin": "select({x} != {x}, {other}, select({other} != {other}, {x}, min({x}, {other})))",
    "clamp": _clamp,
    "clamp_min": _clamp,
    "clamp_max": _clamp,
    "where": "select({condition}, {x}, {other})",
    "masked_fill": "select({mask}, {value}, {x})",
    "tril": _triangle("<="),
    "triu": _triangle(">="),
    "arange": _arange,
    "isnan": "{x} != {x}",
    "isinf": "abs({x}) == inf",
    "logical_not": "{x} == 0",
    "logical_and": "min({x} != 0, {other} != 0)",
    "logical_or": "max({x} != 0, {other} != 0)",
    "logical_xor": "({x} != 0) != ({other} != 0)",
    "bitwise_not": lambda out, **_: "{x} == 0" if out.dtype == torch.bool else "-1 - {x}",
    "bitwise_and": _bitwise_and,
    "bitwise_or": _bitwise("max({x}, {other})"),
    "bitwise_xor": _bitwise("{x} != {other}"),
    "leaky_relu": "select({x} > 0, {x}, {x} * {negative_slope})",
    "hardtanh": "min(max({x}, {min_val}), {max_val})",
    "hardsigmoid": "min(max({x} + 3, 0), 6) / 6",
    "hardswish": "{x} * min(max({x} + 3, 0), 6) / 6",
    "softplus": _softplus,
    "elu": _elu,
    "gelu": _gelu,
    "silu": "{x} * sigmoid({x})",
    "mish": "{x} * tanh(select({x} > 20, {x}, log(1 + exp({x}))))",
}
