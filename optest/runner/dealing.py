"""Which crossed cases each dtype gets. Shape logic seldom depends on the dtype, so dtypes share them out."""

import math
import zlib
from collections.abc import Iterator

from optest.dtypes import DTYPES
from optest.model import RESULTS, Case, Declaration, Op, Recipe
from optest.probes.crossed import PROBE, crossed_case
from optest.probes.crossing import recipes_by_name
from optest.probes.huge import huge_cases
from optest.probes.samples import sample_cases
from optest.probes.sweep import Sweep
from optest.runner.settings import Settings

_DTYPES_EACH = 3
# A built-in backend has hundreds of ops, so at each seed it gets one case in so many, and in one dtype.
_SAMPLED, _SAMPLED_IF_COMPILED = 8, 64


def crossed_cases(op: Op, dtype: str, settings: Settings, backend: Declaration) -> Iterator[Case]:
    sweep, support = Sweep(op, DTYPES[dtype], settings.seed), backend.ops[op.name]
    yield from huge_cases(sweep) if settings.level == "deep" else ()
    selected = not settings.select or any(pattern.allows_some(2, PROBE) for pattern in settings.select)
    # Planning takes longer than most single cases do.
    if not selected or any(pattern.covers((op.name, dtype, PROBE + "*")) for pattern in settings.deselect):
        return
    running = [name for name in op.dtypes if name in support.dtypes and settings.selects((op.name, name))]
    if dtype not in running:
        return
    share = 1 if _names_cases(settings) else _share(len(running), backend, settings)
    writes = (
        support.writing.out or bool(support.forms) or (support.grad and bool(op.grad) and sweep.dtype.inexact)
    )
    turn = running.index(dtype) * share // len(running)
    for name, recipe in recipes_by_name(op, settings.level == "deep").items():
        is_its_turn = (zlib.crc32(f"{op.name}/{name}".encode()) + settings.seed) % share == turn
        if is_its_turn and _is_possible(recipe, backend, writes) and settings.selects((op.name, dtype, name)):
            yield from filter(None, [crossed_case(sweep, recipe)])


def selected_samples(op: Op, dtype: str, settings: Settings) -> Iterator[Case]:
    sweep = Sweep(op, DTYPES[dtype], settings.seed)
    return sample_cases(sweep, lambda name: settings.selects((op.name, dtype, name)))


def _names_cases(settings: Settings) -> bool:
    return any(pattern.parts[2:3] not in ((), ("*",)) for pattern in settings.select)


def _share(dtypes: int, backend: Declaration, settings: Settings) -> int:
    """A dtype gets one case in so many."""
    if not backend.built_in:
        return 1 if settings.level == "deep" else math.ceil(dtypes / _DTYPES_EACH)
    return dtypes * (_SAMPLED_IF_COMPILED if backend.compiles_per_shape else _SAMPLED)


def _is_possible(recipe: Recipe, backend: Declaration, has_result_buffers: bool) -> bool:
    if recipe.layout == "reversed":
        return backend.negative_strides
    return recipe.laid_out != RESULTS or has_result_buffers
