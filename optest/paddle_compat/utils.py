"""The `utils` module of a file that has none beside it."""

from contextlib import AbstractContextManager

from optest.paddle_compat.state import flags, in_mode


def dygraph_guard() -> AbstractContextManager[None]:
    return in_mode(static=False)


def static_guard() -> AbstractContextManager[None]:
    return in_mode(static=True)


def pir_executor_guard() -> AbstractContextManager[None]:
    return flags(FLAGS_enable_pir_in_executor=True)
