"""Attention, caches and rotary embedding: the bugs of real kernels fail, and their designs pass."""

import functools

import attention_kernels
import numpy as np
import pytest
from harness import backend_with, each_result, failures, first_failure, results, wide

from optest import Unsupported
from optest.authoring.mutants import mutants_of
from optest.backends.execution import Executor
from optest.catalog import catalog_op
from optest.ids import Pattern
from optest.probes import cases_of
from optest.runner.adapter_checks import check_adapter
from optest.runner.caller import Caller
from optest.runner.pipeline import run_case
from optest.runner.plan import plan_op
from optest.runner.settings import Settings

DENSE, VARLEN, PAGED = "scaled_dot_product_attention", "varlen_attention", "paged_attention"
MLA, MERGE, WRITE, ROPE = "mla_attention", "merge_attention_states", "kv_cache_write", "rotary_embedding"
# Each bug, with a case of the standard level that shows it.
FAULTS = [
    (DENSE, "wrong-kv-head", "ordinary-enable_gqa=true"),
    (DENSE, "top-left", "ordinary-is_causal=true-bottom_right=true"),
    (DENSE, "short-window", "ordinary-window=2,1"),
    (DENSE, "cap-after-mask", "ordinary-is_causal=true-softcap=1.5"),
    (DENSE, "signed-alibi", "ordinary-alibi-is_causal=false-bottom_right=false"),
    (DENSE, "ignores-sinks", "ordinary-sinks-is_causal=true-return_lse=true"),
    (DENSE, "adds-bool-mask", "ordinary-bool-mask"),
    (DENSE, "divides-by-nothing", "ordinary-zero_masked_rows=true"),
    (DENSE, "lse-without-peak", "ordinary-return_lse=true"),
    (VARLEN, "no-rescale", "long-axis-is_causal=true"),
    (VARLEN, "top-left", "ordinary-is_causal=true"),
    (VARLEN, "crosses-sequences", "ordinary"),
    (VARLEN, "masks-neighbours", "special-values-nan-neighbour"),
    (VARLEN, "stops-at-empty", "ordinary-empty-sequences"),
    (PAGED, "ignores-table", "ordinary"),
    (PAGED, "wrong-kv-head", "ordinary"),
    (PAGED, "no-rescale", "long-axis-decode"),
    (PAGED, "reads-past-length", "ordinary"),
    (PAGED, "weighs-garbage", "special-values-nan-unused"),
    (PAGED, "adds-to-garbage", "magnitude-huge-unused"),
    (PAGED, "loses-full-page", "ordinary-page-edges"),
    (PAGED, "divides-by-nothing", "ordinary-empty-sequences"),
    (MLA, "scales-by-latent", "ordinary"),
    (MLA, "ignores-table", "worked"),
    (MERGE, "no-shift", "magnitude-far-from-zero"),
    (MERGE, "two-empty", "worked-empty"),
    (WRITE, "wraps-slot", "worked"),
    (WRITE, "clamps-slot", "ordinary-skipped-slots"),
    (WRITE, "skips-only-minus-one", "ordinary-skipped-slots"),
    (WRITE, "skips-slot-zero", "ordinary"),
    (ROPE, "ignores-ids", "ordinary-position-ids-interleaved=true"),
    (ROPE, "whole-head-frequencies", "ordinary-rotary_dim=4-theta=10000.0"),
    (ROPE, "no-ramp", "ordinary-theta=10000.0-llama3_scaling=*"),
    (ROPE, "half-positions", "long-context-llama3_scaling=none"),
]


def backend_of(op, dtype, bug=None, **options):
    """Flash attention rounds its weights before it multiplies the values."""
    precision = {"intermediates": dtype} if op.endswith("attention") else None
    return backend_with(op, getattr(attention_kernels, op)(bug), precision=precision, **options)


cached_cases = functools.cache(lambda op, dtype: cases_of(catalog_op(op), dtype))


