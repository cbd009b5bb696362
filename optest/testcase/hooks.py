"""Methods that a test class defines and nothing calls, such as a misspelt hook."""

import dis
import inspect
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from functools import cache
from types import CodeType, FunctionType
from typing import Any

# Called by pytest or by unittest's loader, although no base class has them.
_CALLED_FROM_OUTSIDE = ("test", "runTest", "setup_", "teardown_", "__")
_NO_EFFECT = {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST"}


def watch_dead_hooks(test: Any, base: type) -> Callable[[], list[str]]:
    """Call the result after the test for the warnings. A hook may yet be called by a computed name."""
    suspects = dict(_unreached(test.__class__, base))

    def watched(name: str, hook: Callable[[], Any]) -> Callable[[], Any]:
        def call() -> Any:
            suspects.pop(name, None)
            return hook()

        return call

    for name in suspects:
        setattr(test, name, watched(name, getattr(test, name)))
    return lambda: list(suspects.values())


def does_nothing(test: Any, base: type) -> bool:
    """Whether a test method that called no check has no assertion of its own either."""
    own = _reached(type(test), base, [test._testMethodName])
    checks = any(name.startswith(("check_output", "check_grad")) for name in own)
    return not own - {test._testMethodName} or (checks and not any("assert" in name.lower() for name in own))


def why_no_check(test: Any, base: type) -> str | None:
    """For a method that ended without calling a check. None if it asserts something else instead."""
    own = _reached(type(test), base, [test._testMethodName]) - {test._testMethodName}
    for check in sorted(own & {"check_output", "check_grad"}):
        hint = f"did you mean `self.{check}(…)`? To leave a case out, call `self.skipTest`"
        return f"it names `{check}` and never calls it; {hint}"
    if any(name == "check" or "assert" in name.lower() or name in ("raises", "warns") for name in own):
        return None
    return "it reaches no check; did you mean to call `self.check_output()` or `self.check_grad(…)`?"


@cache
def _unreached(cls: type, base: type) -> tuple[tuple[str, str], ...]:
    hooks = [name for name, value in vars(cls).items() if _is_hook(value) and not _is_entry(name, base)]
    if not hooks:
        return ()
    alive = set[str]().union(*(_alive(member, base) for member in _family(cls)))
    called = [
        name for name in _alive(cls, base) if _definitions(cls, base, name) and not _is_entry(name, base)
    ]
    warnings = []
    for name in hooks:
        if name not in alive:
            near = get_close_matches(name, [*called, "setUp", "tearDown"], n=1)
            warnings.append(
                (name, f"`{name}` is never called" + (f"; did you mean `{near[0]}`?" if near else ""))
            )
    return tuple(warnings)


def _is_hook(value: object) -> bool:
    """A method without arguments. One with an empty body loses nothing by not being called."""
    if not isinstance(value, FunctionType) or len(inspect.signature(value).parameters) != 1:
        return False
    return any(
        step.opname not in _NO_EFFECT or (step.opname.endswith("CONST") and step.argval is not None)
        for step in dis.get_instructions(value)
    )


def _is_entry(name: str, base: type) -> bool:
    return name.startswith(_CALLED_FROM_OUTSIDE) or hasattr(base, name) or name == "python_api"


def _family(cls: type) -> Iterator[type]:
    """A base class may define a hook that only its subclasses call."""
    yield cls
    subclasses: list[type] = cls.__subclasses__()
    for subclass in subclasses:
        yield from _family(subclass)


@cache
def _alive(cls: type, base: type) -> set[str]:
    return _reached(cls, base, [name for name in dir(cls) if _is_entry(name, base)])


def _reached(cls: type, base: type, roots: Iterable[str]) -> set[str]:
    """Every name that these methods mention, and so on through the methods and functions that they name."""
    names, seen = set(roots), set[FunctionType]()
    pending = [function for name in names for function in _definitions(cls, base, name)]
    while pending:
        if (function := pending.pop()) in seen:
            continue
        seen.add(function)
        mentioned = _mentioned(function.__code__)
        # A decorator holds the method in its closure.
        others = [*map(function.__globals__.get, mentioned), *_closure(function)]
        pending += [other for other in others if isinstance(other, FunctionType) and _is_local(other, cls)]
        pending += [found for name in mentioned - names for found in _definitions(cls, base, name)]
        names |= mentioned
    return names


def _definitions(cls: type, base: type, name: str) -> list[FunctionType]:
    """The method, and those that it overrides for as long as each calls the next."""
    found = []
    for owner in cls.__mro__:
        if name in vars(owner) and owner not in base.__mro__:
            value = vars(owner)[name]
            function = getattr(value, "__func__", None) or getattr(value, "fget", None) or value
            if not isinstance(function, FunctionType):
                break
            found.append(function)
            if not function.__closure__ and name not in _mentioned(function.__code__):
                break
    return found


def _is_local(function: FunctionType, cls: type) -> bool:
    return function.__module__ in {owner.__module__ for owner in cls.__mro__}


def _closure(function: FunctionType) -> Iterator[object]:
    for cell in function.__closure__ or ():
        try:
            yield cell.cell_contents
        except ValueError:
            continue


@cache
def _mentioned(code: CodeType) -> frozenset[str]:
    strings = [value for value in code.co_consts if isinstance(value, str) and value.isidentifier()]
    nested = [_mentioned(value) for value in code.co_consts if isinstance(value, CodeType)]
    asserts = [
        "assert"
        for step in dis.get_instructions(code)
        if "AssertionError" in step.argrepr or step.opname == "LOAD_ASSERTION_ERROR"
    ]
    return frozenset([*code.co_names, *strings, *asserts]).union(*nested)
