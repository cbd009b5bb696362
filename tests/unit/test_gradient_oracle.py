"""Finite differences against derivatives that are known exactly."""

import dataclasses

import mpmath
import numpy as np
import pytest

from optest import dtypes
from optest.catalog import catalog_op
from optest.errors import Fault
from optest.judge import Terms, judge_run
from optest.model import Case, Op, Port, Run
from optest.oracle.dependence import slices_of
from optest.oracle.gradients import GradientOracle, expected_gradients
from optest.oracle.subject import Subject
from optest.probes import cases_of

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def subject(reference, *inputs, family="custom", extreme=False):
    names = tuple(f"x{i}" for i in range(len(inputs)))
    op = Op("f", tuple(map(Port, names)), grad=names, reference=reference, family=family, probed=False)
    planted = {0: np.array(True)} if extreme else {}
    case = Case("case", inputs[0].dtype.name, inputs, {}, wrt=tuple(range(len(inputs))), planted=planted)
    return Subject(op, case)


def verdict(problem, vjp, backend_vjp=None):
    expected = expected_gradients(problem, backend_vjp)
    got = vjp(dtypes.widen(expected.cotangents[0]), *problem.point)
    run = Run((problem.formats[0].cast(got),))
    return judge_run(run, expected, Terms(problem.op, problem.case)).outcome


@pytest.mark.parametrize(
    ("function", "derivative"),
    [
        (np.tanh, lambda x: mpmath.sech(x) ** 2),
        (np.exp, mpmath.exp),
        (np.log, lambda x: 1 / x),
        (np.sin, mpmath.cos),
        (np.tan, lambda x: mpmath.sec(x) ** 2),
        (np.arctan, lambda x: 1 / (1 + x * x)),
        (np.reciprocal, lambda x: -1 / x**2),
    ],
)
@pytest.mark.parametrize("extreme", [False, True])
def test_error_bounds_hold_against_mpmath(function, derivative, extreme):
    rng = np.random.default_rng(0)
    x = 10 ** rng.uniform(-30, 2.5, 300) if extreme else rng.uniform(0.05, 4, 300)
    expected = expected_gradients(subject(function, x, family="elementwise", extreme=extreme))
    [target], [g] = expected.targets, expected.cotangents
    with mpmath.workprec(200):
        exact = g * np.array([float(derivative(mpmath.mpf(value))) for value in x])
    assert target.judged.mean() > 0.98
    assert (np.abs(target.values - exact) <= target.slack)[target.judged].all()
    assert np.median(target.slack / (np.abs(exact) + 1)) < 1e-9


@pytest.mark.parametrize("extreme", [False, True])
@pytest.mark.parametrize(
    ("slope", "outcome"), [(-0.1, "wrong"), (0, "pass"), (0.5, "pass"), (1, "pass"), (1.1, "wrong")]
)
def test_any_subgradient_passes_at_a_kink(slope, outcome, extreme):
    problem = subject(
        lambda x: np.maximum(x, 0), np.float32([-1, 0, 2]), family="elementwise", extreme=extreme
    )
    assert verdict(problem, lambda g, x: g * np.heaviside(x, slope)) == outcome


@pytest.mark.parametrize(
    ("slope", "outcome"), [(0, "pass"), (0.5, "pass"), (np.nan, "inconclusive"), (2, "wrong")]
)
def test_a_kink_that_no_single_element_shows_is_a_kink(slope, outcome):
    problem = subject(lambda x: np.abs(x).min(), np.float32([0, 0, 2]), extreme=True)
    assert verdict(problem, lambda g, x: g * np.where(x == 0, slope, 0)) == outcome


@pytest.mark.parametrize(("function", "point"), [(np.floor, 1), (np.sqrt, 0), (np.cbrt, 0)])
def test_no_verdict_at_a_jump_an_edge_or_beyond_resolution(function, point):
    problem = subject(function, np.float32([point]), family="elementwise", extreme=True)
    assert verdict(problem, lambda g, x: 7 * g) == "inconclusive"


@pytest.mark.parametrize(
    ("function", "shapes", "slices"),
    [
        (lambda x: x * x, [(4, 6)], [24]),
        (lambda x: x.max(1), [(4, 6, 3)], [12]),
        (lambda x: np.nanmedian(x, 0), [(5, 6)], [6]),
        (lambda x: x.T[::-1], [(4, 6)], [24]),
        (lambda x: x - x.mean(), [(4, 6)], [1]),
        (np.matmul, [(4, 6), (6, 5)], [4, 5]),
    ],
)
def test_independent_slices_are_found_even_among_equal_values(function, shapes, slices):
    problem = subject(function, *(np.ones(shape) for shape in shapes))
    assert [slices_of(problem, leaf).count for leaf in range(len(shapes))] == slices


@pytest.mark.parametrize("flaw", [1, 1.01])
def test_one_wrong_element_is_found_in_a_gradient_too_large_for_differences(flaw):
    def vjp(g, x):
        gradient = g * np.exp(x) / np.exp(x).sum()
        gradient[54321] *= flaw
        return gradient

    problem = subject(lambda x: np.log(np.exp(x).sum()), np.random.default_rng(1).uniform(-1, 1, 100_000))
    outcome = verdict(problem, vjp, lambda inputs, cotangents: {0: vjp(*cotangents, *inputs)})
    assert outcome == ("pass" if flaw == 1 else "wrong")
    assert verdict(problem, vjp) == "inconclusive"


