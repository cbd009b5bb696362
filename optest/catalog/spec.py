"""A spec file to an Op."""

import dataclasses
import inspect
import re
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from unicodedata import normalize

from optest import dtypes
from optest.catalog.cases import frozen, tolerance_of, written_cases
from optest.catalog.dims import with_dims
from optest.catalog.documents import Document, Where
from optest.catalog.schema import GENERATED_FAMILIES, AttrSchema, CaseSchema, PortSchema, SpecSchema
from optest.errors import BadInput, describe, unknown
from optest.ids import MODE_FLAGS, MODES, slug
from optest.importing import import_place, split_target
from optest.model import MOST_ELEMENTS, Attr, Function, Op, Port, keywords
from optest.model.noise import NOISE, SEED, steady_noise, with_noise
from optest.model.op import takes

_MISPLACED = {"inputs": {"updates", "only_with"}, "outputs": {"shape", "below"}}
_KEYS_WITH_EXTENDS = {
    "format",
    "op",
    "extends",
    "doc",
    "dtypes",
    "grad",
    "cases",
    "atol",
    "rtol",
    *MODE_FLAGS,
}


def read_spec(path: Path, catalog_op: Callable[[str], Op], most_elements: int = MOST_ELEMENTS) -> Op:
    """Raises BadInput with the file's problems, each with its line."""
    document = Document.read(path)
    spec = document.parse(SpecSchema, document.data, essential=("inputs", "outputs", "attrs", "extends"))
    if spec is None:
        cases = document.data.get("cases")
        for index, entry in enumerate(cases if isinstance(cases, list) else ()):
            document.parse(CaseSchema, entry, ("cases", index))
        document.raise_problems()
    assert spec is not None
    op = _extended(document, spec, catalog_op) if spec.extends else _defined(document, spec)
    names = [port.name for port in op.inputs]
    for name in set(op.grad) - set(names):
        document.complain(("grad",), unknown("input", name, names))
    op = _with_modes(op, spec)
    op = dataclasses.replace(op, cases=written_cases(document, op, spec, most_elements))
    if not op.probed and not spec.cases and not document.problems:
        document.complain(("cases",), "nothing to check: give `cases`, or a `reference` with a `family`")
    document.raise_problems()
    return op


def _extended(document: Document, spec: SpecSchema, catalog_op: Callable[[str], Op]) -> Op:
    assert spec.extends is not None
    for key in spec.model_fields_set - _KEYS_WITH_EXTENDS:
        document.complain((key,), f"{key!r} comes from the op that this spec extends")
    try:
        base = catalog_op(spec.extends)
    except BadInput as error:
        raise BadInput(f"{document.path}:{document.line(('extends',))}: {error}") from None
    return dataclasses.replace(
        base,
        name=_name(document, spec) if spec.op else base.name,
        dtypes=spec.dtypes or base.dtypes,
        grad=base.grad if spec.grad is None else spec.grad,
        tolerance=tolerance_of(spec),
        probed=False,
    )


