"""The cases that an author wrote, in one dtype."""

from dataclasses import replace
from typing import Any

import numpy as np

from optest import dtypes
from optest.dtypes import Array, DType
from optest.errors import Fault, describe
from optest.model import Case, Draw, Literal, Policy, Port, Trait, WrittenCase, hardness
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
    return Case(
        name=written.name,
        dtype=sweep.dtype.name,
        inputs=sweep.typed(inputs, attrs),
        attrs=attrs,
        seed=sweep.seed,
        traits=_traits(sweep, written, inputs),
        raises=written.raises,
        literal=Literal(written.outputs, given) if written.outputs else None,
        policy=Policy(written.tolerance),
    )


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
    drawn = all(isinstance(value, Draw) for value in floats)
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
    if value.distribution is None or dtype.kind == "bool":
        return sweep.draw(rng, port, value.shape)
    real = _distributed(rng, value, dtype)
    return dtype.cast(real + 1j * _distributed(rng, value, dtype) if dtype.kind == "complex" else real)


def _distributed(rng: np.random.Generator, value: Draw, dtype: DType) -> Array:
    first, second = value.parameters
    if value.distribution == "normal":
        sample = np.asarray(rng.normal(first, second, value.shape))
        return sample if dtype.inexact else np.clip(np.round(sample), dtype.lowest, dtype.largest)
    if dtype.integer or value.distribution == "integers":
        return draw.integers(
            rng, value.shape, dtype if dtype.integer else dtypes.DTYPES["int64"], first, second
        )
    return np.asarray(rng.uniform(first, second, value.shape))
