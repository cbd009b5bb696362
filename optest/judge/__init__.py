"""What was expected and what was observed, to a verdict."""

import dataclasses
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from optest import conventions, dtypes
from optest.dtypes import Array
from optest.errors import Fault, describe
from optest.judge.diagnosis import diagnose
from optest.judge.elements import (
    FLUSHED,
    IMPRECISE,
    WRONG,
    Terms,
    grade,
    largest_error,
    misses_closely,
    plainly_right,
    within_narrow_bound,
)
from optest.judge.messages import inputs_text, mismatch
from optest.judge.samples import samples_of
from optest.model import Expected, Observed, Run, Target, Verdict, keywords
from optest.values import Value, leaf_names, leaves, map_leaves, with_leaves

__all__ = [
    "Terms",
    "conventional_dtypes",
    "inputs_text",
    "judge_inference",
    "judge_rejection",
    "judge_run",
    "passes_narrowly",
    "worst",
]

_SEVERITY = (
    "fault",
    "crash",
    "timeout",
    "error",
    "wrong",
    "imprecise",
    "pass",
    "inconclusive",
    "unsupported",
)


_DETACHED = (
    "The output is detached from that input, or the VJP gave None.\n"
    "If the kernel has no backward pass, say so with grad=False."
)


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=lambda verdict: _SEVERITY.index(verdict.outcome))


def passes_narrowly(run: Run, narrow: Expected, terms: Terms) -> bool:
    """Whether it passes under the narrowest bounds, so that the full ones need not be computed."""
    if run.mutated or run.missing or len(run.arrays) != len(narrow.targets):
        return False
    if terms.tolerance or conventions.FINITE_ONLY in terms.conventions or not any(narrow.targets):
        return False
    return all(
        target is None
        or (got is not None and not _misfit(got, target, terms) and within_narrow_bound(got, target, terms))
        for got, target in zip(run.arrays, narrow.targets, strict=True)
    )


def judge_run(run: Run, expected: Expected, terms: Terms) -> Verdict:
    """Outputs or gradients: first that the inputs are intact, then count, dtype, shape and values."""
    if run.mutated:
        names = leaf_names((port.name for port in terms.op.inputs), terms.case.inputs)
        return Verdict("wrong", f"The kernel wrote to its input {names[run.mutated[0]]}.", "mutation")
    if len(run.arrays) != len(expected.targets):
        message = f"Expected {len(expected.targets)} arrays, and got {len(run.arrays)}."
        return Verdict("wrong", message, "count")
    if expected.tolerance:
        terms = dataclasses.replace(terms, tolerance=expected.tolerance)
    verdicts = [
        _judge_array(got, target, terms)
        for index, (got, target) in enumerate(zip(run.arrays, expected.targets, strict=True))
        if target is not None and index not in run.missing
    ]
    if not verdicts:
        return Verdict("inconclusive", "every output is left unchecked")
    verdict = worst([*verdicts, *_judge_joint(run, expected, terms, verdicts)])
    failures = {v.symptom for v in verdicts if v.outcome in ("wrong", "imprecise")}
    if failures and not failures & {"dtype", "dtype and values"} and expected.cotangents is None:
        if _has_property(run, expected, terms, dtypes.widen):
            return Verdict("pass")
        # Subnormals that count as zero are tied, so any of them may be picked.
        flushes = any(target and target.flushed is not None for target in expected.targets)
        if flushes and _has_property(run, expected, terms, _without_subnormals):
            if conventions.FLUSHES_SUBNORMALS in terms.conventions:
                return Verdict("pass")
            if verdict.outcome == "wrong":
                return Verdict("imprecise", f"It is right only if {FLUSHED}.", "values")
    if (
        "shape" in failures
        and "dtype" not in failures
        and expected.flush_reshapes
        and conventions.FLUSHES_SUBNORMALS in terms.conventions
    ):
        return Verdict("inconclusive", "the result's shape depends on which subnormals are flushed")
    if verdict.outcome == "pass":
        # One gradient that could not be judged leaves a wrong kernel uncaught, except on extreme input.
        doubts = [v for v in verdicts if v.outcome == "inconclusive" and not terms.case.extreme]
        return doubts[0] if doubts else verdict
    return dataclasses.replace(verdict, error=max((v.error for v in verdicts if v.error), default=None))


