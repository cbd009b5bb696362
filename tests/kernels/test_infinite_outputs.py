"""Ordinary inputs can give an infinite output, such as the loss of a target that no path emits."""

import numpy as np
import pytest
from harness import backend_with, results, wide

from optest.catalog import catalog_op


@pytest.mark.parametrize(("error", "outcome"), [(0, "inconclusive"), (0.25, "wrong")])
def test_its_gradient_may_be_nan_and_the_others_are_still_judged(error, outcome):
    op = catalog_op("ctc_loss")

    def kernel(logits, *labelling, **attrs):
        return op.reference(wide(logits), *labelling, **attrs)

    def vjp(g, logits, *labelling, **attrs):
        gradient = op.vjp(g, wide(logits), *labelling, **attrs) + error
        gradient[:, 0] = np.nan
        return gradient

    pattern = "ctc_loss/float64/no-path-zero_infinity=false/eager/grad"
    assert [result.outcome for result in results(backend_with("ctc_loss", kernel, vjp), pattern)] == [outcome]
