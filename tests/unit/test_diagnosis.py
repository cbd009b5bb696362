"""Each finding appears for its fault, and for no other."""

import dataclasses

import ml_dtypes
import numpy as np
import pytest
from harness import backend_with, results, wide

from optest import Backend, Graph
from optest.report.failures import failure_text


def findings(backend, pattern):
    found = [result for result in results(backend, pattern) if result.outcome in ("wrong", "error")]
    assert found, "the fault was not caught"
    return {text for result in found for text in result.diagnosis}


def without_tail(x):
    y = np.exp(x)
    y.reshape(-1)[-3:] = 0
    return y


def without_row_tails(x):
    y = np.exp(x)
    y[:, -2:] = 1
    return y


def without_head(x):
    y = np.exp(x)
    y.reshape(-1)[:3] = 0
    return y


def ignoring_strides(x):
    return np.exp(x.ravel("K").reshape(x.shape))


def summing_in(dtype):
    def kernel(x, *, axis, keepdims):
        return np.add.accumulate(x.astype(dtype), axis).take(-1, axis).astype(x.dtype)

    return kernel


def dropping_a_term(x, *, axis, keepdims):
    return np.delete(wide(x), range(-40, 0), axis).sum(axis).astype(x.dtype)


def matmul_in_float16(x1, x2):
    return np.add.accumulate((wide(x1)[:, None] * wide(x2).T).astype(np.float16), -1)[..., -1].astype(
        x1.dtype
    )


@pytest.mark.parametrize(
    ("pattern", "kernel", "finding"),
    [
        ("exp/float32/ordinary", without_tail, "Only the last 3 elements are wrong."),
        ("exp/float32/ordinary", without_row_tails, "Only the last 2 elements of each row are wrong."),
        ("exp/float32/layout-transposed", ignoring_strides, "Only on non-contiguous inputs"),
        ("exp/float32/ordinary", lambda x: -np.exp(x), "The result has the wrong sign."),
        ("exp/float32/ordinary", lambda x: np.exp(x) / 2, "The result is 0.5 times the right one."),
        ("exp/float32/ordinary", np.zeros_like, "The result is all zeros."),
        ("exp/float64/ordinary", lambda x: wide(np.exp(x.astype("f"))), "as accurate as float32 arithmetic"),
        (
            "sum/float16/long-axis-4099-positive",
            summing_in(np.float16),
            "as accurate as float16 accumulation",
        ),
        ("sum/float32/long-axis-1003", summing_in(np.float16), "as accurate as float16 accumulation"),
        ("sum/bfloat16/long-axis-1003-positive", summing_in(ml_dtypes.bfloat16), "as bfloat16 accumulation"),
        ("matmul/float32/ordinary", matmul_in_float16, "as accurate as float16 accumulation"),
        ("exp/float32/ordinary", without_head, None),
        ("exp/float32/layout-transposed", lambda x: np.exp(x) + 1, None),
        ("exp/float32/ordinary", lambda x: np.sin(x).astype(np.float16).astype(x.dtype), None),
        ("sum/float16/long-axis-1003-positive", dropping_a_term, None),
    ],
)
def test_outputs(pattern, kernel, finding):
    found = findings(backend_with(pattern.partition("/")[0], kernel), f"{pattern}/eager/output")
    assert [str(finding) in text for text in found] == ([True] if finding else []), found


@pytest.mark.parametrize(
    ("vjp", "conjugate"),
    [
        (lambda g, x: g * np.exp(x), True),
        (lambda g, x: np.conj(g) * np.exp(x), True),
        (lambda g, x: g * np.conj(x), False),
    ],
)
def test_a_conjugated_gradient(vjp, conjugate):
    found = findings(backend_with("exp", lambda x: np.exp(x), vjp), "exp/complex64/ordinary/eager/grad")
    assert [text.startswith("The gradient is the conjugate") for text in found] == [True] * conjugate


@pytest.mark.parametrize(
    ("broken", "finding"),
    [({"prim"}, "Only in prim mode"), ({"graph", "prim"}, "Only in graph modes"), ({"eager", "prim"}, None)],
)
def test_modes(broken, finding):
    class Moody(Backend):
        modes = ("eager", "graph", "prim")

        def capture(self, mode, program):
            return [Graph(lambda x: [np.exp(x) + (mode in broken)], ["primitive"], undecomposed=["exp"])]

    backend = backend_with("exp", lambda x: np.exp(x) + ("eager" in broken), kind=Moody)
    found = findings(backend, "exp/float32/ordinary/prim/output")
    assert [text.partition(":")[0] for text in found] == ([finding] if finding else [])


@pytest.mark.parametrize("also_when_contiguous", [False, True])
def test_a_failure_that_needs_a_layout_is_an_entry_of_its_own(also_when_contiguous):
    backend = backend_with(
        "exp", lambda x: np.exp(x.ravel("K").reshape(x.shape)) + (also_when_contiguous and x.size > 1000)
    )
    found = [
        dataclasses.replace(r, fails=r.outcome == "wrong")
        for r in results(backend, "exp/float32/l*/eager/output")
    ]
    entries = failure_text(found, {}).split("\n\n")
    shown = sorted(("Only on non-contiguous" in entry, "long-axis" in entry) for entry in entries)
    assert shown == [*[(False, True)] * also_when_contiguous, (True, False)]
