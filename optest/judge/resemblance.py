"""Which declaration of precision a result's errors look like."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from optest import dtypes
from optest.dtypes import Array, rms
from optest.judge.arrays import misfit
from optest.judge.declared import PLAIN_SUMS
from optest.judge.elements import grade
from optest.judge.population import worst_statistic
from optest.judge.rules import PASS
from optest.judge.terms import Terms
from optest.model import UNDECLARED, Arithmetic, Expected, Format, Run, Target

# The narrowest bounds first.
_USUAL: tuple[tuple[str, str | int], ...] = (
    ("intermediates", "float32"),
    ("accumulator", "float32"),
    ("products", "tf32"),
    ("intermediates", "float16"),
    ("products", "bfloat16"),
    ("intermediates", "bfloat16"),
    ("accumulator", "float16"),
    ("accumulator", "bfloat16"),
)
_COARSEST_FIRST: tuple[str | int, ...] = ("bfloat16", "float16", 13, "float32")
_FEWEST = 8
# Rounding leaves most elements with an error, and not all with the same relative one.
_WORST_OVER_MEDIAN, _LEAST_SCATTER = 64, 2.0**-8


def resembled_precision(run: Run, expected: Expected, terms: Terms) -> Arithmetic:
    """One more format to declare, under which every array passes, if the errors look like roundings."""
    if run.misuses or expected.tolerance or len(run.arrays) != len(expected.targets):
        return UNDECLARED
    both = zip(run.arrays, expected.targets, strict=True)
    pairs = [(got, target) for got, target in both if got is not None and target is not None]
    if any(misfit(got, target, terms) for got, target in pairs):
        return UNDECLARED
    pairs = [(dtypes.hermitian_part(got) if target.hermitian else got, target) for got, target in pairs]
    failing = [pair for pair in pairs if not _passes(*pair, terms)]
    if not failing or not all(_like_rounding(*pair, terms) for pair in failing):
        return UNDECLARED
    for candidate in _candidates(failing, terms):
        under = replace(terms, arithmetic=terms.arithmetic | candidate)
        if all(_passes(*pair, under) for pair in failing):
            return candidate
    return UNDECLARED


def _passes(got: Array, target: Target, terms: Terms) -> bool:
    graded = grade(got, target, terms)
    return bool((graded.grade <= PASS).all()) and not worst_statistic(graded)


def _like_rounding(got: Array, target: Target, terms: Terms) -> bool:
    """A defect that only hard values or a few places show is no matter of precision."""
    if not dtypes.of(got).inexact or dtypes.of(got).quantised or target.accuracy == "exact":
        return False
    graded, errors = grade(got, target, terms), dtypes.widen(got) - target.values
    usable = target.judged & ~np.asarray(target.hardness.hard) & np.isfinite(errors) & (target.values != 0)
    if usable.sum() < _FEWEST or ((graded.grade > PASS).any() and not (graded.grade > PASS)[usable].any()):
        return False
    shares = (np.abs(errors) / (target.scale + target.undeclared))[usable]
    right, errors = target.values[usable], errors[usable]
    scatter = rms(errors - right * np.vdot(right, errors) / np.vdot(right, right))
    return bool(
        shares.max() <= _WORST_OVER_MEDIAN * np.median(shares) and scatter >= _LEAST_SCATTER * rms(errors)
    )


def _candidates(failing: Sequence[tuple[Array, Target]], terms: Terms) -> Iterator[Arithmetic]:
    """Results that are all numbers of a narrow format were last rounded to it."""
    values = np.concatenate([dtypes.widen(got).ravel() for got, _ in failing])
    dtype, plain = dtypes.of(failing[0][0]), terms.op.family in PLAIN_SUMS
    holding = (n for n in _COARSEST_FIRST if np.array_equal(Format.parse(n).rounded(values), values, True))
    held = next(holding, None)
    # Products that are coarser than declared are likelier than a second narrow format.
    choices = sorted(_USUAL, key=lambda choice: not (terms.arithmetic.products and choice[0] == "products"))
    if terms.op.family == "elementwise":
        choices = []
    elif terms.op.family == "matmul":
        choices = [choice for choice in choices if choice[0] != "intermediates"]
    if held and (dtype.half or Format.parse(held).eps > dtype.eps):
        keys = ("accumulator",) if plain or isinstance(held, int) else ("intermediates", "accumulator")
        choices = [*((key, held) for key in keys), *choices]
    for key, name in choices:
        if candidate := Arithmetic.parse({key: name}).bearing_on(terms.op):
            yield candidate
