"""What a wrong array says about its cause. Each finding needs evidence that other faults do not give."""

from collections.abc import Iterator

import numpy as np

from optest import dtypes
from optest.dtypes import Array, DType, rms
from optest.judge.elements import Graded, grade
from optest.judge.rules import WRONG
from optest.judge.terms import Terms
from optest.model import Target
from optest.values import leaves

Cause = tuple[str, str]
"""A word for it, and a sentence."""
CONJUGATE = "The gradient is the conjugate of the right one"
# With fewer elements, a pattern may be chance.
_FEWEST = 8
# The widest vector loop leaves at most this many to its tail.
_LONGEST_TAIL = 64
_HALVES = (dtypes.DTYPES["float16"], dtypes.DTYPES["bfloat16"])
_LANES = (1, 2, 4, 8, 16, 32)
_MOST_TERMS = 2**22
# A simulation explains an error when it leaves no more than this share of it.
_UNEXPLAINED, _UNEXPLAINED_IN_FEW = 0.25, 0.01


def diagnose(got: Array, target: Target, graded: Graded, terms: Terms) -> dict[str, str]:
    failing = graded.grade == WRONG
    found = [*_position(failing), *_region(failing)]
    if dtypes.of(got).inexact and target.values.dtype.kind in "fc":
        found += [*_multiple(got, target, failing, terms)] or _precision(got, target, failing, terms)
    return dict(found)


