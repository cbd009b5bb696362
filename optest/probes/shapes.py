"""Inputs from the extents of an op's named dimensions, and those extents from a case."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from optest.dtypes import Array
from optest.model import Case, Function, Op, Port, Shape, Term, Trait
from optest.model.dims import extent_of
from optest.probes import draw
from optest.probes.made import as_inputs, made_by
from optest.probes.sweep import Attrs, Sweep
from optest.values import Value, leaves, map_leaves

Dims = Mapping[str, int]
_LIST_LENGTH = 3


def ranks_of(op: Op) -> list[dict[str, int]]:
    """The usual extents for each choice of the optional dimensions, the usual choice first."""
    optional = [name for name, dim in op.dims.items() if dim.optional or dim.extra]
    usual = sum(dim.extra for dim in op.dims.values())
    return [
        {
            name: op.extents(name).fitted(dim.usual)
            for name, dim in op.dims.items()
            if (dim.follows or name) not in optional[:dropped]
        }
        for dropped in sorted(range(len(optional) + 1), key=lambda count: abs(count - usual))
    ]


def ranks_with(op: Op, dims: Dims) -> list[dict[str, int]]:
    """Each choice that has these dimensions, with these extents."""
    return [usual | dict(dims) for usual in ranks_of(op) if dims.keys() <= usual.keys()]


def terms_of(op: Op, port: Port, dims: Dims) -> list[Term]:
    return [term for term in port.shape or () if all(f in dims or f not in op.dims for f in term)]


def shape_of(op: Op, port: Port, dims: Dims, attrs: Attrs) -> Shape:
    return tuple(extent_of(term, {**attrs, **dims}) for term in terms_of(op, port, dims))


def inputs_at(
    sweep: Sweep, name: str, dims: Dims, attrs: Attrs, scenario: Function | None = None
) -> tuple[list[Value], dict[str, Any], set[str]]:
    """The inputs, the attributes that go with them, and the names of all that a function has made."""
    op, rng, attrs = sweep.op, sweep.rng(name), dict(attrs)
    given: dict[str, Value] = {}
    if op.generate and not (op.states_shapes or op.draw):
        given = _generated(sweep, rng, dims, attrs)
    made = set(given)
    for function in filter(None, (op.draw, scenario)):
        first, second = made_by(sweep, function, rng, dict(dims), attrs)
        attrs |= {key: value for key, value in first.items() if key in op.attrs}
        given |= as_inputs(sweep, first, second)
        made |= first.keys()
    inputs = [
        given[port.name] if port.name in given else _drawn(sweep, rng, port, dims, attrs)
        for port in op.inputs
    ]
    return inputs, attrs, made


def _generated(sweep: Sweep, rng: np.random.Generator, dims: Dims, attrs: Attrs) -> dict[str, Value]:
    assert sweep.op.generate is not None
    size = dims["order" if "order" in dims else "size"]
    given = as_inputs(sweep, *made_by(sweep, sweep.op.generate, rng, size, attrs))
    if "batch" not in dims:
        return given
    picks = rng.random(dims["batch"])
    picks[:2] = (0, 0.99)[: len(picks)]
    batches = map_leaves(lambda batch: batch[(picks * len(batch)).astype(int)], list(given.values()))
    return dict(zip(given, batches, strict=True))


def _drawn(sweep: Sweep, rng: np.random.Generator, port: Port, dims: Dims, attrs: Attrs) -> Value:
    if port.shape is None:
        return None
    shape = shape_of(sweep.op, port, dims, attrs)

    def one() -> Array:
        if port.below is None:
            return sweep.draw(rng, port, shape)
        extent = {**attrs, **dims}[port.below]
        indices = np.asarray(rng.integers(extent, size=shape) if extent or all(shape) else np.zeros(shape))
        indices.flat[:2] = (extent - 1, 0)[: indices.size]
        return draw.port_dtype(port, sweep.dtype).cast(indices)

    return [one() for _ in range(dims.get("parts", _LIST_LENGTH))] if port.list else one()


def beyond_limits(op: Op, case: Case) -> str | None:
    """The dimension in which the kernel does not take the case."""
    if not op.limits:
        return None
    shown = [*_dims_in(op, case)]
    for name, limit in op.limits.items():
        extents = [extent for dim, extent in shown if dim == name]
        # A probe has fitted what no shape shows, unless it went on to cut an axis.
        unknown = not extents and not case.recipe and (Trait.WRITTEN in case.traits or case.contested)
        if any(not limit.allows(extent) for extent in extents) or (unknown and not _is_in_a_shape(op, name)):
            return name
    return None


def _is_in_a_shape(op: Op, dim: str) -> bool:
    return any(dim in term for port in op.inputs for term in port.shape or ())


def _dims_in(op: Op, case: Case) -> Iterator[tuple[str, float]]:
    """Each extent that the case's shapes show. An axis that broadcasts shows 1."""
    if case.recipe:
        yield from case.recipe.dims.items()
        return
    for port, value in zip(op.inputs, case.inputs, strict=True):
        for array in leaves([value]):
            choices: Sequence[list[Term]] = [terms_of(op, port, usual) for usual in ranks_of(op)]
            terms = next((own for own in choices if len(own) == array.ndim), port.shape or ())
            shape = (1,) * (min(map(len, choices)) - array.ndim) + array.shape
            for term, extent in zip(terms[::-1], shape[::-1], strict=False):
                names = [factor for factor in term if isinstance(factor, str) and factor in op.dims]
                if len(names) == 1:
                    yield names[0], extent / extent_of(term, {**case.attrs, names[0]: 1})
        if isinstance(value, list) and "parts" in op.dims:
            yield "parts", len(value)
