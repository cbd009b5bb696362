"""One defect is one entry, and the worst comes first."""

from dataclasses import replace

import numpy as np
import pytest
from harness import backend_with, results, wide
from scipy import special

import optest
from optest.model import FAILING
from optest.report.failures import failure_text
from optest.report.grouping import defects_among


def defects(*found):
    return defects_among(result for some in found for result in some if result.outcome in FAILING)


def test_an_entry_leads_with_its_worst_case():
    backend = backend_with("asinh", lambda x: np.log(x + np.hypot(x, np.float32(1))))
    first = defects(results(backend, "asinh/float32"))[0]
    assert (first[0].gross, "plain" in first[0].traits) == (True, False)
    assert any("plain" in result.traits for result in first)


def test_a_layout_bug_is_not_hidden_by_a_small_error_everywhere():
    def kernel(x):
        read = (
            np.lib.stride_tricks.as_strided(x, x.shape, np.empty_like(x, order="C").strides)
            if x.flags.f_contiguous
            else x
        )
        return np.tanh(read) * np.float32(1.00001)

    layout, *others = defects(results(backend_with("tanh", kernel), "tanh/float32"))
    assert (layout[0].case, layout[0].severity, layout[0].causes[0]) == (
        "layout-transposed",
        "critical",
        "non-contiguous",
    )
    assert [(defect[0].severity, defect[0].contrasts) for defect in others] == [("major", ())]


def test_a_kernel_that_is_wrong_everywhere_is_one_defect():
    assert len(defects(results(backend_with("exp", lambda x: -np.exp(x)), "exp/float32"))) == 1


def test_two_defects_of_one_op_are_two_entries():
    backend = backend_with("tanh", lambda x: np.nan_to_num(np.tanh(x)) * np.float32(1.00001))
    assert {defect[0].causes for defect in defects(results(backend, "tanh/float32"))} == {(), ("non-finite",)}


@pytest.mark.parametrize(("slope", "checks"), [(1.001, [{"output", "grad"}]), (-1, [{"grad"}, {"output"}])])
def test_a_gradient_joins_its_output_unless_it_is_worse(slope, checks):
    backend = backend_with(
        "exp", lambda x: np.exp(x) * np.float32(1.001), lambda g, x: g * np.exp(x) * np.float32(slope)
    )
    assert [
        {result.check for result in defect} for defect in defects(results(backend, "exp/float32/ordinary*"))
    ] == checks


def test_one_exception_in_many_ops_is_one_defect_and_another_is_another():
    def raising(text):
        def kernel(x):
            raise RuntimeError(text.format(x.size))

        return kernel

    ops = ("exp", "sin", "cos")
    found = [
        results(backend_with(op, raising(f"no compiler for /tmp/{op}/k{{}}.c")), f"{op}/float32/ordinary*")
        for op in ops
    ]
    other = results(backend_with("exp", raising("{} is too many")), "exp/float64/ordinary*")
    assert sorted(len({result.op for result in defect}) for defect in defects(*found, other)) == [1, 3]


def test_an_entry_that_lists_an_ordinary_case_does_not_say_that_those_pass():
    backend = backend_with(
        "tanh", lambda x: np.tanh(x) * (1 - 2 * (np.abs(x) > (1 if x.itemsize == 8 else 99))).astype(x.dtype)
    )
    found = [
        replace(r, fails=r.outcome in FAILING)
        for d in ("float32", "float64")
        for r in results(backend, f"tanh/{d}")
    ]
    assert "Ordinary inputs pass" not in failure_text(found, {}).split("\n\n")[0]
    assert "Ordinary inputs pass" in failure_text([r for r in found if r.dtype == "float32"], {})


def lower_right(query, key, value, mask, *, is_causal):
    queries, keys = query.shape[-2], key.shape[-2]
    logits = np.where(np.tri(queries, keys, keys - queries), wide(query) @ wide(key).mT / 2, -np.inf)
    return (special.softmax(logits, -1) @ wide(value)).astype(query.dtype)


@pytest.mark.parametrize(
    ("convention", "checks", "kernel"),
    [
        ("any_index_dtype", "argmax/float32/ordinary", lambda x: np.uint32(x.argmax())),
        ("lower_right_causal", "scaled_dot_product_attention/float32/ordinary-is_causal=true", lower_right),
        ("rejects_empty", "exp/float32/empty*", lambda x: np.exp(x) + 0 * x.max()),
        (
            "unchecked_indices",
            "bincount/float32/invalid-index-negative",
            lambda x, w: np.bincount(x.clip(0), w),
        ),
        ("lower_median", "median/float32/worked", lambda x: np.sort(x)[(x.size - 1) // 2]),
        (
            "unchecked_indices",
            "take/float32/invalid-index*",
            lambda x, i, *, axis: np.take(x, i, axis, mode="clip"),
        ),
        (
            "overflows_at_extremes",
            "vector_norm/float32/magnitude-largest",
            lambda x, *, axis: np.sqrt((x * x).sum(axis)),
        ),
    ],
)
def test_a_failure_names_the_convention_that_settles_it(convention, checks, kernel):
    op = checks.partition("/")[0]
    failing = [result for defect in defects(results(backend_with(op, kernel), checks)) for result in defect]
    assert {result.convention for result in failing} == {convention}
    assert defects(results(backend_with(op, kernel, conventions=[convention]), checks)) == []


def test_an_index_that_its_dtype_cannot_hold_is_wrong():
    backend = backend_with(
        "argmax", lambda x, *, axis: x.argmax(axis).astype(np.uint8), conventions=["any_index_dtype"]
    )
    assert defects(results(backend, "argmax/float32/long-axis-4099*"))


def test_one_call_is_told_its_own_keyword():
    with pytest.raises(AssertionError, match=r'pass conventions=\["overflows_at_extremes"\]'):
        optest.check(lambda x: np.sqrt(x * x), np.abs, np.float32([1e30]))
