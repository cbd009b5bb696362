"""Kernels that have no float64 path, whose gradients lose a term that is small in each element."""

import numpy as np
import pytest
from harness import results, wide
from ml_dtypes import bfloat16
from scipy import special

import optest


def half_only(op, kernel, vjp):
    backend = optest.Backend("half-only", dtypes=["bfloat16", "float16"])
    backend.op(op)(kernel)
    backend.vjp(op)(vjp)
    return backend


def losses(x, target):
    return np.where(target < 0, 0, -special.log_softmax(wide(x), 1)[np.arange(len(x)), target.clip(0)])


def losses_vjp(g, x, target, share=1.0):
    """From logarithms that were saved in the half type."""
    p = np.exp(wide(special.log_softmax(wide(x), 1).astype(x.dtype)))
    return np.where(target < 0, 0, wide(g))[:, None] * (
        share * p - (np.arange(x.shape[1]) == target[:, None])
    )


@pytest.mark.parametrize("dtype", ["bfloat16", "float16"])
@pytest.mark.parametrize("classes", [1003, 4099])
@pytest.mark.parametrize(("share", "right"), [(1, "pass"), (0, "wrong"), (0.85, "wrong")])
def test_the_softmax_term_of_a_cross_entropy(dtype, classes, share, right):
    def weighted(function):
        return lambda x, target, weight: (function(x, target) * wide(weight)[target.clip(0)]).astype(x.dtype)

    def vjp(g, x, target, weight):
        return losses_vjp(wide(g) * wide(weight)[target.clip(0)], x, target, share).astype(x.dtype)

    backend = half_only(
        "cross_entropy",
        lambda x, t, w, *, reduction: weighted(losses)(x, t, w),
        lambda g, x, t, w, *, reduction: vjp(g, x, t, w),
    )
    [result] = results(backend, f"cross_entropy/{dtype}/long-axis-{classes}/eager/grad")
    assert result.outcome == right


def checked(function, reference, *inputs, vjp):
    def narrow(kernel):
        def call(*arrays):
            if arrays[0].dtype != bfloat16:
                raise optest.Unsupported("bfloat16 only")
            return kernel(*arrays).astype(bfloat16)

        return call

    return optest.check(narrow(function), reference, *inputs, vjp=narrow(vjp))["grad"]


@pytest.mark.parametrize("classes", [200, 2000])
def test_the_same_with_no_spec_to_say_what_cancels(classes):
    inputs = np.random.default_rng(0).normal(size=(4, classes)).astype(bfloat16), np.arange(4)
    assert checked(losses, losses, *inputs, vjp=losses_vjp) == "pass"
    with pytest.raises(AssertionError, match=r"grad on numpy .*: wrong"):
        checked(losses, losses, *inputs, vjp=lambda *given: losses_vjp(*given, share=0))


def standardised(x):
    return (wide(x) - wide(x).mean(-1, keepdims=True)) / np.sqrt(wide(x).var(-1, keepdims=True) + 1e-5)


@pytest.mark.parametrize("length", [1003, 4099])
@pytest.mark.parametrize(("terms", "right"), [((1, 1), "pass"), ((0, 1), "wrong"), ((1, 0), "wrong")])
def test_the_two_small_terms_of_a_layer_norm(length, terms, right):
    def vjp(g, x, weight, bias, *, eps):
        y, scaled = standardised(x), wide(g) * wide(weight)
        taken = terms[0] * scaled.mean(-1, keepdims=True) + terms[1] * y * (scaled * y).mean(
            -1, keepdims=True
        )
        gradients = (
            (scaled - taken) / wide(x).std(-1, keepdims=True),
            (wide(g) * y).sum((0, 1)),
            wide(g).sum((0, 1)),
        )
        return [gradient.astype(x.dtype) for gradient in gradients]

    backend = half_only(
        "layer_norm", lambda x, w, b, *, eps: (standardised(x) * wide(w) + wide(b)).astype(x.dtype), vjp
    )
    [result] = results(backend, f"layer_norm/bfloat16/long-axis-{length}/eager/grad")
    assert result.outcome == right


@pytest.mark.parametrize(
    ("factor", "rule"),
    [
        (lambda shape: 1, ""),
        (lambda shape: 1.03, "bias"),
        (lambda shape: 1 + 0.025 * np.resize([1, -1], shape), "spread"),
    ],
)
def test_errors_that_are_each_within_the_bound(factor, rule):
    def vjp(g, x):
        return (wide(g) * np.exp(wide(x)) * factor(x.shape)).astype(x.dtype)

    backend = half_only("exp", lambda x: np.exp(wide(x)).astype(x.dtype), vjp)
    [result] = results(backend, "exp/bfloat16/ordinary/eager/grad")
    assert (result.outcome, result.rule) == ("wrong" if rule else "pass", rule)
