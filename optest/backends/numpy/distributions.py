"""Random ops, in the dtypes that `numpy.random.Generator` draws in."""

from numpy.random import default_rng

from optest.backends.numpy.table import op

op("uniform", dtypes=["float64"])(
    lambda *, shape, low, high, dtype, seed: default_rng(seed).uniform(low, high, shape)
)
op("normal", dtypes=["float64"])(
    lambda *, shape, mean, std, dtype, seed: default_rng(seed).normal(mean, std, shape)
)
op("exponential", dtypes=["float32", "float64"])(
    lambda *, shape, dtype, seed: default_rng(seed).standard_exponential(shape, dtype)
)
op("standard_gamma", dtypes=["float32", "float64"])(
    lambda alpha, *, seed: default_rng(seed).standard_gamma(alpha, alpha.shape, alpha.dtype)
)
op("poisson")(lambda rate, *, seed: default_rng(seed).poisson(rate, rate.shape).astype(rate.dtype))
op("randint")(lambda *, shape, low, high, dtype, seed: default_rng(seed).integers(low, high, shape, dtype))
op("randperm", dtypes=["int64"])(lambda *, n, dtype, seed: default_rng(seed).permutation(n))
