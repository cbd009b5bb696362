"""A failure in words: which element, what it is, and what it should be."""

from typing import Any

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.judge.elements import Graded
from optest.judge.rules import RULES
from optest.judge.terms import Terms
from optest.model import Target
from optest.values import leaf_names, leaves

_SHOWN = 8
_DIGITS = {"float16": 5, "bfloat16": 4, "float32": 8}


def number(value: Any, dtype: dtypes.DType) -> str:
    item = np.asarray(value).item()
    if isinstance(item, int):
        return str(item)
    return f"{item:.{_DIGITS.get(dtype.real.name, 8 if dtype.quantised else 16)}g}"


def _listed(array: Array) -> str:
    shown = [number(value, dtypes.of(array)) for value in array.ravel()[:_SHOWN]]
    rest = f", … {array.size} in all" if array.size > _SHOWN else ""
    return f"[{', '.join(shown)}{rest}]"


def inputs_text(terms: Terms) -> str:
    """The inputs' shapes, with the values of small ones, and the attributes that differ from the defaults."""
    case, defaults = terms.case, terms.op.defaults()
    names = leaf_names((port.name for port in terms.op.inputs), case.inputs)
    words = [
        f"{name} of shape {array.shape}" + (f" = {_listed(array)}" if 0 < array.size <= _SHOWN else "")
        for name, array in zip(names, leaves(case.inputs), strict=True)
    ]
    words += [f"{key}={value!r}" for key, value in case.attrs.items() if defaults.get(key, ...) != value]
    return ", ".join(words)


def _inputs_at(index: tuple[int, ...], shape: tuple[int, ...], target: Target, terms: Terms) -> str:
    """The input values behind one element, where they are easy to tell."""
    arrays, family = leaves(terms.case.inputs), terms.op.family
    axis = terms.case.attrs.get("axis")
    try:
        if family == "elementwise":
            values = [number(np.broadcast_to(array, shape)[index], dtypes.of(array)) for array in arrays]
        elif arrays[0].shape == shape and (target.accuracy == "gradient" or family == "along_axis"):
            values = [number(arrays[0][index], dtypes.of(arrays[0]))]
        elif family == "reduction" and isinstance(axis, int) and shape:
            rows = np.moveaxis(arrays[0], axis, -1)
            values = [_listed(rows.reshape(-1, rows.shape[-1])[np.ravel_multi_index(index, shape)])]
        elif family == "reduction" and axis is None:
            values = [_listed(arrays[0])]
        else:
            return ""
    except (ValueError, IndexError):
        return ""
    return f"input{'s' * (len(values) > 1)} {', '.join(values)}   "


def mismatch(
    got: Array, target: Target, graded: Graded, failing: Array, index: tuple[int, ...], terms: Terms
) -> str:
    dtype, count = dtypes.of(got), int(failing.sum())
    where = f"{target.name}{list(index) or ''}"
    beyond = "differ" + "s" * (count == 1) if target.accuracy == "exact" else ""
    beyond = beyond or f"{'is' if count == 1 else 'are'} beyond the bound"
    first = (
        f"{count} of {got.size} elements {beyond}. The worst is {where}:"
        if got.size > 1
        else f"{where} {beyond}:"
    )
    second = f"{_inputs_at(index, got.shape, target, terms)}expected {number(target.values[index], dtype)}"
    second += f"   got {number(dtypes.widen(got)[index], dtype)}"
    if target.accuracy != "exact" and np.isfinite(graded.error[index]):
        second += f"   error {graded.error[index]:.2g} (allowed {graded.allowed[index]:.2g})"
    why = RULES[graded.rule[index]].why
    return "\n".join([first, f"  {second}", *([f"{why[0].upper()}{why[1:]}."] if why else [])])
