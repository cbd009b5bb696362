"""Which devices this build has, and where a test runs."""

import os
import unittest
from dataclasses import dataclass
from typing import Any

import paddle
from paddle.base import core, framework

from optest.backends.paddle import keep_to_the_device


def custom_device() -> str | None:
    return next(iter(paddle.device.get_all_custom_device_type() or ()), None)


def has_accelerator() -> bool:
    return bool(core.is_compiled_with_cuda() or core.is_compiled_with_xpu() or custom_device())


def named_place(device: str) -> Any:
    kind, _, number = device.replace("cuda", "gpu").partition(":")
    if kind in ("cpu", "gpu", "xpu"):
        return framework._get_paddle_place(kind if kind == "cpu" else f"{kind}:{number or 0}")
    return core.CustomPlace(kind, int(number or 0))


@dataclass
class _Choice:
    device: str | None = None


_chosen = _Choice()


def choose(device: str | None) -> None:
    """`--device`, which every helper then gives in place of the build's own devices."""
    _chosen.device = device
    if device and not isinstance(named_place(device), core.CPUPlace):
        keep_to_the_device()
    _replace_absent_custom_places(device)


def accelerator(number: int = 0) -> Any:
    """The chosen device, or else the build's own, or else the CPU."""
    kind = "gpu" if core.is_compiled_with_cuda() else custom_device() or "cpu"
    return named_place(_chosen.device or f"{kind}:{number}")


def usual_places(on_gpu: bool = True) -> list[Any]:
    """A GPU takes the CPU's place, unless Paddle's CI variable asks for both. A custom device joins them."""
    if _chosen.device:
        return [accelerator()]
    gpus = [named_place("gpu")] if on_gpu and core.is_compiled_with_cuda() else []
    both = os.environ.get("FLAGS_CI_both_cpu_and_gpu", "").lower() in ("1", "true", "on")  # noqa: SIM112
    return (
        [core.CPUPlace()] * (both or not gpus)
        + gpus
        + [named_place(kind) for kind in filter(None, [custom_device()])]
    )


def default_places(op_type: str, float16: bool, cpu_only: bool) -> list[Any]:
    places = usual_places(not cpu_only and core.is_compiled_with_cuda() and core.op_support_gpu(op_type))
    if not float16 or (_chosen.device and isinstance(places[0], core.CPUPlace)):
        return places
    return [place for place in places if not isinstance(place, core.CPUPlace) and _has_float16(place)][:1]


def _has_float16(place: Any) -> bool:
    try:
        return bool(core.is_float16_supported(place))
    except TypeError:
        return True  # A build for the CPU cannot be asked about a custom place, and its kernels then tell.


def _replace_absent_custom_places(device: str | None) -> None:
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