def outcomes_in(op, dtype, case, bug=None):
    """As `harness.results` would, without making the op's cases anew or explaining a failure."""
    backend, pattern = backend_of(op, dtype, bug), Pattern.parse(f"{op}/{dtype}/{case}/eager/output")
    declared, settings = backend._declaration(), Settings(select=(pattern,))
    caller = Caller(catalog_op(op), declared, Executor(backend).run)
    plan = plan_op(caller.op, dtype, settings, declared, lambda *_: cached_cases(op, dtype))
    return {found.outcome for one in plan for found in run_case(caller, one, strict=True, contrast=False)}


@pytest.mark.parametrize(("op", "bug", "case"), FAULTS)
def test_a_bug_is_caught_where_the_sound_kernel_passes(op, bug, case):
    dtype = "float32" if op == MLA else "bfloat16"
    assert (outcomes_in(op, dtype, case, bug), outcomes_in(op, dtype, case)) == ({"wrong"}, {"pass"})


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
@pytest.mark.parametrize(
    ("op", "case"),
    [
        (DENSE, "ordinary-sinks*"),
        (VARLEN, "ordinary-is_causal=true*"),
        (PAGED, "ordinary-is_causal=true*"),
        (MLA, "ordinary-is_causal=true*"),
        (MERGE, "ordinary*"),
        (ROPE, "long-context*"),
    ],
)
def test_sound_designs_pass_under_strict(op, case, dtype):
    assert outcomes_in(op, dtype, case) == {"pass"}


def test_a_kernel_of_one_page_size_meets_garbage_at_that_size():
    backend = backend_of(
        PAGED, "float32", "weighs-garbage", dims={"page_size": 16, "depth": 64, "queries": 1}
    )
    assert first_failure(backend, f"{PAGED}/float32/special-values-nan-unused").gives == ("nan",)


def test_a_kernel_for_self_attention_alone_keeps_its_crossed_cases():
    def kernel(query, key, value, query_offsets, key_offsets, *, is_causal, scale):
        if not np.array_equal(query_offsets, key_offsets):
            raise Unsupported("it takes one set of offsets")
        rest = {"alibi_slopes": None, "sinks": None, "is_causal": is_causal, "scale": scale}
        return faulty(query, key, value, query_offsets, key_offsets, **rest)

    faulty = attention_kernels.varlen_attention("no-rescale")
    backend = backend_with(VARLEN, kernel, dims={"kv_heads": 1, "group": 1, "depth": 4, "sequences": 2})
    found = first_failure(backend, f"{VARLEN}/float32/crossed-queries=2*/eager/output")
    assert found.outcome == "wrong"


def test_a_kernel_older_than_the_features_meets_none_of_them():
    def plain(query, key, value, mask, *, is_causal, scale):
        assert query.shape[:2] == key.shape[:2]
        bias = np.float32(0) if mask is None else mask
        return attention_kernels.batched(
            query, key, value, bias, 0, bug=None, is_causal=is_causal, scale=scale
        )[0]

    def vjp(g, query, key, value, mask, **attrs):
        arrays = (None if x is None else wide(x) for x in (g, query, key, value, mask))
        return [gradient.astype(g.dtype) for gradient in catalog_op(DENSE).vjp(*arrays, **attrs)]

    backend = backend_with(DENSE, lambda *inputs, **attrs: plain(*inputs, **attrs), vjp)
    assert check_adapter(backend._declaration(), [catalog_op(DENSE)]) == []
    found = results(backend, f"{DENSE}/float32/ordinary*/eager")
    assert not failures(found)
    assert {r.gap for r in found if r.outcome != "pass"} == {
        f"{n} not taken by" for n in catalog_op(DENSE).opt_in
    }
    narrowed = next(each_result(backend, f"{DENSE}/float32/crossed*keys=*enable_gqa=true/eager/output"))
    assert (narrowed.outcome, narrowed.gap) == ("pass", "enable_gqa not taken by")


def test_the_audit_can_cut_the_tail_of_a_transposed_result():
    op, transposed = catalog_op(PAGED), np.ones((2, 3)).T
    [mutant] = [one for one in mutants_of(op) if "unwritten" in one.name]
    assert mutant.apply(op, None, [transposed])[0].tolist() == [[1, 1], [1, 1], [1, 0]]
