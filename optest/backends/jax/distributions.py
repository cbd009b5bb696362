"""Random ops. An attribute that JAX's function lacks is not named, so only its default is tried."""

import jax

from optest.backends.jax.table import op

op("bernoulli")(lambda probs, *, seed: jax.random.bernoulli(jax.random.key(seed), probs).astype(probs.dtype))
op("poisson")(lambda rate, *, seed: jax.random.poisson(jax.random.key(seed), rate).astype(rate.dtype))
op("standard_gamma")(lambda alpha, *, seed: jax.random.gamma(jax.random.key(seed), alpha, dtype=alpha.dtype))
op("uniform")(
    lambda *, shape, low, high, dtype, seed: jax.random.uniform(jax.random.key(seed), shape, dtype, low, high)
)
op("normal")(lambda *, shape, dtype, seed: jax.random.normal(jax.random.key(seed), shape, dtype))
op("truncated_normal")(
    lambda *, shape, low, high, dtype, seed: jax.random.truncated_normal(
        jax.random.key(seed), low, high, shape, dtype
    )
)
op("exponential")(lambda *, shape, dtype, seed: jax.random.exponential(jax.random.key(seed), shape, dtype))
op("randint")(
    lambda *, shape, low, high, dtype, seed: jax.random.randint(jax.random.key(seed), shape, low, high, dtype)
)
op("randperm", dtypes=["int64"])(lambda *, n, dtype, seed: jax.random.permutation(jax.random.key(seed), n))
