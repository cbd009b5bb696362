"""A spec's named dimensions: its own, or those of its family."""

from dataclasses import replace
from itertools import cycle
from typing import Any

from optest.catalog.documents import Document
from optest.catalog.schema import DimSchema, SpecSchema
from optest.errors import unknown
from optest.model import Dim, Extents, Op, Port, Term

# Unlike each other, so that a kernel cannot take one extent for another.
_USUAL = (3, 5, 4, 6, 2, 7)
_STACKS = {"batch": Dim(2, extra=True), "rows": Dim(3, optional=True), "columns": Dim(5)}
_FAMILY_DIMS = {
    **dict.fromkeys(("elementwise", "reduction", "along_axis"), _STACKS),
    "matmul": {"batch": Dim(2, extra=True), "M": Dim(3), "K": Dim(4), "N": Dim(5)},
    "rearrange": {
        "batch": Dim(2, extra=True),
        "channels": Dim(3, optional=True),
        "rows": Dim(4, optional=True),
        "columns": Dim(6),
    },
}
_MATRIX_DIMS = {"batch": Dim(2), "order": Dim(4, Extents(max=130))}
_GENERATED_DIMS = {"size": Dim(5)}
# Kernels take a list in batches of 64 or 128 arrays.
_PARTS = Dim(3, Extents(min=1, max=260))


def with_dims(document: Document, op: Op, spec: SpecSchema) -> Op:
    op = _as_stated(op, spec) if op.states_shapes or (spec.draw and op.generate) else _as_in_its_family(op)
    dims = dict(op.dims)
    for name, given in spec.dims.items():
        options = document.parse(
            DimSchema, {"usual": given} if type(given) is int else given or {}, ("dims", name)
        )
        if name not in dims:
            document.complain(("dims", name), unknown("dimension", name, dims))
        elif options:
            try:
                dims[name] = _with_options(dims[name], options.model_dump(exclude_none=True))
            except ValueError as error:
                document.complain(("dims", name), str(error))
    for name, dim in dims.items():
        if dim.follows and dim.follows not in dims:
            document.complain(("dims", name), unknown("dimension", dim.follows, dims))
        if name in op.attrs and op.states_shapes:
            document.complain(("dims", name), f"{name!r} is already an attribute")
    return replace(op, dims=dims)


def _with_options(dim: Dim, options: dict[str, Any]) -> Dim:
    limits = {key: options.pop(key) for key in vars(Extents()) if key in options}
    return replace(dim, extents=Extents.parse(dim.extents.stated() | limits), **options)


def _as_stated(op: Op, spec: SpecSchema) -> Op:
    factors = [factor for port in op.inputs for term in port.shape or () for factor in term]
    named = [*factors, *(port.below for port in op.inputs), *(spec.dims if spec.draw else ())]
    names = dict.fromkeys(name for name in named if isinstance(name, str) and name not in op.attrs)
    return replace(op, dims={name: Dim(usual) for name, usual in zip(names, cycle(_USUAL))})


def _as_in_its_family(op: Op) -> Op:
    def shaped(port: Port, *names: str) -> Port:
        terms: tuple[Term, ...] = tuple((name,) for name in names)
        return replace(port, shape=terms)

    if op.generate and op.family == "matrix":
        first = shaped(op.inputs[0], "batch", "order", "order")
        return replace(op, dims=_MATRIX_DIMS, inputs=(first, *op.inputs[1:]))
    if op.generate or op.family not in _FAMILY_DIMS:
        return replace(op, dims=_GENERATED_DIMS if op.generate else {})
    dims = _FAMILY_DIMS[op.family]
    shapes = cycle([("batch", "M", "K"), ("batch", "K", "N")] if op.family == "matmul" else [tuple(dims)])
    drawn = op.family in ("elementwise", "rearrange")
    inputs = tuple(shaped(port, *next(shapes)) if drawn or not port.optional else port for port in op.inputs)
    return replace(op, inputs=inputs, dims=dims | ({"parts": _PARTS} if any(p.list for p in inputs) else {}))
