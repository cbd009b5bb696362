"""Makes a file's imports find the stand-ins."""

import functools
import sys
from collections.abc import Callable, Mapping
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

_PACKAGES = ("tests", "legacy_test")


class _Aliases(MetaPathFinder, Loader):
    """Gives our modules other names. A name that maps to None is an empty package."""

    def __init__(self, homes: Mapping[str, str | None]) -> None:
        self._homes = homes

    def find_spec(self, fullname: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if fullname not in self._homes:
            return None
        return ModuleSpec(fullname, self, is_package=self._homes[fullname] is None)

    def exec_module(self, module: ModuleType) -> None:
        if home := self._homes[module.__name__]:
            sys.modules[module.__name__] = import_module(home)


def _under_every_name(module: str) -> dict[str, str]:
    names = [module, *(f"{package}.{module}" for package in _PACKAGES)]
    return dict.fromkeys(names, f"{__package__}.{module}")


@functools.cache
def install_stand_ins() -> None:
    """`op_test` is always ours. Its neighbours are the user's, and ours serve only where there are none."""
    sys.meta_path.insert(0, _Aliases(_under_every_name("op_test")))
    sys.meta_path.append(_Aliases({**_under_every_name("utils"), **dict.fromkeys(_PACKAGES)}))
    pir_utils = import_module("paddle.pir_utils")

    def test_with_pir_api(function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def in_pir(*args: Any, **kwargs: Any) -> None:
            with pir_utils.IrGuard():
                function(*args, **kwargs)

        return in_pir

    test_with_pir_api.__test__ = False  # type: ignore[attr-defined]
    vars(pir_utils).setdefault("test_with_pir_api", test_with_pir_api)


def expose_neighbours(path: Path) -> None:
    """The file's folder comes first, as for a script. Paddle keeps `white_list` in the one above."""
    sys.path.insert(0, str(path.parent))
    sys.path.append(str(path.parent.parent))
