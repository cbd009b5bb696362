"""A built-in adapter's kernel as source text, so that a script calls the framework and not optest."""

import ast
import inspect
import sys
from collections.abc import Mapping
from functools import cache
from types import FunctionType, ModuleType
from typing import Any

from optest.backends.base import Backend
from optest.errors import BadInput


class Inliner:
    def __init__(
        self, home: ModuleType, given: Mapping[str, Any] | None = None, declining: bool = True
    ) -> None:
        """The text of the adapter's modules, which `home` imports, shows the framework's public names.

        `given` holds values that the script can already name. `declining` keeps the kernel's stated limits.
        """
        self._declining = declining
        self._given = {id(value): name for name, value in (given or {}).items()}
        modules = (value for value in vars(home).values() if isinstance(value, ModuleType))
        self._homes = [module for module in modules if module.__name__.startswith("optest.")]
        self.imports: set[str] = set()
        self.definitions: dict[str, str] = {}

    def expression(self, value: Any) -> str:
        if id(value) in self._given:
            return self._given[id(value)]
        if isinstance(value, FunctionType) and value.__globals__["__name__"].startswith("optest."):
            return self._own_function(value)
        if isinstance(value, Backend):
            # A kernel without inputs asks it where to put its result.
            self.imports.add("import types")
            return f"types.SimpleNamespace(device={value.device!r})"
        if not callable(value):
            return repr(value)
        for home, dotted in ((one, name) for one in self._homes for name in _dotted_names(one)):
            root, *path = dotted.split(".")
            if isinstance(found := vars(home).get(root), ModuleType):
                for name in path:
                    found = getattr(found, name, None)
                if found is value:
                    self._define(root, vars(home)[root])
                    return dotted
        raise BadInput(f"a script cannot name the built-in kernel {value!r}")

    def _own_function(self, function: FunctionType) -> str:
        code = function.__code__
        names = list(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount])
        node = next(
            node
            for node in ast.walk(_tree(sys.modules[function.__globals__["__name__"]]))
            if isinstance(node, ast.Lambda | ast.FunctionDef)
            and min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
            == code.co_firstlineno
            and [argument.arg for argument in (*node.args.args, *node.args.kwonlyargs)] == names
        )
        if isinstance(node, ast.FunctionDef):
            # Noted first, as it may call itself.
            self.definitions[node.name] = ast.unparse(_bare(node, self._declining))
        closure = inspect.getclosurevars(function).nonlocals
        for name in dict.fromkeys(
            part.id for part in ast.walk(_bare(node, self._declining)) if isinstance(part, ast.Name)
        ):
            if name in closure or (name in function.__globals__ and name not in names):
                self._define(name, closure[name] if name in closure else function.__globals__[name])
        return ast.unparse(node) if isinstance(node, ast.Lambda) else node.name

    def _define(self, name: str, value: Any) -> None:
        if isinstance(value, ModuleType) and id(value) not in self._given:
            self.imports.add(f"import {value.__name__}" + f" as {name}" * (name != value.__name__))
        # Every script defines Unsupported itself.
        elif (
            name != "Unsupported"
            and name not in self.definitions
            and (text := self.expression(value)) != name
        ):
            self.definitions[name] = f"{name} = {text}"


@cache
def _tree(module: ModuleType) -> ast.Module:
    return ast.parse(inspect.getsource(module))


@cache
def _dotted_names(module: ModuleType) -> list[str]:
    return [ast.unparse(node) for node in ast.walk(_tree(module)) if isinstance(node, ast.Attribute)]


def _bare(node: ast.Lambda | ast.FunctionDef, declining: bool) -> ast.AST:
    """A copy without decorators and annotations, which name what the script lacks."""
    copy = ast.parse(ast.unparse(node)).body[0]
    for part in ast.walk(copy):
        if isinstance(part, ast.FunctionDef):
            part.decorator_list, part.returns = [], None
            part.body = [
                line for line in part.body if declining or not ast.unparse(line).startswith("only_if(")
            ]
        elif isinstance(part, ast.arg):
            part.annotation = None
    return copy
