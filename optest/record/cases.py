"""Calls to the cases of catalog ops, and to a list of what no case covers."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from optest.catalog import catalog_files, catalog_op
from optest.catalog.cases import written_cases
from optest.catalog.documents import Document
from optest.catalog.schema import SpecSchema
from optest.dtypes import DTYPES, DType
from optest.model import Op, Port
from optest.probes.sweep import Sweep
from optest.probes.written import written_case
from optest.record.calls import Call, Tensor
from optest.record.inputs import drawn_like, file_of, layout_of
from optest.record.rules import NO_OP, NoSpec, Use, use_of
from optest.values import leaves

_KINDS = ("bool", "unsigned", "signed", "floating", "complex")
_OF_NUMBERS = {bool: "bool", int: "int64", float: "float32", complex: "complex64"}
# Larger cases are not tried on the reference, which would take longer than the program did.
_MOST_TRIED = 2**18


@dataclass(frozen=True)
class Recorded:
    """One case of a catalog op."""

    call: Call
    op: Op
    dtype: str
    inputs: Mapping[str, Any]
    """Each a Tensor, a list of them or a number."""
    attrs: Mapping[str, Any]
    """Those that are not at their defaults."""
    grad: tuple[str, ...]

    def tensors(self) -> list[Tensor]:
        return [value for value in leaves(self.inputs.values()) if isinstance(value, Tensor)]

    def as_data(self, name: str, stored: bool = True) -> dict[str, Any]:
        """As a spec holds it."""

        def written(port: str, value: Any) -> Any:
            if isinstance(value, list):
                return [written(port, item) for item in value]
            if not isinstance(value, Tensor):
                return {"number": value}
            own = {"file": file_of(value)} if value.kept and stored else drawn_like(value, port)
            return layout_of(value) | own

        parts = {"inputs": {port: written(port, v) for port, v in self.inputs.items()}, "attrs": self.attrs}
        grad = {"grad": self.grad} if self.op.grad and DTYPES[self.dtype].inexact else {}
        return {"name": name, "dtypes": (self.dtype,)} | {k: v for k, v in parts.items() if v} | grad

    def identity(self) -> str:
        """What makes it another call, whatever its values and gradients."""
        forms = [layout_of(v) if isinstance(v, Tensor) else v for v in leaves(self.inputs.values())]
        return repr((self.dtype, [*self.inputs], forms, sorted(self.attrs.items())))


@dataclass(frozen=True)
class Unchecked:
    call: str
    why: str
    at: str = field(default="", compare=False)

    @property
    def lacking(self) -> bool:
        return self.why == NO_OP


def translated(calls: Iterable[Call], most_elements: int) -> Iterator[Recorded | Unchecked]:
    for call in calls:
        name = call.name if call.name.endswith("__") else call.name.removesuffix("_")
        try:
            use = use_of(call)
            case = _case_of(call, use, most_elements)
        except NoSpec as why:
            if call.parts is None:
                yield Unchecked(name, str(why), call.place)
            yield from translated(call.parts or (), most_elements)
            continue
        yield case
        wanted = (port for port, value in case.inputs.items() if _needs_gradient(value) and case.op.grad)
        omitted = [f"the gradient of {port}" for port in wanted if port not in case.op.grad]
        for part in filter(None, [use.omits, *omitted]):
            yield Unchecked(name, f"the catalog's {use.op} leaves out {part}", call.place)


def distinct(cases: Iterable[Recorded]) -> list[Recorded]:
    """A call without gradients adds nothing to the same one with them."""
    alike: dict[str, dict[tuple[str, ...], Recorded]] = {}
    for case in cases:
        alike.setdefault(case.identity(), {}).setdefault(case.grad, case)
    return [case for own in alike.values() for grad, case in own.items() if grad or len(own) == 1]


def _needs_gradient(value: Any) -> bool:
    return any(isinstance(item, Tensor) and item.grad for item in leaves([value]))


def _case_of(call: Call, use: Use, most_elements: int) -> Recorded:
    if use.op not in catalog_files():
        raise NoSpec(NO_OP)
    op = catalog_op(use.op)
    if len(use.inputs) > len(op.inputs) or use.attrs.keys() - op.attrs.keys():
        raise NoSpec(f"the catalog's {op.name} does not take all of its arguments")
    given = [(port, value) for port, value in zip(op.inputs, use.inputs, strict=False) if value is not None]
    dtype = _swept(op, use.dtype or _promoted(leaves(value for port, value in given if not port.dtype)))
    defaults = op.defaults()
    attrs = {name: v for name, v in use.attrs.items() if name not in defaults or v != defaults[name]}
    attrs = {name: _as_held(op, DTYPES[dtype], value) for name, value in attrs.items()}
    wanted = {port.name for port, value in given if _needs_gradient(value)}
    inputs = {port.name: _as_input(port, value) for port, value in given}
    case = Recorded(call, op, dtype, inputs, attrs, tuple(name for name in op.grad if name in wanted))
    sizes = [tensor.size for tensor in case.tensors()]
    sizes += [abs(int(np.prod(attrs["shape"], dtype=object)))] if "shape" in attrs else []
    if max(sizes, default=0) > most_elements:
        raise NoSpec(f"an array has over {most_elements} elements; --max-elements raises the limit")
    _check(case, most_elements, on_reference=max(sizes, default=0) <= _MOST_TRIED)
    return case


def _as_held(op: Op, dtype: DType, attr: Any) -> Any:
    """A kernel may round a threshold such as 0.8 to its dtype, which these bounds have no room for."""
    tight = op.family == "elementwise" and not op.cdf and (dtype.half or op.accuracy == "rounded")
    if not (tight and dtype.kind == "floating" and isinstance(attr, float)):
        return attr
    return float(dtype.cast(attr)) if dtype.tiny <= abs(attr) <= dtype.largest else attr


def _as_input(port: Port, value: Any) -> Any:
    """A 0-d tensor in place of a number where the op takes only arrays."""
    if isinstance(value, Tensor | list) or not port.dtype:
        return value
    return Tensor((), _OF_NUMBERS[type(value)], low=value, high=value)


def _promoted(operands: list[Any]) -> str:
    """As PyTorch does: a 0-d tensor or a number counts only if it is of a higher kind than the rest."""

    def claim(operand: Any) -> tuple[int, int, int, str]:
        is_tensor = isinstance(operand, Tensor)
        own = DTYPES[operand.dtype if is_tensor else _OF_NUMBERS[type(operand)]]
        kind = _KINDS.index("signed" if own.integer else own.kind)
        return kind, is_tensor + (is_tensor and operand.ndim > 0), own.numpy.itemsize, own.name

    claims = sorted(map(claim, operands)) or [claim(0.0)]
    rivals = {claim[-1] for claim in claims if claim[:3] == claims[-1][:3]}
    return claims[-1][-1] if len(rivals) == 1 else "float32" if DTYPES[rivals.pop()].inexact else "int16"


def _swept(op: Op, dtype: str) -> str:
    if dtype in op.dtypes:
        return dtype
    # PyTorch divides integers, and takes their logarithms, in floating point.
    if not DTYPES[dtype].inexact and all(DTYPES[own].inexact for own in op.dtypes):
        return "float32"
    raise NoSpec(f"the catalog's {op.name} has no {dtype}")


def _check(case: Recorded, most_elements: int, on_reference: bool) -> None:
    """A case that the loader or the reference refuses would fail every backend."""
    document = Document(Path())
    spec = SpecSchema(extends=case.op.name, cases=[_listed(case.as_data("trial", stored=False))])
    written = written_cases(document, case.op, spec, most_elements)
    if document.problems:
        raise NoSpec(document.problems[0][1])
    if on_reference:
        sweep = Sweep(case.op, DTYPES[case.dtype])
        kept = {name: v.values() for name, v in case.inputs.items() if isinstance(v, Tensor) and v.kept}
        made = written_case(sweep, replace(written[0], inputs={**written[0].inputs, **kept}))
        if sweep.reference(made.inputs, made.attrs) is None:
            raise NoSpec(f"the catalog's {case.op.name} does not take such arguments")


def _listed(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _listed(item) for key, item in value.items()}
    return [_listed(item) for item in value] if isinstance(value, list | tuple) else value
