"""The `crossed` probe: a recipe of sizes, layout, values, attributes and absent inputs, made into a case."""

import dataclasses
from collections.abc import Sequence
from typing import Any

import numpy as np

from optest.dtypes import Array
from optest.errors import Fault
from optest.ids import attr_suffix
from optest.model import RESULTS, Case, Op, Policy, Recipe, Trait, View
from optest.model.layout import view_in
from optest.probes import crossed_values, gradients_of
from optest.probes.crossed_values import PATTERNS
from optest.probes.elementwise import with_defined_results
from optest.probes.shapes import inputs_at, ranks_of
from optest.probes.sweep import Sweep
from optest.values import Value, leaves, map_leaves, owners, with_leaves

PROBE = "crossed"
COLLIDING, SHARED, PER_ROW = "colliding", "shared-operand", "per-row-operand"
_LEAST_LONG = 1000
_AGREED_ON_EMPTY = ("elementwise", "reduction", "along_axis", "matmul", "rearrange", "matrix")


def usual_attrs(sweep: Sweep) -> dict[str, Any]:
    """Along the last axis, which is the path that a kernel's author tunes."""
    along = sweep.op.family in ("reduction", "along_axis") and "axis" in sweep.attrs
    return sweep.attrs | ({"axis": -1} if along else {})


def name_of(op: Op, recipe: Recipe) -> str:
    usual = ranks_of(op)[0]
    every = {name: n for rank in ranks_of(op) for name, n in rank.items()}
    sizes = {name: n for name, n in recipe.dims.items() if n != every[name] or name not in usual}
    dropped = [name for name in usual if name not in recipe.dims and not op.dims[name].follows]
    layout = f"-layout={recipe.layout}" + f"-of={recipe.laid_out}" * bool(recipe.laid_out)
    return "".join(
        [
            PROBE + "-empty" * (0 in recipe.dims.values()),
            attr_suffix(sizes),
            *(f"-{name}=none" for name in (*dropped, *recipe.absent)),
            attr_suffix(recipe.changes),
            layout * bool(recipe.layout),
            f"-values={recipe.values}" * bool(recipe.values),
        ]
    )


def crossed_case(sweep: Sweep, recipe: Recipe) -> Case | None:
    """None where the op or the dtype has no such case. The reference has not seen it yet."""
    op, name = sweep.op, name_of(sweep.op, recipe)
    pattern = None if recipe.values in op.scenarios else PATTERNS.get(recipe.values)
    try:
        attrs = usual_attrs(sweep) | dict(recipe.changes)
        inputs, attrs, made = inputs_at(sweep, name, recipe.dims, attrs, op.scenarios.get(recipe.values))
    except Fault:
        raise
    except Exception:
        return None  # A spec's function may know that its op has no such size.
    inputs = [
        None if port.name in recipe.absent else value for port, value in zip(op.inputs, inputs, strict=True)
    ]
    if (op.inputs and not leaves(inputs)) or (
        pattern and not pattern.applies(dataclasses.replace(op, multiplies=sweep.multiplies), sweep.dtype)
    ):
        return None
    plain = leaves(_tidied(sweep, name, inputs, made))
    arrays = _with_values(sweep, recipe.values, inputs, plain, attrs)
    arrays = leaves(sweep.typed(with_leaves(inputs, arrays), attrs))
    views = _views(op, recipe, inputs, arrays, made)
    if recipe.layout and recipe.laid_out != RESULTS and not views:
        return None
    traits = Trait.CROSSED | Trait.SHAPE | Trait.of_changes(len(recipe.changes))
    traits |= Trait.LONG if max(recipe.dims.values(), default=0) >= _LEAST_LONG else Trait.NONE
    least = sorted(recipe.dims.values()) or [2]
    special = bool(pattern and pattern.traits) or recipe.values in op.scenarios or sweep.is_predicate
    case = Case(
        name=name,
        dtype=sweep.dtype.name,
        inputs=with_leaves(inputs, (views[at].held(a) if at in views else a for at, a in enumerate(arrays))),
        attrs=attrs,
        seed=sweep.seed,
        views=views,
        traits=traits | (Trait.SPECIAL if special else Trait.NONE),
        planted={
            at: a != b
            for at, (a, b) in enumerate(zip(arrays, plain, strict=True))
            if a is not b and pattern and special
        },
        # Frameworks disagree on which extents a layer may lack, and on reducing nothing into nothing.
        contested=least[:2] == [0, 0] or (op.family not in _AGREED_ON_EMPTY and least[0] < 2),
        policy=Policy(op.tolerance),
        result_layout=recipe.layout * (recipe.laid_out == RESULTS),
        recipe=recipe,
    )
    smooth = (pattern is None or pattern.differentiable) and not op.cotangent and sweep.dtype.inexact
    return dataclasses.replace(case, wrt=gradients_of(op, case) if smooth else ())


def _tidied(sweep: Sweep, name: str, inputs: Sequence[Value], made: set[str]) -> Sequence[Value]:
    op, rng = sweep.op, sweep.rng(name + "/answers")
    drawn = [at for at, port in enumerate(op.inputs) if port.name not in made and port.dtype is None]
    tidied = list(inputs)
    for at in drawn:
        if sweep.is_predicate:
            [tidied[at]] = map_leaves(lambda a: crossed_values.with_both_answers(rng, a), [inputs[at]])
        elif op.grad:
            [tidied[at]] = map_leaves(lambda a, at=at: crossed_values.off_round_numbers(a, at), [inputs[at]])  # type: ignore[misc]
    if op.family == "elementwise" and all(isinstance(value, np.ndarray) for value in tidied):
        return with_defined_results(sweep, leaves(tidied))
    return tidied


def _with_values(
    sweep: Sweep, values: str, inputs: Sequence[Value], plain: list[Array], attrs: dict[str, Any]
) -> list[Array]:
    arrays, operands = list(plain), [leaf for leaf in sweep.swept_leaves(inputs) if plain[leaf].size]
    if values in sweep.op.scenarios:
        return arrays
    if values == COLLIDING:
        for leaf, at in enumerate(owners(inputs)):
            if sweep.op.inputs[at].dtype == "index" and arrays[leaf].size:
                arrays[leaf] = np.full_like(arrays[leaf], arrays[leaf].min())
    elif values in (SHARED, PER_ROW) and operands:
        last, least_rank = arrays[operands[-1]], 1 + (sweep.op.family == "matmul")
        shared = last[(0,) * (last.ndim - least_rank)]
        arrays[operands[-1]] = np.array(shared if values == SHARED else last[..., :1])
    elif values and operands:
        first, axis = arrays[operands[0]], attrs.get("axis")
        along = type(axis) is int and sweep.op.family != "layer" and -first.ndim <= axis < first.ndim
        arrays[operands[0]] = crossed_values.rewritten(
            first, PATTERNS[values], attrs["axis"] if along else -1
        )
    return arrays


def _views(
    op: Op, recipe: Recipe, inputs: Sequence[Value], arrays: list[Array], made: set[str]
) -> dict[int, View]:
    views = {}
    for leaf, (array, at) in enumerate(zip(arrays, owners(inputs), strict=True)):
        name = op.inputs[at].name
        if recipe.laid_out in ("", name) and (view := view_in(recipe.layout, array.shape)):
            # Elements that share memory would spoil what a function has arranged within a slice.
            if recipe.layout == "broadcast" or name not in made or not view.overlaps(array.shape):
                views[leaf] = view
    return views
