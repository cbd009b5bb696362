"""Backward passes that sum thousands of terms, for an input that as many outputs share."""

import numpy as np
import pytest
import torch
from harness import backend_with, outcomes, wide


def total(terms, accumulator):
    """Over the first axis, one row at a time."""
    return np.cumsum(terms.astype(accumulator or terms.dtype), 0)[-1].astype(terms.dtype)


def multiply(accumulator):
    def vjp(g, x1, x2):
        return tuple(
            d if d.shape == x.shape else total(d, accumulator) for d, x in ((g * x2, x1), (g * x1, x2))
        )

    return backend_with("multiply", np.multiply, vjp)


def broadcast_to(accumulator):
    return backend_with(
        "broadcast_to",
        lambda x, *, shape: np.broadcast_to(x, shape),
        lambda g, x, *, shape: total(g, accumulator),
    )


def scattering(g, rows, like, accumulator):
    sums = np.zeros(like.shape, accumulator or g.dtype)
    np.add.at(sums, rows, g.astype(sums.dtype))
    return sums.astype(g.dtype)


def take(accumulator):
    return backend_with(
        "take",
        lambda x, indices, *, axis: np.take(x, indices, axis),
        lambda g, x, i, *, axis: scattering(g, i, x, accumulator),
    )


def embedding(accumulator):
    return backend_with(
        "embedding", lambda indices, weight: weight[indices], lambda g, i, w: scattering(g, i, w, accumulator)
    )


def linear(accumulator):
    def vjp(g, x, weight, bias):
        rows, inputs = g.reshape(-1, len(bias)), wide(x).reshape(-1, x.shape[-1])
        products = (wide(g) @ wide(weight), wide(rows).T @ inputs)
        return *(d.astype(x.dtype) for d in products), total(rows, accumulator)

    return backend_with("linear", lambda x, w, b: (wide(x) @ wide(w).T + wide(b)).astype(x.dtype), vjp)


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
@pytest.mark.parametrize(
    ("summing_in", "case"),
    [
        (multiply, "long-axis-shared-x1"),
        (multiply, "long-axis-shared-x2"),
        (broadcast_to, "long-axis-shared"),
        (take, "long-axis-shared"),
        (embedding, "long-axis-one-row"),
        (linear, "long-axis-batch"),
    ],
)
@pytest.mark.long
def test_a_gradient_summed_in_a_half_type_is_caught_at_every_seed(summing_in, case, dtype):
    check = f"{summing_in.__name__}/{dtype}/{case}/eager/grad"
    for seed in range(8):
        assert outcomes(summing_in(np.float32), check, seed=seed) == {"pass": 1}
        assert outcomes(summing_in(None), check, seed=seed) == {"wrong": 1}


def conv(accumulator):
    forward = torch.nn.functional.conv2d

    def vjp(g, *inputs):
        _, backward = torch.func.vjp(forward, *map(torch.tensor, map(wide, inputs)))
        for_x, for_weight, _ = (d.numpy().astype(g.dtype) for d in backward(torch.tensor(wide(g))))
        blocks = np.moveaxis(g, 1, -1).reshape(100, -1, g.shape[1])
        partial_sums = np.cumsum(blocks.astype(accumulator or g.dtype), 1)[:, -1]
        return for_x, for_weight, wide(partial_sums).sum(0).astype(g.dtype)

    def kernel(x, weight, bias):
        return forward(*(torch.tensor(wide(a)) for a in (x, weight, bias))).numpy().astype(x.dtype)

    return backend_with("conv", kernel, vjp)


def test_a_bias_summed_in_half_type_blocks_is_caught_beside_a_weight():
    # At this seed, the signs that suit the weight cancel the bias's terms.
    check, seed = "conv/bfloat16/long-axis-batch/eager/grad", 7
    assert outcomes(conv(np.float32), check, seed=seed) == {"pass": 1}
    assert outcomes(conv(None), check, seed=seed) == {"wrong": 1}
