"""The cases that an author wrote, in one dtype."""

from dataclasses import replace
from typing import Any

import numpy as np

from optest import bundle, dtypes
from optest.dtypes import Array, DType
from optest.errors import Fault, describe
from optest.model import Case, Draw, Literal, Policy, Port, Shape, Trait, WrittenCase, hardness
from optest.probes import draw
from optest.probes.shapes import Dims, inputs_at, ranks_with
from optest.probes.sweep import Attrs, Sweep
from optest.values import Value, leaves, owners, with_leaves

_LEAST_LONG = 1000


def written_case(sweep: Sweep, written: WrittenCase) -> Case:
    rng = sweep.rng(written.name)
    written = replace(written, attrs=sweep.op.swept_attrs(sweep.dtype.name) | dict(written.attrs))
    given = tuple(written.inputs.get(port.name) for port in sweep.op.inputs)
    ports = [sweep.op.inputs[position] for position in owners(given)]
    arrays = [_array(sweep, rng, port, value) for port, value in zip(ports, leaves(given), strict=True)]
    inputs, attrs = with_leaves(given, arrays), written.attrs
    if written.dims is not None:
        drawn, attrs = _drawn(sweep, written, written.dims)
        pairs = zip(sweep.op.inputs, inputs, drawn, strict=True)
        inputs = tuple(own if port.name in written.inputs else other for port, own, other in pairs)
    views = {
        leaf: value.view
        for leaf, value in enumerate(_as_written(sweep, written, inputs))
        if isinstance(value, Draw) and value.view
    }
    case = Case(
        name=written.name,
        dtype=sweep.dtype.name,
        inputs=sweep.typed(inputs, attrs),
        attrs=attrs,
        seed=sweep.seed,
        traits=_traits(sweep, written, inputs),
        raises=written.raises,
        literal=Literal(written.outputs, given) if written.outputs else None,
        policy=Policy(written.tolerance),
        views=views,
    )
    if written.number is None:
        return case
    # As in the probes: dividing by a number through its reciprocal is common, and rounds twice.
    planted = dict.fromkeys(range(len(leaves(inputs))), np.array(True))
    return replace(case, number_at=sweep.op.position(written.number), contested=True, planted=planted)


def _as_written(sweep: Sweep, written: WrittenCase, inputs: tuple[Value, ...]) -> list[Any]:
    """For each leaf, what the spec says of it, or the array where `dims` drew it."""
    pairs = zip(sweep.op.inputs, inputs, strict=True)
    return leaves(written.inputs.get(port.name, value) for port, value in pairs)


def _drawn(sweep: Sweep, written: WrittenCase, dims: Dims) -> tuple[list[Value], Attrs]:
    scenario = sweep.op.scenarios.get(written.scenario or "")
    try:
        return inputs_at(sweep, written.name, ranks_with(sweep.op, dims)[0], written.attrs, scenario)[:2]
    except Exception as error:
        raise Fault(f"case {written.name!r} cannot be drawn at {dict(dims)}: {describe(error)}") from error


def written_traits(inputs: tuple[Value, ...]) -> Trait:
    """Those that the arrays show."""
    arrays = leaves(inputs)
    long = any(extent >= _LEAST_LONG for array in arrays for extent in array.shape)
    return Trait.WRITTEN | hardness.traits_of(arrays) | (Trait.LONG if long else Trait.NONE)


def _traits(sweep: Sweep, written: WrittenCase, inputs: tuple[Value, ...]) -> Trait:
    traits, given = written_traits(inputs), leaves(written.inputs.get(port.name) for port in sweep.op.inputs)
    if written.raises and _mended_by_zero_indices(sweep, written, inputs):
        return traits | Trait.STRAY_INDEX
    given = given if written.dims is None else [Draw(array.shape) for array in leaves(inputs)]
    floats = [value for value, array in zip(given, leaves(inputs), strict=True) if dtypes.of(array).inexact]
    drawn = all(isinstance(value, Draw) and value.distribution != "fill" for value in floats)
    plain = floats and drawn and Trait.LONG not in traits and not hardness.any_hard(leaves(inputs))
    return traits | Trait.PLAIN if plain else traits


def _mended_by_zero_indices(sweep: Sweep, written: WrittenCase, inputs: tuple[Value, ...]) -> bool:
    indices = [sweep.op.inputs[at].dtype == "index" for at in owners(inputs)]
    arrays = [
        np.zeros_like(array) if index else array for array, index in zip(leaves(inputs), indices, strict=True)
    ]
    testable = any(indices) and sweep.op.reference is not None
    return testable and sweep.reference(with_leaves(inputs, arrays), written.attrs) is not None


def _array(sweep: Sweep, rng: np.random.Generator, port: Port, value: Any) -> Array:
    dtype = draw.port_dtype(port, sweep.dtype)
    if not isinstance(value, Draw):
        return dtype.cast(value)
    array = _with_mixed(rng, _made(sweep, rng, port, value, dtype), value.mixed)
    return value.view.held(array) if value.view else array


def _made(sweep: Sweep, rng: np.random.Generator, port: Port, value: Draw, dtype: DType) -> Array:
    if value.file:
        return dtype.cast(_stored(value.file, value.shape))
    if value.distribution == "fill":
        return dtype.cast(np.full(value.shape, value.parameters[0]))
    if value.distribution is None or dtype.kind == "bool":
        return sweep.draw(rng, port, value.shape)
    real = _distributed(rng, value, dtype)
    return dtype.cast(real + 1j * _distributed(rng, value, dtype) if dtype.kind == "complex" else real)


def _stored(path: str, shape: Shape) -> Array:
    try:
        with open(path, "rb") as file:
            array = bundle.read(file)
    except (OSError, bundle.Unreadable) as error:
        raise Fault(f"cannot read {path}: {error}") from None
    if not isinstance(array, np.ndarray) or array.shape != shape:
        raise Fault(f"{path} does not hold an array of the shape {list(shape)}")
    return array


def _with_mixed(rng: np.random.Generator, array: Array, mixed: tuple[tuple[float, float], ...]) -> Array:
    """The first element of each row stays, so that no row is wholly masked or ignored."""
    if not mixed:
        return array
    lots, below = np.asarray(rng.random(array.shape)), 0.0
    if array.ndim and array.shape[-1] > 1:
        lots[..., 0] = 1
    for number, share in mixed:
        array[(below <= lots) & (lots < below + share)] = dtypes.of(array).cast(number)
        below += share
    return array


def _normal_within(rng: np.random.Generator, value: Draw, low: float, high: float) -> Array:
    """By the inverse of the distribution function, as clipping would make ties at the ends."""
    from scipy.special import ndtr, ndtri

    mean, deviation = value.parameters
    first, last = sorted(ndtr((end - mean) / deviation) for end in (low, high)) if deviation else (0.5, 0.5)
    return np.asarray(np.clip(mean + deviation * ndtri(rng.uniform(first, last, value.shape)), low, high))


def _distributed(rng: np.random.Generator, value: Draw, dtype: DType) -> Array:
    first, second = value.parameters
    if value.distribution == "normal":
        within = value.within
        sample = _normal_within(rng, value, *within) if within else rng.normal(first, second, value.shape)
        sample = np.asarray(sample)
        return sample if dtype.inexact else np.clip(np.round(sample), dtype.lowest, dtype.largest)
    if dtype.integer or value.distribution == "integers":
        return draw.integers(
            rng, value.shape, dtype if dtype.integer else dtypes.DTYPES["int64"], first, second
        )
    return np.asarray(rng.uniform(first, second, value.shape))
