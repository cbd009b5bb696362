"""What can be found wrong with a spec without any backend."""

import dataclasses
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from optest.authoring.drafts import TODO
from optest.catalog import load_spec
from optest.catalog.documents import Document
from optest.dtypes import DTYPES
from optest.errors import BadInput, Fault
from optest.judge.statistics import Sample, departure_in
from optest.model import Call, Case, Observed, Op, Trait
from optest.oracle.draws import OutOfRange, interval_of
from optest.oracle.expectations import Expectations
from optest.oracle.subject import Subject
from optest.probes import cases_of
from optest.probes.samples import PROBE, sample_cases
from optest.probes.sweep import Sweep
from optest.probes.written import written_case
from optest.recognition import top_level_keys
from optest.runner.known import read_known_issues
from optest.runner.plan import dtypes_with_cases


def problems_in(path: Path, most_elements: int) -> list[str]:
    """Each begins with file and line. It takes a known-issues file too."""
    try:
        if path.is_file() and (keys := top_level_keys(path.read_bytes())) & {"issues"} and "op" not in keys:
            drafted = (
                issue for issue in read_known_issues(str(path)) if re.search(rf"\b{TODO}\b", issue.reason)
            )
            return [
                f"{issue.place}: the reason is still a {TODO}; say what the defect is" for issue in drafted
            ]
        op = load_spec(path, most_elements)
    except BadInput as error:
        return str(error).splitlines()
    document = Document.read(path)
    found: dict[tuple[int, str], str] = {}
    with np.errstate(all="ignore"):
        for line, name, dtype, cause in _faults(op, document):
            # One cause shows in every dtype, and a broken reference in every probe.
            found.setdefault((line, name), f"{path}:{line}: {name}{f' in {dtype}' * bool(dtype)}: {cause}")
    return [found[key] for key in sorted(found)]


def without_backend(op: Op, case: Case) -> Expectations:
    def decline(call: Call) -> Observed:
        return Observed("unsupported")

    return Expectations(op, case, frozenset(), decline)


def _faults(op: Op, document: Document) -> Iterator[tuple[int, str, str, str]]:
    for written in op.cases:
        for dtype in written.dtypes:
            try:
                cause = _fault_in(op, written_case(Sweep(op, DTYPES[dtype]), written), gradients=False)
            except Fault as error:
                cause = str(error)
            if cause:
                yield written.line, f"case {written.name!r}", dtype, cause
    for dtype in dtypes_with_cases(op) if op.probed else ():
        try:
            # One dtype meets every probe's attributes, and the others show that the reference takes them.
            level = "standard" if dtype == op.dtypes[0] else "quick"
            probes = cases_of(dataclasses.replace(op, cases=()), dtype, level=level)
        except Fault as error:
            yield document.line(("generate",)), "the probes", dtype, str(error)
            continue
        for case in (case for case in probes if Trait.PLAIN in case.traits):
            if cause := _fault_in(op, case, gradients=op.vjp is not None and DTYPES[dtype].inexact):
                yield document.line(("vjp" if "vjp" in cause else "reference",)), "the probes", dtype, cause
        plain = [case for case in probes if op.cdf and Trait.PLAIN in case.traits]
        first_sample = sample_cases(Sweep(op, DTYPES[dtype]), lambda name: name == PROBE)
        for case in (*plain, *(first_sample if level == "standard" else ())):
            if cause := _disagreement_with_cdf(op, case):
                yield document.line(("cdf",)), "the probes", dtype, cause


def _disagreement_with_cdf(op: Op, case: Case) -> str | None:
    """The reference's own draw must pass, or every kernel would fail."""
    try:
        subject = Subject(op, case)
        interval = interval_of(subject, subject.arrays)
    except (Fault, OutOfRange) as error:
        return str(error)
    if interval.impossible.any():
        return f"the cdf gives NaN for what the reference draws in {case.name}"
    low, high = interval.holding_a_uniform(case.rng(op, "uniform"))
    if departure := departure_in(Sample(low[None], high[None])):
        return f"the reference's draws do not follow the cdf in {case.name}. {departure.words}"
    return None


def _fault_in(op: Op, case: Case, gradients: bool) -> str | None:
    expectations = without_backend(op, case)
    try:
        if case.raises:
            expectations.check_rejected()
        elif expectations.outputs and gradients and case.wrt:
            _ = expectations.gradients
    except Fault as error:
        return str(error)
    return None
