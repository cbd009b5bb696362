"""Analytic gradients that differences may certify: the spec's, or the backend's own in float64."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from optest.dtypes import Array
from optest.errors import Fault
from optest.model import keywords
from optest.oracle import scales
from optest.oracle.cotangents import Cotangent, bare
from optest.oracle.subject import Subject
from optest.values import Value, leaves, owners, with_leaves

# The gradient of one input, from a point and a cotangent vector.
Candidate = Callable[[Sequence[Array], Array], Array]
# The same for all inputs, by leaf.
Gradients = Callable[[Sequence[Array], Array], dict[int, Array]]
# The backend's gradients by leaf, from inputs and cotangents, or None when it has none.
BackendVjp = Callable[[tuple[Value, ...], tuple[Value, ...]], dict[int, Array] | None]


class NoCandidate(Exception):
    """The backend has no usable float64 gradient."""


def differentiable_leaves(subject: Subject) -> list[int]:
    """In the order of the spec's `grad`, which is that of a VJP's results."""
    positions = owners(subject.case.inputs)
    return [leaf for p in subject.op.grad_positions() for leaf, at in enumerate(positions) if at == p]


def stated_gradients(cotangent: Cotangent, point: Sequence[Array], weights: Array) -> dict[int, Array]:
    subject = cotangent.subject
    assert subject.op.vjp is not None
    order = differentiable_leaves(subject)
    try:
        result = subject.call(subject.op.vjp, bare(subject, cotangent.values_of(weights)), point=point)
    except Fault:
        # A move from the edge of the domain may leave it.
        if subject.arrays_at(point) is not None:
            raise
        return {leaf: np.full_like(point[leaf], np.nan) for leaf in order}
    arrays = leaves(result if isinstance(result, tuple | list) else [result])
    if [np.shape(array) for array in arrays] != [point[leaf].shape for leaf in order]:
        raise Fault("the spec's vjp must return one gradient per name in `grad`, shaped as that input")
    return dict(zip(order, map(np.asarray, arrays), strict=True))


def stated_candidate(cotangent: Cotangent, leaf: int) -> Candidate | None:
    if cotangent.subject.op.vjp is None or leaf not in differentiable_leaves(cotangent.subject):
        return None
    return lambda point, weights: stated_gradients(cotangent, point, weights)[leaf]


def stated_hidden_grad(cotangent: Cotangent, leaf: int) -> Array:
    """From a spec whose `hidden_grad` is a function, which is called like its VJP. Flat."""
    subject, order = cotangent.subject, differentiable_leaves(cotangent.subject)
    assert callable(subject.op.hidden_grad)
    like = [subject.point[other] for other in order]
    arrays = scales.declared_magnitudes(
        subject, subject.op.hidden_grad, like, bare(subject, cotangent.values)
    )
    return arrays[order.index(leaf)].ravel()


def autograd_of(subject: Subject) -> BackendVjp | None:
    """That of a reference which is written in a framework."""
    function = subject.truth.function
    if not hasattr(function, "autograd"):
        return None
    bound = partial(function, **keywords(function, subject.case.attrs, subject.case.dtype))
    return partial(function.autograd, bound, wanted=subject.wanted)


def backend_gradients(
    cotangent: Cotangent, vjp: BackendVjp | None, point: Sequence[Array], weights: Array
) -> dict[int, Array]:
    inputs = with_leaves(cotangent.subject.case.inputs, point)
    gradients = vjp(inputs, cotangent.values_of(weights)) if vjp else None
    if gradients is None:
        raise NoCandidate
    return gradients


def backend_candidate(cotangent: Cotangent, leaf: int, vjp: BackendVjp | None) -> Candidate:
    def candidate(point: Sequence[Array], weights: Array) -> Array:
        gradient = backend_gradients(cotangent, vjp, point, weights)[leaf]
        if gradient.shape != point[leaf].shape:
            raise NoCandidate
        return gradient

    return candidate
