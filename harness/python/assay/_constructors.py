"""Makes a module so that its constructor sees given weights, and packs or folds those."""

import dataclasses
import traceback
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.utils._python_dispatch import TorchDispatchMode

from assay._modules import SEED, state_of
from assay._outputs import leaves

OVERWRITING = ("fill_", "zero_", "copy_")
TRANSPOSING = ("t", "transpose", "permute")


@dataclasses.dataclass
class Origin:
    """A tensor that a constructor draws or registers, and has made from no other weight."""

    tensor: Tensor
    ordinal: int | None = None
    """Among the constructor's origins. None for one that only the finished module shows."""
    owner: nn.Module | None = None
    name: str = ""
    is_held: bool = False
    """Whether the finished module has it as it was."""


def memory_of(tensor: Tensor) -> object:
    return tensor.untyped_storage() if tensor.layout == torch.strided else tensor


def is_initialising() -> bool:
    """Some of torch.nn.init's functions do arithmetic on what they have drawn."""
    return any(frame.f_globals is vars(nn.init) for frame, _ in traceback.walk_stack(None))


class Construction(TorchDispatchMode):
    """One run of a constructor. `values` take the place of the origins with those ordinals."""

    def __init__(self, make: Callable[[], nn.Module], values: Mapping[int, Tensor]) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._values = values
        self._origins: dict[object, Origin] = {}
        self._weights: set[object] = set()
        """Memory that is in use as a weight, or has been made from one."""
        self._derived: set[object] = set()
        self._read: set[object] = set()
        self._replaced: set[object] = set()
        """Memory that took another weight's values before its own were read."""
        hooks = nn.modules.module
        with (
            torch.random.fork_rng(devices=[]),
            hooks.register_module_parameter_registration_hook(self._register),
            hooks.register_module_buffer_registration_hook(self._register),
        ):
            torch.default_generator.manual_seed(SEED)
            with self:
                self.module = make()

    def candidates(self) -> dict[str, Origin]:
        """What may stand for a problem's weights, by name. The likeliest come first."""
        paths = {module: path for path, module in self.module.named_modules()}
        left = {}
        for memory, origin in sorted(self._origins.items(), key=lambda each: not each[1].name):
            path = paths.get(origin.owner, f"#{origin.ordinal}")
            if memory not in self._replaced:
                left[f"{path}.{origin.name}".lstrip(".").replace(".", "_")] = origin
        found = {}
        for key, tensor in state_of(self.module).items():
            origin = self._origins.get(memory_of(tensor)) or Origin(tensor)
            if memory_of(tensor) not in self._derived and tensor.is_set_to(origin.tensor):
                found[key] = dataclasses.replace(origin, is_held=True)
            elif key in left:
                found[key] = left[key]
        taken = {origin.ordinal for origin in found.values()}
        return found | {
            key: origin
            for key, origin in left.items()
            if key not in found and origin.ordinal not in taken
        }

    def _origin_of(self, tensor: Tensor) -> Origin:
        new = Origin(tensor.detach(), len(self._origins))
        return self._origins.setdefault(memory_of(tensor), new)

    def _give_values(self, origin: Origin) -> None:
        if origin.ordinal is not None and origin.ordinal in self._values:
            origin.tensor.data.copy_(self._values[origin.ordinal].reshape(origin.tensor.shape))

    def _register(self, owner: nn.Module, name: str, tensor: Tensor | None) -> None:
        if tensor is not None and memory_of(tensor) not in self._weights:
            origin = self._origin_of(tensor)
            origin.owner, origin.name = owner, name
            with torch.utils._python_dispatch._disable_current_modes():
                self._give_values(origin)
            self._weights.add(memory_of(tensor))

    def __torch_dispatch__(
        self,
        func: Any,
        types: object,
        args: Sequence[Any] = (),
        kwargs: Mapping[str, Any] | None = None,
    ) -> object:
        result = func(*args, **(kwargs or {}))
        name = func.overloadpacket.__name__
        draws = torch.Tag.nondeterministic_seeded in func.tags
        overwrites = draws or name in OVERWRITING
        takes_only_shape = name.endswith("_like") or name.startswith("new_")
        given = leaves([] if takes_only_shape else [args[overwrites:], kwargs])
        read = {memory_of(each) for each in given if isinstance(each, Tensor)}
        for tensor in (each for each in leaves(result) if isinstance(each, Tensor)):
            memory = memory_of(tensor)
            if func.is_view:
                self._weights |= {memory} if name in TRANSPOSING else set()
            elif read & self._weights and not is_initialising():
                self._read |= read
                self._weights.add(memory)
                self._derived.add(memory)
                self._replaced |= {memory} - self._read if overwrites else set()
            elif memory not in self._derived and (draws or memory in self._origins):
                self._give_values(self._origin_of(tensor))
        return result
