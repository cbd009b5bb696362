"""Kernels that are right until they are called another way: with a number, or for one output's gradient."""

import numpy as np
import pytest
import torch
from harness import backend_with, failures, outcomes, results

from optest.backends.torch import TorchBackend

NUMBERS = {"conventions": {"python_scalars"}}


def caught(backend, pattern):
    return {result.case for result in results(backend, pattern) if result.outcome in ("wrong", "error")}


def test_numbers_are_sent_only_to_a_backend_that_declares_them():
    def kinds_of_operand(**options):
        seen = set()

        def add(x1, x2):
            seen.add((type(x1).__name__, type(x2).__name__))
            return x1 + x2

        assert not failures(results(backend_with("add", add, **options), "add/float32/*/eager/output"))
        return seen - {("ndarray", "ndarray")}

    assert kinds_of_operand() == set()
    assert kinds_of_operand(**NUMBERS) == {("ndarray", "float"), ("float", "ndarray"), ("ndarray", "int")}


@pytest.mark.parametrize(
    ("dtype", "through", "cases"),
    [
        ("float64", np.float32, {"ordinary-python-scalar"}),
        ("int64", float, {"broadcast-python-past-float64"}),
        ("int32", np.float32, {"broadcast-python-past-float32"}),
    ],
)
def test_a_number_that_passes_through_a_narrower_type_is_caught(dtype, through, cases):
    def add(x1, x2):
        return x1 + (x2 if isinstance(x2, np.ndarray) else x1.dtype.type(through(x2)))

    assert caught(backend_with("add", add, **NUMBERS), f"add/{dtype}/*/eager/output") == cases


def test_a_backend_may_reject_a_number():
    backend = backend_with("maximum", lambda x1, x2: np.maximum(x1.copy(), x2.copy()), **NUMBERS)
    assert set(outcomes(backend, "maximum/float32/*python*/eager/output")) == {"unsupported"}


def test_each_number_gets_its_own_graph_and_the_array_its_gradient():
    backend = backend_with("multiply", torch.multiply, kind=TorchBackend, **NUMBERS)
    found = results(backend, "multiply/float32/*python*/graph")
    assert not failures(found)
    assert {result.check for result in found if result.outcome == "pass"} == {"output", "infer", "grad"}


def test_the_array_beside_a_number_is_named_when_it_is_overwritten():
    backend = backend_with("add", lambda x1, x2: np.add(x1, x2, out=x2), **NUMBERS)
    [result] = results(backend, "add/float32/ordinary-python-scalar-first/eager/output")
    assert result.outcome == "wrong"
    assert "x2" in result.message.partition("\n")[0]


def test_a_shape_taken_from_the_first_two_inputs_is_caught():
    def lerp(start, end, weight):
        weight = np.broadcast_to(weight, np.broadcast_shapes(start.shape, end.shape))
        return start + weight * (end - start)

    assert caught(backend_with("lerp", lerp), "lerp/float32/broadcast-*/eager/output") == {
        "broadcast-to-last"
    }


@pytest.mark.parametrize("expects_both", [False, True])
def test_a_backward_pass_that_expects_every_cotangent_is_caught(expects_both):
    class Pair(torch.autograd.Function):
        @staticmethod
        def forward(context, first, second):
            context.set_materialize_grads(not expects_both)
            return first.clone(), second.clone()

        @staticmethod
        def backward(context, first, second):
            return first.clone(), second.clone()

    backend = backend_with("qr", lambda x: Pair.apply(*torch.linalg.qr(x)), kind=TorchBackend)
    expected = {"ordinary-grad-through-Q", "ordinary-grad-through-R"} if expects_both else set()
    assert caught(backend, "qr/float64/ordinary*/eager/grad") == expected


def test_a_registered_vjp_gets_zeros_for_an_output_that_the_loss_leaves_out():
    def vjp(cotangents, x):
        assert cotangents[0].shape == x.shape[:-2]
        return cotangents[1][..., None, None] * np.linalg.inv(x).mT

    backend = backend_with("slogdet", lambda x: tuple(np.linalg.slogdet(x)), vjp)
    assert outcomes(backend, "slogdet/float64/ordinary-grad-through-logabsdet/eager/grad") == {"pass": 1}


def test_a_length_counted_in_the_indices_dtype_is_caught():
    def bincount(x, weights):
        return np.bincount(x, weights)[: x.max() + x.dtype.type(1)].astype(weights.dtype)

    backend = backend_with("bincount", bincount, conventions={"narrow_indices"})
    assert caught(backend, "bincount/float32/integer-edge*/eager/output") == {
        "integer-edge-indices-int8-largest"
    }


def test_a_product_of_integers_taken_in_floats_is_caught():
    check = "prod/int64/integer-edge-factor/eager/output"
    for through, outcome in ((np.int64, "pass"), (float, "wrong")):
        backend = backend_with("prod", lambda x, *, axis, _=through: x.prod(axis, _).astype(np.int64))
        assert outcomes(backend, check) == {outcome: 1}


@pytest.mark.parametrize(("checks", "outcome"), [(True, "pass"), (False, "wrong")])
def test_an_index_out_of_range_in_a_list_must_be_rejected(checks, outcome):
    def index_put(x, indices, values):
        result = x.copy()
        result[tuple(i if checks else i % n for i, n in zip(indices, x.shape, strict=False))] = values
        return result

    found = outcomes(backend_with("index_put", index_put), "index_put/float32/invalid-index-in-indices/eager")
    assert found == {outcome: 1}


@pytest.mark.parametrize(("series_below", "outcome"), [(1e-4, "pass"), (0, "wrong")])
def test_the_slope_of_sinc_needs_a_series_near_zero(series_below, outcome):
    def vjp(g, x):
        series = np.pi**2 * x * ((np.pi * x) ** 2 / 30 - 1 / 3)
        return g * np.where(np.abs(x) < series_below, series, (np.cos(np.pi * x) - np.sinc(x)) / x)

    backend = backend_with("sinc", np.sinc, vjp)
    assert outcomes(backend, "sinc/float64/magnitude-small/eager/grad") == {outcome: 1}


def test_each_attribute_value_also_meets_the_op_without_its_optional_inputs():
    def nll_loss(x, target, weight, *, reduction):
        counted = target != -100
        labels = np.where(counted, target, 0)
        weights = counted * (1 if weight is None else weight[labels])
        losses = (-x[np.arange(len(x)), labels] * weights).astype(x.dtype)
        count = len(x) if weight is None else weights.sum()
        return np.asarray({"none": losses, "sum": losses.sum(), "mean": losses.sum() / count}[reduction])

    found = results(backend_with("nll_loss", nll_loss), "nll_loss/float64/ordinary*/eager/output")
    assert [result.case for result in found if result.outcome == "wrong"] == ["ordinary-bare-reduction=mean"]
