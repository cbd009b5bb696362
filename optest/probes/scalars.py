"""An operand as a Python number, for backends that declare `python_scalars`."""

import dataclasses
import math
from collections.abc import Iterator

import numpy as np

from optest.dtypes import DType
from optest.model import Trait
from optest.probes.sweep import Draft, Sweep

# The exponents and factors that kernels have shortcuts for, and the values that they mistake for flags.
_INEXACT = {"0": 0, "1": 1, "2": 2, "3": 3, "minus-1": -1, "half": 0.5, "minus-half": -0.5}
_NOT_FINITE = {"inf": math.inf, "nan": math.nan}
_PLANTED = (0.0, 1.0, -1.0, math.inf, -math.inf, math.nan)
# No binary float holds it, so it shows a number that passed through a narrower one.
_FRACTION = 0.7


def python_scalars(sweep: Sweep, ordinary: Draft) -> Iterator[Draft]:
    """A framework has other kernels for `x ** 2` than for two arrays, and may reject the number."""
    operands = [at for at, port in enumerate(sweep.op.inputs) if port.dtype is None]
    if len(operands) < 2:
        return
    first, last, dtype = operands[0], operands[-1], sweep.dtype
    usual = _FRACTION if dtype.inexact else 3
    yield _with_number(sweep, ordinary, "ordinary-python-scalar", last, usual).having(Trait.PLAIN)
    yield _with_number(sweep, ordinary, "ordinary-python-scalar-first", first, usual).having(Trait.PLAIN)
    hard = _with_special_values(dtype, ordinary, first) if dtype.kind == "floating" else ordinary
    values = Trait.SPECIAL if dtype.inexact else Trait.EXTREME
    for name, number in _numbers(dtype).items():
        yield _with_number(sweep, hard, f"broadcast-python-{name}", last, number).having(Trait.SHAPE | values)


def _numbers(dtype: DType) -> dict[str, float]:
    if dtype.inexact:
        return _INEXACT | (_NOT_FINITE if dtype.kind == "floating" else {})
    edges = {"minus-7": -7, "past-float32": 2**24 + 1, "past-float64": 2**53 + 1}
    return {name: edge for name, edge in edges.items() if dtype.lowest <= edge <= dtype.largest}


def _with_special_values(dtype: DType, draft: Draft, position: int) -> Draft:
    """At both ends, so that they meet a vector loop and its tail."""
    inputs, array = list(draft.inputs), np.array(draft.inputs[position])
    array.flat[: len(_PLANTED)] = array.flat[-len(_PLANTED) :] = dtype.cast(np.array(_PLANTED))
    inputs[position] = array
    return dataclasses.replace(draft, inputs=inputs)


def _with_number(sweep: Sweep, draft: Draft, name: str, position: int, number: float) -> Draft:
    inputs = list(draft.inputs)
    inputs[position] = sweep.dtype.cast(np.array(number))
    wrt = tuple(at for at in sweep.op.grad_positions() if at != position)
    # Every element is hard, as dividing by a number through its reciprocal is common, and rounds twice.
    return dataclasses.replace(
        draft.all_planted(), name=name, inputs=inputs, contested=True, wrt=wrt, number_at=position
    )
