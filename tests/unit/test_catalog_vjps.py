"""Every VJP in the catalog, element by element, against central differences of its reference."""

import numpy as np
import pytest

from optest.catalog import catalog_files, catalog_op
from optest.dtypes import DTYPES, rms
from optest.model import Trait
from optest.oracle.cotangents import Cotangent, random_cotangents
from optest.oracle.dependence import slices_of
from optest.oracle.derivative.candidates import stated_gradients
from optest.oracle.derivative.differences import Mover
from optest.oracle.subject import Subject
from optest.probes import cases_of

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

DIFFERENTIABLE = [name for name, path in catalog_files().items() if "\ngrad:" in path.read_text()]
SHAPES = ("zero-dim", "empty", "rank", "broadcast")
MOST_WRITTEN, MOST_PROBED = 1000, 20_000
# At the first step truncation and roundoff are both near 1e-10. The second is for elements near a pole.
STEPS, TOLERANCE = (2.0**-20, 2.0**-26), 1e-7


def ordinary_cases(op):
    """In the widest real and complex dtype: each attribute value, absent inputs and odd shapes.

    Pairs of values would double the time, and `optest lint` confirms those along directions.
    """
    for kind in ("floating", "complex"):
        dtypes = [DTYPES[name] for name in op.dtypes if DTYPES[name].kind == kind]
        for case in cases_of(op, min(dtypes, key=lambda dtype: dtype.eps).name) if dtypes else ():
            plain = Trait.PLAIN in case.traits or (case.name.startswith(SHAPES) and not case.has_hard_values)
            most = MOST_WRITTEN if Trait.WRITTEN in case.traits else MOST_PROBED
            large = Trait.LONG in case.traits or case.size > most
            repeats = case.traits & (Trait.PARTIAL | Trait.PAIR) or case.name.startswith(
                ("ordinary-precise", "ties")
            )
            if case.wrt and plain and not large and not repeats:
                yield case


def differenced(cotangent, leaf, step):
    subject, x = cotangent.subject, cotangent.subject.point[leaf]
    slices, gradient = slices_of(subject, leaf), np.zeros(x.size, x.dtype)
    for unit in (1, 1j) if np.iscomplexobj(x) else (1,):
        mover = Mover(subject, leaf, slices, slices.position, subject.point, cotangent.vector, 0, 0, unit)
        gradient += unit * mover.central(np.full(x.size, step), np.ones(x.size, bool))
    return gradient.reshape(x.shape)


@pytest.mark.parametrize("name", DIFFERENTIABLE)
def test_the_vjp_is_the_derivative_of_the_reference(name):
    op, compared = catalog_op(name), 0
    assert op.vjp, "a differentiable op of the catalog needs a `vjp`"
    for case in ordinary_cases(op):
        subject = Subject(op, case)
        cotangent = Cotangent(subject, random_cotangents(subject))
        stated = stated_gradients(cotangent, subject.point, cotangent.vector)
        for leaf in subject.wanted:
            if not stated[leaf].size or not subject.vector.size:
                assert not stated[leaf].any(), case.name
                continue
            agrees = np.zeros(stated[leaf].shape, bool)
            for step in STEPS:
                if not agrees.all():
                    right = differenced(cotangent, leaf, step)
                    agrees |= np.isclose(stated[leaf], right, TOLERANCE, TOLERANCE * (rms(right) + 0.1))
            assert agrees.all(), f"{case.dtype}/{case.name}: {stated[leaf][~agrees]} for {right[~agrees]}"
            compared += agrees.size
    assert compared
