"""A failure of a built-in backend as a few plain calls of its framework, for a bug report."""

import ast
import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from optest import dtypes
from optest.backends.base import Backend
from optest.backends.binding import Binding
from optest.dtypes import Array
from optest.model import View
from optest.repro.expectations import expectations_of
from optest.repro.kernels import framework_of, kernel_source
from optest.repro.literals import source_of
from optest.repro.script import templates
from optest.runner.pipeline import Evidence
from optest.values import NonTensor, Value, leaf_names, leaves, owners, with_leaves

_SYMPTOMS = ("values", "dtype", "shape", "dtype and values", "accepted", "detached")


def plain_script(evidence: Evidence, backend: Backend, target: str, timeout: float) -> str | None:
    """None where it takes the full script, with its drivers and its comparisons."""
    result, call, op = evidence.result, evidence.conclusion.call, evidence.terms[0].op
    assert call is not None
    binding, framework, feed = Binding(backend, call), framework_of(backend), call.feeds[0]
    if not backend._built_in or not framework or backend.device != "cpu":
        return None
    starts = [one.view.start(one.array.shape) for one in call.arguments(feed) if one.view]
    words = (call.dtype, *call.attrs.values(), *(port.dtype for port in op.inputs + op.outputs))
    if any(word in dtypes.QUANTISED for word in words) or (op.cdf and result.check != "raises"):
        return None
    if call.form or call.result_layout or any(starts):
        return None
    spelling: Any = templates().get_template(f"backends/{framework}/plain.py.jinja").module
    compares = result.outcome in ("wrong", "imprecise") and result.check != "raises"
    if f"{call.mode}/{result.check}" not in spelling.checks or (compares and result.symptom not in _SYMPTOMS):
        return None
    source = kernel_source(binding, target, declining=False)
    if (source["namespace"] or {}).get("path") or (source["model"] or {}).get("paired"):
        return None
    wanted = expectations_of(evidence, 0) if compares else []
    place = next((at for at, fields in enumerate(wanted) if fields and fields["name"] == result.tensor), None)
    expected = None if place is None else wanted[place]
    if compares and (expected is None or expected.keys() & {"tie", "together", "hermitian"}):
        return None

    given = [port.name for port in op.inputs]
    arrays = [value if isinstance(value, np.ndarray | list) else None for value in feed.inputs]
    names = [re.sub(r"\W+", "_", name).rstrip("_") for name in leaf_names(given, arrays)]
    arguments = list(map(_spelt, with_leaves(feed.inputs, map(_Name, names))))
    inlined, attrs = source["inlined"], getattr(binding.kernel, "keywords", {})
    keywords = {key: source_of(value) for key, value in attrs.items()}
    keywords |= {name: arguments[at] for name, at in binding.by_name.items()}
    cotangents = [g for g, on in zip(feed.cotangents or (), call.returned, strict=False) if on]
    flat = [item for value in cotangents for item in (value if isinstance(value, list) else [value])]
    script: str = (
        templates()
        .get_template("repro/plain.py.jinja")
        .render(
            f=spelling,
            summary=[
                f"{result.id} on {backend._declaration().title}: {result.outcome}",
                *result.message.splitlines()[:2],
            ],
            result=result,
            call=call,
            source=source,
            inputs=[
                _laid_out(name, array, call.views.get(at))
                for at, (name, array) in enumerate(zip(names, leaves(feed.inputs), strict=True))
            ],
            names=names,
            wrt=[names[at] for at, position in enumerate(owners(feed.inputs)) if position in call.wrt],
            weights=[
                _spelt_array(array) if isinstance(array, np.ndarray) else None
                for array in flat or feed.directions
            ],
            expression=inlined and _applied(inlined["kernel"], arguments[: binding.positional], keywords),
            several=op.main_outputs() > 1 or sum(call.returned) > 1 or op.outputs[0].list,
            place=place or 0,
            expected=expected and _comparison(expected),
            timeout=timeout,
        )
    )
    return None if "unpacked(" in script else re.sub(r"\n{3,}", "\n\n", script)


class _Name(str):
    """A variable, where a string would be quoted."""


def _spelt(value: Value | _Name) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_spelt, value))}]"
    return (
        value
        if isinstance(value, _Name)
        else source_of(value.value if isinstance(value, NonTensor) else value)
    )


def _spelt_array(array: Array) -> dict[str, str]:
    """float32 holds every bfloat16, and needs no other package."""
    held = array.astype(np.float32) if array.dtype.name == "bfloat16" else array
    return {"values": source_of(held), "dtype": array.dtype.name}


def _laid_out(name: str, array: Array, view: View | None) -> dict[str, Any]:
    if view is None:
        return {"name": name, "strides": None, **_spelt_array(array)}
    dtype = dtypes.of(array)
    storage = dtype.cast(np.full(view.length(array.shape), np.nan if dtype.inexact else 1))
    view.of(storage, array.shape)[...] = array
    return {"name": name, "shape": array.shape, "strides": view.strides, **_spelt_array(storage)}


def _comparison(expected: Mapping[str, Any]) -> dict[str, Any]:
    values, allowed = dtypes.widen(expected["values"]), expected["allowed"]
    free = np.isinf(allowed)
    bounds = allowed[~free]
    return {
        "values": source_of(values),
        "shape": values.shape,
        "dtypes": expected["dtypes"],
        "allowed": source_of(float(bounds[0]) if len(set(bounds.tolist())) == 1 else allowed)
        if bounds.any()
        else "0",
        "free": source_of(free) if free.any() else None,
    }


def _applied(kernel: str, arguments: Sequence[str], keywords: Mapping[str, str]) -> str:
    """The call as one would write it: a lambda's body has the arguments in place of its parameters."""
    function = ast.parse(kernel, mode="eval").body
    if not isinstance(function, ast.Lambda) or function.args.kwarg or function.args.vararg:
        words = ", ".join([*arguments, *(f"{key}={value}" for key, value in keywords.items())])
        return ast.unparse(ast.parse(f"({kernel})({words})"))
    bound = dict(zip((parameter.arg for parameter in function.args.args), arguments, strict=False))
    bound |= keywords

    class Binder(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.expr:
            return ast.parse(bound[node.id], mode="eval").body if node.id in bound else node

    return ast.unparse(Binder().visit(function.body))