def _defined(document: Document, spec: SpecSchema) -> Op:
    if spec.inputs is None:
        document.complain((), "the key 'inputs' is missing")
    inputs = _ports(document, "inputs", spec.inputs or {})
    attrs = {name: _attr(document, name, data) for name, data in spec.attrs.items()}

    def function(where: Where, target: Any, arguments: int = len(inputs)) -> Function | None:
        return (
            None if target is None else _function(document, where, target, arguments, attrs, bool(spec.cdf))
        )

    def amount(key: str, arguments: int = len(inputs)) -> Function | float | None:
        value = getattr(spec, key)
        return abs(value) if isinstance(value, int | float) else function((key,), value, arguments)

    others = {name: function(("alternatives", name), target) for name, target in spec.alternatives.items()}
    variants = {name: function(("variants", name), target) for name, target in spec.variants.items()}
    scenarios = {
        slug(name): function(("scenarios", name), given, 2) for name, given in spec.scenarios.items()
    }
    states_shapes = any(port.shape is not None for port in inputs) or (not inputs and spec.draw is not None)
    op = Op(
        name=_name(document, spec),
        doc=spec.doc,
        inputs=inputs,
        outputs=_ports(document, "outputs", spec.outputs or {"out": {}}),
        attrs=attrs,
        dtypes=spec.dtypes or dtypes.expand("floating"),
        grad=spec.grad or (),
        opt_in=spec.opt_in,
        reference=function(("reference",), spec.reference),
        family=spec.family,
        generate=function(("generate",), spec.generate, 2),
        states_shapes=states_shapes,
        draw=function(("draw",), spec.draw, 2),
        scenarios={name: scenario for name, scenario in scenarios.items() if scenario},
        view=spec.family == "rearrange" if spec.view is None else spec.view,
        accuracy=spec.accuracy,
        reduction_length=amount("reduction_length"),
        hidden=amount("hidden"),
        hidden_grad=amount("hidden_grad", len(inputs) + 1),
        vjp=function(("vjp",), spec.vjp, len(inputs) + 1),
        property=function(("property",), spec.property, len(inputs) + 1),
        cotangent=function(("cotangent",), spec.cotangent, len(inputs) + 2),
        cdf=function(("cdf",), spec.cdf, len(inputs) + 1),
        replay=spec.replay,
        even_ties=spec.ties == "even",
        multiplies=spec.multiplies,
        variants={name: variant for name, variant in variants.items() if variant},
        alternatives={name: other for name, other in others.items() if other},
        probed=spec.reference is not None
        and (spec.family != "custom" or bool(spec.generate) or states_shapes),
        tolerance=tolerance_of(spec),
    )
    for key, ports in (("inputs", op.inputs), ("outputs", op.outputs)):
        for port in (port for port in ports if port.dtype_attr and port.dtype_attr not in attrs):
            document.complain((key, port.name), unknown("attribute", str(port.dtype_attr), attrs))
    for port in op.outputs:
        if port.updates and port.updates not in (names := [one.name for one in inputs]):
            document.complain(("outputs", port.name), unknown("input", port.updates, names))
    _check_additions(document, op)
    if op.probed:
        _check_probes_can_run(document, op, has_generator=spec.generate is not None)
    if states_shapes and not spec.draw:
        _check_shapes(document, op)
    return with_dims(document, _as_random(document, op, spec), spec)


def _as_random(document: Document, op: Op, spec: SpecSchema) -> Op:
    if spec.cdf is None:
        if spec.replay:
            document.complain(("replay",), "`replay` needs a `cdf`, which recovers the noise from a result")
        return op
    if spec.reference is None or (op.reference and not takes(op.reference, NOISE)):
        document.complain(("cdf",), f"a random op needs a `reference` that takes the keyword `{NOISE}`")
    if SEED in op.attrs:
        document.complain(("attrs", SEED), f"a random op's kernel gets `{SEED}` without this attribute")
    if op.grad and not op.replay:
        document.complain(("grad",), "a random op's gradient is that of one draw, so it needs `replay: true`")
    for key in sorted(spec.model_fields_set & {"variants", "alternatives", "property", "cotangent"}):
        document.complain((key,), f"a random op cannot have `{key}`, as its `cdf` says what is right")
    return with_noise(op, steady_noise(op.name))


def _check_additions(document: Document, op: Op) -> None:
    """A kernel that knows nothing of them must be able to leave them out."""
    last = op.inputs[len(op.positional()) :]
    spare = {*op.defaults(), *(port.name for port in last if port.optional and port.name not in op.grad)}
    for name in (name for name in op.opt_in if name not in spare):
        kinds = "an attribute with a default, nor one of the last inputs, optional and without a gradient"
        document.complain(("opt_in",), f"{name!r} is neither {kinds}")
    for at, port in enumerate(op.outputs):
        if port.only_with and port.only_with not in op.attrs:
            document.complain(("outputs", port.name), unknown("attribute", port.only_with, op.attrs))
        elif port.only_with and at < max(op.main_outputs(), 1):
            document.complain(("outputs", port.name), "an output with `only_with` must follow the others")


def _check_shapes(document: Document, op: Op) -> None:
    for port in op.inputs:
        if port.shape is None and not port.optional:
            document.complain(
                ("inputs", port.name), f"{port.name!r} needs a `shape`, as the other inputs have"
            )
        elif port.shape is not None and port.dtype == "index" and not port.below:
            advice = "name the dimension that it indexes, as in `below: rows`"
            document.complain(("inputs", port.name), f"{port.name!r} is an index; {advice}")


