"""Ops without inputs: a `swept` attribute carries the dtype, and `draw` turns extents into attributes."""

import numpy as np
import pytest
from harness import backend_with, failures, first_failure, results

from optest.authoring.audit import audit
from optest.catalog import load_spec
from optest.errors import BadInput

FUNCTIONS = """
import numpy as np

def counted(*, shape, dtype):
    return np.indices(shape).sum(0) % 7 + np.ones(shape, int if "int" in dtype else float)

def shaped(rng, dims, **attrs):
    return {"shape": tuple(dims.values())}
"""
SPEC = """
op: counted
reference: ./functions.py:counted
inputs: []
outputs: {out: {dtype_attr: dtype}}
attrs:
  shape: {required: true, values: [[3, 5]]}
  dtype: {swept: true}
dims: {rows: {usual: 3, optional: true}, columns: 5}
draw: ./functions.py:shaped
dtypes: [float16, int8]
accuracy: exact
cases:
  - {name: worked, attrs: {shape: [2]}, outputs: {out: [1, 2]}}
"""


@pytest.fixture
def op(write):
    write("functions.py", FUNCTIONS)
    return load_spec(write("spec.yaml", SPEC))


def counted(*, shape, dtype):
    return (np.indices(shape).sum(0) % 7 + 1).astype(dtype)


def test_a_sound_kernel_passes_in_each_dtype(op):
    found = results(backend_with("counted", counted), "counted", op)
    assert not failures(found)
    passed = {(result.dtype, result.case) for result in found if result.outcome == "pass"}
    names = ("ordinary", "worked", "rank-1", "empty-rows", "long-axis")
    assert passed >= {(dtype, name) for dtype in op.dtypes for name in names}


def test_a_kernel_that_ignores_the_dtype_fails(op):
    backend = backend_with("counted", lambda *, shape, dtype: counted(shape=shape, dtype="float16"))
    assert first_failure(backend, "counted", op).dtype == "int8"


def test_crossed_sizes_reach_the_attributes(op):
    def first_tile_only(*, shape, dtype):
        out = counted(shape=shape, dtype=dtype)
        out[64:] *= out.ndim == 1
        return out

    assert first_failure(backend_with("counted", first_tile_only), "counted/int8", op).case.startswith(
        "crossed"
    )


def test_it_can_be_audited(op):
    found = audit(op)
    assert "ignores the attribute shape" in found.caught
    assert not found.survivors


def test_a_swept_attribute_has_no_values_of_its_own(op, write):
    with pytest.raises(BadInput, match="takes its values from `dtypes`"):
        load_spec(write("other.yaml", SPEC.replace("swept: true", "swept: true, default: int8")))
