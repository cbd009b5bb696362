"""What a file gets when it imports `op_test`."""

import contextlib
import unittest
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import paddle
from paddle.base import core, framework

from optest import dtypes
from optest.dtypes import Array
from optest.dtypes import convert_uint16_to_float as convert_uint16_to_float
from optest.paddle_compat import places, raw_access, utils
from optest.paddle_compat.state import in_mode
from optest.paddle_compat.test_case import OpTest, Replayed, set_use_system_allocator

_set_use_system_allocator = set_use_system_allocator
# Paddle's own module imports these, and some files take them from it.
static_guard, pir_executor_guard = utils.static_guard, utils.pir_executor_guard


def convert_float_to_uint16(float_list: Any, data_format: str = "NCHW") -> Array:
    """Each value stays where it is, whatever the format."""
    return dtypes.convert_float_to_uint16(float_list)


def copy_bits_from_float_to_uint16(f: float) -> int:
    return int(dtypes.convert_float_to_uint16(f))


def randomize_probability(batch_size: int, class_num: int, dtype: Any = "float32") -> Array:
    weights = np.random.uniform(0.1, 1.0, (batch_size, class_num)).astype(dtype)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


@contextlib.contextmanager
def paddle_static_guard() -> Iterator[None]:
    """Files count on it to end in eager mode, whatever it began in."""
    paddle.enable_static()
    try:
        yield
    finally:
        paddle.disable_static()


def _marking(attribute: str) -> Callable[..., Callable[[Any], Any]]:
    """These only excuse a class from rules of Paddle's CI, and skip no test."""

    def with_reason(reason: str | None = None) -> Callable[[Any], Any]:
        if not isinstance(reason, str):
            raise AssertionError("give a reason, as a string")

        def mark(cls: Any) -> Any:
            setattr(cls, attribute, True)
            return cls

        return mark

    return with_reason


skip_check_grad_ci = _marking("no_need_check_grad")
skip_check_inplace_ci = _marking("no_need_check_inplace")


def get_numeric_gradient(
    place: Any,
    scope: Any,
    op: Any,
    inputs: Any,
    input_to_check: str,
    output_names: Sequence[str] | str,
    delta: float | None = None,
    in_place: bool = False,
) -> Array:
    if OpTest._optest_run.replaying:
        raise Replayed
    return raw_access.numeric_gradient(place, op, inputs, input_to_check, output_names)


def check_out_dtype(
    api_fn: Callable[..., Any],
    in_specs: Sequence[Sequence[Any]],
    expect_dtypes: Sequence[str],
    target_index: int = 0,
    **configs: Any,
) -> None:
    """Each spec is a shape and perhaps a dtype. The result must follow the dtype of the one at the index."""
    for expected in expect_dtypes:
        with in_mode(static=True), paddle.static.program_guard(paddle.static.Program()):
            inputs = [
                paddle.static.data(f"x{at}", shape, *(own or [expected if at == target_index else "float32"]))
                for at, (shape, *own) in enumerate(in_specs)
            ]
            got = paddle.base.data_feeder.convert_dtype(api_fn(*inputs, **configs).dtype)
        if got != expected:
            raise ValueError(f"{api_fn.__name__} gives {got} for {expected} input")


class OpTestTool:
    skip_if = staticmethod(unittest.skipIf)

    @staticmethod
    def skip_if_not_cpu() -> Any:
        return unittest.skipUnless(_on_cpu(), "it runs only on a CPU")

    @staticmethod
    def skip_if_not_cpu_bf16() -> Any:
        return unittest.skipUnless(_on_cpu() and core.supports_bfloat16(), "it needs a CPU with bfloat16")


def _on_cpu() -> bool:
    return isinstance(framework._current_expected_place(), core.CPUPlace)


# The rest is imported by the files of Paddle 3.1 and later.


def is_custom_device() -> bool:
    return places.custom_device() is not None and any(
        isinstance(p, core.CustomPlace) for p in places.usual_places()
    )


def get_device_place(device_id: int = 0) -> Any:
    return places.accelerator(device_id)


def get_device_class() -> type:
    return type(places.accelerator())


def get_device(with_device_id: bool = False) -> str:
    place = places.accelerator()
    return _numbered(place) if with_device_id else _kind(place)


def get_devices() -> list[str]:
    """Only a GPU that is the first goes without its number."""
    return [_numbered(place).replace("gpu:0", "gpu") for place in places.usual_places()]


def get_places(string_format: bool = False) -> list[Any]:
    return get_devices() if string_format else places.usual_places()


def get_cuda_version() -> int:
    """As 12060 for 12.6, and -1 without CUDA."""
    if not core.is_compiled_with_cuda() or core.is_compiled_with_rocm():
        return -1
    major, minor = paddle.version.cuda().split(".")[:2]
    return int(major) * 1000 + int(minor) * 10


def check_cudnn_version_and_compute_capability(
    min_cudnn_version: int | None = None, min_device_capability: int | None = None
) -> bool:
    if not core.is_compiled_with_cuda():
        return is_custom_device()
    capability = paddle.device.cuda.get_device_capability()[0]
    return bool(
        core.cudnn_version() >= (min_cudnn_version or 0) and capability >= (min_device_capability or 0)
    )


def _numbered(place: Any) -> str:
    return "cpu" if isinstance(place, core.CPUPlace) else f"{_kind(place)}:{place.get_device_id()}"


def _kind(place: Any) -> str:
    if isinstance(place, core.CPUPlace):
        return "cpu"
    return str({core.CUDAPlace: "gpu", core.XPUPlace: "xpu"}.get(type(place)) or place.get_device_type())
