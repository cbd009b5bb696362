"""The `cases` of a spec, checked against the op's signature."""

import itertools
import math
from typing import Any

import numpy as np

from optest import dtypes
from optest.catalog.documents import Document, Where
from optest.catalog.schema import CaseSchema, DrawSchema, SpecSchema, Tolerant
from optest.dtypes import Array, DType
from optest.errors import unknown
from optest.ids import attr_suffix, slug
from optest.model import Draw, Op, Port, Tolerance, View, WrittenCase
from optest.model.layout import contiguous
from optest.values import NonTensor, leaves

_MOST_SWEPT, _MOST_AXES = 10_000, 32
# A view may be a slice of a larger array, such as a cache.
_SPARSEST_VIEW = 16
_SWITCHES = {"yes": True, "on": True, "no": False, "off": False}
_DISTRIBUTIONS = ("uniform", "normal", "integers", "fill", "file")


def frozen(value: Any) -> Any:
    """An attribute's value with tuples for lists, as NumPy's `axis` wants."""
    return tuple(frozen(item) for item in value) if isinstance(value, list | tuple) else value


def tolerance_of(part: Tolerant) -> Tolerance | None:
    return None if part.atol is None and part.rtol is None else Tolerance(part.atol, part.rtol)


def written_cases(
    document: Document, op: Op, spec: SpecSchema, most_elements: int
) -> tuple[WrittenCase, ...]:
    cases: dict[str, WrittenCase] = {}
    for index, entry in enumerate(spec.cases):
        where: Where = ("cases", index)
        parsed = document.parse(CaseSchema, entry, where, essential=("inputs", "outputs", "attrs", "sweep"))
        if parsed and not (spec.reference or spec.extends or parsed.raises) and parsed.outputs is None:
            document.complain(where, f"case {parsed.name!r} needs `outputs`, as the spec has no `reference`")
        for case in _expand(document, op, parsed, where, most_elements) if parsed else ():
            if case.name in cases:
                document.complain(where, f"two cases are named {case.name!r}")
            cases[case.name] = case
    return tuple(cases.values())


def _expand(
    document: Document, op: Op, case: CaseSchema, where: Where, most_elements: int
) -> list[WrittenCase]:
    if case.scenario is not None:
        case = case.model_copy(update={"dims": case.dims or {}, "scenario": slug(case.scenario)})
        if case.scenario not in op.scenarios:
            document.complain((*where, "scenario"), unknown("scenario", str(case.scenario), op.scenarios))
    number = _number_among(document, op, case, (*where, "inputs"))
    stated = case.inputs | ({number: case.inputs[number]["number"]} if number else {})
    inputs = _ports(document, op.inputs, stated, (*where, "inputs"), "input", most_elements)
    for name in (name for name in case.grad or () if name not in op.grad):
        document.complain((*where, "grad"), unknown("differentiable input", name, op.grad))
    for port in op.inputs:
        if not port.optional and case.inputs.get(port.name) is None and case.dims is None:
            document.complain(where, f"case {case.name!r} lacks the input {port.name!r}")
    if case.dims is not None:
        _check_dims(document, op, case, where, most_elements)
        inputs |= {name: None for name, given in case.inputs.items() if given is None}
    for key, given in (("attrs", case.attrs), ("sweep", case.sweep)):
        for name in given.keys() - op.attrs.keys():
            document.complain((*where, key, name), unknown("attribute", name, op.attrs))
    for name in op.attrs.keys() - op.defaults().keys() - case.attrs.keys() - case.sweep.keys():
        if not op.attrs[name].swept:
            document.complain(where, f"case {case.name!r} lacks the required attribute {name!r}")
    if not slug(case.name):
        document.complain(where, "a case needs a name")

    outputs = None
    if case.outputs is not None:
        literal = _ports(document, op.outputs, case.outputs, (*where, "outputs"), "output", most_elements)
        outputs = tuple(literal.get(port.name) for port in op.outputs)
        if case.raises:
            document.complain(where, "a case has `outputs` or `raises`, not both")
        if any(isinstance(value, Draw) for value in leaves([*inputs.values(), *outputs])):
            document.complain(where, "literal outputs need literal inputs")

    swept = _dtypes_that_fit(document, op, case, inputs, where)
    tolerance = tolerance_of(case) or op.tolerance
    if math.prod(map(len, case.sweep.values())) > _MOST_SWEPT:
        document.complain((*where, "sweep"), f"the sweep makes over {_MOST_SWEPT} cases")
        return []

    def meant(key: str, name: str, value: Any) -> Any:
        return _as_meant(document, op, name, frozen(value), (*where, key, name))

    expanded, fixed = [], {name: meant("attrs", name, value) for name, value in case.attrs.items()}
    for values in itertools.product(*case.sweep.values()):
        point = {name: meant("sweep", name, value) for name, value in zip(case.sweep, values, strict=True)}
        name, attrs = slug(case.name) + attr_suffix(point), op.defaults() | fixed | point
        line = document.line((*where, "outputs"))
        expanded.append(
            WrittenCase(
                name,
                inputs,
                attrs,
                swept,
                outputs,
                case.raises,
                tolerance,
                line,
                case.dims,
                case.scenario,
                case.grad,
                number,
            )
        )
    return expanded


