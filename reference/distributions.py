"""Random ops whose draws are independent, and permutations.

A reference turns uniform `noise` into a draw. Its `cdf` goes the other way: for a discrete draw it gives
the chances of a lower draw and of one no higher, and NaN for what cannot be drawn.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import special

from .axes import Array, DType, finfo, masked

Shape = tuple[int, ...]
Noise = Callable[[Shape], Array]
Interval = tuple[Array, Array]
# Beyond these a sampler needs other methods, and the incomplete gamma function loses its accuracy.
_LEAST_ALPHA, _MOST_PARAMETER = 2.0**-10, 2.0**16


def only_where(possible: Any, chance: Any) -> Array:
    return np.where(possible, chance, np.nan)


def require(holds: Any, complaint: str) -> None:
    if not np.all(holds):
        raise ValueError(complaint)


def coin(heads: Any, tails: Any, chance_of_tails: Any) -> Interval:
    possible = (heads & (chance_of_tails < 1)) | (tails & (chance_of_tails > 0))
    return only_where(possible, heads * chance_of_tails), np.where(heads, 1.0, chance_of_tails)


def _hides_its_fate(x: Array, dtype: DType) -> Array:
    """A zero looks the same dropped or kept, as may a subnormal. So does NaN, if the mask multiplies."""
    return np.asarray((np.abs(x) < float(finfo(dtype).tiny)) | ~np.isfinite(x))


def dropout(x: Array, *, p: float, training: bool, noise: Noise, input_dtype: DType) -> Any:
    require(0 <= p <= 1, "p is not a probability")
    if not training or p == 0:
        return x
    kept = x / (1 - p) if p < 1 else x
    return masked(np.where(noise(x.shape) >= p, kept, 0), _hides_its_fate(x, input_dtype))


def dropout_vjp(cotangent: Array, x: Array, *, p: float, training: bool, noise: Noise) -> Any:
    return np.where(noise(x.shape) >= p, cotangent / (1 - p) if p < 1 else 0, 0) if training else cotangent


def dropout_cdf(out: Array, x: Array, *, p: float, training: bool, input_dtype: DType) -> Interval:
    if not training or p == 0:
        return np.zeros(x.shape), np.ones(x.shape)
    low, high = coin(out != 0, out == 0, p)
    slack = np.abs(x) / 4 + float(finfo(input_dtype).smallest_subnormal)
    kept = np.where(np.isfinite(x), np.abs(out * (1 - p) - x) <= slack, np.isnan(out) | (out == x))
    hidden = _hides_its_fate(x, input_dtype)
    return np.where(hidden, only_where((out == 0) | (kept & (x != 0)), 0), low), np.where(hidden, 1, high)


def bernoulli(probs: Array, *, noise: Noise) -> Any:
    require((probs >= 0) & (probs <= 1), "a probability is outside [0, 1]")
    return 1.0 * (noise(probs.shape) >= 1 - probs)


def bernoulli_cdf(out: Array, probs: Array) -> Interval:
    # 1 - probs may round to 1 where a 1 can still be drawn.
    return coin(out == 1, out == 0, np.minimum(1 - probs, np.where(probs > 0, 1 - 2.0**-53, 1)))


def uniform(*, shape: Shape, low: float, high: float, dtype: str, noise: Noise) -> Any:
    require(low < high, "the interval is empty")
    return low + (high - low) * noise(shape)


def uniform_cdf(out: Array, *, low: float, high: float, input_dtype: DType, **_: Any) -> Array:
    """Scaling and shifting may round onto a limit, or just past it. [0, 1) needs neither."""
    blur = float(finfo(input_dtype).eps) * max(abs(low), abs(high))
    inside = (out >= 0) & (out < 1) if (low, high) == (0, 1) else (out >= low - blur) & (out <= high + blur)
    return only_where(inside, np.clip((out - low) / (high - low), 0, 1))


def normal(*, shape: Shape, mean: float, std: float, dtype: str, noise: Noise) -> Any:
    require(std > 0, "the deviation is not positive")
    return mean + std * special.ndtri(noise(shape))


def normal_cdf(out: Array, *, mean: float, std: float, **_: Any) -> Array:
    return only_where(np.isfinite(out), special.ndtr((out - mean) / std))


def truncated_normal(
    *, shape: Shape, mean: float, std: float, low: float, high: float, dtype: str, noise: Noise
) -> Any:
    require(std > 0 and low < high, "the deviation is not positive, or the interval is empty")
    first, last = special.ndtr((np.array([low, high]) - mean) / std)
    return mean + std * special.ndtri(first + (last - first) * noise(shape))


def truncated_normal_cdf(
    out: Array, *, mean: float, std: float, low: float, high: float, input_dtype: DType, **_: Any
) -> Array:
    first, last = special.ndtr((np.array([low, high]) - mean) / std)
    blur = float(finfo(input_dtype).eps) * max(abs(low), abs(high))
    chance = (special.ndtr((out - mean) / std) - first) / (last - first)
    return only_where((out >= low - blur) & (out <= high + blur), np.clip(chance, 0, 1))


def exponential(*, shape: Shape, rate: float, dtype: str, noise: Noise) -> Any:
    require(rate > 0, "the rate is not positive")
    return -np.log1p(-noise(shape)) / rate


def exponential_cdf(out: Array, *, rate: float, **_: Any) -> Array:
    return only_where((out >= 0) & (out < np.inf), -np.expm1(-rate * out))


def standard_gamma(alpha: Array, *, noise: Noise) -> Any:
    require((alpha >= _LEAST_ALPHA) & (alpha <= _MOST_PARAMETER), "alpha is not a moderate positive number")
    return special.gammaincinv(alpha, noise(alpha.shape))


def standard_gamma_cdf(out: Array, alpha: Array) -> Array:
    return only_where((out >= 0) & (out < np.inf), special.gammainc(alpha, out))


def poisson(rate: Array, *, noise: Noise, input_dtype: DType) -> Any:
    """The least count whose cumulative chance reaches the noise, by bisection."""
    counted_exactly = 1 / float(finfo(input_dtype).eps)
    require(
        (rate >= 0) & (rate <= min(counted_exactly / 2, _MOST_PARAMETER)), "a rate is negative or too large"
    )
    u, reach = noise(rate.shape), 9 * np.sqrt(rate) + 20
    short, enough = np.maximum(np.floor(rate - reach), -1), np.ceil(rate + reach)
    while (enough - short > 1).any():
        middle = np.ceil((short + enough) / 2)
        reaches = special.pdtr(middle, rate) >= u
        short, enough = np.where(reaches, short, middle), np.where(reaches, middle, enough)
    return enough


def poisson_cdf(out: Array, rate: Array) -> Interval:
    possible = (out >= 0) & (out < np.inf) & (out == np.floor(out)) & ((rate > 0) | (out == 0))
    return only_where(possible, np.where(out > 0, special.pdtr(out - 1, rate), 0)), special.pdtr(out, rate)


def randint(*, shape: Shape, low: int, high: int, dtype: str, noise: Noise) -> Any:
    require(np.iinfo(dtype).min <= low < high <= np.iinfo(dtype).max, "the range is empty, or does not fit")
    return (low + np.floor(noise(shape) * (high - low)).astype(np.int64)).astype(dtype)


def randint_cdf(out: Array, *, low: int, high: int, **_: Any) -> Interval:
    rank = out.astype(float) - low
    return only_where((out >= low) & (out < high), rank / (high - low)), (rank + 1) / (high - low)


def randperm(*, n: int, dtype: str, noise: Noise) -> Any:
    require(0 <= n <= np.iinfo(dtype).max, "n is negative, or does not fit")
    return np.argsort(noise((n,))).astype(dtype)


def randperm_cdf(out: Array, *, n: int, dtype: str) -> Interval:
    """Given those before it, each element is equally likely to be any of those that are left."""
    left, order = n - np.arange(n), np.argsort(out)
    if not np.array_equal(out[order], np.arange(n)):
        repeats = np.isin(np.arange(n), np.unique(out, return_index=True)[1], invert=True)
        return only_where(~repeats & (out >= 0) & (out < n), 0), np.ones(n)
    smaller = _smaller_ones_after(out.astype(np.int64))
    return smaller / left, (smaller + 1) / left


def _smaller_ones_after(permutation: Array) -> Array:
    """A smaller number shares the bits above some bit, and has a 0 there in place of a 1."""
    counts = np.zeros(len(permutation), int)
    for bit in range(math.ceil(math.log2(max(len(permutation), 1)))):
        order = np.argsort(permutation >> (bit + 1), stable=True)
        values = permutation[order]
        ones = (values >> bit) & 1
        zeros_to_the_groups_end = ((values >> (bit + 1)) + 1) << bit
        counts[order] += ones * (zeros_to_the_groups_end - np.cumsum(1 - ones))
    return counts
