"""Outputs and gradients that an author wrote down: checked against the reference, or standing in for it."""

import dataclasses
from decimal import Decimal

import numpy as np

from optest import dtypes
from optest.dtypes import Array, rms
from optest.errors import Fault
from optest.model import Case, Expected, Hardness, Magnitudes, Op, Port, Target
from optest.oracle.formats import narrowest, right_dtypes
from optest.oracle.hardness import hardness_by_position
from optest.oracle.magnitudes import typical_of
from optest.oracle.subject import Subject
from optest.values import Value, leaf_names, leaves, map_leaves, owners, with_leaves

# An author's own NumPy arithmetic, and truncation to bfloat16, cost a few roundings.
_AUTHOR_ROUNDINGS = 8
_FLOAT32_DIGITS = 9
_WHOLE_NUMBER_SLACK = 5e-7


def check_literal_outputs(subject: Subject, expected: Expected) -> None:
    """Raises Fault where the author's outputs and the reference's disagree."""
    literal, case = subject.case.literal, subject.case
    assert literal is not None
    candidates = [subject]
    if literal.inputs is not None:
        # Typed outputs were worked out from the typed inputs, before these were rounded to the dtype.
        pairs = zip(leaves(literal.inputs), subject.point, strict=True)
        typed = iter([given.astype(wide.dtype) for given, wide in pairs])
        inputs = map_leaves(lambda _: next(typed), case.inputs)
        candidates.insert(0, Subject(subject.op, dataclasses.replace(case, inputs=inputs), subject.truth))
    complaints = [literal_complaint(candidate, expected) for candidate in candidates]
    if all(complaints):
        raise Fault(f"the written outputs disagree with the reference: {complaints[0]}")


def literal_complaint(subject: Subject, expected: Expected) -> str | None:
    """The first way in which the written outputs differ from the subject's."""
    case, positions, truth = subject.case, owners(subject.outputs), subject.truth.name
    assert case.literal is not None
    for position, (port, written) in enumerate(zip(subject.op.outputs, case.literal.outputs, strict=True)):
        indices = [index for index, at in enumerate(positions) if at == position]
        if written is None or port.name in case.unchecked:
            continue
        if len(indices) != len(leaves([written])):
            return f"it returns {len(indices)} arrays for {port.name}"
        for index, array in zip(indices, leaves([written]), strict=True):
            right, target = subject.arrays[index], expected.targets[index]
            assert target is not None
            # `[]` is the only way to type most empty shapes.
            if array.shape != right.shape and (array.size or right.size):
                return f"{port.name} has the shape {array.shape}, and the {truth} gives {right.shape}"
            given = dtypes.widen(array).reshape(right.shape)
            agrees = (given == right) | (np.isnan(given) & np.isnan(right)) | subject.unspecified[index]
            if right.dtype.kind in "fc":
                allowed = _digits_slack(given) if case.literal.inputs else _dtype_slack(array, target, case)
                if own := case.policy.outputs:
                    allowed = allowed + (own.atol or 0) + (own.rtol or 0) * np.abs(right)
                overflowed = (
                    given == dtypes.widen(dtypes.of(array).cast(right)) if np.isinf(given).any() else False
                )
                agrees |= (np.isfinite(right) & (np.abs(given - right) <= allowed)) | overflowed
                agrees |= False if target.limit is None else given == target.limit
            if not agrees.all():
                at = tuple(int(i) for i in np.argwhere(~agrees)[0])
                element = f"{port.name}{list(at) or ''}"
                return f"{element} is written as {given[at]}, and the {truth} gives {right[at]}"
    return None


def _digits_slack(given: Array) -> Array:
    """Half a unit in the last digit typed. Digits copied from a float32 result get that type's rounding."""
    if np.iscomplexobj(given):
        return np.asarray(np.hypot(_digits_slack(given.real), _digits_slack(given.imag)))
    single = dtypes.DTYPES["float32"]

    def slack(value: float) -> float:
        if not np.isfinite(value):
            return 0.0
        _, digits, exponent = Decimal(repr(float(value))).normalize().as_tuple()
        copied = len(digits) <= _FLOAT32_DIGITS or single.cast(value).item() == value
        rounding = abs(value) * 4 * (single.eps if copied else np.finfo(float).eps)
        whole = value == int(value) and abs(value) < 1e16
        return float(rounding + (_WHOLE_NUMBER_SLACK if whole else 0.5 * 10.0 ** int(exponent)))

    return np.array([slack(value) for value in given.flat]).reshape(given.shape)


def _dtype_slack(array: Array, target: Target, case: Case) -> Array:
    coarsest = max(dtypes.of(array), dtypes.DTYPES[case.dtype], dtypes.DTYPES["float64"], key=lambda d: d.eps)
    size = target.scale + target.undeclared + rms(target.values) + coarsest.tiny
    return np.asarray(_AUTHOR_ROUNDINGS * coarsest.eps * np.sqrt(target.length) ** (not coarsest.half) * size)