def _number_among(document: Document, op: Op, case: CaseSchema, where: Where) -> str | None:
    names = [name for name, data in case.inputs.items() if isinstance(data, dict) and [*data] == ["number"]]
    if len(names) > 1:
        document.complain(where, "only one input can be a `number`; write the others as 0-d literals")
    for name in names:
        if not isinstance(case.inputs[name]["number"], int | float | complex):
            document.complain((*where, name), f"{case.inputs[name]['number']!r} is not a number")
    return names[0] if names else None


def _check_dims(document: Document, op: Op, case: CaseSchema, where: Where, most_elements: int) -> None:
    given = case.dims or {}
    if not op.dims:
        document.complain((*where, "dims"), "the op has no named dimensions; give its inputs a `shape`")
    for name in given.keys() - op.dims.keys() if op.dims else ():
        document.complain((*where, "dims", name), unknown("dimension", name, op.dims))
    if case.outputs is not None:
        document.complain(where, "literal outputs need literal inputs")
    for port in op.inputs:
        if (
            math.prod(given.get(f) or 1 for term in port.shape or () for f in term if isinstance(f, str))
            > most_elements
        ):
            limit = f"over {most_elements} elements; --max-elements raises the limit"
            document.complain((*where, "dims"), f"{port.name} would have {limit}")


def _as_meant(document: Document, op: Op, name: str, value: Any, where: Where) -> Any:
    """`no` is text, unless the attribute is a switch. `fp16` is a dtype, where the attribute names one."""
    if not isinstance(value, str) or name not in op.attrs:
        return value
    if isinstance(op.attrs[name].default, bool):
        if value.lower() not in (*_SWITCHES, "true", "false"):
            document.complain(where, f"{name} is true or false, not {value!r}")
        return _SWITCHES.get(value.lower(), value.lower() == "true")
    try:
        return (
            dtypes.named(value).name
            if any(port.dtype_attr == name for port in (*op.inputs, *op.outputs))
            else value
        )
    except ValueError as error:
        document.complain(where, str(error))
        return value


def _ports(
    document: Document,
    ports: tuple[Port, ...],
    given: dict[str, Any],
    where: Where,
    what: str,
    most_elements: int,
) -> dict[str, Any]:
    by_name = {port.name: port for port in ports}
    values: dict[str, Any] = {}
    for name, data in given.items():
        here = (*where, name)
        if name not in by_name:
            document.complain(here, unknown(what, name, by_name))
        elif data is None:
            continue
        elif not by_name[name].list:
            values[name] = _value(document, data, here, most_elements)
        elif isinstance(data, list):
            values[name] = [
                _value(document, item, (*here, index), most_elements) for index, item in enumerate(data)
            ]
        else:
            document.complain(here, f"{name!r} is a list of arrays")
    return values


def _value(
    document: Document, data: Any, where: Where, most_elements: int
) -> Array | Draw | NonTensor | None:
    if not isinstance(data, dict):
        return _literal(document, data, where)
    if data.keys() == {"python"}:
        return NonTensor(data["python"])
    draw = document.parse(DrawSchema, data, where)
    if draw is None:
        return None
    chosen = [name for name in _DISTRIBUTIONS if getattr(draw, name) is not None]
    if len(chosen) > 1:
        document.complain(where, f"give one of {' and '.join(chosen)}")
    if len(draw.shape) > _MOST_AXES:
        document.complain(where, f"a shape has at most {_MOST_AXES} axes")
        return None
    # An empty array's other extents count too, as an output may have them.
    if math.prod(filter(None, draw.shape)) > most_elements:
        limit = f"over {most_elements} elements; --max-elements raises the limit"
        document.complain(where, f"the shape {list(draw.shape)} has {limit}")
        return None
    for bounds in filter(None, (draw.uniform, draw.integers, draw.within)):
        if not (np.isfinite(np.array(bounds, float)).all() and bounds[0] <= bounds[1]):
            document.complain(where, f"{list(bounds)} is not a finite range from low to high")
    if draw.within and not draw.normal:
        document.complain(where, "`within` is the range of a `normal`")
    if math.fsum(share for _, share in draw.mixed) > 1:
        document.complain(where, "the shares in `mixed` add up to more than 1")
    view = _view(document, draw, where, most_elements)
    if draw.fill is not None and not (view or draw.mixed):
        return np.full(draw.shape, draw.fill)
    if math.prod(draw.shape) == 0:
        return np.zeros(draw.shape)
    if draw.file is not None:
        path = document.path.parent / draw.file
        if not path.is_file():
            document.complain(where, f"there is no file {path}")
        return Draw(draw.shape, mixed=draw.mixed, file=str(path.absolute()), view=view)
    distribution = chosen[0] if chosen else None
    parameters = (draw.fill,) if draw.fill is not None else getattr(draw, distribution or "", ())
    return Draw(draw.shape, distribution, parameters, draw.within, draw.mixed, view=view)


