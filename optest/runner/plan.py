"""Which checks an op gets in one dtype."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from optest.checks import CHECKS
from optest.checks.trial import Check
from optest.conventions import NARROW_INDICES, PROMOTES, PYTHON_SCALARS, UNDEFINED_INDICES
from optest.dtypes import DTYPES, QUANTISED
from optest.ids import MODES
from optest.model import Case, Declaration, Op, Trait
from optest.probes import cases_of
from optest.probes.resize import second_shape
from optest.runner.dealing import crossed_cases, selected_samples
from optest.runner.settings import Settings
from optest.values import leaves

_QUICK_OTHER_DTYPES = 1
_LEADS = ("float32", "float64", "int32", "int64")


@dataclass(frozen=True)
class Planned:
    """The checks of one case, as (mode, check)."""

    case: Case
    checks: tuple[tuple[str, str], ...]
    second: Case | None = None
    """The case in another shape, for dynamic mode."""
    omitted: tuple[str, ...] = ()
    """The modes and checks that the backend does not offer."""


class SharedCases:
    """`cases_of` for backends that take an op in turn. It keeps the cases of the latest op."""

    def __init__(self) -> None:
        self._op: Op | None = None
        self._cases: dict[tuple[str, int, str], list[Case]] = {}

    def __call__(self, op: Op, dtype: str, seed: int, level: str) -> list[Case]:
        if op is not self._op:
            self._op, self._cases = op, {}
        if (dtype, seed, level) not in self._cases:
            self._cases[dtype, seed, level] = cases_of(op, dtype, seed, level)
        return self._cases[dtype, seed, level]


def dtypes_with_cases(op: Op) -> list[str]:
    return [dtype for dtype in op.dtypes if op.probed or any(dtype in case.dtypes for case in op.cases)]


def dtypes_for(op: Op, backend: Declaration) -> list[str]:
    """A catalog op meets the quantised dtypes that the adapter names, and no others."""
    own = dtypes_with_cases(op)
    if op.source is not None:
        return own
    named = backend.ops[op.name].dtypes if op.name in backend.ops else ()
    # Where an op has a quantised tensor of its own, to name that dtype is to speak of that tensor.
    stated = {
        *(v for attr in op.attrs.values() for v in attr.values),
        *(p.dtype for p in op.inputs + op.outputs),
    }
    takes_any = op.probed and op.family != "matrix" and not stated & set(QUANTISED)
    like_its_own = (
        name
        for name in QUANTISED
        if takes_any
        and ("bfloat16" if DTYPES[name].inexact else "int8") in own
        and not DTYPES[name].scale_only
    )
    met = [name for name in dict.fromkeys([*own, *like_its_own]) if name in named or name not in QUANTISED]
    return met or own


def planned_dtypes(op: Op, settings: Settings, backend: Declaration) -> list[str]:
    selected = [dtype for dtype in dtypes_for(op, backend) if settings.selects((op.name, dtype))]
    if settings.level != "quick":
        return selected
    supported = [
        dtype for dtype in selected if op.name in backend.ops and dtype in backend.ops[op.name].dtypes
    ]
    ranked = sorted(supported or selected, key=lambda dtype: (dtype != "float32", _rank(op, dtype)))
    return [dtype for dtype in selected if dtype in ranked[: 1 + _QUICK_OTHER_DTYPES]]


def plan_op(
    op: Op,
    dtype: str,
    settings: Settings,
    backend: Declaration,
    cases: Callable[[Op, str, int, str], list[Case]] = cases_of,
) -> Iterator[Planned]:
    settings, op = settings.about(op.name), backend.fitted(op)
    named = settings.named_modes(op.name) - set(op.refused_modes)
    modes = [mode for mode in MODES if mode in op.modes or mode in named]
    if settings.level == "quick" and not named:
        others = [mode for mode in modes if mode != "eager" and mode in backend.modes]
        sampled = min(others, key=lambda mode: _rank(op, dtype + mode), default=None)
        modes = [mode for mode in modes if mode in ("eager", sampled)]
    modes, omitted = offered_modes(op, modes, settings, backend)
    differentiates = _wants_gradients(op, dtype, settings, backend)
    if op.grad and DTYPES[dtype].inexact and not differentiates:
        omitted += ("grad",)
    crossed = any(len(pattern.parts) > 2 for pattern in settings.select) or settings.level != "standard"
    lead = dtype in _lead_dtypes(op, settings, backend)
    wanted = [check for check in CHECKS.values() if _is_wanted(check, op, settings, backend, differentiates)]
    # For a kernel that is not there, one case says as much as a hundred.
    absent = op.probed and (op.name not in backend.ops or dtype not in backend.ops[op.name].dtypes)
    by_case = any(pattern.parts[2:3] not in ((), ("*",)) for pattern in (*settings.select, *settings.require))
    level = "quick" if absent and not by_case else settings.level
    if absent:
        wanted = [check for check in wanted if not check.again]
        modes, omitted = [mode for mode in modes if mode == modes[0] or settings.names(op.name, 3, mode)], ()
    omitted = tuple(word for word in omitted if _is_selected(word, op, dtype, settings))
    samples = () if absent or level == "quick" else selected_samples(op, dtype, settings)
    for number, case in enumerate(chain(cases(op, dtype, settings.seed, level), samples)):
        case = _as_taken(case, op, backend)
        if not _is_welcome(case, op, backend):
            continue
        # An exact dtype gets one gradient check, which says why it has no more.
        checks = [check.name for check in wanted if not check.method or DTYPES[dtype].inexact or number == 0]
        chosen = modes
        if not crossed:
            if backend.compiles_per_shape and not lead and not _worth_compiling(op, case):
                continue
            usual = _usual_modes(op, case, lead, backend.compiles_per_shape)
            chosen = [mode for mode in modes if mode in usual or mode in named or mode == modes[0]]
        planned = plan_case(op, case, _for(op, backend, chosen), checks, settings)
        if planned.checks:
            yield replace(planned, omitted=omitted)
            omitted = ()
    if not absent and modes and settings.level != "quick":
        checks = [check.name for check in wanted]
        later = [
            mode for mode in modes[1:] if mode != "dynamic" and (mode in named or settings.level == "deep")
        ]
        for case in crossed_cases(op, dtype, settings, backend):
            chosen = [modes[0], *(later if case.recipe and case.recipe.only_sizes else ())]
            if (planned := plan_case(op, case, chosen, checks, settings)).checks:
                yield planned


def _for(op: Op, backend: Declaration, modes: Sequence[str]) -> list[str]:
    """Output buffers are made for one shape."""
    fills = op.name in backend.ops and backend.ops[op.name].writing.out
    return [mode for mode in modes if not (fills and mode == "dynamic")]


def _is_selected(word: str, op: Op, dtype: str, settings: Settings) -> bool:
    """Whether the run would have had this mode or check, had the backend offered it."""
    position = 3 if word in MODES else 4
    if position == 3 and settings.modes and word not in settings.modes:
        return False
    patterns = [pattern for pattern in settings.select if pattern.matches((op.name, dtype))]
    return not patterns or any(pattern.allows(position, word) for pattern in patterns)


def offered_modes(
    op: Op, wanted: Sequence[str], settings: Settings, backend: Declaration
) -> tuple[list[str], tuple[str, ...]]:
    """Those that get rows, and the rest. One that the backend lacks gets rows only where it is named."""
    kept = [mode for mode in wanted if mode in backend.modes or settings.names(op.name, 3, mode)]
    return kept, tuple(mode for mode in wanted if mode not in kept)


def _wants_gradients(op: Op, dtype: str, settings: Settings, backend: Declaration) -> bool:
    support = backend.ops.get(op.name)
    offered = support is not None and support.grad and dtype in support.dtypes
    return offered or any(settings.names(op.name, 4, name) for name, check in CHECKS.items() if check.method)


def plan_case(op: Op, case: Case, modes: Sequence[str], checks: Sequence[str], settings: Settings) -> Planned:
    selected = [
        (mode, check)
        for mode in modes
        for check in checks
        # Strides are fixed numbers, which a second shape does not fit.
        if CHECKS[check].applies(op, case, mode)
        and not (mode == "dynamic" and case.views)
        and settings.selects((op.name, case.dtype, case.name, mode, check))
    ]
    second = second_shape(op, case) if any(mode == "dynamic" for mode, _ in selected) else None
    # With nothing to vary there is no such check. Without a reference there is one, which cannot run.
    if second is None and op.reference is not None:
        selected = [(mode, check) for mode, check in selected if mode != "dynamic"]
    return Planned(case, tuple(selected), second)


def _as_taken(case: Case, op: Op, backend: Declaration) -> Case:
    """An author's Python number is a 0-d array to a kernel that was promised arrays."""
    written = Trait.WRITTEN in case.traits and case.number_at is not None
    if written and PYTHON_SCALARS not in backend.conventions_of(op.name):
        return replace(case, number_at=None, contested=False)
    return case