def _judge_joint(run: Run, expected: Expected, terms: Terms, apart: Sequence[Verdict]) -> list[Verdict]:
    """Two tied operands may share a gradient in any way, but the shares must add up."""
    if expected.joint is None or conventions.FULL_GRADIENT_AT_TIES in terms.conventions:
        return []
    if run.missing or any(verdict.outcome == "wrong" for verdict in apart):
        return []
    total = sum(map(dtypes.widen, leaves(run.arrays)), np.zeros(expected.joint.values.shape))
    verdict = _judge_array(dtypes.DTYPES[expected.joint.dtypes[0]].cast(total), expected.joint, terms)
    return [verdict] * (verdict.outcome == "wrong")


def conventional_dtypes(target: Target, terms: Terms) -> dict[str, str]:
    """The other dtypes that a result may have, each with the convention that allows it."""
    swept = dtypes.DTYPES[terms.case.dtype]
    if target.dtypes == ("index",):
        return {"int32": conventions.INT32_INDICES}
    others = {} if swept.inexact else {swept.name: conventions.KEEPS_INTEGER_DTYPE}
    if target.dtypes == ("uint64",):
        others["int64"] = conventions.WIDENS_TO_INT64
    if target.dtypes in (("int64",), ("uint64",)) and swept.name not in ("int64", "uint64"):
        narrow = target.dtypes[0].replace("64", "32")
        if conventions.WIDENS_TO_INT32 in terms.conventions or narrow not in others:
            others[narrow] = conventions.WIDENS_TO_INT32
    if swept.half and target.dtypes == (swept.name,) and target.accuracy != "gradient":
        others["float32"] = conventions.WIDENS_TO_FLOAT32
    return others


def _misfit(got: Array, target: Target, terms: Terms) -> Verdict | None:
    right = ("int64",) if target.dtypes == ("index",) else target.dtypes
    convention, found = conventional_dtypes(target, terms).get(got.dtype.name), {}
    if got.dtype.name not in right and convention not in terms.conventions:
        hint = f"\nIf that is by design, declare the convention {convention}." if convention else ""
        found["dtype"] = f"{target.name} has the dtype {got.dtype}, not {' or '.join(right)}.{hint}"
    if got.shape != target.values.shape:
        found["shape"] = f"{target.name} has the shape {got.shape}, not {target.values.shape}."
    return Verdict("wrong", "\n".join(found.values()), next(iter(found))) if found else None


def _judge_array(got: Array | None, target: Target, terms: Terms) -> Verdict:
    if got is None:
        # Autodiff gives no gradient for an input that the outputs do not depend on, which may be right.
        zeros = np.zeros(target.values.shape, dtypes.DTYPES[target.dtypes[0]].numpy)
        verdict = _judge_values(zeros, target, terms)
        if verdict.outcome not in ("wrong", "imprecise"):
            return verdict
        return Verdict("wrong", f"{target.name} is missing, and should not be zero. {_DETACHED}", "detached")
    misfit = _misfit(got, target, terms)
    if misfit is None:
        return _judge_values(got, target, terms)
    if got.shape != target.values.shape:
        return misfit
    values = _judge_values(_comparable(got, target), target, terms)
    if values.outcome != "wrong":
        return misfit
    return dataclasses.replace(
        values, message=f"{misfit.message}\n{values.message}", symptom="dtype and values", error=None
    )


