"""The mode keywords of the `check_*` methods, to the checks that they ask for."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from paddle.base import core

from optest.errors import unknown
from optest.ids import MODE_FLAGS
from optest.paddle_compat.checking import Checking, Checks
from optest.paddle_compat.state import for_checking

_NOT_HONOURED = {
    "check_auto_parallel": "optest does not launch distributed runs",
    "inplace_atol": "optest does not run the old executor's in-place pass",
}
_FLAGS = frozenset({*MODE_FLAGS, *_NOT_HONOURED, "only_check_prim", "check_pir_onednn", "check_symbol_infer"})
# The keywords that may also be given by position, after the named parameters.
OUTPUT_FLAGS = (
    "check_dygraph",
    "check_prim",
    "check_prim_pir",
    "inplace_atol",
    "check_cinn",
    "only_check_prim",
)
PLACED_OUTPUT_FLAGS = (*OUTPUT_FLAGS[:3], "only_check_prim", "inplace_atol", "check_cinn")
GRAD_FLAGS = ("check_dygraph", "check_prim", "check_prim_pir", "only_check_prim", "atol", "check_cinn")
PLACED_GRAD_FLAGS = (*GRAD_FLAGS[:4], "numeric_place", *GRAD_FLAGS[4:])
_LAST_FLAGS = ("check_pir", "check_auto_parallel", "check_pir_onednn", "check_symbol_infer")


def dispatch(
    checking: Checking,
    kind: str,
    place: Any,
    flags: Mapping[str, Any],
    on_paddle: Callable[[Checking, Checks], None],
    elsewhere: Callable[[Checking, Checks], None],
) -> None:
    for flag in flags.keys() - _FLAGS:
        raise TypeError(unknown("keyword", flag, _FLAGS))
    modes = {"eager", *(mode for flag, mode in MODE_FLAGS.items() if flags.get(flag))}
    modes |= {"graph"} if flags.get("check_pir_onednn") else set()
    modes = modes & {"prim"} if flags.get("only_check_prim") else modes
    # Paddle's own harness builds PIR programs only for these places, so vendors' files never meant more.
    if checking.run.native and place is not None and not isinstance(place, core.CPUPlace | core.CUDAPlace):
        modes -= {"graph"} if "graph" not in checking.run.request.settings.modes else set()
    checks = [(mode, kind) for mode in modes]
    in_pir = "graph" in modes and (flags.get("check_pir") or flags.get("check_new_ir"))
    if kind == "output" and in_pir and flags.get("check_symbol_infer", True):
        checks.append(("graph", "infer"))
    if not checking.run.native:
        elsewhere(checking, checks)
    elif place is None:
        reason = f"Paddle's OpTest gives {checking.test.half or checking.dtype} no place to run on here"
        checking.declare(checking.selected(checks), "unsupported", reason)
    elif selected := checking.selected(checks):
        with for_checking(place):
            on_paddle(checking, selected)
    for flag in _NOT_HONOURED:
        if flags.get(flag):
            report_not_honoured(checking, kind, flag)


def report_not_honoured(checking: Checking, kind: str, flag: str) -> None:
    """No mode stands for these, so each gets a case of its own."""
    apart = Checking(checking.run, checking.test, f"{checking.case}-{flag}")
    apart.declare(apart.selected([("graph", kind)]), "unsupported", f"{flag}: {_NOT_HONOURED[flag]}")
    checking.results += apart.results


def by_position(names: Sequence[str], values: Sequence[Any]) -> dict[str, Any]:
    return dict(zip((*names, *_LAST_FLAGS), values, strict=False))
