"""A list of steps, and which of its tensors each meta tensor's memory holds.

Following memory rather than tensors is what makes every view and in-place op come out right:
PyTorch works out the strides, and a step reads or writes through them.
"""

import math
import string
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import torch
from torch import Tensor

Keys: TypeAlias = dict[str, Any]
Operand: TypeAlias = str | Keys
"""A tensor's name, or a view."""
Scalar: TypeAlias = bool | int | float


class TraceError(Exception):
    """A reference does something that steps cannot say."""


@dataclass(frozen=True)
class _Content:
    name: str
    layout: Tensor
    """Where in the memory each element of the named tensor lies. It has no gaps."""
    number: Scalar | None = None
    """What every element is, if that is known."""


def dtype_name(dtype: torch.dtype) -> str:
    if dtype.is_complex:
        raise TraceError("steps have no complex numbers")
    return str(dtype).removeprefix("torch.")


def tensor_keys(tensor: Tensor) -> Keys:
    return {"shape": list(tensor.shape), "dtype": dtype_name(tensor.dtype)}


def viewed_name(operand: Operand) -> str:
    return operand if isinstance(operand, str) else viewed_name(operand["of"])


def _memory_order(tensor: Tensor) -> list[int]:
    strides = tensor.stride()
    return sorted(range(tensor.ndim), key=lambda axis: -strides[axis])


def _lie_alike(a: Tensor, b: Tensor) -> bool:
    return (a.shape, a.storage_offset()) == (b.shape, b.storage_offset()) and all(
        a.stride(axis) == b.stride(axis) for axis in range(a.ndim) if a.shape[axis] > 1
    )


def _view(content: _Content, tensor: Tensor) -> Operand:
    """Of row-major content, in the plainest words that a spec has for it."""
    order = _memory_order(tensor)
    sorted_axes = tensor.permute(order)
    if tensor.numel() != content.layout.numel() or not sorted_axes.is_contiguous():
        window = {"shape": list(tensor.shape), "strides": list(tensor.stride())}
        offset = tensor.storage_offset() if tensor.numel() else 0
        return {"of": content.name, "strided": window | {"offset": offset}}
    if tensor.is_contiguous():
        return {"of": content.name, "reshape": list(tensor.shape)}
    view: Keys = {"of": content.name}
    if sorted_axes.shape != content.layout.shape:
        view["reshape"] = list(sorted_axes.shape)
    return view | {"transpose": [order.index(axis) for axis in range(tensor.ndim)]}


def _literal(number: Scalar) -> str:
    if isinstance(number, complex):
        raise TraceError("steps have no complex numbers")
    text = repr(int(number) if isinstance(number, bool) else number)
    return f"({text})" if math.copysign(1, number) < 0 else text


