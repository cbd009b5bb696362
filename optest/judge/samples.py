"""A few elements of a failing array, for a plot of error against input."""

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.judge.elements import Graded
from optest.judge.rules import PASS
from optest.judge.terms import Terms
from optest.model import Samples, Target
from optest.values import leaves

_PER_SIDE = 24


def samples_of(target: Target, graded: Graded, terms: Terms) -> Samples:
    """Failing and passing elements, each spread over the input's range, and the worst."""
    inputs = leaves(terms.case.inputs)
    by_input = bool(inputs) and inputs[0].shape == target.values.shape
    along = dtypes.widen(inputs[0]) if by_input else target.values
    x: Array = (np.abs(along) if np.iscomplexobj(along) else along.astype(float)).ravel()
    error, allowed = (np.broadcast_to(a, target.values.shape).ravel() for a in (graded.error, graded.allowed))
    failing, chosen = (graded.grade > PASS).ravel(), set[int]()
    for side in (failing, ~failing & target.judged.ravel()):
        ranked = np.flatnonzero(side)[np.argsort(x[side])]
        chosen |= set(
            ranked[np.linspace(0, len(ranked) - 1, min(len(ranked), _PER_SIDE)).astype(int)].tolist()
        )
    chosen.add(int(np.argmax(np.where(failing, error, -1))))
    points = tuple(
        (_short(x[at]), _short(error[at]), _short(allowed[at]), bool(failing[at])) for at in sorted(chosen)
    )
    return ("input" if by_input else "expected value") + " (magnitude)" * np.iscomplexobj(along), points


def _short(value: float) -> float:
    return float(f"{value:.4g}")
