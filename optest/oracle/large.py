"""What is right in a large case, from one call of the reference and one of its VJP."""

from collections.abc import Iterator

import numpy as np

from optest.dtypes import Array, power_of_two_below, rms
from optest.model import Target
from optest.oracle import scales
from optest.oracle.cotangents import bare, piling_up
from optest.oracle.derivative.candidates import NoCandidate, differentiable_leaves
from optest.oracle.gradients import GradientOracle
from optest.oracle.outputs import accuracies
from optest.oracle.subject import Subject
from optest.values import leaf_names

_LARGE = 2**18
_STEP = 2.0**-27
# Of the norm of a direction's terms. One wrong element among sixteen million is about as much.
_MOST_RESIDUAL = 2.0**-12
# A prime, so that a direction repeats in step with no axis.
_PERIOD = 65_521


def is_large(subject: Subject) -> bool:
    return max(subject.case.size, subject.vector.size) > _LARGE and np.isrealobj(subject.vector)


def _length(subject: Subject) -> float:
    """Where no spec gives it, a guess. One that is too short only sends the case to the full oracle."""
    return scales.stated_length(subject) or max(max(x.shape, default=1) for x in subject.point)


def output_targets(subject: Subject) -> Iterator[list[Target]]:
    """First without the magnitudes that the spec says are hidden, as those take another call."""
    names = leaf_names((port.name for port in subject.op.outputs), subject.outputs)

    def targets(hidden: list[Array]) -> list[Target]:
        parts = zip(
            names,
            subject.arrays,
            subject.right_dtypes,
            accuracies(subject),
            subject.unspecified,
            hidden,
            strict=True,
        )
        return [Target(name, y, right, kind, ~free, own, length) for name, y, right, kind, free, own in parts]

    length, hidden = _length(subject), subject.op.hidden
    yield targets([np.array(0.0 if callable(hidden) else hidden or 0.0)] * len(names))
    if callable(hidden):
        yield targets(scales.declared_magnitudes(subject, hidden, subject.arrays))


def confirmed_at_once(oracle: GradientOracle) -> dict[int, Array] | None:
    """The spec's or the reference's own VJP, if a difference along one direction bears it out."""
    subject, weights = oracle.subject, oracle.cotangent.vector
    if not oracle.has_own_vjp or subject.op.cotangent or any(np.iscomplexobj(x) for x in subject.point):
        return None
    try:
        gradients = oracle.vjp(subject.point, weights)
    except NoCandidate:
        return None
    moved, expected, squares = list(subject.point), 0.0, 0.0
    noise = scales.signed_noise(subject.case.rng(subject.op, "large"), (_PERIOD,), 0.5, 1)
    for leaf in subject.wanted:
        x, gradient = subject.point[leaf], gradients[leaf].ravel()
        step = _STEP * float(power_of_two_below(np.array(rms(x) or 1)))
        shift = np.resize(np.roll(noise, leaf) * step, x.size)
        expected, squares = expected + float(gradient @ shift), squares + step**2 * float(gradient @ gradient)
        shift += x.ravel()
        moved[leaf] = shift.reshape(x.shape)
    found = weights @ (subject.vector_at(moved) - subject.vector)
    return gradients if abs(found - expected) <= _MOST_RESIDUAL * np.sqrt(squares) else None


def gradient_targets(oracle: GradientOracle, gradients: dict[int, Array]) -> Iterator[list[Target]]:
    subject, length = oracle.subject, _length(oracle.subject)
    names = leaf_names((port.name for port in subject.op.inputs), subject.case.inputs)
    signed = not (piling_up(subject) or subject.case.cotangents)

    def target(leaf: int, hidden: Array) -> Target:
        size, outputs = max(subject.point[leaf].size, 1), subject.vector.size
        return Target(
            name=f"grad_{names[leaf]}",
            values=gradients[leaf].astype(float, copy=False),
            dtypes=(subject.formats[leaf].name,),
            accuracy="gradient",
            judged=np.array(True),
            scale=hidden,
            length=max(length, outputs / size),
            longest_sum=outputs * min(1, length / size),
            scattered_from=leaf if signed and 2 * outputs >= size else None,
        )

    yield [target(leaf, np.zeros(())) for leaf in subject.wanted]
    if callable(subject.op.hidden_grad):
        order, cotangent = differentiable_leaves(subject), bare(subject, oracle.cotangent.values)
        like = [subject.point[leaf] for leaf in order]
        hidden = scales.declared_magnitudes(subject, subject.op.hidden_grad, like, cotangent)
        yield [target(leaf, hidden[order.index(leaf)]) for leaf in subject.wanted]
