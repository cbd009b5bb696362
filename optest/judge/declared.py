"""What the formats that a kernel declares add to its bounds. docs/precision.md explains each term."""

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.judge.terms import Terms
from optest.model import Precision, Target
from optest.values import leaves

# Each of two factors may be truncated, and so lose a whole ULP.
FACTORS = 2
# Beyond these families a sum of one sign may lie inside, as a softmax's does, where no probe sees it.
PLAIN_SUMS = ("matmul", "reduction")


def _sizes(target: Target) -> tuple[Array, Array]:
    scale = np.fmin(np.fmax(target.scale, 0), np.finfo(float).max)
    return np.fmin(np.nan_to_num(np.abs(target.values), posinf=0), scale), scale


def _terms_in(target: Target) -> float:
    return max(target.length, target.longest_sum)


def of_products(target: Target, precision: Precision) -> Array | float:
    """Each term errs by a share of itself, so this does not grow with their number."""
    products = precision.declared.products
    return FACTORS * products.eps * _sizes(target)[1] if products else 0.0


def of_accumulator(target: Target, precision: Precision, terms: Terms) -> Array | float:
    """Each addition errs by a share of the sum so far. Those errors add up where they have one sign."""
    accumulator, count = precision.declared.accumulator, _terms_in(target)
    if accumulator is None:
        return 0.0
    size, scale = _sizes(target)
    alike: Array | float = count
    if terms.op.family in PLAIN_SUMS and np.any(target.sensitivity):
        alike = np.fmin(count, np.sqrt(count) * size / target.sensitivity)
    drift = np.where(target.hardness.hard, count * scale, alike * size) / 2
    return np.asarray(
        accumulator.eps * np.fmax(accumulator.growth(count) * scale, np.sqrt(count) * scale + drift)
    )


def of_underflow(target: Target, precision: Precision) -> float:
    """Below a format's least normal number, each term errs by its spacing there."""
    declared, count = precision.declared, _terms_in(target)
    in_sums = declared.accumulator.spacing * count if declared.accumulator else 0
    return float(in_sums + FACTORS * declared.spacing * np.sqrt(count))


def typical_error(target: Target, precision: Precision, terms: Terms) -> Array | float:
    """The largest RMS error of the products and sums. Only in the result's own size do truncations add up."""
    products, (size, scale) = precision.declared.products, _sizes(target)
    # An output is also compared with the reference at truncated inputs, which takes out most of its bias.
    bias = FACTORS * size if target.accuracy == "gradient" else size
    cut = products.eps * (bias + (scale - size) / 2) if products else 0.0
    return cut + of_accumulator(target, precision, terms) + of_underflow(target, precision)


def beyond_their_range(target: Target, precision: Precision, terms: Terms) -> Array:
    """Where an input, the result or a partial sum may be too large for a declared format."""
    declared, (size, scale) = precision.declared, _sizes(target)
    largest = min(own.largest for own in declared.formats)
    inputs = (np.abs(dtypes.widen(x)) for x in leaves(terms.case.inputs) if dtypes.of(x).inexact)
    beyond = (scale > largest) | (
        np.asarray(target.hardness.hard) & any(((x > largest) & np.isfinite(x)).any() for x in inputs)
    )
    if declared.accumulator:
        beyond |= size + np.sqrt(_terms_in(target)) * target.sensitivity > declared.accumulator.largest
    return np.asarray(beyond)
