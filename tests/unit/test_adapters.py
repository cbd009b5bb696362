"""What crosses the boundary to an adapter, and what it may declare."""

import ml_dtypes
import numpy as np
import pytest
from harness import backend_with, failures, outcomes, results, wide

from optest import Backend, Unsupported, check, convert_uint16_to_float
from optest.backends.numpy import backend as sound


def test_only_named_attributes_arrive_and_others_must_be_at_their_default():
    backend = backend_with("sum", lambda x, *, axis: x.sum(axis))
    assert outcomes(backend, "sum/float32/ordinary-axis=0,2/eager/output") == {"pass": 1}
    [result] = results(backend, "sum/float32/ordinary-keepdims=true/eager/output")
    assert (result.outcome, result.message) == (
        "unsupported",
        "the adapter does not take the attribute keepdims",
    )


@pytest.mark.parametrize(
    ("error", "outcome"), [(Unsupported("no"), "unsupported"), (NotImplementedError(), "error")]
)
def test_only_unsupported_declines(error, outcome):
    def kernel(x):
        raise error

    assert outcomes(backend_with("exp", kernel), "exp/float32/ordinary/eager/output") == {outcome: 1}


@pytest.mark.parametrize("returned", [None, "text", (np.ones(3), np.ones(3))])
def test_a_malformed_result_is_wrong(returned):
    assert outcomes(backend_with("exp", lambda x: returned), "exp/float32/ordinary/eager/output") == {
        "wrong": 1
    }


def test_a_kernel_that_rejects_everything_passes_no_raises_check():
    backend = backend_with("sum", lambda x, **attrs: 1 / 0)
    assert set(outcomes(backend, "sum/float32/invalid*/eager")) == {"inconclusive"}


def test_bfloat16_crosses_as_bits_both_ways():
    def bits(values):
        return values.astype(ml_dtypes.bfloat16).view(np.uint16)

    def exp(x):
        assert x.dtype == np.uint16
        return bits(np.exp(convert_uint16_to_float(x)))

    backend = Backend("bits", bfloat16="uint16")
    backend.op("exp")(exp)
    backend.vjp("exp")(lambda g, x: bits(convert_uint16_to_float(g) * np.exp(convert_uint16_to_float(x))))
    backend.op("add")(np.add)
    found = results(backend, "exp/bfloat16/*/eager")
    assert failures(found) == []
    assert {r.check for r in found if r.outcome == "pass" and r.case == "layout-stepped"} == {
        "output",
        "grad",
    }
    assert outcomes(backend, "add/uint16/ordinary/eager/output") == {"pass": 1}


def flushing(a, b):
    def flush(x):
        return np.where(abs(x) < np.finfo(x.dtype).tiny, 0, x)

    return flush(flush(a) * flush(b))


def contiguous_exp(x):
    assert x.flags.c_contiguous
    return np.exp(x)


def int32_segments(data, ids):
    assert ids.dtype == np.int32
    return sound._table.kernels["segment_sum"](data, ids, num_segments=None)