def large(reference, x, vjp=None):
    op = Op("f", (Port("x"),), grad=("x",), reference=reference, vjp=vjp, probed=False)
    return Subject(op, Case("case", x.dtype.name, (x,), {}, wrt=(0,)))


@pytest.mark.parametrize("size", [1, 60, 10_000])
def test_a_smooth_gradient_takes_a_few_calls(size):
    calls = []

    def reference(x):
        calls.append(x)
        return np.sin(x)

    problem = large(reference, np.random.default_rng(0).uniform(-2, 2, size), lambda g, x: g * np.cos(x))
    assert GradientOracle(problem, None).narrow is not None
    assert len(calls) < 12


@pytest.mark.parametrize(("flaw", "confirmed"), [(1, True), (1 + 1e-8, False)])
@pytest.mark.parametrize("place", [0, 59])
def test_a_steep_element_neither_stops_confirming_nor_hides_a_flaw(place, flaw, confirmed):
    def vjp(g, x):
        return g / x * np.where(np.arange(60) == place, flaw, 1)

    problem = large(np.log, np.geomspace(0.01, 4, 60), vjp)
    assert GradientOracle(problem, None).is_confirmed == confirmed


def test_differences_refute_a_wrong_vjp_on_a_small_case():
    with pytest.raises(Fault, match="disagrees with finite differences"):
        expected_gradients(large(np.sin, np.float32([0.5, 1, 2]), lambda g, x: 1.0001 * g * np.cos(x)))


@pytest.mark.parametrize("place", [0, 4321, 9999])
def test_a_vjp_that_is_slightly_off_at_one_element_is_not_confirmed(place):
    def vjp(g, x):
        gradient = g * np.exp(x)
        gradient[place] *= 1 + 1e-7
        return gradient

    x = np.random.default_rng(0).uniform(-1, 1, 10_000)
    assert GradientOracle(large(np.exp, x, vjp), None).narrow is None
    assert verdict(large(np.exp, x), vjp, lambda inputs, g: {0: vjp(*g, *inputs)}) == "wrong"


@pytest.mark.parametrize(("size", "dtype"), [(100, np.float32), (10_000, np.float64)])
@pytest.mark.parametrize("slope", [0, 0.5, 1])
def test_one_kink_among_many_elements_leaves_every_subgradient_right(slope, size, dtype):
    x = np.random.default_rng(0).uniform(1, 2, size).astype(dtype)
    x[77] = 0
    problem = large(lambda x: np.maximum(x, 0), x, lambda g, x: g * np.heaviside(x, 0.5))
    assert verdict(problem, lambda g, x: g * np.heaviside(x, slope)) == "pass"


@pytest.mark.parametrize("extreme", [False, True])
@pytest.mark.parametrize("size", [1, 2])
@pytest.mark.parametrize(
    ("slopes", "wrong"), [([1, 0], False), ([0, 1], False), ([0.5, 0.75], False), ([1.25, 0], True)]
)
def test_each_output_may_take_its_own_subgradient_whatever_the_cotangents(slopes, wrong, size, extreme):
    # Either one element meets both kinks, or each of two equal elements meets one.
    def function(x):
        return np.maximum(np.broadcast_to(x, 2), 1) + 8 * x.sum()

    problem = subject(function, np.ones(size), extreme=extreme)
    case = dataclasses.replace(problem.case, cotangents=(np.float64([1, -0.875]),))

    def vjp(g, x):
        return (g * slopes).reshape(size, -1).sum(axis=1) + 8 * g.sum()

    assert (verdict(Subject(problem.op, case), vjp) == "wrong") == wrong


def test_the_error_among_ties_is_what_no_sharing_explains():
    problem = subject(np.max, np.float64([1, 3, 3]))
    expected = expected_gradients(problem)
    [g] = expected.cotangents
    found = judge_run(Run((g * np.float64([0, 1 + 1e-6, 0]),)), expected, Terms(problem.op, problem.case))
    assert found.outcome == "wrong"
    assert found.finding.error == pytest.approx(abs(g) * 1e-6, rel=0.01)


@pytest.mark.parametrize(("slope", "outcome"), [(0.5, "inconclusive"), (7, "wrong")])
def test_a_wave_beyond_resolution_is_held_to_its_range(slope, outcome):
    problem = subject(np.sin, np.float32([1e30]), family="elementwise", extreme=True)
    assert verdict(problem, lambda g, x: slope * g) == outcome


def test_a_vjp_may_raise_just_outside_the_domain_as_its_reference_does():
    op = catalog_op("roi_align")
    case = next(case for case in cases_of(op, "float32") if case.name.startswith("ordinary-outside-and-flat"))
    with np.errstate(all="ignore"):
        [target] = expected_gradients(Subject(op, case)).targets
    assert target.judged.all()


def test_an_input_that_reaches_only_undefined_outputs_has_no_verdict():
    op = catalog_op("soft_cross_entropy")
    case = next(case for case in cases_of(op, "float32") if case.name == "special-values-inf-in-weight")
    with np.errstate(all="ignore"):
        [target] = expected_gradients(Subject(op, case)).targets
    assert not target.judged.any()
