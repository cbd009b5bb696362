"""Ordinary inputs can give an infinite output, such as the loss of a target that no path emits."""

import numpy as np
from harness import backend_with, wide

from optest.backends.execution import Executor
from optest.catalog import catalog_op
from optest.dtypes import DTYPES
from optest.model import Recipe
from optest.probes.crossed import crossed_case
from optest.probes.shapes import ranks_of
from optest.probes.sweep import Sweep
from optest.runner.caller import Caller
from optest.runner.pipeline import run_case
from optest.runner.plan import Planned


def outcome_of_a_nan_gradient(scenario):
    op = catalog_op("ctc_loss")

    def kernel(logits, *labelling, **attrs):
        return op.reference(wide(logits), *labelling, **attrs)

    def vjp(g, logits, *labelling, **attrs):
        gradient = op.vjp(g, wide(logits), *labelling, **attrs)
        gradient[0, 0] = np.nan
        return gradient

    backend = backend_with(op.name, kernel, vjp)
    case = crossed_case(Sweep(op, DTYPES["float64"]), Recipe(ranks_of(op)[0], values=scenario))
    caller = Caller(op, backend._declaration(), Executor(backend).run)
    [result] = run_case(caller, Planned(case, (("eager", "grad"),)), False)
    return result.outcome


def test_only_beside_an_infinite_output_may_a_gradient_be_nan():
    assert outcome_of_a_nan_gradient("impossible") == "inconclusive"
    assert outcome_of_a_nan_gradient("one-label") == "wrong"
