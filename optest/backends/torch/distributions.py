"""Random ops. They draw from the global generator, as programs do."""

from typing import Any

import torch

from optest.backends.torch.table import backend, dtype_named, op


def _seed(seed: int) -> None:
    """`torch.compile` cannot trace this, and its graph then goes on from the generator's state."""
    if not torch.compiler.is_compiling():
        torch.manual_seed(seed)


@op("dropout")
def dropout(x: Any, *, p: float, training: bool, seed: int) -> Any:
    _seed(seed)
    return torch.nn.functional.dropout(x, p, training)


@op("multinomial")
def multinomial(probs: Any, *, num_samples: int, replacement: bool, seed: int) -> Any:
    _seed(seed)
    return torch.multinomial(probs, num_samples, replacement)


@op("bernoulli")
def bernoulli(probs: Any, *, seed: int) -> Any:
    _seed(seed)
    return torch.bernoulli(probs)


@op("poisson")
def poisson(rate: Any, *, seed: int) -> Any:
    _seed(seed)
    return torch.poisson(rate)


@op("standard_gamma")
def standard_gamma(alpha: Any, *, seed: int) -> Any:
    _seed(seed)
    return torch._standard_gamma(alpha)


def _empty(shape: tuple[int, ...], dtype: str, seed: int) -> Any:
    _seed(seed)
    return torch.empty(shape, dtype=dtype_named(dtype), device=backend.device)


@op("uniform")
def uniform(*, shape: tuple[int, ...], low: float, high: float, dtype: str, seed: int) -> Any:
    return _empty(shape, dtype, seed).uniform_(low, high)


@op("normal")
def normal(*, shape: tuple[int, ...], mean: float, std: float, dtype: str, seed: int) -> Any:
    return _empty(shape, dtype, seed).normal_(mean, std)


@op("truncated_normal")
def truncated_normal(
    *, shape: tuple[int, ...], mean: float, std: float, low: float, high: float, dtype: str, seed: int
) -> Any:
    return torch.nn.init.trunc_normal_(_empty(shape, dtype, seed), mean, std, low, high)


@op("exponential")
def exponential(*, shape: tuple[int, ...], rate: float, dtype: str, seed: int) -> Any:
    return _empty(shape, dtype, seed).exponential_(rate)


@op("randint")
def randint(*, shape: tuple[int, ...], low: int, high: int, dtype: str, seed: int) -> Any:
    _seed(seed)
    return torch.randint(low, high, shape, dtype=dtype_named(dtype), device=backend.device)


@op("randperm")
def randperm(*, n: int, dtype: str, seed: int) -> Any:
    _seed(seed)
    return torch.randperm(n, dtype=dtype_named(dtype), device=backend.device)


@op("attention_dropout")
def attention_dropout(query: Any, key: Any, value: Any, *, p: float, is_causal: bool, seed: int) -> Any:
    _seed(seed)
    return torch.nn.functional.scaled_dot_product_attention(
        query, key, value, dropout_p=p, is_causal=is_causal
    )
