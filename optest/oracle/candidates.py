"""Analytic gradients that differences may certify: the spec's, or the backend's own in float64."""

from collections.abc import Callable, Sequence

import numpy as np

from optest.dtypes import Array
from optest.errors import Fault
from optest.oracle.cotangents import Cotangent, bare
from optest.oracle.subject import Subject
from optest.values import Value, leaves, owners, with_leaves

# The gradient of one input, from a point and a cotangent vector.
Candidate = Callable[[Sequence[Array], Array], Array]
# The backend's gradients by leaf, from inputs and cotangents, or None when it has none.
BackendVjp = Callable[[tuple[Value, ...], tuple[Value, ...]], dict[int, Array] | None]


class NoCandidate(Exception):
    """The backend has no usable float64 gradient."""


def differentiable_leaves(subject: Subject) -> list[int]:
    """In the order of the spec's `grad`, which is that of a VJP's results."""
    positions = owners(subject.case.inputs)
    return [leaf for p in subject.op.grad_positions() for leaf, at in enumerate(positions) if at == p]


def stated_candidate(cotangent: Cotangent, leaf: int) -> Candidate | None:
    subject = cotangent.subject
    vjp, order = subject.op.vjp, differentiable_leaves(subject)
    if vjp is None or leaf not in order:
        return None

    def candidate(point: Sequence[Array], weights: Array) -> Array:
        result = subject.call(vjp, bare(cotangent.values_of(weights)), point=point)
        arrays = leaves(result if isinstance(result, tuple | list) else [result])
        if len(arrays) != len(order) or np.shape(arrays[order.index(leaf)]) != point[leaf].shape:
            raise Fault("the spec's vjp must return one gradient per name in `grad`, shaped as that input")
        return np.asarray(arrays[order.index(leaf)])

    return candidate


def backend_candidate(cotangent: Cotangent, leaf: int, vjp: BackendVjp | None) -> Candidate:
    def candidate(point: Sequence[Array], weights: Array) -> Array:
        inputs = with_leaves(cotangent.subject.case.inputs, point)
        gradients = vjp(inputs, cotangent.values_of(weights)) if vjp else None
        if gradients is None or gradients[leaf].shape != point[leaf].shape:
            raise NoCandidate
        return gradients[leaf]

    return candidate
