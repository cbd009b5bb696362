"""Random ops. They draw from the global generator, as programs do."""

from typing import Any

import paddle

from optest.backends.paddle.table import op


@op("dropout")
def dropout(x: Any, *, p: float, training: bool, seed: int) -> Any:
    paddle.seed(seed)
    return paddle.nn.functional.dropout(x, p, training=training)


@op("multinomial")
def multinomial(probs: Any, *, num_samples: int, replacement: bool, seed: int) -> Any:
    paddle.seed(seed)
    return paddle.multinomial(probs, num_samples, replacement)


@op("bernoulli")
def bernoulli(probs: Any, *, seed: int) -> Any:
    paddle.seed(seed)
    return paddle.bernoulli(probs)


@op("poisson")
def poisson(rate: Any, *, seed: int) -> Any:
    paddle.seed(seed)
    return paddle.poisson(rate)


@op("standard_gamma")
def standard_gamma(alpha: Any, *, seed: int) -> Any:
    paddle.seed(seed)
    return paddle.standard_gamma(alpha)


@op("uniform")
def uniform(*, shape: tuple[int, ...], low: float, high: float, dtype: str, seed: int) -> Any:
    return paddle.uniform(list(shape), dtype, low, high, seed)


@op("normal")
def normal(*, shape: tuple[int, ...], mean: float, std: float, dtype: str, seed: int) -> Any:
    return paddle.tensor.random.gaussian(list(shape), mean, std, seed, dtype)


@op("exponential")
def exponential(*, shape: tuple[int, ...], rate: float, dtype: str, seed: int) -> Any:
    paddle.seed(seed)
    return paddle.empty(list(shape), dtype).exponential_(rate)


@op("truncated_normal")
def truncated_normal(
    *, shape: tuple[int, ...], mean: float, std: float, low: float, high: float, dtype: str, seed: int
) -> Any:
    return paddle._C_ops.truncated_gaussian_random(
        list(shape),
        mean,
        std,
        seed,
        low,
        high,
        getattr(paddle, dtype),
        paddle.framework._current_expected_place(),
    )


@op("randint")
def randint(*, shape: tuple[int, ...], low: int, high: int, dtype: str, seed: int) -> Any:
    paddle.seed(seed)
    return paddle.randint(low, high, list(shape), dtype)


@op("randperm")
def randperm(*, n: int, dtype: str, seed: int) -> Any:
    paddle.seed(seed)
    return paddle.randperm(n, dtype)
