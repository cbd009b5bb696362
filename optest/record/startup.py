"""Copied to `sitecustomize.py` on a recorded program's path, so that each of its Python processes runs it.

It waits for the program's own `import torch`, as programs set variables first, and many processes have none.
"""

import importlib.machinery
import importlib.util
import json
import os
import sys
from typing import Any

_FOLDER = os.path.dirname(os.path.abspath(__file__))


def _install() -> None:
    try:
        with open(os.path.join(_FOLDER, "settings.json"), encoding="utf-8") as file:
            settings = json.load(file)
        spec: Any = importlib.util.spec_from_file_location("_optest_spy", settings["spy"])
        spy = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(spy)
        spy.install(_FOLDER, settings)
    except Exception as error:
        print(f"optest record: cannot record process {os.getpid()}: {error!r}", file=sys.stderr)


class _AfterTorch:
    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        if name != "torch":
            return None
        others = (finder for finder in sys.meta_path if finder is not self and hasattr(finder, "find_spec"))
        spec: Any = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        if spec is None or spec.loader is None:
            return spec
        execute = spec.loader.exec_module

        def execute_and_install(module: Any) -> None:
            execute(module)
            if self in sys.meta_path:
                sys.meta_path.remove(self)
                _install()

        spec.loader.exec_module = execute_and_install
        return spec


def _run_the_hidden_one() -> None:
    """The environment's own `sitecustomize`, and the path as the program would have had it."""
    sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) != _FOLDER]
    spec = importlib.machinery.PathFinder.find_spec("sitecustomize")
    if spec and spec.loader:
        module = sys.modules["sitecustomize"] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)


if __name__ == "sitecustomize":
    sys.meta_path.insert(0, _AfterTorch())
    _run_the_hidden_one()
