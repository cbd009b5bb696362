"""Kernels that are right but for one shortcut, which only the named probe takes."""

import inspect

import numpy as np
import pytest
import torch
from harness import backend_with, failures, outcomes, results, wide
from scipy import special

from optest.backends.torch import TorchBackend
from optest.catalog import catalog_op
from optest.probes import cases_of


def divide(a, b, *, faulty):
    return a * (1 / b * (np.abs(1 / b) >= np.finfo(b.dtype).tiny)) if faulty and not b.ndim else a / b


def power(a, b, *, faulty):
    return np.sqrt(a) if faulty and not b.ndim and b == 0.5 else np.float_power(a, b).astype(a.dtype)


def leaky_relu(x, *, negative_slope, faulty):
    return np.where(x > 0, x, x * (float(np.float32(negative_slope)) if faulty else negative_slope))


def log1p(x, *, faulty):
    return np.log(1 + x) if faulty else special.log1p(x.astype(complex)).astype(x.dtype)


def l1_loss(x, target, *, reduction, faulty):
    gaps = np.abs(wide(x) - wide(target))
    total = gaps.sum().astype(x.dtype) if faulty else gaps.sum()
    return np.asarray({"none": gaps, "sum": total, "mean": wide(total) / x.size}[reduction], x.dtype)


def det(x, *, faulty):
    if faulty and x.shape[-1] == 3:
        return (x[..., 0, :] * np.cross(x[..., 1, :], x[..., 2, :])).sum(-1)
    return np.linalg.det(x)


def slogdet(x, *, faulty):
    determinant = np.linalg.det(x)
    return (np.sign(determinant), np.log(np.abs(determinant))) if faulty else tuple(np.linalg.slogdet(x))


def attention(query, key, value, mask, *, faulty):
    scores = wide(query) @ wide(key).swapaxes(-1, -2) / np.sqrt(query.shape[-1])
    weights = special.softmax(scores if mask is None else scores + mask, -1)
    return ((np.nan_to_num(weights) if faulty and mask is None else weights) @ value).astype(query.dtype)


def vector_norm(x, *, axis, ord, faulty):
    norm = np.linalg.vector_norm(wide(x), axis=axis, ord=ord).astype(x.dtype)
    return np.full_like(norm, x.shape[-1]) if faulty and ord == 0 else norm


def sort(x, *, axis, faulty):
    bits = x.view(np.int32)
    key = np.where(bits < 0, bits ^ 0x7FFFFFFF, bits) if faulty else x
    return np.take_along_axis(x, np.argsort(key, axis), axis)


def logsumexp(x, *, axis, faulty):
    shift = np.where(faulty & np.isinf(x).any(axis, keepdims=True), 0, x.max(axis, keepdims=True))
    return np.log(np.exp(x - shift).sum(axis)) + shift.squeeze(axis)


def cosine_similarity(x1, x2, *, axis, faulty):
    first, second = (x1 * x1).sum(axis), (x2 * x2).sum(axis)
    return (x1 * x2).sum(axis) / (np.sqrt(first * second) if faulty else np.sqrt(first) * np.sqrt(second))


SHORTCUTS = {
    "sort/float32/special-values-nan-negative": sort,
    "logsumexp/float32/special-values-minus-inf-far-below": logsumexp,
    "cosine_similarity/float32/magnitude-large-together": cosine_similarity,
    "divide/float32/broadcast-scalar-largest": divide,
    "pow/float32/broadcast-scalar-half-and-inf": power,
    "leaky_relu/float64/ordinary-precise-negative_slope": leaky_relu,
    "log1p/complex64/magnitude-small": log1p,
    "l1_loss/float16/long-axis-batch-reduction=mean": l1_loss,
    "det/float32/magnitude-large-mean-order-3": det,
    "slogdet/float32/long-axis-35-large": slogdet,
    "scaled_dot_product_attention/float32/special-values-nan-bare": attention,
    "vector_norm/float32/special-values-zero-ord=0": vector_norm,
}


def with_fault(function, faulty):
    """With the signature that the adapter's attributes are read from."""
    signature = inspect.signature(function)
    kernel = lambda *inputs, **attrs: function(*inputs, **attrs, faulty=faulty)  # noqa: E731
    kernel.__signature__ = signature.replace(parameters=list(signature.parameters.values())[:-1])
    return kernel


@pytest.mark.parametrize("case", SHORTCUTS)
def test_the_shortcut_is_caught_and_the_plain_kernel_passes(case):
    sound, faulty = (backend_with(case.split("/")[0], with_fault(SHORTCUTS[case], f)) for f in (False, True))
    assert outcomes(sound, f"{case}/eager/output") == {"pass": 1}
    assert outcomes(faulty, f"{case}/eager/output") == {"wrong": 1}


