"""Which checks an op gets in one dtype."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from optest.dtypes import DTYPES
from optest.ids import MODES
from optest.model import Case, Declaration, Op
from optest.probes import cases_of
from optest.probes.resize import second_shape
from optest.runner.settings import Settings

_QUICK_OTHER_DTYPES = 2
_LEADS = ("float32", "float64", "int32", "int64")
_SHAPE_PROBES = ("zero-dim", "empty", "rank", "broadcast", "invalid", "vector-tail", "long-axis", "layout")


@dataclass(frozen=True)
class Planned:
    """The checks of one case, as (mode, check)."""

    case: Case
    checks: tuple[tuple[str, str], ...]
    second: Case | None = None
    """The case in another shape, for dynamic mode."""


def dtypes_with_cases(op: Op) -> list[str]:
    return [dtype for dtype in op.dtypes if op.probed or any(dtype in case.dtypes for case in op.cases)]


def planned_dtypes(op: Op, settings: Settings, backend: Declaration) -> list[str]:
    selected = [dtype for dtype in dtypes_with_cases(op) if settings.selects((op.name, dtype))]
    if settings.level != "quick":
        return selected
    supported = [
        dtype for dtype in selected if op.name in backend.ops and dtype in backend.ops[op.name].dtypes
    ]
    ranked = sorted(supported or selected, key=lambda dtype: (dtype != "float32", _rank(op, dtype)))
    return [dtype for dtype in selected if dtype in ranked[: 1 + _QUICK_OTHER_DTYPES]]


def plan_op(op: Op, dtype: str, settings: Settings, backend: Declaration) -> Iterator[Planned]:
    named = settings.named_modes(op.name) - set(op.refused_modes)
    modes = [mode for mode in MODES if mode in op.modes or mode in named]
    if settings.level == "quick" and not named:
        others = [mode for mode in modes if mode != "eager" and mode in backend.modes]
        sampled = min(others, key=lambda mode: _rank(op, dtype + mode), default=None)
        modes = [mode for mode in modes if mode in ("eager", sampled)]
    by_case = any(len(pattern.parts) > 2 for pattern in settings.select)
    crossed = bool(named) or by_case or settings.level == "deep" or dtype in _lead_dtypes(op)
    for number, case in enumerate(cases_of(op, dtype, settings.seed, settings.level)):
        checks = ["raises"] if case.raises else ["output", "infer"]
        # An exact dtype gets one gradient check, which says why it has no more.
        if case.wrt and (DTYPES[dtype].inexact or number == 0):
            checks.append("grad")
        planned = plan_case(op, case, modes if crossed else _modes_for(case, modes), checks, settings)
        if planned.checks:
            yield planned


def plan_case(op: Op, case: Case, modes: Sequence[str], checks: Sequence[str], settings: Settings) -> Planned:
    selected = [
        (mode, check)
        for mode in modes
        for check in checks
        if _applies(case, mode, check) and settings.selects((op.name, case.dtype, case.name, mode, check))
    ]
    second = second_shape(op, case) if any(mode == "dynamic" for mode, _ in selected) else None
    # With nothing to vary there is no such check. Without a reference there is one, which cannot run.
    if second is None and op.reference is not None:
        selected = [(mode, check) for mode, check in selected if mode != "dynamic"]
    return Planned(case, tuple(selected), second)


def _lead_dtypes(op: Op) -> set[str]:
    """One inexact dtype and one exact one, in which every case meets every mode."""
    ranked = [dtype for dtype in _LEADS if dtype in op.dtypes] + list(op.dtypes)
    return {next((d for d in ranked if DTYPES[d].inexact == inexact), "") for inexact in (True, False)}


def _modes_for(case: Case, modes: Sequence[str]) -> list[str]:
    """A graph is built for each shape, at a cost, and shape logic seldom depends on the dtype."""
    if case.name.startswith("long-axis") and DTYPES[case.dtype].half:
        return [mode for mode in modes if mode != "dynamic"]
    about_shape = case.name.startswith(_SHAPE_PROBES) or (
        case.name.startswith("ordinary") and "axis" in case.name
    )
    return list(modes[:1] if about_shape else modes)


def _applies(case: Case, mode: str, check: str) -> bool:
    if check == "infer" and mode not in ("graph", "dynamic"):
        return False
    if check == "grad" and not DTYPES[case.dtype].inexact:
        return mode == "eager"
    # Strides are fixed numbers, and an invalid shape has no valid neighbour.
    return not (mode == "dynamic" and (case.strides or case.raises))


def _rank(op: Op, word: str) -> int:
    """A fixed order that differs from op to op, so that a catalog's samples cover everything between them."""
    return zlib.crc32(f"{word}/{op.name}".encode())
