"""The weights on the outputs, whose sum is the loss that gets differentiated."""

import math

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.model import Trait
from optest.model.layout import view_in
from optest.oracle import scales
from optest.oracle.subject import Subject, once
from optest.values import Value, leaves, map_leaves, with_leaves

_MANY_TERMS = 1024
_OUTWEIGHING = 2**10 * scales.DELTA


@once
def random_cotangents(subject: Subject) -> tuple[Value, ...]:
    """Signed, and in the outputs' dtypes. An integer output has none."""
    if subject.case.sent_cotangents is not None:
        return subject.case.sent_cotangents
    rng = subject.case.rng(subject.op, "cotangent")
    arrays: list[Array] = []
    piling = piling_up(subject)
    overflows = subject.split(subject.overflows)
    for at, (array, port, dtype) in enumerate(
        zip(subject.arrays, subject.ports, subject.result_formats, strict=True)
    ):
        real = piling[at] if piling else scales.signed_noise(rng, array.shape, 0.5, 1.5)
        # It is drawn for a real output too if another follows, whose numbers come after it.
        unused = dtype.kind != "complex" and at == len(subject.arrays) - 1
        imaginary = 0 if unused else scales.signed_noise(rng, array.shape, 0.5, 1.5)
        usable = ~subject.unspecified[at] & (port.name not in subject.case.unchecked)
        if not subject.elementwise:
            usable = usable & ~overflows[at]
        drawn_here = dtype.cast(usable * (real + 1j * imaginary if dtype.kind == "complex" else real))
        view = view_in(subject.case.result_layout, array.shape)
        arrays.append(
            view.held(drawn_here * np.all(usable)) if view and view.overlaps(array.shape) else drawn_here
        )
    pairs = zip(with_leaves(subject.outputs, arrays), subject.outputs, strict=True)
    drawn = tuple(g if any(a.dtype.kind in "fc" for a in leaves([y])) else None for g, y in pairs)
    return fitted(subject, drawn, subject.outputs)


@once
def piling_up(subject: Subject) -> list[Array]:
    """Where many outputs share an input, equal weights whose terms add up, so that a half-type sum stalls."""
    # A case that stands alone needs its random cotangent, which shows more.
    among_others = subject.op.probed and subject.case.traits & (Trait.LONG | Trait.WRITTEN)
    if not among_others or not any(own.half for own in subject.formats):
        return []
    terms = {leaf: subject.vector.size / max(subject.point[leaf].size, 1) for leaf in subject.wanted}
    shared = {leaf: count for leaf, count in terms.items() if count >= _MANY_TERMS}
    if not shared:
        return []
    raised = [a + scales.DELTA if leaf in shared else a for leaf, a in enumerate(subject.point)]
    if len(shared) > 1:
        # A weight's signs can cancel a bias's terms, so every second element of the bias outweighs them.
        bias = max(reversed(shared), key=shared.__getitem__)
        raised[bias] = raised[bias] + np.resize([_OUTWEIGHING, 0], raised[bias].shape)
    falls = np.real(subject.vector_at(raised) - subject.vector) < 0
    # A power of two is exact, and this one keeps the sum far from overflow.
    weight = 2.0 ** -math.ceil(math.log2(max(shared.values()) / _MANY_TERMS))
    return subject.split(np.where(falls, -weight, weight))


def fitted(subject: Subject, cotangents: tuple[Value, ...], outputs: tuple[Value, ...]) -> tuple[Value, ...]:
    """For an op with several right results, the cotangents that give these outputs the same loss."""
    if subject.op.cotangent is None:
        return cotangents
    given = (bare(subject, map_leaves(dtypes.widen, values)) for values in (cotangents, outputs))
    result = subject.call(subject.op.cotangent, *given)
    arrays = leaves(result if isinstance(result, tuple) else [result])
    pairs = zip(leaves(cotangents), arrays, strict=True)
    return with_leaves(cotangents, (dtypes.of(old).cast(new) for old, new in pairs))


class Cotangent:
    """In float64: as `values` shaped like the outputs, and as one flat `vector`."""

    def __init__(self, subject: Subject, given: tuple[Value, ...]) -> None:
        self.subject, self.values = subject, map_leaves(dtypes.widen, given)
        pairs = zip(self.values, subject.outputs, strict=True)
        self.vector = subject.join(
            leaves(map_leaves(np.zeros_like, [y])[0] if g is None else g for g, y in pairs)
        )

    def values_of(self, vector: Array) -> tuple[Value, ...]:
        """Another vector, in the structure of `values`."""
        parts = zip(self.subject.split(vector), self.subject.arrays, strict=True)
        arrays = [part if np.iscomplexobj(output) else part.real for part, output in parts]
        pairs = zip(with_leaves(self.subject.outputs, arrays), self.values, strict=True)
        return tuple(None if given is None else value for value, given in pairs)


def bare(subject: Subject, values: tuple[Value, ...]) -> object:
    """A VJP gets a tuple only when the op has several outputs, beside those that an attribute turns on."""
    values = values[: subject.op.main_outputs()]
    return values[0] if len(values) == 1 else values
