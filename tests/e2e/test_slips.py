"""An author's slip fails with the word that was meant."""

import pytest
from harness import optest_run

CLASS = """
import numpy as np
import optest

class Softmax(optest.OpTest):
    op_type = "softmax"

    def test_it(self):
        self.inputs = {{"x": self.random((3, 4))}}
        {}
"""


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("self.attr = {'axis': 0}; self.check_output()", "did you mean `self.attrs`"),
        ("self.output = {'out': np.zeros((3, 4))}; self.check_output()", "did you mean `self.outputs`"),
        ("self.check_output", "did you mean `self.check_output(…)`"),
        ("self.attrs = {'axis': 0}", "it reaches no check"),
        ("self.op_type, self.outputs = 'sofmax', {'out': np.ones(1)}; self.check_output()", "softmax"),
    ],
)
def test_in_a_class(write, tmp_path, line, hint):
    write("test_it.py", CLASS.format(line))
    run = optest_run(tmp_path, "test_it.py")
    assert (run.code, hint in run.text) == (1, True), run.text


def test_a_method_that_asserts_something_else_is_no_slip(write, tmp_path):
    write("test_it.py", CLASS.format("assert self.inputs"))
    assert "1 passed" in optest_run(tmp_path, "test_it.py").text


@pytest.mark.parametrize("key", ["Op", "name"])
def test_a_spec_without_its_first_key_is_not_passed_over(write, tmp_path, key):
    write(
        "specs/good.yaml",
        "op: mine\nreference: numpy:exp\ninputs: [x]\ndtypes: [float32]\nfamily: elementwise",
    )
    write("specs/bad.yaml", f"{key}: other\nreference: numpy:exp\ninputs: [x]\ndtypes: [float32]")
    run = optest_run(tmp_path, "specs", "--level=quick")
    assert (run.code, "bad.yaml" in run.text, "did you mean op" in run.text) == (1, True, True), run.text