def test_narrow_indices_are_sent_only_to_a_backend_that_declares_them():
    def take(x, indices, *, axis, faulty):
        length = np.array(x.shape[axis]).astype(indices.dtype if faulty else np.int64)
        return np.take(
            x, np.where(indices < 0, indices.astype(np.int64) + length, indices), axis, mode="clip"
        )

    def failing(faulty, **options):
        found = results(
            backend_with("take", with_fault(take, faulty), **options), "take/float32/*/eager/output"
        )
        return {result.case: result.outcome for result in found if "-indices-int" in result.case}

    assert failing(True) == {}
    assert set(failing(False, conventions={"narrow_indices"}).values()) == {"pass"}
    caught = [case for case, how in failing(True, conventions={"narrow_indices"}).items() if how != "pass"]
    assert caught == ["integer-edge-indices-int8-negative"]


def test_a_gradient_that_is_wrong_only_alone_and_in_channels_last_is_caught():
    def group_norm(x, weight, bias, *, groups, eps, faulty):
        if faulty and not x.is_contiguous() and not x.requires_grad:
            weight = weight.detach() + 0.5 * (weight - weight.detach())
        return torch.nn.functional.group_norm(x.contiguous(), groups, weight, bias, eps)

    for faulty, outcome in ((False, "pass"), (True, "wrong")):
        backend = backend_with("group_norm", with_fault(group_norm, faulty), kind=TorchBackend)
        assert outcomes(backend, "group_norm/float32/layout-channels-last-grad-of-weight/eager/grad") == {
            outcome: 1
        }


def test_a_total_summed_in_float16_is_caught_before_it_overflows():
    def summing_in(accumulator):
        def kernel(x, target, *, reduction):
            return np.cumsum(np.abs(wide(x) - wide(target)).astype(accumulator))[-1].astype(x.dtype)

        return backend_with("l1_loss", kernel)

    check = "l1_loss/float16/long-axis-batch-reduction=sum/eager/output"
    [case] = [case for case in cases_of(catalog_op("l1_loss"), "float16") if case.name in check.split("/")]
    assert np.abs(wide(case.inputs[0]) - wide(case.inputs[1])).sum() < np.finfo(np.float16).max
    assert outcomes(summing_in(np.float32), check) == {"pass": 1}
    assert outcomes(summing_in(np.float16), check) == {"wrong": 1}


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_ties_counted_in_a_half_type_are_caught(dtype):
    def counting_in(accumulator):
        def vjp(g, x):
            tied = x == x.max()
            count = np.cumsum(tied.astype(accumulator or x.dtype))[-1]
            return (wide(g) * tied / wide(count)).astype(x.dtype)

        return backend_with("amax", lambda x: x.max(), vjp)

    check = f"amax/{dtype}/long-axis-4099-equal/eager/grad"
    assert outcomes(counting_in(np.float32), check) == {"pass": 1}
    assert outcomes(counting_in(None), check) == {"wrong": 1}


def test_a_nan_gradient_is_excused_only_where_the_other_operand_makes_a_jump():
    def xlogy_vjp(g, a, b):
        return g * np.log(b), g * a / b

    def multiply_vjp(g, a, b):
        return g * b, g * a * b / b

    for op, kernel, vjp, outcome in (
        ("xlogy", special.xlogy, xlogy_vjp, "inconclusive"),
        ("multiply", np.multiply, multiply_vjp, "wrong"),
    ):
        check = f"{op}/float32/special-values-zero/eager/grad"
        assert outcomes(backend_with(op, kernel, vjp), check) == {outcome: 1}


def test_on_equal_bounds_only_the_bound_itself_may_have_a_slope():
    def passing(inside):
        def vjp(g, x, *, min, max):
            return g * inside(x, min, max)

        return backend_with("clip", lambda x, *, min, max: np.clip(x, min, max), vjp)

    closed, one_sided = (lambda x, low, high: (x >= low) & (x <= high)), (lambda x, low, high: x <= high)
    check = "clip/float32/special-values-one-max=1/eager/grad"
    assert outcomes(passing(closed), check) == {"pass": 1}
    assert outcomes(passing(one_sided), check) == {"wrong": 1}


def test_an_infinity_behind_a_gate_that_underflows_has_no_result():
    def glu(x, *, axis):
        values, gates = np.split(x, 2, axis)
        return values * special.expit(gates)

    assert failures(results(backend_with("glu", glu), "glu/float32/special-values*/eager/output")) == []
    saturating = backend_with("glu", lambda x, *, axis: np.nan_to_num(glu(x, axis=axis), nan=np.nan))
    assert outcomes(saturating, "glu/float32/special-values-inf/eager/output") == {"wrong": 1}


def test_the_documented_formula_of_binary_cross_entropy_passes_on_small_probabilities():
    def loss(x, target, weight, *, reduction):
        return -weight * (target * np.log(x) + (1 - target) * np.log(1 - x))

    check = "binary_cross_entropy/float64/magnitude-small-together/eager/output"
    assert outcomes(backend_with("binary_cross_entropy", loss), check) == {"pass": 1}
    clamping = backend_with(
        "binary_cross_entropy",
        lambda x, target, weight, *, reduction: loss(
            np.maximum(x, 1e-7), target, weight, reduction=reduction
        ),
    )
    assert outcomes(clamping, "binary_cross_entropy/float64/magnitude-small/eager/output") == {"wrong": 1}