@pytest.mark.parametrize(
    ("convention", "checks", "kernel", "undeclared", "declared"),
    [
        ("flushes_subnormals", "multiply/float32/magnitude-subnormal", flushing, "imprecise", "pass"),
        (
            "flushes_subnormals",
            "any/float32/magnitude-subnormal",
            lambda x, axis: flushing(x, x.dtype.type(1)).any(axis),
            "imprecise",
            "pass",
        ),
        (
            "flushes_subnormals",
            "unique/float32/magnitude-subnormal",
            lambda x: np.unique(flushing(x, x.dtype.type(1))),
            "wrong",
            "inconclusive",
        ),
        ("finite_only", "relu/float32/special-values-nan", lambda x: np.fmax(x, 0), "wrong", "unsupported"),
        (
            "finite_only",
            "exp/float32/magnitude-large",
            lambda x: np.nan_to_num(np.exp(x)),
            "wrong",
            "inconclusive",
        ),
        ("contiguous_only", "exp/float32/layout-stepped", contiguous_exp, "error", "unsupported"),
        ("int32_indices", "argmax/float32/ordinary", lambda x: np.int32(x.argmax()), "wrong", "pass"),
        ("int32_indices", "segment_sum/float32/ordinary", int32_segments, "error", "pass"),
        ("keeps_integer_dtype", "sum/int8/widens", lambda x: x.sum(dtype=x.dtype), "wrong", "pass"),
        ("keeps_integer_dtype", "mean/int64/of-integers", lambda x: x.sum() // x.size, "wrong", "pass"),
        ("widens_to_int64", "sum/uint8/widens", lambda x: x.sum(dtype=np.int64), "wrong", "pass"),
        ("widens_to_float32", "exp/float16/ordinary", lambda x: np.exp(x.astype("f")), "wrong", "pass"),
        (
            "undefined_overflow",
            "add/int8/integer-edge",
            lambda a, b: np.clip(wide(a) + b, -128, 127).astype(np.int8),
            "wrong",
            "pass",
        ),
        ("empty_axis_means_all", "sum/float32/ordinary-axis=empty", lambda x, axis: x.sum(), "wrong", "pass"),
        ("lower_median", "median/float32/worked", lambda x: np.sort(x)[(x.size - 1) // 2], "wrong", "pass"),
    ],
)
def test_a_convention_must_be_declared(convention, checks, kernel, undeclared, declared):
    op, checks = checks.split("/")[0], f"{checks}/eager/output"
    assert outcomes(backend_with(op, kernel), checks) == {undeclared: 1}
    assert outcomes(backend_with(op, kernel, conventions={convention}), checks) == {declared: 1}


@pytest.mark.parametrize(
    ("op", "pick", "stand_in"), [("nanargmax", np.argmax, -np.inf), ("nanargmin", np.argmin, np.inf)]
)
def test_nan_may_tie_with_an_infinity_but_with_no_number(op, pick, stand_in):
    def replacing_nan_by(value):
        return lambda x, *, axis, keepdims: pick(np.where(np.isnan(x), value, x), axis, keepdims=keepdims)

    checks, declared = f"{op}/float32/*/eager/output", {"conventions": {"nan_ties_with_infinity"}}
    assert failures(results(backend_with(op, replacing_nan_by(stand_in)), checks))
    assert not failures(results(backend_with(op, replacing_nan_by(stand_in), **declared), checks))
    assert failures(results(backend_with(op, replacing_nan_by(0), **declared), checks))


@pytest.mark.parametrize(
    ("conventions", "spoils_the_rest", "outcome"),
    [
        ((), False, "wrong"),
        ({"undefined_extreme_of_nan"}, False, "pass"),
        ({"undefined_extreme_of_nan"}, True, "wrong"),
    ],
)
def test_an_undefined_extreme_excuses_only_the_elements_that_are_updated(
    conventions, spoils_the_rest, outcome
):
    def kernel(x, index, src, *, reduce):
        result = np.nan_to_num(x) if spoils_the_rest else x.copy()
        np.fmax.at(result, index, src)
        return result

    backend = backend_with("scatter_reduce", kernel, conventions=conventions)
    assert outcomes(backend, "scatter_reduce/float32/worked-nan/eager/output") == {outcome: 1}


@pytest.mark.parametrize(("share", "outcome"), [(1, "pass"), (0, "wrong")])
def test_full_gradient_at_ties_is_not_a_licence_for_none(share, outcome):
    def vjp(g, x, *, axis):
        top = x == x.max(axis, keepdims=True)
        return g[:, None] * top * np.where(top.sum(axis, keepdims=True) > 1, share, 1).astype(x.dtype)

    backend = backend_with("max", lambda x, *, axis: x.max(axis), vjp, conventions={"full_gradient_at_ties"})
    assert outcomes(backend, "max/float32/ties/eager/grad") == {outcome: 1}


@pytest.mark.parametrize(
    ("max_ulp", "strict", "outcome"),
    [(None, False, "wrong"), (20, False, "wrong"), (32, False, "pass"), (32, True, "wrong")],
)
def test_accuracy_budget(max_ulp, strict, outcome):
    def tanh(x):
        return (np.tanh(wide(x)).astype(np.float32).view(np.int32) + 30).view(np.float32)

    backend = backend_with("tanh", tanh, max_ulp=max_ulp)
    assert outcomes(backend, "tanh/float32/ordinary/eager/output", strict=strict) == {outcome: 1}


def test_undefined_overflow_excuses_no_extreme_that_is_only_selected():
    def amax(x):
        return np.maximum(x.max(), np.int8(-127))

    with pytest.raises(AssertionError, match="expected -128"):
        check(amax, np.max, np.int8([-128, -128]), conventions=["undefined_overflow"])
