"""Matrices far from the probes' own, such as the block that `dynamic` mode cuts out of one."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from harness import backend_with, outcomes
from scipy import linalg

from optest.backends.execution import Executor
from optest.catalog import catalog_op
from optest.probes import cases_of
from optest.runner.caller import Caller
from optest.runner.pipeline import run_case
from optest.runner.plan import Planned


def pinv(x, *, rtol):
    # Unlike NumPy, SciPy keeps to single precision.
    return np.stack([linalg.pinv(matrix) for matrix in x])


def textbook_vjp(g, x, *, rtol):
    y, one = pinv(x, rtol=rtol), np.eye(x.shape[-1], dtype=x.dtype)
    return -y.mT @ g @ y.mT + (one - x @ y) @ g.mT @ y @ y.mT + y.mT @ y @ g.mT @ (one - y @ x)


def rotated(rng):
    u, _, v = np.linalg.svd(rng.normal(size=(2, 3, 3)))
    return u * [2, 0.7, 0.005] @ v


def graded(rng):
    return rng.normal(size=(2, 3, 3)) * np.outer([0.03, 1, 1], [0.03, 1, 1])


def outcomes_on(backend, draw):
    op, found = catalog_op("pinv"), Counter()
    ordinary = next(case for case in cases_of(op, "float32") if case.name == "ordinary")
    for seed in range(20):
        x = draw(np.random.default_rng(seed)).astype(np.float32)
        planned = Planned(replace(ordinary, inputs=(x,)), (("eager", "output"), ("eager", "grad")))
        checks = run_case(Caller(op, backend._declaration(), Executor(backend).run), planned, False)
        found.update(f"{result.check} {result.outcome}" for result in checks)
    return found


@pytest.mark.parametrize("draw", [rotated, graded])
def test_the_textbook_pseudo_inverse_passes(draw):
    found = outcomes_on(backend_with("pinv", pinv, textbook_vjp), draw)
    for check in ("output", "grad"):
        # The worst conditioned have bounds that a gross error would fit in.
        assert found[f"{check} pass"] == 20 - found[f"{check} inconclusive"] >= 15


def test_a_percent_off_is_still_wrong_there():
    backend = backend_with("pinv", pinv, lambda g, x, *, rtol: 1.01 * textbook_vjp(g, x, rtol=rtol))
    assert outcomes_on(backend, rotated) == {"output pass": 20, "grad wrong": 20}


def test_a_well_conditioned_matrix_keeps_narrow_bounds():
    off = np.float32(1 + 3e-5)
    output_off = backend_with("pinv", lambda x, *, rtol: off * pinv(x, rtol=rtol))
    gradient_off = backend_with("pinv", pinv, lambda g, x, *, rtol: off * textbook_vjp(g, x, rtol=rtol))
    assert outcomes(output_off, "pinv/float32/ordinary/eager/output") == {"wrong": 1}
    assert outcomes(gradient_off, "pinv/float32/ordinary/eager/grad") == {"wrong": 1}
