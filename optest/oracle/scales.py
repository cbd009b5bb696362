"""The magnitudes that rounding errors are proportional to."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce

import numpy as np

from optest.dtypes import DTYPES, Array, rms
from optest.errors import Fault
from optest.model import Function
from optest.oracle.dependence import slices_of
from optest.oracle.subject import Subject, once, replaced
from optest.values import leaves, owners

DELTA = 2.0**-20
"""The relative size of a probe for sensitivity."""
OUTPUT_PROBES = 8
_SAMPLED_ELEMENTS = 7
_SQUARABLE = 2.0**400
# Far above any float64 rounding, and far below float32's.
_ROUGH = 2.0**-36


def signed_noise(rng: np.random.Generator, shape: tuple[int, ...], low: float, high: float) -> Array:
    # In place, as this is most of the cost of a probe.
    draw = np.asarray(rng.random(shape))
    draw *= 2
    draw -= 1
    start = np.copysign(low, draw)
    draw *= high - low
    draw += start
    return draw


def perturbed(rng: np.random.Generator, array: Array) -> Array:
    if np.iscomplexobj(array):
        result = perturbed(rng, array.real).astype(complex)
        result.imag = perturbed(rng, array.imag)
        return result
    factor = signed_noise(rng, array.shape, 0.5 * DELTA, 1.5 * DELTA)
    factor += 1
    factor *= array
    return factor


def perturbed_point(rng: np.random.Generator, point: Sequence[Array], movable: Iterable[int]) -> list[Array]:
    chosen = set(movable)
    return [perturbed(rng, array) if leaf in chosen else array for leaf, array in enumerate(point)]


def sensitivity(subject: Subject, change: Callable[[], Array], probes: int) -> Array:
    """The RMS of `change` per unit of DELTA, without the changes that are not finite."""
    rounds = subject.case.probe_rounds
    return np.asarray(reduce(np.hypot, (_one_round(change, probes) / rounds**0.5 for _ in range(rounds))))


def _one_round(change: Callable[[], Array], probes: int) -> Array:
    moves = [np.abs(change()) for _ in range(probes)]
    total = np.sqrt(sum(moved * moved for moved in moves))
    # hypot is several times slower, and needed only where a square has left the range.
    unsafe = ~((total > 1 / _SQUARABLE) & (total < _SQUARABLE))
    if unsafe.any():
        total = np.array(total)
        total[unsafe] = np.hypot.reduce(np.nan_to_num([moved[unsafe] for moved in moves], posinf=0))
    return np.asarray(np.minimum(total / (DELTA * np.sqrt(probes)), np.finfo(float).max / 4))


@once
def output_sensitivity(subject: Subject, probes: int) -> Array:
    """S: how far each output moves when every input moves by its own rounding error."""
    rng = subject.case.rng(subject.op, "sensitivity")
    # Integers are rounded too, on their way to a floating result.
    swept = [leaf for leaf, at in enumerate(owners(subject.case.inputs)) if not subject.op.inputs[at].dtype]
    movable = {*subject.movable, *(() if subject.truth.is_kernel else swept)}

    def change() -> Array:
        return np.asarray(subject.vector_at(perturbed_point(rng, subject.point, movable)) - subject.vector)

    return sensitivity(subject, change, probes)


def roundoff(subject: Subject, size: Array) -> float:
    """The function's own rounding error, relative to `size`. A float64 kernel may compute in float32."""
    if not subject.truth.is_kernel:
        return subject.truth.eps
    rng = subject.case.rng(subject.op, "roundoff")
    nearby = perturbed_point(rng, subject.point, subject.movable)
    # Over so short a line a smooth function has no third difference. It starts beside any kink at the point.
    line = [
        subject.vector_at(
            [a if a is b else a + t * (b - a) for a, b in zip(subject.point, nearby, strict=True)]
        )
        for t in range(1, 5)
    ]
    relative = np.abs(np.diff(line, 3, axis=0)[0]) / size
    rough = np.max(relative, initial=0, where=np.isfinite(relative)) > _ROUGH
    return max(subject.truth.eps, DTYPES["float32"].eps if rough else 0)


