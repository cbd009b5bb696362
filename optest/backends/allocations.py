"""Guard bands for what a kernel allocates itself, by standing in for its library's constructors."""

import contextlib
import functools
import inspect
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from optest import dtypes
from optest.backends.storage import Guarded, Watch, watch_of
from optest.model import Function


@dataclass(frozen=True)
class Allocator:
    constructors: Sequence[tuple[Any, str]]
    """Each as its owner and its name. One with `empty` in its name leaves the memory unwritten."""
    guarded: Callable[[Any, bool], tuple[Any, Watch] | None]
    """From a new tensor, and whether it is unwritten, to its like between bands. None leaves it as it is."""


def _guarded_array(array: Any, unwritten: bool) -> tuple[Any, Watch] | None:
    if type(array) is not np.ndarray or not array.size or str(array.dtype) not in dtypes.DTYPES:
        return None
    guarded = Guarded.allocate(array.size, array.dtype)
    twin = np.lib.stride_tricks.as_strided(guarded.inside, array.shape, array.strides)
    if not unwritten:
        twin[...] = array
    return twin, watch_of(guarded, lambda: guarded.whole, None, ())


NUMPY = Allocator(
    [(np, name + like) for name in ("empty", "zeros", "ones", "full") for like in ("", "_like")],
    _guarded_array,
)


@contextlib.contextmanager
def guarding(allocator: Allocator, kernels: Sequence[Function]) -> Iterator[list[tuple[str, Watch]]]:
    """Gives a list that grows by a description and a watch for each allocation of this thread."""
    watches: list[tuple[str, Watch]] = []
    listening = {threading.get_ident()}

    def stand_in(constructor: Function, name: str) -> Function:
        @functools.wraps(constructor)
        def construct(*arguments: Any, **keywords: Any) -> Any:
            thread = threading.get_ident()
            if thread not in listening or "out" in keywords:
                return constructor(*arguments, **keywords)
            # Constructors call each other, and so does guarding.
            listening.clear()
            try:
                tensor = constructor(*arguments, **keywords)
                found = allocator.guarded(tensor, "empty" in name)
            finally:
                listening.add(thread)
            if found:
                watches.append(
                    (f"the array of shape {tuple(tensor.shape)} that it made with {name}", found[1])
                )
            return found[0] if found else tensor

        return construct

    # A kernel's module may have imported a constructor by name.
    namespaces = [getattr(inspect.unwrap(kernel), "__globals__", {}) for kernel in kernels]
    with contextlib.ExitStack() as undo:
        undo.callback(listening.clear)
        for owner, name in allocator.constructors:
            constructor = getattr(owner, name)
            replacement = stand_in(constructor, name)
            undo.callback(
                *((setattr, owner, name, constructor) if name in vars(owner) else (delattr, owner, name))
            )
            setattr(owner, name, replacement)
            for names in (names for names in namespaces if names.get(name) is constructor):
                undo.callback(names.__setitem__, name, constructor)
                names[name] = replacement
        yield watches
