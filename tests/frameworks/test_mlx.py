import mlx.core as mx
import numpy as np
import pytest
from harness import backend_with, outcomes, results
from tutorials import commands_run

import optest
from optest.backends.mlx.ops import backend


def test_the_page_for_a_new_framework(tmp_path):
    assert commands_run("new-framework", tmp_path) == 2


def test_it_has_most_of_the_catalog():
    assert len(backend._declaration().ops) >= 150


@pytest.mark.parametrize("dtype", ["bfloat16", "float64", "complex64"])
def test_arrays_cross_whole_in_each_mode(dtype):
    found = results(
        backend_with("multiply", lambda a, b: a * b, kind=optest.MlxBackend), f"multiply/{dtype}/ordinary"
    )
    assert {(r.mode, r.check, r.outcome) for r in found} == {
        *((mode, check, "pass") for mode in ("eager", "graph") for check in ("output", "grad")),
        ("graph", "infer", "pass"),
    }
    assert all("Multiply" in result.executed for result in found if result.mode == "graph")


def test_a_cut_gradient_is_wrong():
    cut = backend_with("tanh", lambda x: mx.stop_gradient(mx.tanh(x)), kind=optest.MlxBackend)
    assert outcomes(cut, "tanh/float32/ordinary/*/grad") == {"wrong": 2}
    assert optest.check(mx.square, np.square, mx.array([1.0, 2.5])) == {"output": "pass", "grad": "pass"}
