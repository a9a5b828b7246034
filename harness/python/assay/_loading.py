"""The backend that a --backend argument names."""

import importlib.util
import sys
from pathlib import Path
from types import ModuleType

from assay._arrays import Refusal
from assay._callables import CallableBackend
from assay.backend import Backend


def import_file(path: Path) -> ModuleType:
    """Runs a user's file as a module, which can import the files beside it."""
    if not path.is_file():
        raise Refusal(f"{path}: no such file")
    # Triton and pickle look a function's module up by name, but no real module may be replaced.
    name = f"assay_user_{path.stem}"
    spec = importlib.util.spec_from_file_location(name, path.resolve())
    if spec is None or spec.loader is None:
        raise Refusal(f"{path} is no Python file")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    sys.path.append(str(path.resolve().parent))
    spec.loader.exec_module(module)
    return module


def load_backend(argument: str) -> Backend:
    if argument == "torch":
        if importlib.util.find_spec("torch") is None:
            raise Refusal(f"{sys.executable} has no PyTorch; install it with pip")
        from assay.pytorch import PyTorch

        return PyTorch()
    file, name = (argument, "ModelNew") if argument.endswith(".py") else argument.rsplit(":", 1)
    module = import_file(Path(file))
    found = getattr(module, name, None)
    if isinstance(found, type) and issubclass(found, Backend):
        return found()
    if isinstance(found, Backend):
        return found
    if callable(found):
        return CallableBackend(found, name=name)
    known = [
        key
        for key, value in vars(module).items()
        if callable(value) and getattr(value, "__module__", None) == module.__name__
    ]
    raise Refusal(
        f"{file} has no function or class '{name}'; "
        f"write {file}:NAME with one of: {', '.join(known) or '(it defines none)'}"
    )
