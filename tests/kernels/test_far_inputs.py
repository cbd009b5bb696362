"""Far from zero a kernel has excuses, and none of them covers an arbitrary number."""

import numpy as np
import pytest
from harness import backend_with, failures, outcomes, results, wide
from scipy import special

from optest.catalog import catalog_op

FAR = 2.0**33
EXP = {"conventions": ["overflows_with_exp"]}


def right_except(name, where, value):
    def kernel(x, **attrs):
        with np.errstate(all="ignore"):
            right = catalog_op(name).reference(wide(x), **attrs)
            return np.where(where(wide(x)), value(wide(x)), right).astype(x.dtype)

    return kernel


@pytest.mark.parametrize("name", ["gelu", "mish", "hardswish"])
@pytest.mark.parametrize(("dtype", "below", "value"), [("float32", -1e10, 42), ("bfloat16", -500, 3)])
def test_a_shut_gate_hides_nothing(name, dtype, below, value):
    kernel = right_except(name, lambda x: (x < below) & np.isfinite(x), lambda x: value)
    found = outcomes(backend_with(name, kernel), f"{name}/{dtype}/magnitude*/eager/output")
    assert found["wrong"] and not found["inconclusive"]


def gelu(x, *, approximate):
    by_tanh = np.tanh((2 / np.pi) ** 0.5 * (x + 0.044715 * x**3))
    return x / 2 * (1 + (by_tanh if approximate == "tanh" else special.erf(x * 0.5**0.5)))


CANCELLING = {
    "gelu": gelu,
    "mish": lambda x: x * np.tanh(np.log(1 + np.exp(x))),
    "hardswish": lambda x: x * np.clip(x / 6 + 0.5, 0, 1),
}


@pytest.mark.parametrize("name", CANCELLING)
@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_a_gate_may_still_cancel(name, dtype):
    found = outcomes(backend_with(name, CANCELLING[name]), f"{name}/{dtype}/magnitude*/eager/output")
    assert set(found) == {"pass"}


@pytest.mark.parametrize("name", ["cosh", "sinh"])
@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
def test_near_overflow_only_the_right_value_or_infinity_will_do(name, dtype):
    def verdicts(value, **declared):
        def near(x):
            return (np.abs(x) > 88.1) & np.isfinite(getattr(np, name)(x).astype(dtype))

        backend = backend_with(name, right_except(name, near, value), **declared)
        return results(backend, f"{name}/{dtype}/magnitude*/eager/output")

    def overflow(x):
        return getattr(np, name)(x) * np.inf

    assert not failures(verdicts(getattr(np, name), **EXP)) + failures(verdicts(overflow, **EXP))
    assert "overflows_with_exp" in {result.convention for result in verdicts(overflow)}
    for wrong in (lambda x: 42, lambda x: np.nan, lambda x: -overflow(x)):
        assert failures(verdicts(wrong, **EXP))


SLOPES = {"floor": np.zeros_like, "round": np.zeros_like, "sin": np.cos}


@pytest.mark.parametrize("name", SLOPES)
def test_a_gradient_is_judged_where_the_teeth_are_finer_than_a_step(name):
    def found(far):
        def vjp(g, x, **_):
            return (g * np.where((np.abs(x) > FAR) & np.isfinite(x), far(x), SLOPES[name](x))).astype(x.dtype)

        backend = backend_with(name, right_except(name, np.isnan, lambda x: x), vjp)
        return outcomes(backend, f"{name}/float32/magnitude-large*/eager/grad")

    assert found(lambda x: 42)["wrong"]
    assert not found(SLOPES[name])["wrong"]


def test_so_is_that_of_a_sawtooth():
    def found(far):
        def vjp(g, x1, x2):
            return np.where(np.abs(x1) > FAR, far * g, g), -g * np.trunc(wide(x1) / x2).astype(g.dtype)

        return outcomes(backend_with("fmod", np.fmod, vjp), "fmod/float32/magnitude-*/eager/grad")

    assert found(0)["wrong"] and not found(1)["wrong"]


def test_a_branch_cut_beside_a_far_operand_is_not_taken_for_a_slope():
    def vjp(g, x1, x2):
        length = np.hypot(wide(x1), wide(x2))
        return tuple((wide(top) / length / length * g).astype(x1.dtype) for top in (x2, -x1))

    [result] = results(backend_with("atan2", np.atan2, vjp), "atan2/float32/magnitude-mixed/eager/grad")
    assert result.outcome == "pass"
