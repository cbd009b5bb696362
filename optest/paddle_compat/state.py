"""Paddle's global switches. A check sets those that it needs, and leaves all as the file had them."""

import contextlib
import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from unittest import mock

import numpy as np
import paddle
from paddle.base import core, framework

from optest.backends.paddle import switched


@dataclass(frozen=True)
class Mode:
    static: bool
    pir: bool

    @classmethod
    def current(cls) -> "Mode":
        return cls(not paddle.in_dynamic_mode(), _flag("FLAGS_enable_pir_api"))

    def enter(self) -> None:
        (paddle.enable_static if self.static else paddle.disable_static)()
        if self.pir != _flag("FLAGS_enable_pir_api"):
            guard = paddle.pir_utils.DygraphPirGuard if self.pir else paddle.pir_utils.DygraphOldIrGuard
            guard().__enter__()


@contextlib.contextmanager
def in_mode(static: bool, pir: bool | None = None) -> Iterator[None]:
    before = Mode.current()
    Mode(static, before.pir if pir is None else pir).enter()
    try:
        yield
    finally:
        before.enter()


@contextlib.contextmanager
def flags(**values: Any) -> Iterator[None]:
    before = paddle.get_flags(list(values))
    paddle.set_flags(values)
    try:
        yield
    finally:
        paddle.set_flags(before)


@contextlib.contextmanager
def for_checking(place: Any) -> Iterator[None]:
    """Eager mode on the place, with nothing decomposed. The file's random streams do not advance."""
    numpy_state, python_state = np.random.get_state(), random.getstate()
    try:
        with (
            in_mode(static=False, pir=True),
            framework._dygraph_place_guard(place),
            switched(core._is_fwd_prim_enabled, core._set_prim_forward_enabled, False),
            switched(core._is_bwd_prim_enabled, core._set_prim_backward_enabled, False),
            switched(core._is_eager_prim_enabled, core.set_prim_eager_enabled, False),
            # One op leaves nothing to run side by side, and starting threads takes longer than it does.
            flags(FLAGS_call_stack_level=0, FLAGS_new_executor_serial_run=True),
            # Paddle records the whole Python stack in each op that it builds.
            mock.patch.object(sys, "tracebacklimit", 1, create=True),
        ):
            yield
    finally:
        np.random.set_state(numpy_state)
        random.setstate(python_state)


def _flag(name: str) -> bool:
    return bool(core.globals()[name])
