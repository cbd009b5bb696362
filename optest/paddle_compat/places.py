"""Which devices this build has, and where a test runs."""

import os
import unittest
from typing import Any

import paddle
from paddle.base import core, framework


def custom_device() -> str | None:
    return next(iter(paddle.device.get_all_custom_device_type() or ()), None)


def has_accelerator() -> bool:
    return bool(core.is_compiled_with_cuda() or core.is_compiled_with_xpu() or custom_device())


def named_place(device: str) -> Any:
    kind, _, number = device.replace("cuda", "gpu").partition(":")
    if kind in ("cpu", "gpu", "xpu"):
        return framework._get_paddle_place(kind if kind == "cpu" else f"{kind}:{number or 0}")
    return core.CustomPlace(kind, int(number or 0))


def accelerator(number: int = 0) -> Any:
    """The build's own device, or else the CPU."""
    kind = "gpu" if core.is_compiled_with_cuda() else custom_device() or "cpu"
    return named_place(f"{kind}:{number}")


def usual_places(accelerated: bool = True) -> list[Any]:
    """The accelerator alone, unless there is none or Paddle's CI variable asks for both."""
    device = accelerator()
    others = [device] if accelerated and not isinstance(device, core.CPUPlace) else []
    both = os.environ.get("FLAGS_CI_both_cpu_and_gpu", "").lower() in ("1", "true", "on")  # noqa: SIM112
    return [core.CPUPlace()] * (both or not others) + others


def default_places(op_type: str, float16: bool, cpu_only: bool) -> list[Any]:
    on_gpu = core.is_compiled_with_cuda() and core.op_support_gpu(op_type)
    places = usual_places(not cpu_only and bool(on_gpu or custom_device()))
    if not float16:
        return places
    return [
        place
        for place in places
        if isinstance(place, core.CustomPlace)
        or (isinstance(place, core.CUDAPlace) and core.is_float16_supported(place))
    ]


def replace_absent_custom_places(device: str | None) -> None:
    """With no plugin installed, a vendor's place becomes `device`, or else skips the test that names it."""
    if custom_device():
        return

    class CustomPlace:
        def __new__(cls, kind: str, number: int = 0) -> Any:
            if device is None:
                raise unittest.SkipTest(f"Paddle has no {kind} device here; --optest-device=cpu stands in")
            return named_place(device)

    set_device = paddle.set_device

    def set_present_device(name: Any) -> Any:
        kind = name.partition(":")[0] if isinstance(name, str) else "cpu"
        return set_device(name if kind in ("cpu", "gpu", "cuda", "xpu", "ipu") else CustomPlace(kind))

    for module in (paddle, paddle.base, paddle.framework, core):
        module.CustomPlace = CustomPlace
    paddle.set_device = paddle.device.set_device = set_present_device
