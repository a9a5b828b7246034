"""A class of modules as a kernel, as KernelBench's `ModelNew` is."""

import ast
import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor, nn

from assay._arrays import DTYPE_NAMES, Refusal
from assay._callables import can_bind
from assay._constructors import Construction
from assay._modules import has_other_tensors, match_weights, state_of
from assay._runner import StagedKernel
from assay.backend import Kernel, Problem


class ModelClass(StagedKernel):
    """One module serves while it can be lent the weights. One that keeps anything else, which it
    may have made from them, is made again whenever they change."""

    def __init__(
        self,
        kind: Callable[..., nn.Module],
        problem: Problem,
        device: str,
        weights_of: Callable[[nn.Module], Sequence[str]],
        kernel_of: Callable[[nn.Module, Mapping[str, Tensor]], Kernel],
    ) -> None:
        """`weights_of` names the inputs that a module holds; `kernel_of` lends it some of them."""
        arguments = str(problem.attributes.get("init", "[]"))
        if not can_bind(inspect.signature(kind), len(ast.literal_eval(arguments))):
            raise Refusal(
                f"its constructor's parameters {inspect.signature(kind)} do not fit "
                f"the arguments in `init`, which are {arguments}"
            )
        self._make = lambda: kind(*ast.literal_eval(arguments))
        dtypes = [getattr(torch, DTYPE_NAMES[tensor.dtype]) for tensor in problem.inputs]
        self._dtype = next((x for x in dtypes if x.is_floating_point and x.itemsize > 1), None)
        self._device = device
        self._kernel_of = kernel_of

        first = Construction(self._make, {})
        candidates = first.candidates()
        shapes = {name: problem[name].shape for name in weights_of(first.module)}
        keys = match_weights({key: each.tensor for key, each in candidates.items()}, shapes)
        refuse_misfits(first.module, shapes, keys)
        self._ordinals = {name: candidates[key].ordinal for name, key in keys.items()}
        self._held = {name: key for name, key in keys.items() if candidates[key].is_held}
        self._adopt(first.module)
        self._is_remade = len(self._held) < len(keys) or self._keeps_more()
        self._weights: dict[str, Tensor] = {}
        """Those that the module was made from."""
        self._last_data: dict[str, torch.UntypedStorage] = {}
        """What the other operands held before the last call."""
        self._has_run = False

    def _adopt(self, module: nn.Module) -> None:
        self._module = module.to(device=self._device, dtype=self._dtype).eval()
        state = state_of(module)
        self._lent = {name: state[key] for name, key in self._held.items()}
        self._kernel = self._kernel_of(module, self._lent)

    def _keeps_more(self) -> bool:
        return bool(self._ordinals) and has_other_tensors(self._module, self._lent.values())

    def prepare(self, operands: Mapping[str, Any]) -> None:
        if not self._is_remade:
            return
        others = operands.keys() - self._ordinals.keys()
        earlier = self._last_data
        self._last_data = {name: operands[name].untyped_storage().clone() for name in others}
        if self._weights and all(operands[name].equal(x) for name, x in self._weights.items()):
            return
        self._weights = {name: operands[name].clone() for name in self._ordinals}
        values = {n: self._weights[name] for name, n in self._ordinals.items() if n is not None}
        self._adopt(Construction(self._make, values).module)
        if earlier:
            # The new module gets the old one's last call. So what it packs at its first call is not
            # timed, and an answer that it keeps is stale.
            self._write(earlier, operands)
            try:
                self._kernel(operands)
            finally:
                self._write(self._last_data, operands)

    def _write(self, data: Mapping[str, torch.UntypedStorage], operands: Mapping[str, Any]) -> None:
        self._wait()
        for name, storage in data.items():
            operands[name].untyped_storage().copy_(storage)
            torch.autograd.graph.increment_version(operands[name])
        self._wait()

    def _wait(self) -> None:
        if self._device != "cpu":
            torch.cuda.synchronize(self._device)

    def __call__(self, operands: Mapping[str, Any]) -> object:
        result = self._kernel(operands)
        if not self._has_run:
            self._has_run = True
            self._is_remade |= self._keeps_more()
        return result


def refuse_misfits(
    module: nn.Module, shapes: Mapping[str, Sequence[int]], keys: Mapping[str, str]
) -> None:
    """It may lack a weight that makes no difference, but not draw one in another form."""
    missing = [f"{name} {list(shape)}" for name, shape in shapes.items() if name not in keys]
    spare = [
        f"{key} {list(parameter.shape)}"
        for key, parameter in module.named_parameters()
        if key.replace(".", "_") not in keys.values()
    ]
    if missing and spare:
        raise Refusal(
            f"{type(module).__name__} cannot be given {', '.join(missing)}: "
            f"the shapes of its {', '.join(spare)} differ. "
            "Make each weight as the reference does, and then rearrange it"
        )
