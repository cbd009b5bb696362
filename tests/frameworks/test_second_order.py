"""The check `grad2`, on kernels whose first derivative is right."""

import functools

import jax
import jax.numpy as jnp
import numpy as np
import paddle
import pytest
import torch
from harness import backend_with, optest_run, outcomes, results

from optest import JaxBackend, PaddleBackend, TorchBackend
from optest.oracle.directional import settled


def torch_kernel(forward, backward, decorate=lambda function: function):
    class Kernel(torch.autograd.Function):
        @staticmethod
        def forward(context, x):
            context.save_for_backward(x)
            return forward(x)

        @staticmethod
        @decorate
        def backward(context, g):
            return backward(g, *context.saved_tensors)

    return lambda x: Kernel.apply(x)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize(
    ("backward", "outcome", "blamed"),
    [
        (lambda g, x: g * torch.cos(x), "pass", ""),
        (lambda g, x: g * torch.cos(x.detach()), "wrong", "grad2_x"),
        (lambda g, x: g.detach() * torch.cos(x), "wrong", "grad2_cotangent_of_out"),
        (lambda g, x: g * torch.cos(x.detach() + 1.001 * (x - x.detach())), "wrong", "grad2_x"),
    ],
)
def test_only_the_second_derivative_tells_these_apart(backward, outcome, blamed, dtype):
    backend = backend_with("sin", torch_kernel(torch.sin, backward), kind=TorchBackend)
    assert outcomes(backend, f"sin/{dtype}/ordinary/eager/grad") == {"pass": 1}
    [result] = results(backend, f"sin/{dtype}/ordinary/eager/grad2")
    assert result.outcome == outcome
    assert blamed in result.message


def test_terms_between_elements_are_checked():
    def diagonal_only(g, x):
        y = torch.exp(x - torch.logsumexp(x, -1, True).detach())
        return y * (g - (g * y).sum(-1, True))

    backend = backend_with("softmax", torch_kernel(lambda x: x.softmax(-1), diagonal_only), kind=TorchBackend)
    assert outcomes(backend, "softmax/float64/ordinary/eager/grad*") == {"pass": 1, "wrong": 1}


@pytest.mark.parametrize(
    ("kind", "kernel"),
    [
        (TorchBackend, lambda a, b: a * b),
        (JaxBackend, lambda a, b: a * b),
        (PaddleBackend, lambda a, b: paddle.multiply(a, b)),
    ],
)
def test_each_framework_differentiates_twice_across_inputs(kind, kernel):
    assert outcomes(backend_with("multiply", kernel, kind=kind), "multiply/float64/ordinary/eager/grad2") == {
        "pass": 1
    }


def test_complex_second_derivatives_in_both_conventions():
    assert outcomes(
        backend_with("exp", torch.exp, kind=TorchBackend), "exp/complex128/ordinary/eager/grad2"
    ) == {"pass": 1}
    assert outcomes(backend_with("exp", jnp.exp, kind=JaxBackend), "exp/complex128/ordinary/eager/grad2") == {
        "pass": 1
    }


def test_a_stopped_gradient_in_a_custom_rule_is_wrong():
    kernel = jax.custom_jvp(lambda x: jnp.sin(x))
    kernel.defjvps(lambda t, _, x: t * jnp.cos(jax.lax.stop_gradient(x)))
    backend = backend_with("sin", lambda x: kernel(x), kind=JaxBackend)
    assert outcomes(backend, "sin/float32/ordinary/eager/grad*") == {"pass": 1, "wrong": 1}


def test_what_cannot_be_differentiated_twice_is_unsupported():
    once = torch_kernel(torch.sin, lambda g, x: g * torch.cos(x), torch.autograd.function.once_differentiable)
    for backend in (
        backend_with("sin", once, kind=TorchBackend),
        backend_with("sin", torch.sin, lambda g, x: g * torch.cos(x), kind=TorchBackend),
    ):
        assert outcomes(backend, "sin/float32/ordinary/eager/grad2") == {"unsupported": 1}


def test_a_wrong_first_derivative_is_reported_once():
    backend = backend_with("sin", torch_kernel(torch.sin, lambda g, x: g * x), kind=TorchBackend)
    assert outcomes(backend, "sin/float32/ordinary/eager/grad*") == {"wrong": 1, "inconclusive": 1}


def test_gradients_that_were_left_switched_off_do_not_hide_later_checks():
    backend = backend_with("exp", lambda x: paddle.exp(x), kind=PaddleBackend)
    with paddle.no_grad():
        assert outcomes(backend, "exp/float32/ordinary/eager/grad*") == {"pass": 2}