def _position(failing: Array) -> Iterator[Cause]:
    views = [(failing.reshape(1, -1), "")]
    if failing.ndim > 1 and failing.size > failing.shape[-1]:
        views.append((failing.reshape(-1, failing.shape[-1]), " of each row"))
    for rows, where in views:
        count, length = int(rows[0].sum()), rows.shape[1]
        fits = (
            0 < count <= min(_LONGEST_TAIL, length // 2)
            and failing.size >= _FEWEST
            and length >= _FEWEST // 2
        )
        if fits and (rows == (np.arange(length) >= length - count)).all():
            subject = f"{count} elements{where} are" if count > 1 else f"element{where} is"
            yield "tail", f"Only the last {subject} wrong."
            return


def _region(failing: Array) -> Iterator[Cause]:
    """A tile ends at a power of two."""
    for axis in range(failing.ndim):
        reached = np.asarray(failing.any(tuple(other for other in range(failing.ndim) if other != axis)))
        start = int(reached.argmax())
        if start >= _FEWEST and start.bit_count() == 1 and failing.sum() >= _FEWEST and reached[start:].all():
            what = {1: "columns" if failing.ndim > 1 else "elements", 2: "rows"}.get(failing.ndim - axis)
            yield "region", f"Only {what or f'slices of axis {axis}'} from {start} on are wrong."


def _multiple(got: Array, target: Target, failing: Array, terms: Terms) -> Iterator[Cause]:
    dtype, wide = dtypes.of(got), dtypes.widen(got)
    usable = target.judged & np.isfinite(target.values) & np.isfinite(wide)
    what = "gradient" if target.accuracy == "gradient" else "result"

    def mends(mended: Array) -> bool:
        return not (grade(dtype.cast(mended), target, terms).grade == WRONG).any()

    # An array of one repeated value is a multiple of any other such.
    if 2 * failing.sum() < usable.sum() or len(np.unique(target.values[usable])) < _FEWEST // 2:
        return
    if not wide.any():
        yield "zeros", f"The {what} is all zeros."
    elif dtype.kind == "complex" and mends(wide.conj()):
        yield (
            "conjugate",
            f"{CONJUGATE}." if what == "gradient" else "The result is the conjugate of the right one.",
        )
    elif (telling := usable & failing).any():
        factor = float(np.median((wide[telling] / target.values[telling]).real))
        if factor and np.isfinite(factor) and abs(factor - 1) > 0.01 and mends(wide / factor):
            negated = abs(factor + 1) < 0.01
            yield (
                ("sign", f"The {what} has the wrong sign.")
                if negated
                else ("factor", f"The {what} is {factor:.3g} times the right one.")
            )


def _precision(got: Array, target: Target, failing: Array, terms: Terms) -> list[Cause]:
    dtype, wide = dtypes.of(got), dtypes.widen(got)
    if dtype.kind == "complex":
        wide, right = np.stack([wide.real, wide.imag]), np.stack([target.values.real, target.values.imag])
        failing = np.stack([failing, failing])
    else:
        right = target.values
        for half in _HALVES:
            if (half == dtype or not dtype.half) and any(
                _explains(sums, wide, right, failing) for sums in _half_sums(half, target, terms)
            ):
                return [("precision", f"The result is as accurate as {half.name} accumulation.")]
    values, error = wide[failing], np.abs(wide - right)[failing]
    scale = np.broadcast_to(target.scale + target.undeclared, right.shape)[failing]
    for narrow in (*reversed(_HALVES), dtypes.DTYPES["float32"]):
        held = np.array_equal(dtypes.widen(narrow.cast(values)), values) and len(np.unique(values)) >= _FEWEST
        if (
            narrow.eps > dtype.eps
            and held
            and (error <= 4 * narrow.eps * np.sqrt(target.length) * scale).all()
        ):
            work = "accumulation" if target.length > 1 else "arithmetic"
            words = f"{narrow.name} {work}: each wrong value is a {narrow.name}"
            return [("precision", f"The result is as accurate as {words}.")]
    return []


def _explains(simulated: Array, got: Array, right: Array, failing: Array) -> bool:
    simulated, got, right = (array.ravel()[failing.ravel()] for array in (simulated, got, right))
    share = _UNEXPLAINED if got.size >= _FEWEST else _UNEXPLAINED_IN_FEW
    return bool(np.isfinite(got - simulated).all()) and rms(got - simulated) <= share * rms(got - right)


def _half_sums(half: DType, target: Target, terms: Terms) -> Iterator[Array]:
    """Where the op proves to be a sum or a mean, what adding in a half type gives, in each usual order."""
    rows = _terms_of_each_output(target, terms)
    if rows is None or rows.shape[1] < _FEWEST or len(rows) != target.values.size:
        return
    for divisor in (1, rows.shape[1]):
        if np.allclose(rows.sum(axis=1) / divisor, target.values.ravel(), 1e-9, 1e-9 * rms(rows)):
            for lanes in _LANES:
                padded = np.pad(rows, ((0, 0), (0, -rows.shape[1] % lanes))).reshape(len(rows), -1, lanes)
                partial = np.add.accumulate(half.cast(padded), axis=1)[:, -1]
                yield dtypes.widen(np.add.accumulate(partial, axis=1)[:, -1]) / divisor


def _terms_of_each_output(target: Target, terms: Terms) -> Array | None:
    inputs = [dtypes.widen(array) for array in leaves(terms.case.inputs)]
    if target.accuracy == "gradient" or not inputs or not inputs[0].size or inputs[0].dtype.kind != "f":
        return None
    x, axis = inputs[0], terms.case.attrs.get("axis")
    try:
        if len(inputs) == 1:
            axes = range(x.ndim) if axis is None else np.atleast_1d(axis).tolist()
            return np.moveaxis(x, axes, range(-len(axes), 0)).reshape(target.values.size, -1)
        inner = inputs[-1].shape[-min(inputs[-1].ndim, 2)]
        if len(inputs) == 2 and inner == x.shape[-1] and x.size * inputs[1].size // inner <= _MOST_TERMS:
            left, right = np.atleast_2d(x), inputs[1] if inputs[1].ndim > 1 else inputs[1][:, None]
            return np.asarray(left[..., None, :] * right.mT[..., None, :, :]).reshape(-1, x.shape[-1])
    except (ValueError, IndexError, TypeError):
        pass  # The op is of another kind.
    return None
