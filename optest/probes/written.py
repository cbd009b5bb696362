"""The cases that an author wrote, in one dtype."""

from typing import Any

import numpy as np

from optest import dtypes
from optest.dtypes import Array, DType
from optest.model import Case, Draw, Literal, Port, WrittenCase
from optest.probes import draw
from optest.probes.sweep import Sweep
from optest.values import Value, leaves, owners, with_leaves

# Beyond these an author's values, or the length of an axis, count as extreme.
_LARGEST_ORDINARY, _SMALLEST_ORDINARY_PEAK, _LONGEST_ORDINARY = 16.0, 2.0**-10, 2**16


def written_case(sweep: Sweep, written: WrittenCase) -> Case:
    rng = sweep.rng(written.name)
    given = tuple(written.inputs.get(port.name) for port in sweep.op.inputs)
    ports = [sweep.op.inputs[position] for position in owners(given)]
    arrays = [_array(sweep, rng, port, value) for port, value in zip(ports, leaves(given), strict=True)]
    inputs = with_leaves(given, arrays)
    return Case(
        name=written.name,
        dtype=sweep.dtype.name,
        inputs=inputs,
        attrs=written.attrs,
        seed=sweep.seed,
        extreme=looks_extreme(inputs),
        raises=written.raises,
        literal=Literal(written.outputs, given) if written.outputs else None,
        tolerance=written.tolerance,
    )


def looks_extreme(inputs: tuple[Value, ...]) -> bool:
    for array in leaves(inputs):
        if dtypes.of(array).inexact and array.size:
            peak = np.abs(dtypes.widen(array)).max()
            if not (peak == 0 or _SMALLEST_ORDINARY_PEAK <= peak <= _LARGEST_ORDINARY):
                return True
            if array.size > _LONGEST_ORDINARY:
                return True
    return False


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
