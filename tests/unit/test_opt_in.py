"""Features that only a kernel that names them gets, so that an op can grow without breaking adapters."""

import subprocess
import sys

import numpy as np
import pytest
from harness import backend_with, command, failures, outcomes, results, wide

from optest.catalog import load_spec
from optest.errors import BadInput
from optest.runner.adapter_checks import check_adapter

SPEC = """
op: grown
reference: ./grown.py:grown
inputs: {x: {}, shift: {optional: true}}
outputs: {out: {}, twice: {only_with: both}}
attrs: {factor: 2.0, both: false}
opt_in: [shift, both]
grad: [x]
cases:
  - {name: plain, inputs: {x: {shape: [5]}}}
  - {name: shifted, inputs: {x: {shape: [5]}, shift: {shape: [5]}}}
  - {name: both, inputs: {x: {shape: [5]}}, attrs: {both: true}}
"""
REFERENCE = """
def grown(x, shift, *, factor, both):
    y = x * factor + (0 if shift is None else shift)
    return (y, 2 * y) if both else y
"""
ADAPTER = """
import os
import optest

backend = optest.Backend("mine")
backend.op("grown")(lambda x, *, factor, shift: x * factor + shift)
backend.vjp("grown")(lambda g, x, *, factor, shift: g * (factor if os.path.exists("fixed") else shift))
"""


def spec_in(folder, text=SPEC):
    (folder / "grown.py").write_text(REFERENCE)
    (folder / "grown.yaml").write_text(text)
    return load_spec(folder / "grown.yaml")


def scaled(x, *, factor):
    return x * factor


@pytest.mark.parametrize("kernel", [scaled, lambda *inputs, **attrs: scaled(*inputs, **attrs)])
def test_a_kernel_that_names_none_is_called_as_if_there_were_none(tmp_path, kernel):
    op, backend = spec_in(tmp_path), backend_with("grown", kernel, lambda g, x, **attrs: scaled(g, **attrs))
    assert check_adapter(backend._declaration(), [op]) == []
    assert {(r.case, r.check, r.outcome, r.gap) for r in results(backend, "grown/float32/*/eager", op)} == {
        ("plain", "output", "pass", ""),
        ("plain", "grad", "pass", ""),
        ("shifted", "output", "unsupported", "shift not taken by"),
        ("shifted", "grad", "unsupported", "shift not taken by"),
        ("both", "output", "unsupported", "both not taken by"),
    }


def test_a_kernel_that_names_them_is_held_to_them(tmp_path):
    def kernel(x, *, shift, both, **attrs):
        y = (wide(x) * attrs["factor"] + (0 if shift is None else shift)).astype(x.dtype)
        return y, 2 * y

    op, ignoring = spec_in(tmp_path), lambda x, *, factor, shift, both: (x * factor, np.zeros_like(x))
    assert outcomes(backend_with("grown", kernel), "grown/float32/*/eager", op) == {"pass": 3}
    assert len(failures(results(backend_with("grown", ignoring), "grown/float32/*/eager", op))) == 2


def test_a_parameter_that_resembles_one_is_only_a_warning(tmp_path):
    backend = backend_with("grown", lambda x, *, factor, shifts=None: x)
    [warning] = check_adapter(backend._declaration(), [spec_in(tmp_path)])
    assert "did you mean shift?" in warning


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("[shift, both]", "[x]", "'x' is neither an attribute with a default"),
        ("grad: [x]", "grad: [x, shift]", "'shift' is neither"),
        ("only_with: both", "only_with: bot", "unknown attribute 'bot'"),
        ("out: {}, twice: {only_with: both}", "twice: {only_with: both}, out: {}", "must follow the others"),
    ],
)
def test_a_spec_cannot_make_optional_what_a_kernel_needs(tmp_path, old, new, words):
    with pytest.raises(BadInput, match=words):
        spec_in(tmp_path, SPEC.replace(old, new))


def test_a_script_passes_an_input_by_name(tmp_path):
    def status():
        return subprocess.run([sys.executable, "repro.py"], cwd=tmp_path, capture_output=True).returncode

    spec_in(tmp_path)
    (tmp_path / "adapter.py").write_text(ADAPTER)
    done = command(
        tmp_path, "repro", "--backend=adapter.py", "grown.yaml", "grown/float32/shifted/eager/grad"
    )
    assert (done.code, status()) == (0, 1), done.text
    (tmp_path / "fixed").touch()
    assert status() == 0
