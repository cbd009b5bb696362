"""The results that a quantiser may give where its own arithmetic could round either way.

The reference runs on arrays that push each inexact intermediate up or down by a few roundings. What it
computes exactly, such as a comparison of its inputs or a division by a power of two, stays as it is.
"""

import dataclasses
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, cast

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.model import Arithmetic, Expected, Format
from optest.oracle.subject import Subject

_ROUNDINGS = 2
# Successive operations are pushed in every combination of directions, with this period.
_PERIOD = 3
# A float that moves by more than so many pushes has crossed a step.
_STEP = 64
_TO_WHOLE = (np.rint, np.floor, np.ceil, np.trunc)


@dataclass
class _Pushes:
    working: Format
    size: float
    directions: Iterator[int]
    met_a_step: bool = False

    def applied(self, ufunc: np.ufunc, method: str, operands: list[Any], named: Any, result: Any) -> Any:
        self.met_a_step |= ufunc in _TO_WHOLE
        inexact = np.isfinite(result) & (self.working.rounded(result) != result)
        if ufunc in (np.divide, np.reciprocal):
            # A kernel may multiply by the reciprocal.
            inexact |= np.isfinite(result) & (np.abs(np.frexp(operands[-1])[0]) != 0.5)
        if not np.any(inexact):
            return result
        terms = result
        if ufunc is np.matmul or (ufunc is np.add and method == "reduce"):
            terms = np.copysign(getattr(ufunc, method)(*map(np.abs, operands), **named), result)
        return np.where(inexact, result + next(self.directions) * self.size * terms, result)


class _Pushed(np.ndarray[Any, Any]):
    pushes: _Pushes

    def __array_finalize__(self, source: Any) -> None:
        self.pushes = cast(_Pushes, getattr(source, "pushes", None))

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *operands: Any, **named: Any) -> Any:
        given, outs = list(map(_plain, operands)), tuple(map(_plain, named.pop("out", ())))
        result = getattr(ufunc, method)(*given, **named, **({"out": outs} if outs else {}))
        if isinstance(result, np.ndarray | np.generic) and result.dtype == float:
            pushed = self.pushes.applied(ufunc, method, given, named, result)
            if not outs:
                return _pushed(pushed, self.pushes)
            outs[0][...] = pushed
        return _pushed(result, self.pushes)

    def __array_function__(self, function: Any, types: Any, arguments: Any, named: Any) -> Any:
        return _pushed(super().__array_function__(function, types, arguments, named), self.pushes)

    def astype(self, dtype: Any, *arguments: Any, **named: Any) -> Any:
        self.pushes.met_a_step |= np.dtype(dtype).kind in "iu" or np.dtype(dtype).name in dtypes.QUANTISED
        return super().astype(dtype, *arguments, **named)


def _plain(value: Any) -> Any:
    return value.view(np.ndarray) if isinstance(value, _Pushed) else value


def _pushed(value: Any, pushes: _Pushes) -> Any:
    if not (type(value) is np.ndarray or isinstance(value, np.floating)):
        return value
    array = np.asarray(value).view(_Pushed)
    array.pushes = pushes
    return array


def _runs(subject: Subject, declared: Arithmetic) -> Iterator[tuple[_Pushes, list[Array]]]:
    finest = min((subject.formats[leaf].accumulator for leaf in subject.movable), key=lambda own: own.eps)
    working = max([Format.parse(finest.name), *declared.formats], key=lambda own: own.eps)
    # A push in a coarse format may pass over a step.
    for share in (1, 0.5, 0.25) if declared else (1,):
        for directions in itertools.product((1, -1), repeat=_PERIOD):
            pushes = _Pushes(working, share * _ROUNDINGS * working.eps, itertools.cycle(directions))
            if arrays := subject.arrays_at([_pushed(array, pushes) for array in subject.point]):
                yield pushes, list(map(_plain, arrays))
            if not pushes.met_a_step and all(
                own.inexact and not own.quantised for own in subject.given_formats
            ):
                return


def with_other_roundings(subject: Subject, expected: Expected, declared: Arithmetic) -> Expected:
    if subject.op.accuracy != "conditioned" or not subject.movable or np.iscomplexobj(subject.vector):
        return expected
    targets = list(expected.targets)
    for pushes, arrays in _runs(subject, declared):
        for at, (target, other) in enumerate(zip(targets, arrays, strict=True)):
            if target is None:
                continue
            if target.accuracy != "exact":
                with np.errstate(invalid="ignore"):
                    jumps = np.abs(other - target.values) > min(_STEP * pushes.size, 2**-9) * np.abs(
                        target.values
                    )
                other = np.where(jumps & pushes.met_a_step, other, target.values)
            if not np.array_equal(other, target.values, equal_nan=True):
                targets[at] = dataclasses.replace(target, alternatives=(*target.alternatives, other))
    pairs = zip(targets, expected.targets, strict=True)
    return (
        expected
        if all(new is old for new, old in pairs)
        else dataclasses.replace(expected, targets=tuple(targets))
    )