class Steps:
    """All methods take meta tensors, and must be called outside the recorder's dispatch mode."""

    def __init__(self, attributes: Iterable[str]) -> None:
        self.label = "t"
        """What new tensors are named after."""
        self.constants: dict[str, Tensor] = {}
        self._steps: list[Keys] = []
        self._shapes: dict[str, Keys] = {}
        self._names: set[str] = set()
        self._contents: dict[torch.UntypedStorage, _Content] = {}
        self._written: set[torch.UntypedStorage] = set()
        # In a formula, the name of one of the case's attributes stands for its value.
        self._letters = [letter for letter in string.ascii_lowercase if letter not in attributes]

    def claim(self, wanted: str) -> str:
        """A name that no tensor has yet."""
        name, count = wanted, 1
        while name in self._names:
            count += 1
            name = f"{wanted}_{count}"
        self._names.add(name)
        return name

    def hold(self, tensor: Tensor, name: str, number: Scalar | None = None) -> None:
        """Says that a fresh tensor's elements are those of the named one."""
        layout = tensor.detach()  # An op such as squeeze_ may change the tensor itself.
        self._contents[tensor.untyped_storage()] = _Content(name, layout, number)

    def constant(self, values: Tensor, name: str = "") -> Tensor:
        """A meta tensor that stands for real values. A lone number with no name is no input."""
        if values.is_complex():
            return torch.view_as_complex(self.constant(torch.view_as_real(values), name))
        tensor = torch.empty(values.shape, dtype=values.dtype, device="meta")
        if values.numel() == 1 and not name:
            self.fill(tensor, values.item())
        else:
            name = self.claim(name or f"constant_{len(self.constants)}")
            self.constants[name] = values.detach()
            self.hold(tensor, name)
        return tensor

    def number(self, tensor: Tensor) -> Scalar | None:
        return self._content(tensor).number

    def operand(self, tensor: Tensor) -> Operand:
        content = self._content(tensor)
        if _lie_alike(tensor, content.layout):
            return content.name
        if not content.layout.is_contiguous():
            content = self._copy_memory(tensor)
        return content.name if _lie_alike(tensor, content.layout) else _view(content, tensor)

    def add(
        self,
        op: str,
        inputs: Mapping[str, Tensor | None],
        outputs: Tensor | Mapping[str, Tensor],
        *,
        states_shape: bool = False,
        **attrs: object,
    ) -> None:
        """Adds a step that computes fresh tensors. A lone one is the op's `y`."""
        given = {key: tensor for key, tensor in inputs.items() if tensor is not None}
        results = {"y": outputs} if isinstance(outputs, Tensor) else outputs
        names = {key: self.claim(self.label) for key in results}
        step: Keys = {"op": op, "inputs": {key: self.operand(x) for key, x in given.items()}}
        step |= {"outputs": names, "attrs": attrs}
        dtype = next(iter(results.values())).dtype
        if not given or dtype != next(iter(given.values())).dtype:
            step["dtype"] = dtype_name(dtype)
        self._steps.append({key: value for key, value in step.items() if value})
        for key, tensor in results.items():
            self.hold(tensor, names[key])
            if states_shape:
                self._shapes[names[key]] = {"shape": list(tensor.shape)}

    def formula(self, out: Tensor, text: str, /, **values: Tensor | Scalar) -> None:
        """Computes `out` by a formula, in which `{name}` stands for one of `values`."""
        words: dict[str, str] = {}
        tensors: dict[str, Tensor] = {}
        for key, value in values.items():
            if f"{{{key}}}" not in text:
                continue
            if not isinstance(value, Tensor):
                words[key] = _literal(value)
            elif (number := self.number(value)) is not None:
                words[key] = _literal(number)
            else:
                tensors[key] = value
        # A step's type is that of its first float, and a quotient of integers would truncate.
        leads = [key for key, x in tensors.items() if x.dtype == out.dtype]
        if out.is_floating_point() and not any(x.is_floating_point() for x in tensors.values()):
            tensors = {key: self.cast(x, out.dtype) for key, x in tensors.items()}
        letters = dict(
            zip(leads + [k for k in tensors if k not in leads], self._letters, strict=False)
        )
        self.add(
            "expr",
            {letter: tensors[key] for key, letter in letters.items()},
            out,
            states_shape=all(x.shape != out.shape for x in tensors.values()),
            formula=text.format(**words, **letters),
        )

    def fill(self, out: Tensor, number: Scalar) -> None:
        if not out.is_floating_point():
            number = bool(number) if out.dtype == torch.bool else int(number)
        elif not isinstance(number, complex):
            number = float(number)
        self.formula(out, "{number}", number=number)
        self.hold(out, self._content(out).name, number)

    def assign(self, out: Tensor, x: Tensor) -> None:
        """Makes the fresh `out` hold the values of `x`, in its own type and shape."""
        if (number := self.number(x)) is not None:
            self.fill(out, number)
        elif x.shape != out.shape:
            self.assign(out, x.expand(out.shape))
        elif x.dtype == out.dtype and isinstance(name := self.operand(x), str):
            self.hold(out, name)
        elif x.dtype == out.dtype:
            self.add("copy", {"x": x}, out)
        elif not (x.is_floating_point() and out.is_floating_point()):
            self.add("expr", {self._letters[0]: x}, out, formula=self._letters[0])
        else:
            self.add("cast", {"x": x}, out)

    def cast(self, x: Tensor, dtype: torch.dtype) -> Tensor:
        if x.dtype == dtype:
            return x
        out = x.new_empty(x.shape, dtype=dtype)
        self.assign(out, x)
        return out

    def overwrite(self, target: Tensor, x: Tensor) -> None:
        """Writes `x` into a tensor's memory, for all its views to see."""
        self._written.add(target.untyped_storage())
        if _lie_alike(target, self._content(target).layout):
            self.assign(target, x)
        elif target.numel() > 0:
            source = self.operand(self.cast(x, target.dtype).expand(target.shape))
            # A tensor of the spec keeps its values, as clones go by its name too.
            self._copy_step(source, _view(self._copy_memory(target), target))

    def was_written(self, tensor: Tensor) -> bool:
        return tensor.untyped_storage() in self._written

    def export(self, name: str, tensor: Tensor) -> None:
        """Gives the tensor's present values a claimed name."""
        self._copy_step(self.operand(tensor), name)

    def definition(self, inputs: set[str], outputs: Iterable[str]) -> tuple[Keys, set[str]]:
        """The `reference` that computes `outputs` and takes `inputs`; and all that it reads."""
        needed = set(outputs)
        kept: list[Keys] = []
        for step in reversed(self._steps):
            if needed.intersection(map(viewed_name, step["outputs"].values())):
                needed.update(map(viewed_name, step.get("inputs", {}).values()))
                kept.insert(0, step)
        # A spec may not have an input that no step reads.
        for name in sorted(inputs - needed):
            unused = self.claim("unused")
            kept.append({"op": "copy", "inputs": {"x": name}, "outputs": {"y": unused}})
        shapes = {name: keys for name, keys in self._shapes.items() if name in needed}
        return {"steps": kept} | ({"outputs": shapes} if shapes else {}), needed | inputs

    def _content(self, tensor: Tensor) -> _Content:
        content = self._contents.get(tensor.untyped_storage())
        if content is None:
            raise TraceError("it reads a tensor whose values are unknown")
        if content.layout.dtype != tensor.dtype:
            raise TraceError(
                f"steps cannot read the bits of {content.layout.dtype} as {tensor.dtype}"
            )
        return content

    def _copy_step(self, source: Operand, target: Operand) -> None:
        self._steps.append({"op": "copy", "inputs": {"x": source}, "outputs": {"y": target}})

    def _copy_memory(self, tensor: Tensor) -> _Content:
        """Moves all that the tensor's memory holds to a new name, in the order in which it lies."""
        old = self._content(tensor)
        order = _memory_order(old.layout)
        name = self.claim(old.name)
        if old.layout.is_contiguous():
            self._copy_step(old.name, name)
            self.hold(old.layout, name)
        else:
            self._copy_step({"of": old.name, "transpose": order}, name)
            self.hold(old.layout.permute(order), name)
        return self._content(tensor)