def _comparable(got: Array, target: Target) -> Array:
    """In a dtype of the right kind that holds it, so that only its values count."""
    kind, right = dtypes.of(got).kind, dtypes.of(target.values)
    if kind == right.kind or not (right.inexact or dtypes.of(got).inexact):
        return got
    return dtypes.widen(got).astype(complex if "complex" in (kind, right.kind) else float)


def _judge_values(got: Array, target: Target, terms: Terms) -> Verdict:
    if target.hermitian:
        got = dtypes.hermitian_part(got)
    if plainly_right(got, target, terms):
        return Verdict("pass")
    graded = grade(got, target, terms)
    for level, outcome in ((WRONG, "wrong"), (IMPRECISE, "imprecise")):
        failing = graded.grade == level
        if failing.any():
            error = largest_error(got, target, graded, failing)
            found = diagnose(got, target, graded, terms) if level == WRONG else ()
            message = mismatch(got, target, graded, level, terms)
            samples, close = samples_of(target, graded, terms), misses_closely(target, graded)
            return Verdict(outcome, message, "values", error, found, samples, close)
    if target.accuracy == "gradient":
        decisive = int(graded.decisive.sum())
        if not decisive or (not terms.case.extreme and 2 * decisive < got.size):
            cause = "the bound is too wide" if target.judged.all() else "the derivative is unknown"
            return Verdict("inconclusive", f"{cause} at {got.size - decisive} of {got.size} of {target.name}")
    elif target.judged.any() and not graded.decisive.any():
        return Verdict("inconclusive", f"the backend's conventions leave {target.name} undefined here")
    return Verdict("pass")


def _without_subnormals(array: Array) -> Array:
    return dtypes.flush(dtypes.widen(array), dtypes.of(array))


def _has_property(run: Run, expected: Expected, terms: Terms, read: Callable[[Array], Array]) -> bool:
    """A result that is not unique may differ from the reference's and yet be right."""
    if terms.op.property is None or any(array is None for array in run.arrays):
        return False
    outputs = map_leaves(read, with_leaves(expected.outputs, run.arrays))
    inputs = map_leaves(read, terms.case.inputs)
    try:
        attrs = keywords(terms.op.property, terms.case.attrs, terms.case.dtype)
        return bool(terms.op.property(outputs[0] if len(outputs) == 1 else outputs, *inputs, **attrs))
    except (IndexError, ValueError):
        return False  # Such as an index out of range, or shapes that do not fit.
    except Exception as error:
        raise Fault(f"the spec's property raised: {describe(error)}") from error


def judge_inference(runs: Sequence[Run], structure: tuple[Value, ...], terms: Terms) -> Verdict:
    """The shapes and dtypes that the graph states, against those that it produced."""
    if any(run.inferred is None for run in runs):
        return Verdict("unsupported", "the backend's graphs state no shapes")
    for run in runs:
        assert run.inferred is not None
        names = leaf_names((port.name for port in terms.op.outputs), structure)
        names = [name for index, name in enumerate(names) if index not in run.missing]
        for name, got, (shape, dtype) in zip(names, leaves(run.arrays), run.inferred, strict=False):
            fits = len(shape) == got.ndim and all(
                n in (None, m) for n, m in zip(shape, got.shape, strict=True)
            )
            if not fits:
                return Verdict(
                    "wrong", f"The graph gives {name} the shape {shape}, but it has {got.shape}.", "shape"
                )
            if dtype != got.dtype.name:
                return Verdict(
                    "wrong", f"The graph gives {name} the dtype {dtype}, but it is {got.dtype}.", "dtype"
                )
    return Verdict("pass")


def judge_rejection(observed: Observed) -> Verdict:
    if observed.status == "error":
        return Verdict("pass", observed.message)
    if observed.status != "ran":
        return Verdict(observed.status, observed.message)
    shapes = ", ".join(str(array.shape) for array in leaves(observed.runs[0].arrays))
    return Verdict("wrong", f"Invalid input was accepted, with a result of shape {shapes}.", "accepted")
