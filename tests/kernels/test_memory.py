"""Kernels that misuse memory or keep state, and kernels that are meant to write where they are told."""

import itertools

import numpy as np
import pytest
from harness import backend_with, each_result, failures, first_failure, outcomes, results, wide
from numpy import empty_like
from numpy.lib.stride_tricks import as_strided

import optest


def beside(array, offset):
    """As a pointer sees it."""
    flat = array.reshape(-1)
    return as_strided(flat, (2,), (offset * flat.itemsize,))[1:]


def overruns_its_result(x):
    y = np.empty(x.shape, x.dtype)
    np.negative(x, out=y)
    if not y.flags.owndata:  # Elsewhere the write would damage the heap of these tests.
        beside(y, y.size)[...] = 0
    return y


def underruns_its_input(x):
    beside(x, -1)[...] = 0
    return -x


def skips_what_is_zero(x):
    y = empty_like(x)
    y[...] = np.where(np.arange(x.size).reshape(x.shape) == 3, y, -x) if not y.flags.owndata else -x
    return y


def reuses_its_buffer(x, buffers={}):  # noqa: B006
    return np.negative(x, out=buffers.setdefault(x.shape, np.empty(x.shape, x.dtype)))


def remembers(x, seen=set()):  # noqa: B006
    again = x.tobytes() in seen
    seen.add(x.tobytes())
    return np.zeros_like(x) if again else -x


@pytest.mark.parametrize(
    ("kernel", "check", "symptom"),
    [
        (overruns_its_result, "memory", "overrun"),
        (underruns_its_input, "output", "overrun"),
        (skips_what_is_zero, "memory", "unwritten"),
        (reuses_its_buffer, "memory", "reuse"),
        (remembers, "repeat", "values"),
    ],
)
def test_a_misuse_of_memory_is_critical(kernel, check, symptom):
    found = first_failure(backend_with("negative", kernel), "negative/float32/ordinary")
    assert (found.check, found.symptom, found.severity) == (check, symptom, "critical")
    assert np.empty is np._core.empty and empty_like is np._core.empty_like


def test_a_stray_read_that_skips_nan_still_reaches_the_result():
    def reads_one_more(x, *, axis, keepdims):
        return np.fmax.reduce(np.append(x, beside(x, x.size)))

    found = first_failure(backend_with("max", reads_one_more), "max/float32/ordinary")
    assert (found.check, "reads stray memory" in found.message) == ("memory", True)


def test_a_write_between_the_elements_of_a_view_shows():
    def kernel(x):
        as_strided(x, (2,), (x.itemsize,))[1] = 0
        return -x

    found = first_failure(backend_with("negative", kernel), "negative/float32/layout-stepped")
    assert "between the elements" in found.message


def test_only_a_view_may_return_its_input():
    lazy = backend_with("abs", lambda x: np.abs(x) if np.signbit(x).any() else x)
    assert first_failure(lazy, "abs/float32/crossed*/eager/memory").symptom == "aliasing"
    assert outcomes(
        backend_with("positive", lambda x: x), "positive/float32/ordinary/eager/memory", crossed=True
    ) == {"pass": 1}


@pytest.mark.parametrize(
    ("vjp", "words"),
    [
        (lambda g, x: np.negative(g, out=g), "wrote to the cotangent"),
        (lambda g, x: -as_strided(g, g.shape, np.empty_like(g, order="C").strides), "beyond the bound"),
    ],
)
def test_a_cotangent_has_layouts_and_is_left_alone(vjp, words):
    found = first_failure(
        backend_with("negative", np.negative, vjp), "negative/float32/crossed*results/*/grad"
    )
    assert words in found.message


