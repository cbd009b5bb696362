"""Every value of a quantised input, and every value and midpoint of the format that a cast rounds to."""

import dataclasses
import math
from collections.abc import Iterator

import numpy as np

from optest import dtypes
from optest.dtypes import Array, DType
from optest.ids import attr_suffix
from optest.model import Case, Trait
from optest.model.hardness import RANGE
from optest.probes.sweep import Attrs, Sweep
from optest.values import leaves, owners, with_leaves

_MOST_CASES = 4
_ELEMENTWISE = Trait.SPECIAL | Trait.SHAPE


def exhaustive(sweep: Sweep, basic: Case) -> Iterator[Case]:
    cases = _elementwise(sweep, basic) if sweep.op.family == "elementwise" else _among_others(sweep, basic)
    return (case for case in cases if sweep.reference(case.inputs, case.attrs) is not None)


def _with(basic: Case, name: str, arrays: list[Array], traits: Trait, attrs: Attrs | None = None) -> Case:
    inputs = with_leaves(basic.inputs, arrays)
    return dataclasses.replace(
        basic, name=name, inputs=inputs, attrs=attrs or basic.attrs, traits=traits, wrt=()
    )


def _elementwise(sweep: Sweep, basic: Case) -> Iterator[Case]:
    arrays = leaves(basic.inputs)
    small = [leaf for leaf, array in enumerate(arrays) if dtypes.of(array).quantised][:2]
    for change in ({}, *sweep.attr_changes(pairs=len(arrays) == 1)):
        attrs = sweep.attrs | change
        columns = [
            grid.ravel() for grid in np.meshgrid(*(dtypes.of(arrays[at]).every_value() for at in small))
        ]
        name, given = "every-value", dict(zip(small, columns, strict=True))
        result = _rounded_to(sweep, attrs)
        if (
            not small
            and result
            and sweep.dtype.kind == "floating"
            and sweep.dtype.eps < result.eps + result.integer
        ):
            name, given = "every-midpoint", {0: _around_midpoints(result, sweep.dtype)}
        if given:
            size = len(next(iter(given.values())))
            filled = [given.get(leaf, np.resize(array, size)) for leaf, array in enumerate(arrays)]
            traits = _ELEMENTWISE | Trait.of_changes(len(change))
            yield _with(basic, f"magnitude-{name}{attr_suffix(change)}", filled, traits, attrs)


def _rounded_to(sweep: Sweep, attrs: Attrs) -> DType | None:
    """The result's dtype, if it is not the sweep's and has few enough values."""
    port = sweep.op.outputs[0]
    own = dtypes.DTYPES.get(str(attrs.get(port.dtype_attr or "") or port.dtype))
    return own if own and (own.half or own.quantised) and sweep.op.inputs[0].dtype is None else None


def _around_midpoints(result: DType, source: DType) -> Array:
    """Each value, each midpoint with the source's neighbours on both sides, and what is out of range."""
    values = dtypes.widen(result.every_value()).astype(float)
    values = np.unique(values[np.isfinite(values)])
    beyond = values[-1] + max(1, float(result.ulp(values[-1:])[0]) if result.inexact else 1)
    values = np.concatenate([[-beyond], values, [beyond]])
    midpoints = values[:-1] / 2 + values[1:] / 2
    step, special = source.ulp(midpoints), [4 * beyond, -4 * beyond, np.inf, -np.inf, np.nan, -0.0]
    return source.cast(np.concatenate([values, midpoints, midpoints - step, midpoints + step, special]))


def _among_others(sweep: Sweep, basic: Case) -> Iterator[Case]:
    """Ordinary draws meet neither the subnormals nor the highest exponents, which decoders get wrong."""
    arrays = leaves(basic.inputs)
    for leaf, (array, at) in enumerate(zip(arrays, owners(basic.inputs), strict=True)):
        own, port = dtypes.of(array), sweep.op.inputs[at]
        if not own.quantised or own.four_bit or not array.size:
            continue
        values, (low, high) = dtypes.widen(own.every_value()), port.domain or (-np.inf, np.inf)
        size = np.abs(values)
        usable = (low <= values) & (values <= high) & (size < RANGE) & ((size == 0) | (size > 1 / RANGE))
        values = values[usable][np.argsort(size[usable], kind="stable")]
        # In order of size, as a large value would hide the small ones that it is added to.
        bands = np.array_split(
            values, max(_MOST_CASES, min(4 * _MOST_CASES, math.ceil(values.size / array.size)))
        )
        for number, band in enumerate(bands):
            filled = sweep.rng(port.name).permutation(np.resize(band, array.size)).reshape(array.shape)
            name = f"magnitude-every-value-of-{port.name}-{number}"
            yield _with(basic, name, [*arrays[:leaf], own.cast(filled), *arrays[leaf + 1 :]], Trait.SPECIAL)
