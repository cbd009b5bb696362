"""A function at a case's inputs, in float64 or complex128."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np

from optest import dtypes, progress
from optest.dtypes import Array
from optest.errors import Fault, describe
from optest.model import Case, Function, Op, Port, hardness, keywords
from optest.oracle.formats import narrowest, right_dtypes
from optest.oracle.truth import Truth
from optest.values import Value, leaves, map_leaves, owners, with_leaves

# Inputs at which any op is well behaved. The stand-in replaces those outside.
_TAME_LOW, _TAME_HIGH, _JITTER = 2.0**-10, 2.0**5, 2.0**-10

_WORTH_BATCHING, _MOSTLY_OVERHEAD = 8, 1000
_Arguments = ParamSpec("_Arguments")
_Answer = TypeVar("_Answer")


class Subject:
    """Outputs are also offered as one flat vector, on which differences and dependence work."""

    def __init__(self, op: Op, case: Case, truth: Truth | None = None) -> None:
        """The truth is the op's reference, unless another is given."""
        self.op, self.case, self.truth = op, case, truth or Truth.reference_of(op)
        self.formats = [dtypes.of(array) for array in leaves(case.inputs)]
        self.point = [dtypes.widen(array) for array in leaves(case.inputs)]
        self.movable = [leaf for leaf, array in enumerate(self.point) if array.dtype.kind in "fc"]
        self.wanted = [leaf for leaf, position in enumerate(owners(case.inputs)) if position in case.wrt]
        if self.truth.is_kernel and case.wrt:
            # A kernel's other inputs may be sizes or boxes, which it would not survive having changed.
            self.movable = [leaf for leaf in self.movable if leaf in self.wanted]
        try:
            given = self._as_returned(self.point, case.attrs)
            masked = map_leaves(_wide, given)
        except Fault:
            raise
        except Exception as error:
            raise Fault(f"the {self.truth.name} raised on this case: {describe(error)}") from error
        self.given_formats = [
            dtypes.of(own if own.dtype.name in dtypes.QUANTISED else wide)
            for own, wide in zip(leaves(given), leaves(masked), strict=True)
        ]
        """Of the outputs: as widened, unless the function has itself rounded one to a quantised dtype."""
        self.unspecified = [np.ma.getmaskarray(array) for array in leaves(masked)]
        self.arrays = [np.asarray(np.ma.filled(array, 0)) for array in leaves(masked)]
        self.outputs: tuple[Value, ...] = with_leaves(masked, self.arrays)
        self.ports = [op.outputs[position] for position in owners(self.outputs)]
        self.vector = self.join(self.arrays)
        self._batch_axes: dict[int, int | None] = {}
        self.answers: dict[object, Any] = {}

    @property
    def elementwise(self) -> bool:
        return self.op.family == "elementwise"

    @cached_property
    def as_given(self) -> tuple[Value, ...]:
        pairs = zip(self.arrays, self.given_formats, strict=True)
        return with_leaves(self.outputs, (own.cast(y) if own.quantised else y for y, own in pairs))

    @cached_property
    def right_dtypes(self) -> list[tuple[str, ...]]:
        return [
            right_dtypes(self.op, self.case, *pair)
            for pair in zip(self.ports, self.given_formats, strict=True)
        ]

    @cached_property
    def result_formats(self) -> list[dtypes.DType]:
        """For each output, the narrowest that is right."""
        return [narrowest(names, self.case) for names in self.right_dtypes]

    @cached_property
    def overflows(self) -> Array:
        """The outputs that are NaN or too large for their format."""
        pairs = zip(self.arrays, self.result_formats, strict=True)
        return self.join([~(hardness.parts(1.0 * y).max(axis=0) <= own.largest) for y, own in pairs]) > 0

    @cached_property
    def uneven(self) -> bool:
        """Whether its slices may differ so much that each must be measured alone."""
        return self.case.has_hard_values or any(
            hardness.partly_hard(self.point[leaf]) for leaf in self.movable
        )

    def input_port(self, leaf: int) -> Port:
        return self.op.inputs[owners(self.case.inputs)[leaf]]

    def call(self, function: Function, *first: Any, point: Sequence[Array] | None = None) -> Any:
        """One of the spec's other functions, which take the inputs and attributes as the reference does."""
        try:
            return self._apply(function, first, self.point if point is None else point, self.case.attrs)
        except Fault:
            raise
        except Exception as error:
            name = getattr(function, "__name__", "function")
            raise Fault(f"the spec's {name} raised on this case: {describe(error)}") from error

    def join(self, arrays: Sequence[Array]) -> Array:
        if len(arrays) == 1 and arrays[0].dtype.kind in "fc":
            return arrays[0].ravel()
        return np.concatenate([np.zeros(0), *(np.ravel(array) for array in arrays)])

    def split(self, vector: Array) -> list[Array]:
        if len(self.arrays) == 1:
            return [vector.reshape(self.arrays[0].shape)]
        parts = np.split(vector, np.cumsum([array.size for array in self.arrays]))
        return [part.reshape(array.shape) for part, array in zip(parts, self.arrays, strict=False)]

    def arrays_at(self, point: Sequence[Array]) -> list[Array] | None:
        """The outputs at another point, or None where the function raises or changes their shapes."""
        try:
            arrays = self._filled(leaves(self._outputs(point, self.case.attrs)))
        except Exception:
            return None
        return arrays if [a.shape for a in arrays] == [a.shape for a in self.arrays] else None

    def vector_at(self, point: Sequence[Array]) -> Array:
        arrays = self.arrays_at(point)
        return np.full_like(self.vector, np.nan) if arrays is None else self.join(arrays)

    def vectors_at(self, point: Sequence[Array], leaf: int, stack: Array) -> Array:
        """The output vector for each version of one input, in one call if the function allows."""
        worth = len(stack) > _WORTH_BATCHING or (self.elementwise and stack[0].size <= _MOSTLY_OVERHEAD)
        batch_axis = self.batch_axis(leaf) if worth else None
        vectors = None if batch_axis is None else self._stacked(point, leaf, stack, batch_axis)
        if vectors is None:
            vectors = np.array([self.vector_at(replaced(point, leaf, version)) for version in stack])
        return vectors

    def batch_axis(self, leaf: int) -> int | None:
        """Where an extra axis on this input proves to be just a batch: first, last or nowhere."""
        if leaf not in self._batch_axes:
            point = self.stand_in
            versions = np.stack([point[leaf], np.flip(point[leaf]) * 0.75, point[leaf] * 0.5])
            apart = np.array([self.vector_at(replaced(point, leaf, version)) for version in versions])

            def batches(axis: int) -> bool:
                together = self._stacked(point, leaf, versions, axis)
                return together is not None and np.allclose(together, apart, rtol=1e-12, atol=0)

            # A backend's kernel, unlike a reference, may not survive a shape that it was not made for.
            self._batch_axes[leaf] = next(filter(batches, () if self.truth.is_kernel else (0, -1)), None)
        return self._batch_axes[leaf]

    @cached_property
    def stand_in(self) -> list[Array]:
        """A point like this one, without ties or extremes, where dependence shows plainly."""
        rng, point = self.case.rng(self.op, "stand-in"), list(self.point)
        for leaf in self.movable:
            array = point[leaf]
            tame = (np.abs(array) >= _TAME_LOW) & (np.abs(array) <= _TAME_HIGH)
            jittered = array * (1 - _JITTER * rng.random(array.shape))
            point[leaf] = np.where(tame, jittered, rng.uniform(0.5, 0.9, array.shape))
        return point

    def _stacked(self, point: Sequence[Array], leaf: int, stack: Array, batch_axis: int) -> Array | None:
        attrs = dict(self.case.attrs)
        try:
            if "axis" in attrs and batch_axis == 0:
                attrs["axis"] = _counted_from_end(attrs["axis"], stack.ndim - 1)
            outputs = self._outputs(replaced(point, leaf, np.moveaxis(stack, 0, batch_axis)), attrs)
            arrays = self._filled([np.moveaxis(array, batch_axis, 0) for array in leaves(outputs)])
        except Exception:
            return None
        if [a.shape for a in arrays] != [(len(stack), *a.shape) for a in self.arrays]:
            return None
        vectors = [array.reshape(len(stack), -1) for array in arrays]
        return vectors[0] if len(vectors) == 1 else np.concatenate(vectors, axis=1)

    def _filled(self, arrays: Sequence[Array]) -> list[Array]:
        """An output that is defined at the case's own point and not at this one has no derivative."""
        return [
            np.where(here, 0, np.ma.filled(array, np.nan if array.dtype.kind in "fc" else 0))
            if isinstance(array, np.ma.MaskedArray)
            else array
            for array, here in zip(arrays, self.unspecified, strict=True)
        ]

    def _apply(self, function: Function, first: Any, point: Sequence[Array], attrs: Mapping[str, Any]) -> Any:
        progress.step("reference call")
        # Copies, as a function may write to its arguments.
        inputs = with_leaves(self.case.inputs, (np.array(array, subok=True) for array in point))
        with np.errstate(all="ignore"), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return function(*first, *inputs, **keywords(function, attrs, self.case.dtype))

    def _outputs(self, point: Sequence[Array], attrs: Mapping[str, Any]) -> tuple[Value, ...]:
        return map_leaves(_wide, self._as_returned(point, attrs))

    def _as_returned(self, point: Sequence[Array], attrs: Mapping[str, Any]) -> tuple[Value, ...]:
        result, ports = self._apply(self.truth.function, (), point, attrs), self.op.outputs
        several = isinstance(result, tuple | list) and len(ports) > 1
        values = tuple(result) if several or (isinstance(result, tuple) and not ports[0].list) else (result,)
        if len(values) == self.op.main_outputs():
            values += (None,) * (len(ports) - len(values))
        if len(values) != len(ports) or all(value is None for value in values):
            count = sum(value is not None for value in values)
            raise Fault(
                f"the {self.truth.name} returned {count} outputs, for {[port.name for port in ports]}"
            )
        return tuple(
            None if value is None else list(map(np.asanyarray, value)) if port.list else np.asanyarray(value)
            for port, value in zip(ports, values, strict=True)
        )


def once(
    question: Callable[Concatenate[Subject, _Arguments], _Answer],
) -> Callable[Concatenate[Subject, _Arguments], _Answer]:
    """Outputs and gradients ask the same things of a subject, so it keeps the answers."""

    @wraps(question)
    def ask(subject: Subject, /, *arguments: _Arguments.args, **named: _Arguments.kwargs) -> _Answer:
        key = (question, arguments, *named.items())
        if key not in subject.answers:
            subject.answers[key] = question(subject, *arguments, **named)
        answer: _Answer = subject.answers[key]
        return answer

    return ask


def replaced(point: Sequence[Array], leaf: int, array: Array) -> list[Array]:
    return [*point[:leaf], array, *point[leaf + 1 :]]


def _counted_from_end(axis: Any, rank: int) -> Any:
    if axis is None:
        return tuple(range(-rank, 0))
    return tuple(a % rank - rank for a in axis) if isinstance(axis, tuple) else axis % rank - rank


def _wide(array: Array) -> Array:
    if array.dtype.kind in "fc":
        return array.astype(float if array.dtype.kind == "f" else complex, copy=False)
    try:
        return dtypes.widen(array)
    except ValueError:
        raise Fault(f"an output is not an array of numbers: {array.tolist()!r:.80}") from None
