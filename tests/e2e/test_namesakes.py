"""A user's op keeps working when the catalog gains one of its name."""

import pytest
from harness import optest_run, pytest_run

SPEC = "op: exp\nreference: ./mine.py:power\nfamily: elementwise\ninputs: [x]\nattrs: {base: 2.0}\n"
MINE = """
import optest

def power(x, *, base):
    return base**x

backend = optest.Backend("mine", dtypes=["float64"])
backend.op("exp")(power)
"""
CLASS = """
import numpy as np, optest

class TestPower(optest.OpTest):
    op_type, inputs, attrs = "exp", {"x": np.array([1.0, 3.0])}, {"base": 2.0}
    outputs = {"out": np.array([2.0, 8.0])}

    def test_output(self):
        self.check_output()
"""


@pytest.fixture
def folder(tmp_path):
    for name, text in (("exp.yaml", SPEC), ("mine.py", MINE), ("test_power.py", CLASS)):
        (tmp_path / name).write_text(text)
    return tmp_path


def test_the_spec_wins_and_no_built_in_kernel_is_held_to_it(folder):
    words = ["--optest-backend=mine.py", "--optest-backend=numpy", "--optest-catalog", "--optest-select=exp"]
    run = pytest_run(folder, "exp.yaml", "test_power.py", "--optest-level=quick", *words)
    assert run.code == 0, run.text
    assert run.outcomes(backend="mine") == {"pass": 2}
    assert set(run.outcomes(backend="numpy")) == {"unsupported"}


def test_without_the_spec_the_catalog_has_the_name(folder):
    assert set(optest_run(folder, "exp/float64", "--level=quick").outcomes()) == {"pass"}
