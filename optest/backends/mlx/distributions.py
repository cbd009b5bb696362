"""Random ops."""

from typing import Any

import mlx.core as mx
from mlx import nn

from optest.backends.declining import only_if
from optest.backends.mlx.table import op


@op("dropout")
def dropout(x: Any, *, p: float, training: bool, seed: int) -> Any:
    only_if(p < 1, "its p is below 1")
    mx.random.seed(seed)
    return nn.Dropout(p).train(training)(x)


op("bernoulli")(
    lambda probs, *, seed: mx.random.bernoulli(probs, key=mx.random.key(seed)).astype(probs.dtype)
)
op("uniform")(
    lambda *, shape, low, high, dtype, seed: mx.random.uniform(
        low, high, shape, getattr(mx, dtype), key=mx.random.key(seed)
    )
)
op("normal")(
    lambda *, shape, mean, std, dtype, seed: mx.random.normal(
        shape, getattr(mx, dtype), mean, std, key=mx.random.key(seed)
    )
)
op("truncated_normal")(
    lambda *, shape, low, high, dtype, seed: mx.random.truncated_normal(
        low, high, shape, getattr(mx, dtype), key=mx.random.key(seed)
    )
)
op("randint")(
    lambda *, shape, low, high, dtype, seed: mx.random.randint(
        low, high, shape, getattr(mx, dtype), key=mx.random.key(seed)
    )
)
op("randperm", dtypes=["int32"])(
    lambda *, n, dtype, seed: mx.random.permutation(mx.arange(n), key=mx.random.key(seed))
)