def test_terms_that_may_cancel_in_a_gradient_may_cancel_in_its_jacobian():
    def sinc(factor):
        def backward(g, x):
            two_roundings = 1 + 2 * torch.finfo(x.dtype).eps
            slope = (torch.cos(torch.pi * x) * two_roundings - torch.sinc(x)) / x
            return (g + (factor - 1) * (g - g.detach())) * slope

        return backend_with("sinc", torch_kernel(torch.sinc, backward), kind=TorchBackend)

    check = "sinc/float32/ordinary-narrow/eager/grad2"
    assert outcomes(sinc(1), check) == {"pass": 1}
    assert outcomes(sinc(1.0002), check) == {"wrong": 1}


def test_the_error_holds_where_two_extrapolations_agree_by_chance():
    fourth_order = np.linspace(-0.01, 0.01, 10_001)

    def difference(scale, active):
        step = scale / 32
        return 1 + step**2 + fourth_order * step**4 + step**6

    nothing = np.zeros(fourth_order.size)
    value, error = settled(difference, lambda _: nothing + 1e-15, nothing, nothing == 0)
    assert (np.abs(value - 1) <= error).all()
    assert error.max() < 1e-7


def test_a_right_kernel_passes_where_two_extrapolations_agree_by_chance():
    backend = backend_with("atan2", lambda a, b: torch.atan2(a, b), kind=TorchBackend)
    assert outcomes(backend, "atan2/float64/ordinary-narrow/eager/grad2", seed=11) == {"pass": 1}


def jax_kernel(forward, slope):
    kernel = jax.custom_jvp(forward)
    kernel.defjvps(lambda tangent, _, x: tangent * slope(x))
    return lambda x: kernel(x)


def special_at_zero(x):
    return jnp.where(x == 0, -0.0, -jnp.sin(x))


@pytest.mark.parametrize(
    ("cases", "kernel"),
    [
        ("cos/*/special-values-zero", jax_kernel(jnp.cos, special_at_zero)),
        ("sigmoid/*/magnitude-exp-overflow", jax_kernel(jax.nn.sigmoid, lambda x: 0.5 / (1 + jnp.cosh(x)))),
    ],
)
@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_a_second_derivative_that_is_wrong_only_on_extreme_input(cases, kernel, dtype):
    op, cases = cases.partition("/")[0], cases.replace("*", dtype)
    backend = backend_with(op, kernel, kind=JaxBackend)
    assert outcomes(backend, f"{op}/{dtype}/ordinary/eager/grad*") == {"pass": 2}
    assert outcomes(backend, f"{cases}/eager/grad") == {"pass": 1}
    assert outcomes(backend, f"{cases}/eager/grad2") == {"wrong": 1}


def test_a_product_that_loses_its_curvature_at_a_zero():
    def product(x, *, axis):
        moved = x.movedim(axis, 0)
        return functools.reduce(torch.mul, moved)

    def forgetful(x, *, axis):
        zero = x == 0
        others = product(torch.where(zero, 1, x), axis=axis).detach()
        linear = torch.where(zero, x, 0).sum(axis) * others * (zero.sum(axis) == 1)
        return torch.where(zero.any(axis), linear, product(x, axis=axis))

    checks = "prod/float32/special-values-zero/eager/grad*"
    assert outcomes(backend_with("prod", product, kind=TorchBackend), checks) == {"pass": 2}
    assert outcomes(backend_with("prod", forgetful, kind=TorchBackend), checks) == {"pass": 1, "wrong": 1}


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_a_loss_with_no_verdict_on_any_element_is_inconclusive():
    def loss(x, target, weight, *, reduction):
        return torch.nn.functional.binary_cross_entropy(x, target, weight, reduction=reduction)

    backend = backend_with("binary_cross_entropy", loss, kind=TorchBackend)
    check = "binary_cross_entropy/float64/special-values-zero-reduction=sum/eager/grad2"
    assert outcomes(backend, check) == {"inconclusive": 1}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("op", "kernel"),
    [
        ("relu", lambda x: torch.where(x >= 0, x, 0)),
        ("elu", lambda x: torch.where(x > 0, x, torch.expm1(x))),
        ("elu", lambda x: torch.where(x >= 0, x, torch.expm1(x))),
        ("softsign", lambda x: x / (1 + torch.where(x >= 0, x, -x))),
        ("copysign", lambda a, b: a.abs() * torch.where(b.signbit(), -1, 1)),
        ("median", lambda x, *, axis: x.sort(axis).values.select(axis, x.shape[axis] // 2)),
    ],
)
def test_either_side_of_a_jump_in_a_derivative_is_no_failure(op, kernel, seed):
    backend = backend_with(op, kernel, kind=TorchBackend)
    [result] = results(backend, f"{op}/float64/special-values-zero/eager/grad2", seed=seed)
    assert result.outcome in ("pass", "inconclusive")


def test_require_does_not_ask_for_a_second_derivative_at_a_kink(tmp_path):
    check = "relu/float32/special-values-zero/eager/grad2"
    run = optest_run(
        tmp_path, "--backend=torch", "relu/float32/ordinary/eager/grad2", check, "--require=relu"
    )
    assert (run.code, set(run.outcomes())) == (0, {"pass", "inconclusive"})