def literal_expectation(op: Op, case: Case) -> Expected:
    """With no reference, the author's outputs judge, with one more ULP for their own rounding."""
    assert case.literal is not None
    outputs = case.literal.outputs
    names = leaf_names((port.name for port in op.outputs), outputs)
    inputs = leaves(case.inputs)
    largest = max((array.size for array in inputs), default=1)
    targets: list[Target | None] = []
    for name, position, array in zip(names, owners(outputs), leaves(outputs), strict=True):
        port = op.outputs[position]
        values = _as_result(array, port, case)
        allowed = right_dtypes(op, case, port, dtypes.of(values))
        if case.literal.inputs is None and not port.dtype:
            allowed = tuple(dict.fromkeys([*allowed, array.dtype.name]))
        inexact = values.dtype.kind in "fc"
        # Typed digits were worked out from the inputs before these were rounded.
        swept = case.dtype if case.literal.inputs else case.policy.intermediates
        coarsest = narrowest([array.dtype.name, swept or "float64", "float64"], case)
        # Nothing tells what cancels, so a result that combines inputs is measured against those too.
        combined = [rms(dtypes.widen(x)) for x in inputs if dtypes.of(x).inexact and x.size > values.size]
        magnitude = np.abs(values if inexact else values.astype(float))
        target = Target(
            name=name,
            values=values,
            dtypes=allowed,
            accuracy="conditioned" if inexact else "exact",
            judged=np.ones(values.shape, bool),
            scale=magnitude,
            length=1 if op.family == "elementwise" else max(largest, 1),
            undeclared=max([rms(magnitude), *combined]),
            slack=coarsest.ulp(magnitude) if inexact else 0.0,
            magnitudes=Magnitudes(typical_of(magnitude), max(combined, default=0.0)),
            hardness=hardness_by_position(case, values.shape),
            written=True,
        )
        targets.append(None if port.name in case.unchecked else target)
    if case.literal.inputs is not None:
        # An output's buffer or file gets its dtype from these.
        pairs = zip(leaves(outputs), owners(outputs), strict=True)
        outputs = with_leaves(outputs, (_as_result(array, op.outputs[at], case) for array, at in pairs))
    return Expected(tuple(targets), outputs, oracle="written outputs", tolerance=case.policy.outputs)


def _as_result(array: Array, port: Port, case: Case) -> Array:
    """Typed digits have no dtype: `2` is a float in a floating sweep."""
    assert case.literal is not None
    name = "int64" if port.dtype == "index" else case.dtype if port.dtype in (None, "any") else port.dtype
    dtype = dtypes.DTYPES[str(name)]
    if case.literal.inputs is None or array.dtype.kind == "b":
        return dtypes.widen(array)
    if dtype.inexact:
        return array.astype(complex if "complex" in (dtype.kind, dtypes.of(array).kind) else float)
    return dtype.cast(array) if (dtype.cast(array) == array).all() else array


def literal_gradients(op: Op, case: Case, outputs: tuple[Value, ...], oracle: Expected | None) -> Expected:
    """An author's gradients as the targets, with the oracle's scales where there is one."""
    assert case.literal_grads is not None
    inputs, names = leaves(case.inputs), leaf_names((port.name for port in op.inputs), case.inputs)
    wanted = [leaf for leaf, position in enumerate(owners(case.inputs)) if position in case.wrt]
    targets = []
    for index, (leaf, array) in enumerate(zip(wanted, case.literal_grads, strict=True)):
        values, dtype = array.astype(complex if np.iscomplexobj(array) else float), dtypes.of(inputs[leaf])
        if values.shape != inputs[leaf].shape:
            raise Fault(
                f"the written gradient of {names[leaf]} has the shape {values.shape}, not its input's"
            )
        known = oracle.targets[index] if oracle else None
        scale = np.abs(values) + rms(values) + (np.nan_to_num(known.scale) if known else 0)
        length = known.length if known else max(array.size for array in [*inputs, *leaves(outputs)])
        name, judged = f"grad_{names[leaf]}", np.isfinite(values)
        target = Target(
            name, values, (dtype.name,), "gradient", judged, scale, length, slack=dtype.ulp(values)
        )
        magnitudes = Magnitudes(rms(values), known.magnitudes.terms if known else 0.0)
        hard = Hardness(hard=(known.hardness if known else hardness_by_position(case, values.shape)).hard)
        targets.append(dataclasses.replace(target, magnitudes=magnitudes, hardness=hard))
    tolerance = case.policy.written_gradients or case.policy.gradients
    return Expected(tuple(targets), outputs, case.cotangents, "written gradients", tolerance=tolerance)
