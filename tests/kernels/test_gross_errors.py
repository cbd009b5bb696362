"""A gross error is never excused, whatever else is in its array."""

import warnings

import ml_dtypes
import numpy as np
import pytest
from harness import backend_with, outcomes, results, wide
from scipy import special

import optest
from optest.catalog import catalog_op
from optest.model import keywords

LOWEST = np.finfo(np.float32).min
DECLARED = ["overflows_at_extremes"]


def rows_sum(x):
    return x.sum(-1)


def softmax(x):
    return special.softmax(x, -1)


def outcome(kernel, reference, *inputs, **options):
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", optest.WeakTestWarning)
            return optest.check(kernel, reference, *inputs, **options)["output"]
    except AssertionError as error:
        return str(error).splitlines()[0].rpartition(": ")[2]


def constant(value, like):
    return lambda *inputs: np.full_like(like(*inputs), value)


@pytest.mark.parametrize("conventions", [[], DECLARED])
@pytest.mark.parametrize("garbage", [-42, 0, np.nan, np.inf])
@pytest.mark.parametrize(
    ("reference", "inputs"),
    [
        (rows_sum, [[20, 1, 1e-10]]),
        (softmax, [[[1, 2, LOWEST], [LOWEST, 0, 3]]]),
        (np.matmul, [[[0.7, 0.3, 1e-30]], [[1, 2], [3, 4], [5, 6]]]),
        (np.add, [[1, 2], [1e-20, 1e-30]]),
    ],
)
def test_a_tiny_addend_or_a_mask_excuses_nothing(reference, inputs, garbage, conventions):
    arrays = [np.float32(given) for given in inputs]
    assert outcome(reference, reference, *arrays) == "pass"
    assert outcome(constant(garbage, reference), reference, *arrays, conventions=conventions) == "wrong"


def norm(x):
    return np.sqrt((x * x).sum(-1))


@pytest.mark.parametrize("size", [1e30, 1e-30])
def test_overflow_on_the_way_must_be_declared(size):
    x = np.float32([[size, 2 * size], [3, 4]])
    assert outcome(norm, norm, x) == "wrong"
    assert outcome(norm, norm, x, conventions=DECLARED) == "imprecise"


@pytest.mark.parametrize("results_", [[42, 5], [1e30, 5], [np.inf, np.inf], [np.inf, 0], [np.inf, 5.001]])
def test_the_declaration_covers_only_overflow_and_only_in_the_row_that_has_it(results_):
    x = np.float32([[1e30, 2e30], [3, 4]])
    assert outcome(lambda _: np.float32(results_), norm, x, conventions=DECLARED) == "wrong"


@pytest.mark.parametrize("size", [100, 65_536, 65_537])
@pytest.mark.parametrize("outlier", [1, 1e6])
def test_neither_size_nor_one_large_input_excuses_the_rest(size, outlier):
    x = np.append(np.random.default_rng(0).uniform(0.5, 1, size - 1), outlier).astype(np.float32)
    assert outcome(lambda x: np.tanh(x) * np.float32(1 + 2**-18), np.tanh, x) == "wrong"


def test_a_budget_in_ulps_ends_where_an_error_is_gross():
    backend = backend_with("exp", lambda x: (np.exp(wide(x)) * 1.4).astype(x.dtype), max_ulp=200)
    assert outcomes(backend, "exp/bfloat16/ordinary/eager/output") == {"wrong": 1}


@pytest.mark.parametrize("case", ["ordinary", "long-axis-image"])
@pytest.mark.parametrize(("factor", "right"), [(1, "pass"), (1.3, "wrong"), (0.7, "wrong")])
def test_a_bound_that_allows_for_rounded_coordinates_hides_no_gross_error(case, factor, right):
    reference = catalog_op("grid_sample").reference

    def kernel(x, grid, **attrs):
        return (factor * reference(wide(x), wide(grid), **keywords(reference, attrs, "bfloat16"))).astype(
            x.dtype
        )

    assert outcomes(backend_with("grid_sample", kernel), f"grid_sample/bfloat16/{case}/eager/output") == {
        right: 1
    }


def test_the_probes_mask_logits_with_the_lowest_number():
    def kernel(x, *, axis):
        return np.where((x == LOWEST).any(axis, keepdims=True), np.nan, special.softmax(x, axis))

    [result] = results(
        backend_with("softmax", kernel, conventions=DECLARED), "softmax/float32/*masked/eager/output"
    )
    assert (result.outcome, result.severity) == ("wrong", "major")


@pytest.mark.parametrize(("slope", "fails"), [(0, False), (42, True)])
def test_a_staircase_is_not_mistaken_for_a_slope_far_out(slope, fails):
    backend = backend_with("floor", np.floor, lambda g, x: g * np.float32(slope))
    assert ("wrong" in outcomes(backend, "floor/float32/magnitude*/eager/grad")) == fails


def test_a_check_that_judged_few_elements_is_no_pass():
    def reference(x):
        return np.ma.masked_where(x > 1, x)

    assert outcome(np.copy, reference, np.float32([0, 1, 2])) == "pass"
    assert outcome(np.copy, reference, np.float32([0, 2, 2])) == "inconclusive"


@pytest.mark.parametrize(
    ("case", "change", "severity", "rule"),
    [
        ("ordinary", lambda x, y: -y, "critical", "gross"),
        ("layout-transposed", lambda x, y: y * np.nan, "critical", "gross"),
        ("ordinary", lambda x, y: y * np.float32(1.001), "major", "bound"),
        ("special-values-nan", lambda x, y: np.nan_to_num(y), "major", "gross"),
        ("magnitude-largest", lambda x, y: -y, "minor", "gross"),
    ],
)
def test_a_finding_says_how_much_it_matters(case, change, severity, rule):
    backend = backend_with("tanh", lambda x: change(x, np.tanh(x)))
    [result] = results(backend, f"tanh/float32/{case}/eager/output")
    assert (result.symptom, result.severity, result.rule, result.tensor) == ("values", severity, rule, "out")
    assert result.over_bound > 1
    assert 0 < result.share <= 1


@pytest.mark.parametrize(
    ("case", "severity"),
    [
        ("ordinary", "critical"),
        ("special-values-inf", "major"),
        ("magnitude-largest", "minor"),
        ("empty*", "minor"),
    ],
)
def test_an_exception_matters_as_much_as_its_input_is_usual(case, severity):
    found = results(backend_with("tanh", lambda x: [][x.size]), f"tanh/float32/{case}/eager/output")
    assert {(result.symptom, result.severity) for result in found} == {("IndexError", severity)}


def test_an_unknown_convention_is_named():
    with pytest.raises(ValueError, match="did you mean flushes_subnormals"):
        optest.check(np.exp, np.exp, np.ones(2, ml_dtypes.bfloat16), conventions=["flush_subnormals"])


@pytest.mark.parametrize("garbage", [42, np.nan])
def test_a_result_that_underflows_excuses_no_gradient(garbage):
    def vjp(g, x):
        return np.where((x < -88) & (x > -700), garbage, g * np.exp(x)).astype(x.dtype)

    assert outcomes(backend_with("exp", np.exp, vjp), "exp/float32/magnitude*/eager/grad")["wrong"]
