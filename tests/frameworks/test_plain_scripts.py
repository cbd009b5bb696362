"""The built-in backends' short scripts. A wrong reference stands in for a defect, as those vary by CPU."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from optest.backends.execution import Executor
from optest.backends.loading import load_backend
from optest.catalog import catalog_op
from optest.model import Case, View
from optest.repro.plain import plain_script
from optest.runner.pipeline import examine
from optest.runner.plan import Planned

X = np.float32([[0.5, -1], [2, 0.25]])


@pytest.mark.parametrize(
    ("target", "mode", "check", "strided"),
    [
        ("torch", "eager", "output", True),
        pytest.param("torch", "prim", "grad", False, marks=pytest.mark.long),
        pytest.param("torch", "eager", "jvp", False, marks=pytest.mark.long),
        ("jax", "graph", "grad", False),
        pytest.param("jax", "eager", "jvp", False, marks=pytest.mark.long),
        ("paddle", "eager", "grad", True),
        ("mlx", "eager", "grad", True),
        ("onnxruntime", "graph", "output", False),
        ("array-api:array_api_strict", "eager", "output", True),
    ],
)
def test_a_few_plain_calls(tmp_path, target, mode, check, strided):
    backend, op = load_backend(target, None), catalog_op("sum")
    case = Case(
        "small",
        "float32",
        (X,),
        op.defaults() | {"axis": 1},
        wrt=(0,),
        views={0: View((1, 2))} if strided else {},
    )

    def status(factor):
        judged = replace(op, reference=lambda x, **attrs: factor * x.sum(1), vjp=None)
        evidence = examine(
            judged, Planned(case, ((mode, check),)), backend._declaration(), Executor(backend).run, False
        )
        if factor == 1:
            evidence = replace(
                evidence,
                result=replace(
                    evidence.result,
                    outcome="wrong",
                    symptom="values",
                    tensor=evidence.conclusion.expected[0].targets[0].name,
                ),
            )
        script = plain_script(evidence, backend, target, 10)
        assert len(script.splitlines()) <= 30 and "optest" not in script, script
        (tmp_path / "repro.py").write_text(script)
        done = subprocess.run([sys.executable, tmp_path / "repro.py"], capture_output=True, text=True)
        return done.returncode, done.stderr.strip().rpartition("\n")[2].partition(":")[0] * done.returncode

    assert (status(2), status(1)) == ((1, "AssertionError"), (0, ""))
