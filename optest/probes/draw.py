"""Random arrays, drawn for each dtype so that they use all of its precision."""

import math

import numpy as np

from optest import dtypes
from optest.dtypes import DTYPES, Array, DType
from optest.model import Port, Shape

# An ordinary value stays this far from zero, relative to its range: tiny divisors belong to `magnitude`.
_NEAREST_TO_ZERO = 1 / 16
_ORDINARY_INTEGER = 9
# The base-2 logarithms of a product's factors sum to about a quarter of this, in the worst order.
_PRODUCT_SPREAD = 40


def port_dtype(port: Port, swept: DType) -> DType:
    return swept if port.dtype is None else DTYPES["int64" if port.dtype == "index" else port.dtype]


def signs(rng: np.random.Generator, shape: Shape) -> Array:
    return np.asarray(2 * rng.integers(2, size=shape) - 1)


def ordinary(
    rng: np.random.Generator,
    shape: Shape,
    dtype: DType,
    reach: float = 2.0,
    domain: tuple[float, float] | None = None,
) -> Array:
    """Values of both signs up to `reach`, inside the domain."""
    low, high = domain or (-math.inf, math.inf)
    if dtype.kind == "bool":
        return np.asarray(rng.random(shape) < 0.5)
    if dtype.four_bit:
        values = dtypes.widen(dtype.every_value())
        return dtype.cast(rng.choice(values[(low <= values) & (values <= high)], shape))
    if dtype.scale_only:
        return dtype.cast(2.0 ** rng.integers(-4, 3, shape))
    if dtype.integer:
        limit = round(_ORDINARY_INTEGER * max(reach / 2, 1))
        return integers(rng, shape, dtype, max(low, -limit), min(high, max(low, 0) + limit))

    def part() -> Array:
        return np.asarray(reach * rng.uniform(_NEAREST_TO_ZERO, 1, shape) * signs(rng, shape))

    if dtype.kind == "complex":
        return dtype.cast(part() + 1j * part())
    values = part()
    if domain:
        start = low if math.isfinite(low) else high - reach
        inside = start + min(reach, high - start) * rng.uniform(_NEAREST_TO_ZERO, 1 - _NEAREST_TO_ZERO, shape)
        margin = _NEAREST_TO_ZERO * min(1, high - low)
        values = np.where((low + margin < values) & (values < high - margin), values, inside)
    return dtype.cast(values)


def integers(rng: np.random.Generator, shape: Shape, dtype: DType, low: float, high: float) -> Array:
    """Whole numbers from `low` to `high` inclusive, as far as the dtype reaches."""
    first, last = math.ceil(max(low, dtype.lowest)), math.floor(min(high, dtype.largest))
    kind = np.uint64 if last >= 2**63 else np.int64
    return dtype.cast(rng.integers(min(first, last), last, shape, kind, endpoint=True))


def factors(rng: np.random.Generator, shape: Shape, dtype: DType) -> Array:
    """Values whose partial products stay in range, in any order."""
    size = max(math.prod(shape), 1)
    if dtype.kind == "bool":
        return np.asarray(rng.random(shape) > 2 / size)
    if dtype.integer:
        magnitudes = np.where(rng.random(shape) < 10 / size, rng.integers(2, 4, shape), 1)
        return dtype.cast(magnitudes * (signs(rng, shape) if dtype.kind == "signed" else 1))
    magnitudes = 2 ** (rng.uniform(-1, 1, shape) * min(1, _PRODUCT_SPREAD / size))
    if dtype.kind == "complex":
        return dtype.cast(magnitudes * np.exp(2j * np.pi * rng.random(shape)))
    return dtype.cast(magnitudes * signs(rng, shape))


def converted(values: Array, dtype: DType) -> Array:
    """A generator's values in the swept dtype. Fractions are spread out first, or most would become zero."""
    values = dtypes.widen(values) if values.dtype.name in dtypes.QUANTISED else np.asarray(values)
    if dtype.kind != "complex":
        values = np.asarray(values.real)
    if dtype.inexact:
        return dtype.cast(values)
    if dtype.kind == "bool":
        return np.asarray(values > 0)
    if values.dtype.kind == "f" and (values != np.round(values)).any():
        values = np.round(values * _ORDINARY_INTEGER / 2)
    return dtype.cast(np.abs(values) if dtype.kind == "unsigned" else values)