@once
def reduction_length(subject: Subject) -> float:
    if (stated := stated_length(subject)) is not None:
        return stated
    # An output can combine at most one slice of each input.
    point = subject.point
    lengths = (
        point[leaf].size / slices_of(subject, leaf).count for leaf in subject.movable if point[leaf].size
    )
    return max(1, max(lengths, default=max((array.size for array in point), default=1)))


def stated_length(subject: Subject) -> float | None:
    """The reduction length, where the spec or its family gives it."""
    op, point = subject.op, subject.point
    largest = max((array.size for array in point), default=1)
    if callable(op.reduction_length):
        length = float(subject.call(op.reduction_length))
    elif op.reduction_length is not None:
        length = op.reduction_length
    elif op.family in ("elementwise", "rearrange"):
        length = 1
    elif op.family == "reduction":
        length = largest / max(subject.arrays[0].size, 1)
    elif op.family == "along_axis" and isinstance(axis := subject.case.attrs.get("axis"), int):
        length = point[0].shape[axis] if -point[0].ndim <= axis < point[0].ndim else largest
    elif op.family == "matmul":
        length = point[0].shape[-1] if point[0].ndim else 1
    else:
        return None
    return max(length, 1)


def declared_magnitudes(
    subject: Subject, function: Function, like: Sequence[Array], *first: object
) -> list[Array]:
    """What a spec's `hidden` or `hidden_grad` returns, one array for each of `like`."""
    result = subject.call(function, *first)
    arrays = leaves(result) if isinstance(result, tuple | list) else [result] * len(like)
    try:
        pairs = zip(arrays, like, strict=True)
        return [
            np.broadcast_to(np.where(np.isfinite(a), np.abs(a), 0), b.shape).astype(float) for a, b in pairs
        ]
    except ValueError as error:
        raise Fault(f"the spec's {function.__name__} returned the wrong shapes: {error}") from None


@once
def hidden_magnitude(subject: Subject) -> Array | float | None:
    hidden = subject.op.hidden
    return subject.join(declared_magnitudes(subject, hidden, subject.arrays)) if callable(hidden) else hidden


@once
def typical(subject: Subject) -> tuple[float, float]:
    """The op's usual output and slope, for inputs of this case's size or of size 1 if that is less.

    They stand in for the magnitudes that cancel inside a kernel, when a spec declares none.
    """
    rng, point = subject.case.rng(subject.op, "typical-slope"), _typical_point(subject)
    values = subject.vector_at(point)
    size = max((rms(point[leaf]) for leaf in subject.movable), default=0) or 1
    moved = subject.vector_at(perturbed_point(rng, point, subject.movable)) - values
    return _middling(values), _middling(moved) / (DELTA * size)


@once
def _typical_point(subject: Subject) -> list[Array]:
    rng, point = subject.case.rng(subject.op, "typical"), list(subject.point)
    for leaf in subject.movable:
        size = min(rms(point[leaf]), 1) or 1
        point[leaf] = (size * signed_noise(rng, point[leaf].shape, 0.25, 1.5)).astype(point[leaf].dtype)
    return point if np.isfinite(subject.vector_at(point)).any() else subject.stand_in


def _middling(values: Array) -> float:
    """The upper quartile: a pole cannot inflate it, and a flat half cannot zero it."""
    finite = np.abs(values[np.isfinite(values)])
    return float(np.quantile(finite, 0.75)) if finite.size else 0.0


def usual_element_slope(subject: Subject, leaf: int) -> float:
    """How much one element of an input usually moves the outputs. Most logits of a loss hardly do."""
    rng, point = subject.case.rng(subject.op, "element-slope"), _typical_point(subject)
    values, slopes = subject.vector_at(point), []
    for at in rng.integers(point[leaf].size, size=_SAMPLED_ELEMENTS):
        moved = np.array(point[leaf])
        moved.flat[at] += DELTA
        slopes.append(np.linalg.norm(subject.vector_at(replaced(point, leaf, moved)) - values) / DELTA)
    moving = [float(slope) for slope in slopes if 0 < slope < np.inf]
    return float(np.median(moving)) if moving else np.inf
