"""The shipped specs, and their references against NumPy."""

import re

import numpy as np
import pytest
from harness import ROOT

from optest import dtypes
from optest.catalog import catalog_files, catalog_op
from optest.oracle.draws import check_written_draw
from optest.oracle.literals import check_literal_outputs
from optest.oracle.outputs import expected_outputs
from optest.oracle.subject import Subject
from optest.probes import cases_of
from optest.probes.sweep import Sweep
from optest.probes.written import written_case
from optest.runner.known import read_known_issues
from optest.values import leaves

OPS = list(catalog_files())


@pytest.mark.parametrize("name", OPS)
def test_spec_is_complete(name):
    op = catalog_op(name)
    assert (op.name, op.probed, bool(op.doc)) == (name, True, True)
    assert not op.tolerance
    assert not any(case.tolerance for case in op.cases)
    worked = [case for case in op.cases if case.outputs]
    assert worked
    for written in worked:
        case = written_case(Sweep(op, dtypes.DTYPES[written.dtypes[0]]), written)
        with np.errstate(all="ignore"):
            subject = Subject(op, case)
            if op.cdf:
                check_written_draw(subject)
            else:
                check_literal_outputs(subject, expected_outputs(subject))


def test_specs_and_references_name_no_framework():
    files = [*ROOT.glob("specs/*/*.yaml"), *ROOT.glob("reference/*.py")]
    assert len(files) > len(OPS)
    assert [
        file.name for file in files if re.search("torch|jax|paddle|onnx", file.read_text(), re.IGNORECASE)
    ] == []


@pytest.mark.parametrize("framework", ["torch", "jax", "paddle", "mlx", "onnxruntime", "numpy", "array_api"])
def test_shipped_known_issues_are_narrow(framework):
    issues = read_known_issues(str(ROOT / f"optest/backends/{framework}/known_issues.yaml"))
    assert issues
    for pattern in (pattern for issue in issues for pattern in issue.patterns):
        assert pattern.parts[0] in OPS
        assert any(part != "*" for part in pattern.parts[1:])


@pytest.mark.parametrize("name", ["add", "sum", "softmax", "matmul", "segment_sum", "unique"])
def test_cases_have_real_values_in_their_dtype_and_plain_names(name):
    op = catalog_op(name)
    for dtype in op.dtypes:
        cases = cases_of(op, dtype)
        assert all(re.fullmatch(r"[\w.,=+-]+", case.name) for case in cases)
        assert {leaves(case.inputs)[0].dtype.name for case in cases if "promotion" not in case.name} == {
            dtype
        }
        ordinary = cases[0].inputs[0]
        assert len(np.unique(dtypes.widen(ordinary))) >= (2 if dtype == "bool" else 3)


def test_a_level_adds_cases_without_changing_any():
    op = catalog_op("tanh")
    quick, standard, deep = (
        {c.name: c for c in cases_of(op, "float16", 0, level)} for level in ("quick", "standard", "deep")
    )
    assert set(quick) < set(standard) < set(deep)
    assert all(deep[name].inputs[0].tobytes() == case.inputs[0].tobytes() for name, case in standard.items())
    assert len(np.unique(deep["magnitude-every-value"].inputs[0].view(np.uint16))) == 2**16


@pytest.mark.parametrize(
    "name",
    ["sum", "prod", "mean", "nansum", "nanmean", "var", "max", "min", "median", "nanmedian", "all", "any"],
)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_reduction_reference_agrees_with_numpy(name):
    op = catalog_op(name)
    wanted = ("ordinary", "rank", "special-values", "ties")
    cases = [case for case in cases_of(op, "float64") if case.name.startswith(wanted)]
    assert len(cases) > 30
    for case in cases:
        ours, theirs = op.reference(*case.inputs, **case.attrs), getattr(np, name)(*case.inputs, **case.attrs)
        np.testing.assert_allclose(ours, theirs, rtol=1e-12, atol=1e-14, err_msg=case.name)