def _view(document: Document, draw: DrawSchema, where: Where, most_elements: int) -> View | None:
    if draw.strides is None and not draw.offset:
        return None
    strides = contiguous(draw.shape) if draw.strides is None else draw.strides
    if len(strides) != len(draw.shape):
        document.complain(where, f"{len(draw.shape)} axes need as many strides, not {len(strides)}")
        return None
    view = View(strides, draw.offset)
    if view.length(draw.shape) > _SPARSEST_VIEW * most_elements:
        limit = f"{_SPARSEST_VIEW * most_elements} elements; --max-elements raises the limit"
        document.complain(where, f"its storage would have over {limit}")
    return view


def _literal(document: Document, data: Any, where: Where) -> Array | None:
    cells = np.array(data, dtype=object)
    for cell in cells.flat:
        if not isinstance(cell, int | float | complex):
            ragged = isinstance(cell, list)
            document.complain(where, "its rows differ in length" if ragged else f"{cell!r} is not a number")
            return None
    if cells.size and all(type(cell) is int for cell in cells.flat):
        # Left to itself, NumPy would pass integers above 2**63 through float64.
        for name in ("int64", "uint64"):
            if dtypes.DTYPES[name].lowest <= cells.min() and cells.max() <= dtypes.DTYPES[name].largest:
                return cells.astype(name)
        return cells.astype(float)
    kinds = {type(cell) for cell in cells.flat}
    return cells.astype(complex if complex in kinds else bool if kinds == {bool} else float)


def _dtypes_that_fit(
    document: Document, op: Op, case: CaseSchema, inputs: dict[str, Any], where: Where
) -> tuple[str, ...]:
    """The sweep of a case. One that names no dtypes runs in those that can hold its inputs."""

    def misfit(swept: str) -> str | None:
        for port in op.inputs:
            dtype = dtypes.DTYPES["int64" if port.dtype == "index" else port.dtype or swept]
            if not all(_fits(value, dtype) for value in leaves([inputs.get(port.name)])):
                return f"the input {port.name!r} has values that {dtype.name} cannot hold"
        return None

    wanted = case.dtypes or op.dtypes
    fitting = tuple(name for name in wanted if name in op.dtypes and misfit(name) is None)
    for name in wanted if case.dtypes or not fitting else ():
        cause = misfit(name) if name in op.dtypes else None
        if cause:
            document.complain((*where, "inputs"), cause)
            break
    if not set(wanted) & set(op.dtypes):
        document.complain((*where, "dtypes"), f"none of these is among the op's: {', '.join(op.dtypes)}")
    return fitting


def _fits(value: Array | Draw | None, dtype: DType) -> bool:
    if isinstance(value, Draw):
        exact = [*(number for number, _ in value.mixed), *value.parameters * (value.distribution == "fill")]
        if not all(_fits(np.array(number), dtype) for number in exact):
            return False
        if value.distribution not in ("uniform", "integers") or dtype.kind == "bool":
            return True
        low, high = value.parameters
        if dtype.inexact:
            return dtype.lowest <= low and high <= dtype.largest
        return max(math.ceil(low), dtype.lowest) <= min(math.floor(high), dtype.largest)
    if value is None or value.size == 0:
        return True
    if np.iscomplexobj(value) and dtype.kind != "complex":
        return False
    if dtype.inexact:
        return bool((np.isfinite(dtype.cast(value)) == np.isfinite(value)).all())
    whole = np.isfinite(value).all() and (value.dtype.kind != "f" or (value == np.trunc(value)).all())
    return bool(whole and dtype.lowest <= value.min().item() and value.max().item() <= dtype.largest)
