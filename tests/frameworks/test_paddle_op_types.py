"""Paddle's op types on other backends."""

import shutil

import numpy as np
import pytest
from harness import PADDLE_FILES, paddle_run

from optest.backends.base import Unsupported
from optest.catalog import catalog_op
from optest.model import keywords
from optest.paddle_compat.description import Description, variables
from optest.paddle_compat.op_types import RULES, mapped

RNG = np.random.default_rng(0)
X, Y = RNG.uniform(0.5, 2, (2, 3, 4, 5))
MATRIX, LABELS = RNG.normal(size=(3, 5, 2)), np.array([2, 2, 0, 3, 0])
DIAGONAL, SEGMENTS = np.diag([4, 1, 0.1]), np.array([0, 1, 1], "int32")
WITH_NAN = np.where(X < 0.7, np.nan, X)
FLAGS = {"return_inverse": True, "return_counts": True, "dtype": 3}


def examples(op_type):
    special = {
        "segment_pool": [
            ({"X": X, "SegmentIds": SEGMENTS}, {"pooltype": t}) for t in ("SUM", "MEAN", "MIN", "MAX")
        ],
        "reduce_as": [({"x": X, "target": Y[0, :, :1]}, {})],
        "reduce_all": [({"X": X > 0.6}, {"dim": [1]})],
        "reduce_any": [({"X": X > 1.8}, {"dim": [0, 2], "keep_dim": True})],
        "logsumexp": [({"X": X}, {"axis": [0, -1], "keepdim": True}), ({"X": X}, {"reduce_all": True})],
        "nanmedian": [({"X": WITH_NAN}, {"axis": [2], "keepdim": False}), ({"X": WITH_NAN}, {})],
        "reduce_amax": [({"X": X}, {"dim": [1, 2]})],
        "reduce_amin": [({"X": X}, {"dim": [-1], "keep_dim": True})],
        "grad_add": [({"X": X, "Y": Y}, {})],
        "gelu": [({"X": X}, {"approximate": flag}) for flag in (False, True)],
        "unique": [({"X": LABELS}, {"is_sorted": True, "return_index": True, **FLAGS})],
        "unique_consecutive": [({"X": LABELS}, FLAGS)],
        "one_hot_v2": [({"X": LABELS}, {"depth": 5})],
        "matmul": [({"X": X, "Y": Y}, {"transpose_X": True})],
        "matmul_v2": [({"X": X, "Y": Y}, {"trans_y": True})],
        "bmm": [({"X": X, "Y": MATRIX}, {})],
        "mv": [({"X": X[0], "Vec": Y[0, 0]}, {})],
        "matrix_rank": [({"X": DIAGONAL}, {}), ({"X": DIAGONAL}, {"use_default_tol": False, "tol": 0.5})],
    }
    if op_type in special:
        return special[op_type]
    if op_type.startswith("reduce_"):
        return [
            ({"X": X}, a) for a in ({}, {"dim": [-1, 0], "keep_dim": True}, {"reduce_all": True}, {"dim": []})
        ]
    if op_type.startswith("arg_"):
        return [({"X": X}, {"axis": 1, "keepdims": True}), ({"X": X}, {"axis": 0, "flatten": True})]
    if op_type.startswith("elementwise_"):
        return [({"X": X, "Y": Y[0]}, {}), ({"X": X, "Y": Y[0, :, 0]}, {"axis": 1})]
    if op_type.endswith("softmax"):
        return [({"X": X}, {}), ({"X": X}, {"axis": 1})]
    return [({"X": WITH_NAN if op_type.endswith("_v2") else X}, {})]


def description(op_type, inputs, attrs, outputs=()):
    return Description(op_type, variables(inputs), variables(dict.fromkeys(outputs, X)), attrs)


@pytest.mark.parametrize("op_type", RULES)
def test_the_catalog_op_computes_what_paddles_does(op_type):
    from paddle import CPUPlace

    from optest.paddle_compat import raw_access

    for inputs, attrs in examples(op_type):
        call = mapped(description(op_type, inputs, attrs))
        op = catalog_op(call.op)
        right = op.reference(
            *call.inputs.values(), **keywords(op.reference, op.defaults() | call.attrs, "float64")
        )
        extra = ["SummedIds"] * (op_type == "segment_pool")
        test = description(op_type, inputs, attrs, [*call.outputs, *extra])
        tensors, *_ = raw_access.outputs(test, CPUPlace(), call.outputs, ())
        for got, want in zip(tensors, right if isinstance(right, tuple) else [right], strict=True):
            assert np.array(got).shape == np.shape(want), attrs
            np.testing.assert_allclose(np.array(got), want, rtol=1e-6, err_msg=str(attrs))


@pytest.mark.parametrize(
    ("op_type", "inputs", "attrs"),
    [
        ("conv2d", {}, {}),
        ("matmul", {"X": X, "Y": Y}, {"alpha": 2.0}),
        ("unique", {"X": LABELS}, {}),
        ("nanmedian", {"X": X}, {"mode": "min"}),
        ("matrix_rank", {"X": X, "TolTensor": np.array([1.0, 2, 3])}, {}),
    ],
)
def test_what_the_catalog_does_not_mean_is_unsupported(op_type, inputs, attrs):
    with pytest.raises(Unsupported):
        mapped(description(op_type, inputs, attrs))


@pytest.mark.long
def test_the_same_file_checks_other_backends(tmp_path, write):
    shutil.copy(PADDLE_FILES / "sound.py", tmp_path / "test_sound.py")
    write(
        "adapter.py",
        """
        import numpy as np
        from scipy.special import softmax
        from optest import Backend

        backend = Backend("mine")
        backend.op("softmax")(lambda x, *, axis: softmax(x, axis))
        backend.vjp("softmax")(lambda g, x, *, axis: np.zeros_like(x))
        backend.op("multiply")(lambda x1, x2: x1 + x2)
        """,
    )
    run = paddle_run(tmp_path, *(f"--optest-backend={name}" for name in ("torch", "jax", "adapter.py")))

    def outcome(test, backend):
        return run.items[f"test_sound.{test}[{backend}]"][0]

    assert {name.rpartition("[")[2] for name in run.having("failed")} == {"mine]"}
    for backend in ("torch", "jax"):
        for test in (
            "Softmax::test_grad",
            "NoPythonApi::test_grad",
            "Bfloat16::test_output",
            "Complex::test_grad",
        ):
            assert outcome(test, backend) == "passed"
        assert (
            outcome("NamedInputs::test_output", backend)
            == outcome("Plain::test_guards", backend)
            == "skipped"
        )
    assert "concat maps onto no catalog op" in run.items["test_sound.NamedInputs::test_output[jax]"][1]
    assert run.outcomes(backend="torch", mode="prim", case="test_sound.Softmax.test_grad") == {"pass": 1}
    tests = ("Softmax::test_output", "Softmax::test_grad", "NoPythonApi::test_output")
    assert [outcome(test, "mine") for test in tests] == ["passed", "failed", "failed"]