def _check_probes_can_run(document: Document, op: Op, has_generator: bool) -> None:
    for name, attr in op.attrs.items():
        if attr.required and not (attr.values or attr.swept):
            if not (name == "axis" and op.family in ("reduction", "along_axis")):
                document.complain(("attrs", name), f"the probes need `values` for the required {name!r}")
    needed = [port for port in op.inputs if not port.optional]
    if has_generator or (op.states_shapes and op.family != "matrix"):
        return
    if op.family in GENERATED_FAMILIES:
        other = ", or a `shape` for each input" * (op.family != "matrix")
        document.complain(("family",), f"the {op.family} family needs `generate`{other}")
    elif any((port.list and op.family != "rearrange") or port.dtype == "index" for port in needed):
        document.complain(("family",), "the probes need `generate` to make list and index inputs")
    elif op.family == "matmul" and len(needed) != 2:
        document.complain(("family",), "the matmul family takes two inputs; give `generate` for others")


def _name(document: Document, spec: SpecSchema) -> str:
    if spec.op is None:
        document.complain((), "the key 'op' is missing")
    elif slug(spec.op) != normalize("NFC", spec.op) or not re.fullmatch(r"\w[^,=+]*", spec.op):
        document.complain(("op",), f"the name {spec.op!r} may hold only letters, digits, _, . and -")
    return normalize("NFC", spec.op or "")


def _with_modes(op: Op, spec: SpecSchema) -> Op:
    flags = [(mode, getattr(spec, flag)) for flag, mode in MODE_FLAGS.items()]
    on = {mode for mode, value in flags if value}
    refused = tuple(mode for mode in MODES if mode not in on and (mode, False) in flags)
    modes = tuple(mode for mode in MODES if mode not in refused and (mode != "compiled" or mode in on))
    return dataclasses.replace(op, modes=modes, refused_modes=refused)


def _ports(document: Document, key: str, given: dict[str, Any]) -> tuple[Port, ...]:
    ports = []
    for name, data in given.items():
        port = document.parse(PortSchema, data, (key, name)) or PortSchema()
        if key == "inputs" and port.dtype == "any":
            document.complain((key, name), "only an output can have the dtype `any`")
            port = PortSchema()
        for option in port.model_fields_set & _MISPLACED[key]:
            document.complain((key, name, option), f"`{option}` is not an option of {key}")
        ports.append(Port(name, **port.model_dump()))
    return tuple(ports)


def _attr(document: Document, name: str, data: Any) -> Attr:
    if data == "required":
        data = {"required": True}
    attr = document.parse(AttrSchema, data if isinstance(data, dict) else {"default": data}, ("attrs", name))
    if attr is None:
        return Attr()
    if attr.swept:
        if attr.model_fields_set != {"swept"}:
            document.complain(("attrs", name), "a `swept` attribute takes its values from `dtypes`")
        return Attr(required=True, swept=True)
    both_flags = [False, True] if isinstance(attr.default, bool) else []
    values = both_flags if attr.values is None else attr.values
    return Attr(frozen(attr.default), attr.required, frozen(values), frozen(attr.usual))


def _home(area: str, name: str) -> str:
    """An area's mathematics, its inputs, its error models and its VJPs are one namespace to a spec."""
    for folder in ("inputs", "errors", "gradients"):
        place = f"optest.reference.{folder}.{area}"
        if area.isidentifier() and find_spec(place):
            if getattr(getattr(import_module(place), name, None), "__module__", None) == place:
                return place
    return f"optest.reference.{area}"


def _function(
    document: Document, where: Where, target: Any, arguments: int, attrs: dict[str, Attr], random: bool
) -> Function | None:
    """The function that `target` names, which must take `arguments` by position and the attributes."""
    place, name = split_target(str(target))
    if not name:
        area, _, name = place.rpartition(".")
        place = _home(area, name)
        if not area or name == "py":
            forms = "./file.py:function, package.module:function or area.function"
            document.complain(where, f"{target!r} does not name a function; write {forms}")
            return None
    try:
        module = import_place(place, document.path.parent)
    except (Exception, SystemExit) as error:
        cause = str(error) if isinstance(error, BadInput) else describe(error)
        document.complain(where, f"cannot import {place}: {cause}")
        return None
    function: Function | None = getattr(module, name, None)
    if not callable(function):
        names = [key for key, value in vars(module).items() if callable(value)]
        document.complain(where, f"{place}: {unknown('function', name, names)}")
        return None
    named = {**attrs, NOISE: None} if random and takes(function, NOISE) else attrs
    try:
        inspect.signature(function).bind(*[None] * arguments, **keywords(function, named, "float64"))
    except ValueError:
        pass  # A function written in C may have no signature.
    except TypeError as error:
        expected = f"{arguments} arguments by position and the attributes {list(attrs)}"
        document.complain(where, f"{name} must take {expected}: {error}")
    return function