def _is_welcome(case: Case, op: Op, backend: Declaration) -> bool:
    """A kernel that was promised arrays, and int64 indices, could crash on anything else."""
    declared = backend.conventions_of(op.name)
    if Trait.PROMOTED in case.traits:
        given = {array.dtype.name for array in leaves(case.inputs)} - {"bool"}
        return PROMOTES in declared and op.name in backend.ops and given <= set(backend.ops[op.name].dtypes)
    if Trait.STRAY_INDEX in case.traits:
        return UNDEFINED_INDICES not in declared
    if Trait.NARROW_INDICES in case.traits:
        return NARROW_INDICES in declared
    return case.number_at is None or PYTHON_SCALARS in declared


def _lead_dtypes(op: Op, settings: Settings, backend: Declaration) -> set[str]:
    """Of those that will run, one inexact dtype and one exact one, which meet the most shapes and modes."""
    support = backend.ops.get(op.name)
    ranked = [d for d in (*_LEADS, *op.dtypes) if d in op.dtypes and settings.selects((op.name, d))]
    ranked = [dtype for dtype in ranked if support is None or dtype in support.dtypes]
    leads = [next((d for d in ranked if DTYPES[d].inexact == inexact), "") for inexact in (True, False)]
    return {leads[0] or leads[1]} if backend.compiles_per_shape else set(leads)


