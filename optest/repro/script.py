"""The evidence of one failing check, as a script that needs no optest."""

from pathlib import Path
from typing import Any

import jinja2
import numpy as np

from optest import dtypes
from optest.backends.base import Backend
from optest.backends.binding import Binding
from optest.dtypes import Array
from optest.judge import Terms
from optest.judge.elements import grade
from optest.judge.population import worst_statistic
from optest.judge.rules import PASS, WRONG, tolerated
from optest.model import Call, Target
from optest.repro.kernels import framework_of, kernel_source
from optest.repro.literals import source_of
from optest.runner.pipeline import Evidence
from optest.values import leaves, owners

_PACKAGE = Path(__file__).parent.parent


def script_for(evidence: Evidence, backend: Backend, target: str, timeout: float) -> str:
    result, call, declaration = evidence.result, evidence.conclusion.call, backend._declaration()
    assert call is not None
    binding, framework = Binding(backend, call), framework_of(backend)
    compares = result.outcome in ("wrong", "imprecise") and bool(evidence.conclusion.expected)
    feeds = [
        {
            "inputs": list(map(source_of, feed.inputs)),
            "cotangents": list(map(source_of, feed.cotangents or ())),
            "directions": list(map(source_of, feed.directions)),
            "expected": _expectations(evidence, number) if compares else [],
        }
        for number, feed in enumerate(call.feeds)
    ]
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_PACKAGE),
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
    )
    templates.filters["source"] = source_of
    routes = list(dict.fromkeys(run.route for run in evidence.conclusion.observed.runs))
    route = result.route
    summary = f"{result.id} on {declaration.title}: {result.outcome}\n\n" + "\n".join(
        [result.message, *result.diagnosis]
    )
    return templates.get_template("repro/script.py.jinja").render(
        summary=["".join(filter(str.isprintable, line)) for line in summary.splitlines()],
        result=result,
        call=call,
        feeds=feeds,
        unpacks="unpacked(" in str(feeds),
        driver=f"backends/{framework}/repro.py.jinja" if framework else "repro/driver.py.jinja",
        own_methods=framework is None and type(backend) is not Backend,
        attrs=getattr(binding.kernel, "keywords", {}),
        vjp_attrs=getattr(binding.vjp, "keywords", None),
        vjp_order=_vjp_order(call),
        wrt=list(binding.wrt),
        dimensions=_dimensions(call),
        bits=backend.bfloat16 == "uint16" and call.dtype != "uint16",
        device=backend.device,
        timeout=timeout,
        graph_number=routes.index(route) if route in routes else 0,
        route=route,
        joint=_joint(evidence),
        has_property=compares and evidence.terms[0].op.property is not None,
        **kernel_source(binding, target),
    )


def _vjp_order(call: Call) -> list[int]:
    """Where each wanted gradient lies among the flat ones that a VJP returns."""
    positions = owners(call.feeds[0].inputs)
    returned = [
        leaf
        for p in call.differentiable or call.wrt
        for leaf in [at for at, own in enumerate(positions) if own == p] or [-1]
    ]
    return [
        returned.index(leaf)
        for leaf, position in enumerate(positions)
        if position in call.wrt and leaf in returned
    ]


def _dimensions(call: Call) -> list[tuple[int | str, ...]]:
    first, last = (
        leaves([*feed.inputs, *(feed.cotangents or ())]) for feed in (call.feeds[0], call.feeds[-1])
    )
    return [
        tuple(n if n == m else f"n{n}_{m}" for n, m in zip(a.shape, b.shape, strict=True))
        for a, b in zip(first, last, strict=True)
    ]


def _expectations(evidence: Evidence, feed: int) -> list[dict[str, str] | None]:
    targets, terms = evidence.conclusion.expected[feed].targets, evidence.terms[feed]
    runs = [
        run.arrays
        for run in evidence.conclusion.observed.runs
        if run.feed == feed and len(run.arrays) == len(targets)
    ]
    level = WRONG if evidence.result.outcome == "wrong" else PASS + 1
    return [
        _expectation(target, [arrays[at] for arrays in runs], terms, level) if target else None
        for at, target in enumerate(targets)
    ]


def _joint(evidence: Evidence) -> dict[str, str] | None:
    """For two tied operands whose gradients are each allowed, but do not add up."""
    target = next((expected.joint for expected in evidence.conclusion.expected), None)
    return (
        _expectation(target, [], evidence.terms[0], WRONG)
        if target and target.name == evidence.result.tensor
        else None
    )


def _expectation(target: Target, seen: list[Array | None], terms: Terms, level: int) -> dict[str, str]:
    """The judge's bound for each element. What it excuses today, or cannot judge, is left free."""
    names = terms.right_dtypes(target)
    usable = [
        dtypes.hermitian_part(got) if target.hermitian else got
        for got in seen
        if got is not None and got.shape == target.values.shape and got.dtype.name in names
    ]
    dtype = dtypes.of(usable[0]) if usable else dtypes.DTYPES[names[0]]
    with np.errstate(all="ignore"):
        right = dtype.cast(target.values)
        grades = [grade(got, target, terms) for got in usable or [right]]
        measured = grades[0].measured
        widest = tolerated(measured) if measured and level == WRONG else grades[0].allowed
        allowed = np.broadcast_to(widest, right.shape).astype(float)
        failing = np.any([graded.grade >= level for graded in grades], axis=0)
        error = np.max([graded.error for graded in grades], axis=0)
        allowed = np.where(failing & (error <= allowed), np.minimum(allowed, grades[0].allowed), allowed)
        statistic = None if failing.any() else next(filter(None, map(worst_statistic, grades)), None)
        excused = np.any([graded.grade > PASS for graded in grades], axis=0) | (error > allowed)
        free = ~target.judged | (~failing & excused)
        # Three digits are enough, and rounding them up keeps every right result inside.
        short = np.array([float(f"{1.005 * bound:.3g}") for bound in allowed.flat]).reshape(right.shape)
        allowed = np.where(failing & (short >= error), allowed, short)
    exact = target.accuracy == "exact" or not dtype.inexact
    fields: dict[str, Any] = {
        "name": target.name,
        "dtypes": None if len(names) >= len(dtypes.DTYPES) else names,
        "values": right if exact else target.values,
        "allowed": np.where(free, np.inf, allowed),
    }
    if statistic:
        fields["together"] = (statistic.weights, statistic.power, statistic.limit)
    if target.hermitian:
        fields["hermitian"] = True
    if target.ties is not None and (failing & (error <= allowed)).any():
        group = target.ties.group == target.ties.group[np.argmax(failing & (error <= allowed))]
        slack = (allowed - target.slack).clip(0).ravel()[group].sum() + target.ties.error[group].max()
        fields["tie"] = (
            np.flatnonzero(group).tolist(),
            target.ties.total[group][0],
            slack + dtype.eps * group.sum(),
        )
    return {key: source_of(value) for key, value in fields.items()}
