"""Which line of the user's an op or an error comes from, as text that ends a message."""

import inspect
import linecache
import traceback
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from types import FrameType
from typing import Any

import torch
from torch import fx
from torch.overrides import TorchFunctionMode

_LIBRARIES = (
    "<frozen",
    "<string>",
    "<eval_with_key>",
    str(Path(torch.__file__).parent),
    str(Path(__file__).parent),
)
_KEY = "assay_line"


def _first_of_user(frames: Iterable[tuple[FrameType, int]]) -> str:
    for frame, number in frames:
        file = frame.f_code.co_filename
        if not file.startswith(_LIBRARIES):
            return f"\n  {file}:{number}: {linecache.getline(file, number).strip()}"
    return ""


def line_that_raised(error: BaseException) -> str:
    return _first_of_user(reversed([*traceback.walk_tb(error.__traceback__)]))


def line_of(node: fx.Node) -> str:
    return str(node.meta.get("custom", {}).get(_KEY, ""))


class MarkLines(TorchFunctionMode):
    """Puts its line on each exported node. Export itself keeps only those in a `forward`."""

    def __torch_function__(
        self,
        function: Callable[..., Any],
        types: object,
        args: Sequence[Any] = (),
        kwargs: dict[str, Any] | None = None,
    ) -> object:
        line = _first_of_user(traceback.walk_stack(inspect.currentframe()))
        with fx.traceback.annotate({_KEY: line}):
            return function(*args, **kwargs or {})