def _has_own_shape(op: Op, case: Case) -> bool:
    """Whether it needs a graph of its own. Most cases of hard values share one."""
    return Trait.SHAPE in case.traits or (Trait.ATTRIBUTE in case.traits and op.family != "elementwise")


def _worth_compiling(op: Op, case: Case) -> bool:
    """Shape logic seldom depends on the dtype, but an accumulator's width does."""
    if Trait.OTHER_AXIS in case.traits:
        return False
    return not _has_own_shape(op, case) or (Trait.STALLS in case.traits and DTYPES[case.dtype].half)


def _usual_modes(op: Op, case: Case, lead: bool, compiles: bool) -> Sequence[str]:
    """Each graph has its cost, and dynamic mode needs a second oracle too."""
    static = [mode for mode in MODES if mode != "dynamic"]
    if Trait.BASIC in case.traits:
        return MODES if lead or not compiles else static
    heavy = bool(case.planted) or Trait.LONG in case.traits
    if not _has_own_shape(op, case):
        return MODES if lead and (Trait.ORDER in case.traits or not heavy) else static
    if compiles or not lead:
        return static if Trait.LONG in case.traits and DTYPES[case.dtype].half and not compiles else ()
    if not DTYPES[case.dtype].inexact and any(DTYPES[dtype].inexact for dtype in op.dtypes):
        return ("graph",)
    return static if heavy else MODES


def _is_wanted(check: Check, op: Op, settings: Settings, backend: Declaration, differentiates: bool) -> bool:
    """A backend hears of an optional check that it lacks only by asking for it."""
    if not check.optional:
        return differentiates or not check.method
    if any(pattern.parts[4:] == (check.name,) for pattern in (*settings.select, *settings.require)):
        return True
    if check.waived_by in backend.conventions_of(op.name):
        return False
    by_autodiff = differentiates and op.name in backend.ops and not backend.ops[op.name].has_vjp
    return check.method in backend.derivatives and by_autodiff and settings.level != "quick"


def _rank(op: Op, word: str) -> int:
    """A fixed order that differs from op to op, so that a catalog's samples cover everything between them."""
    return zlib.crc32(f"{word}/{op.name}".encode())
