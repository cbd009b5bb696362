"""A JSON Schema of specs, for editors. Keys come from the loader's own models, so that none is missed."""

from typing import Any

from pydantic import BaseModel

from optest import dtypes
from optest.catalog.schema import (
    ACCURACIES,
    FAMILIES,
    AttrSchema,
    CaseSchema,
    DimSchema,
    DrawSchema,
    PortSchema,
    SpecSchema,
)
from optest.ids import MODE_FLAGS

Schema = dict[str, Any]

_TEXT: Schema = {"type": "string"}
_SWITCH: Schema = {"type": "boolean"}
# An editor reads 1e-5, nan and (2, 3) as strings.
_NUMBER: Schema = {"type": ["number", "string"]}
_NUMBERS: Schema = {"type": ["array", "number", "string"]}
_DTYPE: Schema = {
    "anyOf": [
        {"enum": [*dtypes.DTYPES, *dtypes.GROUPS, *dtypes.ALIASES]},
        {"type": "string", "pattern": "^[A-Z]|\\."},
    ]
}


def _one_or_more(item: Schema) -> Schema:
    return {"anyOf": [item, {"type": "array", "items": item}]}


def _mapping(value: Schema) -> Schema:
    return {"type": "object", "additionalProperties": value}


def _object(model: type[BaseModel], **keys: tuple[Schema, str]) -> Schema:
    properties = {name: {**keys[name][0], "description": keys[name][1]} for name in model.model_fields}
    required = [name for name, field in model.model_fields.items() if field.is_required()]
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def spec_schema() -> Schema:
    tolerance = {
        "atol": (
            _NUMBER,
            "An absolute tolerance of your own. Alone it widens the computed bound, and with `rtol` "
            "replaces it",
        ),
        "rtol": (
            _NUMBER,
            "A relative tolerance of your own. Alone it widens the computed bound, and with `atol` "
            "replaces it",
        ),
    }
    port = _object(
        PortSchema,
        optional=(_SWITCH, "It may be absent, and is then `None`"),
        list=(_SWITCH, "It is a list of arrays"),
        dtype=(
            {"anyOf": [_DTYPE, {"enum": ["index", "any"]}]},
            "A fixed dtype, or `index` for int64. An output may also have `any`. By default it is the "
            "dtype under test",
        ),
        dtype_attr=(
            _TEXT,
            "The attribute that names its dtype when it is set. An input is drawn in the dtype under "
            "test, and then cast",
        ),
        domain=(
            _NUMBERS,
            "`[low, high]` for an input's ordinary values. The edges and what lies outside are probed too",
        ),
        hermitian=(_SWITCH, "It is a Hermitian matrix, so only that part of its gradient is compared"),
        shape=(_NUMBERS, "An input's named dimensions, such as `[rows, 2*half]`"),
        below=(_TEXT, "The dimension that its values index"),
        updates=(
            _TEXT,
            "The input that a kernel writes this output into, and does not return. The reference returns "
            "it as any other",
        ),
        only_with=(
            _TEXT,
            "The attribute that turns on one of the last outputs. While it is off the reference leaves "
            "the output out, and while it is on no gradient is checked",
        ),
    )
    dim = _object(
        DimSchema,
        usual=(_NUMBER, "Its extent where a probe is about something else"),
        multiple_of=(_NUMBER, "Every extent is a multiple of this"),
        min=(_NUMBER, "The least extent"),
        max=(_NUMBER, "The largest extent"),
        optional=(_SWITCH, "Its axis may be left out, with those of the optional dimensions before it"),
        extra=(_SWITCH, "Its axis is usually left out"),
        follows=(_TEXT, "It is there only when this dimension is"),
    )
    attr = _object(
        AttrSchema,
        default=({}, "Its value where a case gives none"),
        required=(_SWITCH, "It has no default"),
        values=(
            {"type": "array"},
            "What the probes try, each alone and in pairs with other attributes. A bool is tried both "
            "ways. Lists arrive as tuples",
        ),
        usual=({}, "What the probes start from, in place of the default"),
        swept=(_SWITCH, "It is the name of the dtype under test"),
    )
    drawn = _object(
        DrawSchema,
        shape=(_NUMBERS, "Its extents"),
        uniform=(_NUMBERS, "[low, high]"),
        normal=(_NUMBERS, "[mean, deviation]"),
        integers=(_NUMBERS, "[low, high], both included"),
        fill=(_NUMBER, "One value throughout"),
        file=(
            _TEXT,
            "In place of a distribution, an array that `optest record` stored, by its path from this spec",
        ),
        within=(_NUMBERS, "[low, high], which `normal` is cut to"),
        mixed=(
            {"type": "array", "items": _NUMBERS},
            "`[value, share]` pairs, such as `[[-inf, 0.5]]`: values that replace that share of the "
            "elements. The first element of each row stays",
        ),
        strides=(_NUMBERS, "In elements, for an input that is a view"),
        offset=(_NUMBER, "How many elements of its storage come before it"),
    )
    not_a_mapping: Schema = {"not": {"type": "object"}}
    plain = [
        {"type": "object", "properties": {key: value}, "required": [key], "additionalProperties": False}
        for key, value in (("python", {}), ("number", _NUMBER))
    ]
    arrays = _mapping({"anyOf": [drawn, *plain, not_a_mapping]})
    case = _object(
        CaseSchema,
        name=({"type": ["string", "number"]}, "Part of each check's id"),
        inputs=(
            arrays,
            "Each a literal, or a mapping with a `shape`, which is drawn. `{python: value}` is a plain "
            "value that a framework should reject as a tensor. One may be `{number: 0.5}`: a Python "
            "number under `python_scalars`, and otherwise a 0-d array",
        ),
        attrs=({"type": "object"}, "Fixed values of attributes"),
        dims=(
            _mapping(_NUMBER),
            "Extents of the named dimensions, at which the inputs that the case leaves out are drawn",
        ),
        scenario=(
            _TEXT,
            "One of the spec's `scenarios`, which draws the inputs. Unlike a crossed case, it then runs "
            "in every dtype and mode",
        ),
        sweep=(
            _mapping({"type": ["array", "string"]}),
            "Lists of attribute values. Each combination is a case, with a suffix such as `-scale=0.25`",
        ),
        dtypes=(_one_or_more(_DTYPE), "By default, those of the op that can hold the inputs"),
        outputs=(
            _mapping(not_a_mapping),
            "Literals. A reference must match them to the digits written, or the case is a `fault`. "
            "Without a reference they judge the backend, with one more ULP",
        ),
        raises=(_SWITCH, "The input is invalid"),
        grad=(_one_or_more(_TEXT), "The inputs whose gradients are checked. By default, all of the op's"),
        **tolerance,
    )
    ports = {"anyOf": [_one_or_more(_TEXT), _mapping({"anyOf": [port, {"type": "null"}]})]}
    spec = _object(
        SpecSchema,
        format=({"const": 1}, "The version of this format"),
        op=(
            _TEXT,
            "The op's name. In a run that has this spec, it takes the place of a catalog op of that name,"
            " and the built-in backends have no kernel for it",
        ),
        extends=(_TEXT, "A catalog op, to check with only this file's cases"),
        doc=(_TEXT, "A sentence on what it computes"),
        reference=(
            _TEXT,
            "The mathematics, as `./file.py:function` or `package.module:function`. Floating inputs reach"
            " it as float64 or complex128. It raises on invalid input, and may return a masked array "
            "where no result is defined",
        ),
        inputs=(ports, "Names, or a mapping from each name to its options"),
        outputs=(ports, "As for inputs. The default is [out]"),
        attrs=(_mapping({"anyOf": [attr, not_a_mapping]}), "Each a default, or a mapping with its values"),
        dtypes=(
            _one_or_more(_DTYPE),
            "The dtypes to test: names, or the groups `floating` (the default), `complex`, `integer`, "
            "`signed`, `unsigned`, `all` and `float8`",
        ),
        grad=(_one_or_more(_TEXT), "The differentiable inputs"),
        opt_in=(
            _one_or_more(_TEXT),
            "The inputs and attributes that only a kernel that names them gets. Such inputs come last, "
            "are optional and have no gradient. Give them no `shape`, and make them in `scenarios` and "
            "written cases",
        ),
        multiplies=(
            _SWITCH,
            "It multiplies along its axis, so probes draw factors near 1. If this is left out, it is "
            "measured",
        ),
        family=({"enum": list(FAMILIES)}, "Which probes it gets. The default is `custom`"),
        generate=(
            _TEXT,
            "In place of a `shape` for each input, a function from `(rng, size, **attrs)` to valid "
            "inputs, by name or in order. Probes vary them along the axis whose extent is `size`",
        ),
        dims=(_mapping({"anyOf": [dim, not_a_mapping]}), "Each dimension's usual extent, or its options"),
        draw=(_TEXT, "A function from `(rng, dims, **attrs)` to the inputs that cannot be drawn at random"),
        scenarios=(_mapping(_TEXT), "Functions like draw, for values that break this op's kernels"),
        view=(
            _SWITCH,
            "An output may share memory with an input. By default it may in the `rearrange` family, and "
            "where the reference's does",
        ),
        accuracy=(
            {"enum": list(ACCURACIES)},
            "The rule for its error bound: `exact`, `rounded`, `elementwise` or `conditioned` (the default)",
        ),
        reduction_length=(
            _NUMBER,
            "How many terms make one output: a number, or a function with the reference's arguments",
        ),
        hidden=(
            _NUMBER,
            "A magnitude that cancels inside the usual algorithm: a number, or a function with the "
            "reference's arguments",
        ),
        hidden_grad=(
            _NUMBER,
            "The same for the gradient: a multiple of the cotangent's size, or a function that takes the "
            "cotangent first",
        ),
        vjp=(
            _TEXT,
            "An analytic gradient, with the cotangent first. It speeds up checks, and is a `fault` if "
            "finite differences contradict it",
        ),
        property=(
            _TEXT,
            "A function from `(result, *inputs, **attrs)` to a bool, which accepts any right result where"
            " there are several",
        ),
        cdf=(_TEXT, "Makes the op random: where each draw in a result lies in its distribution"),
        replay=(_SWITCH, "The reference gives a result again from the noise that `cdf` recovers"),
        cotangent=(
            _TEXT,
            "A function from `(cotangent, result, *inputs, **attrs)` to the cotangent for that result, so"
            " that every right result has the same loss",
        ),
        ties=(
            {"enum": ["any", "even"]},
            "`even` if tied elements must share a gradient evenly. With `any`, the default, every split "
            "passes",
        ),
        variants=(_mapping(_TEXT), "For each convention of this op, the reference that then applies"),
        alternatives=(
            _mapping(_TEXT),
            "For each convention of this op, a second reference. Each element of an output may then match"
            " either",
        ),
        cases=({"type": "array", "items": case}, "Cases of your own, beside those of the probes"),
        **{
            flag: (_SWITCH, f"Whether {mode} mode runs. Every mode but `compiled` does by default")
            for flag, mode in MODE_FLAGS.items()
        },
        **tolerance,
    )
    named = {"anyOf": [{"required": ["op", "inputs"]}, {"required": ["extends"]}]}
    return {"$schema": "http://json-schema.org/draft-07/schema#", "title": "optest spec", **spec, **named}
