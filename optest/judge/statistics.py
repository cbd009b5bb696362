"""Whether numbers are uniform and independent. docs/random.md derives the chance of a false alarm.

Each number is known only to lie between two limits, and doubt always counts in the kernel's favour.
Every bound is Hoeffding's or Chernoff's, and so holds for a sample of any size.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from optest.dtypes import Array

FALSE_ALARM = 1e-15
"""For one sample, over all of the tests below."""

_TAILS = 2.0 ** -np.arange(7, 21)
_COARSE = np.unique([*np.linspace(0, 1, 65), *_TAILS, *(1 - _TAILS)])
_FINE = np.linspace(0, 1, 1025)
_EDGES = np.union1d(_COARSE, _FINE)
_FIRST, _LAST = (
    np.searchsorted(_EDGES, np.concatenate([_COARSE[among], neighbours]))
    for among, neighbours in zip(np.triu_indices(len(_COARSE), 1), (_FINE[:-1], _FINE[1:]), strict=True)
)
# Each has half of the chance. The second shows draws that share only their distance from the median.
_HALVES = {"lower half": (0.0, 0.5), "middle half": (0.25, 0.75)}


@dataclass(frozen=True)
class Sample:
    """The first axis counts calls, and the others are those of one call's draws."""

    low: Array
    high: Array

    @cached_property
    def signs(self) -> dict[str, Array]:
        """For each half, 1 inside it, -1 outside, and 0 in doubt."""
        low, high = self.low.clip(0, 1), self.high.clip(0, 1)
        return {
            name: 1.0 * ((low >= start) & (high <= end)) - ((high < start) | (low > end))
            for name, (start, end) in _HALVES.items()
        }


@dataclass(frozen=True)
class Departure:
    symptom: str
    rule: str
    words: str
    exponent: float
    """One test would see as much with a chance below exp(-exponent)."""


Test = Callable[[Sample], Iterator[tuple[int, Departure]]]
"""For each family of two-sided tests, their number, and the largest departure among them."""


def departure_in(sample: Sample) -> Departure | None:
    """By a union bound, a sound sample has one with a chance below FALSE_ALARM."""
    if not sample.low.size:
        return None
    found = [pair for test in _TESTS for pair in test(sample)]
    limit = math.log(2 * sum(count for count, _ in found) / FALSE_ALARM)
    # The strongest says what is wrong. A bias shows in the other tests too, though more weakly.
    strongest = max((departure for _, departure in found), key=lambda departure: departure.exponent)
    return strongest if strongest.exponent > limit else None


def _frequencies(sample: Sample) -> Iterator[tuple[int, Departure]]:
    """The count between two quantiles is binomial."""
    total = sample.low.size
    low, high = (np.sort(limit.clip(0, 1), axis=None) for limit in (sample.low, sample.high))

    def below(limits: Array, side: str) -> Array:
        return np.asarray(np.searchsorted(limits, _EDGES, side) / total)  # type: ignore[call-overload]

    least = below(high, "right")[_LAST] - below(low, "left")[_FIRST]
    most = below(low, "right")[_LAST] - below(high, "left")[_FIRST]
    right = _EDGES[_LAST] - _EDGES[_FIRST]
    seen = np.clip(right, least, most)
    exponents = total * (_divergence(seen, right) + _divergence(1 - seen, 1 - right))
    at = int(np.argmax(exponents))
    words = (
        f"{total * seen[at]:,.0f} of {total:,} draws lie between the quantiles {_EDGES[_FIRST[at]]:.6g} and "
        f"{_EDGES[_LAST[at]]:.6g} of their distribution, where about {total * right[at]:,.0f} should."
    )
    yield len(right), Departure("distribution", "frequency", words, float(exponents[at]))


def _divergence(seen: Array, right: Array) -> Array:
    with np.errstate(all="ignore"):
        return np.where(seen > 0, seen * np.log(seen / right), 0)


def _places(sample: Sample) -> Iterator[tuple[int, Departure]]:
    """A bias in one row, column or element would be lost among all the others."""
    rank = sample.low.ndim - 1
    kept = dict.fromkeys([*((axis,) for axis in range(1, rank + 1)), tuple(range(1, rank + 1))])
    for half, signs in sample.signs.items():
        for axes in kept:
            others = tuple(axis for axis in range(rank + 1) if axis not in axes)
            sums, doubts = signs.sum(others, keepdims=True), (signs == 0).sum(others, keepdims=True)
            terms = signs.size // sums.size
            exponents = _hoeffding(sums, doubts, terms)
            at = np.unravel_index(np.argmax(exponents), sums.shape)
            place = ", ".join(str(at[axis]) if axis in axes else ":" for axis in range(1, rank + 1))
            words = (
                f"{_agreeing(sums[at], terms)} of the {terms:,} draws at [{place}] lie in the {half} of "
                "their distribution, where 50% should."
            )
            yield sums.size, Departure("distribution", "place", words, float(exponents[at]))


def _lags(sample: Sample) -> Iterator[tuple[int, Departure]]:
    """Pairs at any one distance form chains, so the products of their signs are independent signs too."""
    calls, size = len(sample.low), sample.low[0].size
    padded = _fast_length(2 * size)
    for half, signs in sample.signs.items():
        spectra = np.fft.rfft(signs.reshape(calls, size), padded)
        doubts = 2 * int((signs == 0).sum())
        for step, lags in enumerate((np.arange(1, size), np.arange(1 - size, size))):
            if not lags.size or calls <= step:
                continue
            sums = np.rint(np.fft.irfft((spectra[: calls - step].conj() * spectra[step:]).sum(0), padded))[
                lags
            ]
            pairs = (calls - step) * (size - np.abs(lags))
            exponents = _hoeffding(sums, doubts, pairs)
            at = int(np.argmax(exponents))
            rule, which = _pairs_at(int(lags[at]), bool(step), sample.low.shape[1:])
            words = (
                f"{which}: {_agreeing(sums[at], pairs[at])} of {pairs[at]:,} such pairs agree on being in "
                f"the {half} of their distribution, where 50% should."
            )
            yield lags.size, Departure("dependence", rule, words, float(exponents[at]))


def _pairs_at(lag: int, across_calls: bool, shape: tuple[int, ...]) -> tuple[str, str]:
    if across_calls:
        shifted = f", shifted by {abs(lag):,}" * bool(lag)
        return "calls", f"A call's draws follow those of the call before it{shifted}"
    strides = {math.prod(shape[axis + 1 :]): axis for axis in range(len(shape)) if shape[axis] > 1}
    if lag in strides:
        return "neighbours", f"Neighbours along axis {strides[lag]} share their randomness"
    return "period", f"Draws that are {lag:,} apart share their randomness"


def _hoeffding(sums: Array, doubts: Array | int, terms: Array | int) -> Array:
    return np.asarray(np.maximum(np.abs(sums) - doubts, 0) ** 2 / (2 * terms))


def _agreeing(total: float, terms: int) -> str:
    return f"{50 * (1 + total / terms):.3g}%"


def _fast_length(least: int) -> int:
    return min(factor << max(math.ceil(least / factor) - 1, 0).bit_length() for factor in (1, 3, 5, 9))


_TESTS: tuple[Test, ...] = (_frequencies, _places, _lags)