def test_a_median_that_adds_before_it_halves_is_caught():
    def median(x, *, faulty):
        ranked = np.sort(x, -1).astype(x.dtype if faulty else np.float32)
        low, high = ranked[..., (x.shape[-1] - 1) // 2], ranked[..., x.shape[-1] // 2]
        return ((low + high) / 2).astype(x.dtype)

    for faulty, outcome in ((False, "pass"), (True, "wrong")):
        backend = backend_with("median", lambda x, *, axis, faulty=faulty: median(x, faulty=faulty))
        assert outcomes(backend, "median/float16/magnitude-largest-average/eager/output") == {outcome: 1}


def test_a_half_scan_may_round_its_blocks_but_not_every_step():
    def blocked(x):
        if len(x) <= 16:
            return np.cumsum(x)
        blocks = np.cumsum(np.pad(x, (0, -len(x) % 16)).reshape(-1, 16), -1)
        blocks[1:] += blocked(blocks[:, -1])[:-1, None]
        return blocks.ravel()[: len(x)]

    check = "cumulative_sum/float16/long-axis-70000/eager/output"
    for seed in range(1, 4):
        for scan, outcome in ((blocked, "imprecise"), (np.cumsum, "wrong")):
            backend = backend_with("cumulative_sum", lambda x, *, axis, scan=scan: scan(x))
            assert outcomes(backend, check, seed=seed) == {outcome: 1}


@pytest.mark.parametrize(
    ("conventions", "outcome"), [({"flushes_subnormals"}, "pass"), ((), "imprecise")], ids=["declared", "not"]
)
def test_subnormals_that_are_compared_as_zeros_may_be_picked_in_any_order(conventions, outcome):
    def comparing(keys):
        def topk(x, *, k):
            indices = np.argsort(keys(x), kind="stable")[..., : -k - 1 : -1]
            return np.take_along_axis(x, indices, -1), indices

        return backend_with("topk", topk, conventions=conventions)

    def flushed(x):
        return x * (np.abs(x) >= np.finfo(x.dtype).tiny)

    check = "topk/float32/magnitude-subnormal/eager/output"
    assert outcomes(comparing(flushed), check) == {outcome: 1}
    first_only = backend_with(
        "topk", lambda x, *, k: (x[..., [0] * k], np.zeros((len(x), k), int)), conventions=conventions
    )
    assert outcomes(first_only, check) == {"wrong": 1}
    assert outcomes(comparing(np.zeros_like), "topk/float32/magnitude-small/eager/output") == {"wrong": 1}


def test_huge_logits_that_round_to_a_tie_may_pick_either_key():
    def attending(to):
        def kernel(query, key, value, mask):
            logits = (wide(query) @ wide(key).mT / 2 + wide(mask)).astype(query.dtype)
            return (special.softmax(to(wide(logits)), -1) @ wide(value)).astype(query.dtype)

        return backend_with("scaled_dot_product_attention", kernel)

    check = "scaled_dot_product_attention/bfloat16/magnitude-large-together/eager/output"
    assert failures(results(attending(np.positive), check, seed=4)) == []
    assert outcomes(attending(np.negative), check, seed=4) == {"wrong": 1}


@pytest.mark.parametrize("name", ["argmax", "argmin", "nanargmax", "nanargmin"])
def test_an_infinity_read_as_zero_is_caught_where_it_would_lose(name):
    losing = -np.inf if name.endswith("max") else np.inf

    def reading_it_as(value):
        def kernel(x, *, axis, keepdims):
            return getattr(np, name)(np.where(x == losing, value, x), axis, keepdims=keepdims)

        return backend_with(name, kernel)

    check = f"{name}/float32/special-values-inf-one-sign/eager/output"
    assert outcomes(reading_it_as(losing), check) == {"pass": 1}
    assert outcomes(reading_it_as(0), check) == {"wrong": 1}


def test_a_short_input_meets_the_top_of_the_range():
    def reading_as(dtype):
        return backend_with(
            "outer", lambda x1, x2: np.outer(x1, np.maximum(x2.view(dtype), 0).view(x2.dtype))
        )

    checks = "outer/uint8/integer-edge*/eager/output"
    assert not failures(results(reading_as(np.uint8), checks))
    assert failures(results(reading_as(np.int8), checks))


@pytest.mark.parametrize(("flip", "caught"), [(np.invert, False), (np.negative, True)])
def test_a_descending_sort_that_negates_the_lowest_integer_is_caught(flip, caught):
    def sort(x, *, axis, descending, stable):
        return flip(np.sort(flip(x), axis)) if descending else np.sort(x, axis)

    found = results(backend_with("sort", sort), "sort/int32/*descending=true*/eager/output")
    assert bool(failures(found)) == caught