def test_a_deterministic_kernel_gives_the_same_bits_again_and_in_any_batch():
    calls = itertools.count()

    def varying(x, *, axis):
        return np.cumsum(x[..., :: -1 if next(calls) % 2 else 1], axis)[..., -1]

    def by_batch(x, *, axis):
        return np.cumsum(x[..., :: -1 if x.size > x.shape[-1] else 1], axis)[..., -1]

    def steady(x, *, axis):
        return np.cumsum(x, axis)[..., -1]

    pattern = "sum/float32/crossed-rows=128-columns=128/eager/repeat"
    for kernel, symptom in ((varying, "nondeterminism"), (by_batch, "batch"), (steady, "")):
        [declared] = each_result(backend_with("sum", kernel, deterministic=True), pattern)
        [undeclared] = each_result(backend_with("sum", kernel), pattern)
        assert (declared.symptom, undeclared.outcome) == (symptom, "pass")


def test_kernels_that_write_where_they_are_told_pass():
    def add(x1, x2):
        x1 += x2

    def topk(x, *, k, axis, largest, out):
        out[1][...] = np.take(np.argsort(-x if largest else x, axis), range(k), axis)
        out[0][...] = np.take_along_axis(x, out[1], axis)

    for op, kernel, options, cases in (
        ("exp", lambda x, *, out: np.exp(x, out=out), {"out": True}, "crossed*results"),
        ("add", add, {"in_place": "x1"}, "*a*"),
        ("topk", topk, {"out": True}, "ordinary*"),
    ):
        found = results(backend_with(op, kernel, **options), f"{op}/float32/{cases}", crossed=op == "exp")
        assert not failures(found)
        assert sum(result.outcome == "pass" for result in found) > 10


@pytest.mark.parametrize(
    ("kernel", "options"),
    [
        (lambda x, *, out: np.exp(x), {"out": True}),
        (lambda x, *, out: np.add(out, np.exp(x), out=out), {"out": True}),
        (lambda x, *, out: np.exp(x.ravel(), out=out.reshape(-1)), {"out": True}),
        (np.exp, {"in_place": "x"}),
    ],
    ids=["returns", "accumulates", "flattens", "leaves-its-input"],
)
def test_a_result_that_is_not_where_it_should_be_fails(kernel, options):
    found = first_failure(
        backend_with("exp", kernel, **options),
        "exp/float32/crossed*results*" if "out" in options else "exp/float32",
    )
    assert found.outcome == "wrong"


def test_a_second_form_is_judged_beside_the_first():
    backend = backend_with("exp", np.exp)
    backend.form("exp", in_place="x")(lambda x: np.expm1(x, out=x))
    assert first_failure(backend, "exp/float32/ordinary").route == "in-place form"


def test_one_function_can_be_checked_with_its_buffers():
    x = np.linspace(-1, 1, 12, dtype=np.float32)
    assert optest.check(lambda x, out: np.exp(x, out=out), np.exp, x, out=True) == {"output": "pass"}
    assert optest.check(lambda x: np.exp(x, out=x), np.exp, x[::-1], in_place="x") == {"output": "pass"}
    with pytest.raises(AssertionError, match="wrote past the end"):
        optest.check(overruns_its_result, np.negative, x)


@pytest.mark.parametrize("dtype", ["int16", "float64"])
def test_operands_of_two_dtypes_are_promoted_only_where_that_is_declared(dtype):
    def in_the_first_dtype(x1, x2):
        return (x1 + x2.astype(x1.dtype)).astype(np.result_type(x1, x2))

    pattern, promotes = f"add/{dtype}/promotion*", {"conventions": ["promotes"]}
    assert set(outcomes(backend_with("add", np.add, **promotes), pattern)) == {"pass"}
    assert first_failure(backend_with("add", in_the_first_dtype, **promotes), pattern).symptom == "values"
    narrow = backend_with("add", lambda x1, x2: (wide(x1) + x2).astype(x1.dtype), **promotes)
    assert "dtype" in first_failure(narrow, pattern).symptom
    assert not list(each_result(backend_with("add", np.add), pattern))
