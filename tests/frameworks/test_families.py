"""Faulty kernels that only one probe or rule can catch, each beside the sound kernel that must pass."""

import numpy as np
import pytest
import torch
from harness import backend_with, failures, outcomes, results, wide

from optest import Backend, TorchBackend
from optest.catalog import catalog_op


def failing(backend, pattern):
    return {result.case for result in results(backend, pattern) if result.outcome in ("wrong", "error")}


def test_a_mask_by_multiplication_spreads_nan():
    assert not failing(
        backend_with("tril", lambda x, *, k: torch.tril(x, k), kind=TorchBackend), "tril/float32/*/eager"
    )
    faulty = backend_with("tril", lambda x, *, k: x * np.tri(*x.shape[-2:], k, x.dtype))
    assert failing(faulty, "tril/float32/*/eager") == {"special-values"}


def test_a_copy_through_float64_loses_integers():
    faulty = backend_with("flip", lambda x, *, axis: np.flip(x.astype(float), axis).astype(x.dtype))
    assert failing(faulty, "flip/int64/*/eager") == {"integer-edge"}


def test_an_index_out_of_range_must_raise_unless_the_backend_says_otherwise():
    def clipping(x, indices, *, axis):
        return np.take(x, indices, axis, mode="clip")

    pattern = "take/float32/invalid-index*/eager"
    assert outcomes(backend_with("take", lambda x, i, *, axis: np.take(x, i, axis)), pattern) == {"pass": 1}
    assert outcomes(backend_with("take", clipping), pattern) == {"wrong": 1}
    assert outcomes(backend_with("take", clipping, conventions={"unchecked_indices"}), pattern) == {
        "unsupported": 1
    }


def test_a_kernel_may_reject_what_has_no_result_and_is_still_judged_on_the_rest():
    def checked(divide):
        def kernel(a, b):
            if not b.all():
                raise ZeroDivisionError
            return divide(a, b)

        return backend_with("floor_divide", kernel)

    assert failures(results(checked(np.floor_divide), "floor_divide/int64/*/eager")) == []
    through_floats = checked(lambda a, b: np.floor(a / b).astype(a.dtype))
    assert "integer-edge" in failing(through_floats, "floor_divide/int64/*/eager")


@pytest.mark.parametrize(
    ("first", "second", "outcome"), [(1, 0, "pass"), (0.5, 0.5, "pass"), (1, 1, "wrong"), (0, 0, "wrong")]
)
def test_tied_operands_must_share_the_whole_gradient(first, second, outcome):
    def vjp(g, a, b):
        return tuple(
            (g * np.where(a == b, tie, won)).astype(g.dtype) for tie, won in ((first, a > b), (second, a < b))
        )

    assert outcomes(
        backend_with("maximum", lambda a, b: np.maximum(a, b), vjp), "maximum/float32/ties/eager/grad"
    ) == {outcome: 1}


def turned(count, dtype):
    phases = (
        torch.exp(1j * torch.arange(count, dtype=torch.float64))
        if dtype.is_complex
        else (-1.0) ** torch.arange(count)
    )
    return phases.to(dtype)


def other_eigh(x):
    values, vectors = torch.linalg.eigh(x)
    return values, vectors * turned(x.shape[-1], x.dtype)


def other_svd(x):
    u, s, vh = torch.linalg.svd(x)
    return u * turned(x.shape[-1], x.dtype), s, vh * turned(x.shape[-1], x.dtype).conj()[:, None]


def other_qr(x):
    q, r = torch.linalg.qr(x)
    return q * turned(x.shape[-1], x.dtype), r * turned(x.shape[-1], x.dtype).conj()[:, None]


@pytest.mark.parametrize("dtype", ["float32", "complex128"])
@pytest.mark.parametrize(
    ("name", "kernel", "vectors"), [("eigh", other_eigh, 1), ("svd", other_svd, 0), ("qr", other_qr, 0)]
)
def test_any_phase_of_the_vectors_passes_and_their_gradient_is_still_checked(name, kernel, vectors, dtype):
    def changed(change):
        return lambda x: tuple(change(y) if at == vectors else y for at, y in enumerate(kernel(x)))

    def outcome(function, check):
        return results(
            backend_with(name, function, kind=TorchBackend), f"{name}/{dtype}/ordinary/eager/{check}"
        )[0].outcome

    assert (outcome(kernel, "output"), outcome(kernel, "grad")) == ("pass", "pass")
    assert outcome(changed(lambda y: y * 1.001), "output") == "wrong"
    assert outcome(changed(lambda y: y.flip(-1)), "output") == "wrong"
    assert outcome(changed(lambda y: y.detach() + 0.99 * (y - y.detach())), "grad") == "wrong"


def other_eig(x):
    values, vectors = torch.linalg.eig(x)
    return values.roll(1, -1), vectors.roll(1, -1) * turned(x.shape[-1], vectors.dtype)


@pytest.mark.parametrize("dtype", ["float32", "complex128"])
def test_eigenvalues_pass_in_any_order_but_must_all_be_there_with_their_vectors(dtype):
    def outcome(change, check, name="eig"):
        def kernel(x):
            changed = change(*other_eig(x))
            return changed if name == "eig" else changed[0]

        backend = backend_with(name, kernel, kind=TorchBackend)
        return results(backend, f"{name}/{dtype}/ordinary/eager/{check}")[0].outcome

    def with_weak_gradient(y):
        return y.detach() + 0.99 * (y - y.detach())

    for name in ("eig", "eigvals"):
        assert [outcome(lambda w, v: (w, v), check, name) for check in ("output", "grad")] == ["pass"] * 2
        assert outcome(lambda w, v: (w[..., [0, 0, 2, 3]], v[..., [0, 0, 2, 3]]), "output", name) == "wrong"
        assert outcome(lambda w, v: (w * 1.001, v), "output", name) == "wrong"
        assert outcome(lambda w, v: (with_weak_gradient(w), v), "grad", name) == "wrong"
    assert outcome(lambda w, v: (w, v.flip(-1)), "output") == "wrong"
    assert outcome(lambda w, v: (w, v * 1.001), "output") == "wrong"
    assert outcome(lambda w, v: (w, with_weak_gradient(v)), "grad") == "wrong"


def test_a_result_with_the_property_is_a_pass_even_where_a_failure_would_be_excused():
    backend = backend_with("eigvals", lambda x: other_eig(x)[0], kind=TorchBackend)
    for seed in range(4):
        assert outcomes(backend, "eigvals/complex128/magnitude-small/eager/output", seed=seed) == {"pass": 1}


def test_input_without_a_result_may_be_rejected_by_the_graph_alone():
    def kernel(x):
        if type(x) is not torch.Tensor:
            raise ValueError("not here")
        return torch.linalg.inv_ex(x).inverse

    backend = backend_with("inv", kernel, kind=TorchBackend)
    assert outcomes(backend, "inv/float32/special-values-nan/graph/output") == {"unsupported": 1}
    assert outcomes(backend, "inv/float32/ordinary/graph/output") == {"error": 1}


def test_only_the_hermitian_part_of_a_gradient_counts():
    def from_lower(x, scale=1):
        lower = torch.tril(x, -1)
        return torch.linalg.eigvalsh(
            lower + lower.mH.detach() + scale * (lower.mH - lower.mH.detach()) + x * torch.eye(4)
        )

    pattern = "eigvalsh/float64/ordinary/eager/grad"
    assert outcomes(backend_with("eigvalsh", from_lower, kind=TorchBackend), pattern) == {"pass": 1}
    assert outcomes(backend_with("eigvalsh", lambda x: from_lower(x, 0), kind=TorchBackend), pattern) == {
        "wrong": 1
    }


def test_ties_may_be_indexed_in_any_order_unless_the_sort_is_stable():
    def last_first(x, *, axis, stable):
        return x.shape[axis] - 1 - np.argsort(np.flip(x, axis), axis, stable=True)

    backend = backend_with("argsort", last_first)
    assert outcomes(backend, "argsort/float32/ties/eager/output") == {"wrong": 1}
    assert outcomes(backend, "argsort/float32/ties-stable=false/eager/output") == {"pass": 1}


def test_topk_may_index_any_tied_element_but_not_one_twice():
    def topk(x, *, k, axis, repeat=False):
        order = np.flip(np.argsort(x, axis, stable=True), axis)[..., :k]
        values = np.take_along_axis(x, order, axis)
        return values, np.where(repeat & (values == values[..., :1]), order[..., :1], order)

    pattern = "topk/float32/ties/eager/output"
    assert outcomes(backend_with("topk", topk), pattern) == {"pass": 1}
    assert outcomes(
        backend_with("topk", lambda x, *, k, axis: topk(x, k=k, axis=axis, repeat=True)), pattern
    ) == {"wrong": 1}


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_a_variance_from_raw_moments_cancels(dtype):
    def normalised(variance):
        def kernel(x, weight, bias, *, eps):
            return (x - x.mean(-1, keepdims=True)) / np.sqrt(variance(x)[..., None] + eps) * weight + bias

        return outcomes(
            backend_with("layer_norm", kernel), f"layer_norm/{dtype}/magnitude-large-mean/eager/output"
        )

    assert normalised(lambda x: x.var(-1)) == {"pass": 1}
    assert normalised(lambda x: (x * x).mean(-1) - x.mean(-1) ** 2) == {"wrong": 1}


def test_a_backend_that_compiles_each_shape_meets_most_shapes_in_one_dtype():
    class Compiling(Backend):
        compiles_per_shape = True

    def cases(kind, pattern, dtype="float16", **settings):
        backend = backend_with("exp", np.exp, kind=kind)
        return {r.case for r in results(backend, pattern, **settings) if r.dtype == dtype}

    assert "rank-6" in cases(Backend, "exp") & cases(Compiling, "exp", "float32") & cases(
        Compiling, "exp/float16"
    )
    assert "rank-6" not in cases(Compiling, "exp")
    assert "magnitude-largest" in cases(Compiling, "exp")


def test_a_folded_scale_and_shift_passes_on_slices_of_two():
    def folded(x, weight, bias, *, eps):
        scale = weight[:, None, None] / np.sqrt(x.var((2, 3), keepdims=True) + eps)
        return x * scale + (bias[:, None, None] - x.mean((2, 3), keepdims=True) * scale)

    backend = backend_with("instance_norm", folded)
    for seed in range(20):
        assert outcomes(backend, "instance_norm/float32/vector-tail-1/eager/output", seed=seed) == {"pass": 1}


@pytest.mark.parametrize("dtype", ["float16", "float32"])
def test_a_saved_mean_may_be_rounded_but_a_term_of_the_gradient_may_not_be_lost(dtype):
    reference = catalog_op("instance_norm").reference

    def with_saved_mean(projects):
        def vjp(g, x, weight, bias, *, eps):
            scaled = wide(g) * wide(weight)[:, None, None]
            deviation = np.sqrt(wide(x).var((2, 3), keepdims=True) + eps)
            y = (wide(x) - wide(x).mean((2, 3), keepdims=True).astype(x.dtype)) / deviation
            along_y = projects * y * (scaled * y).mean((2, 3), keepdims=True)
            of_x = (scaled - scaled.mean((2, 3), keepdims=True) - along_y) / deviation
            return tuple(d.astype(x.dtype) for d in (of_x, (g * y).sum((0, 2, 3)), wide(g).sum((0, 2, 3))))

        def kernel(x, weight, bias, *, eps):
            return reference(wide(x), wide(weight), wide(bias), eps=eps).astype(x.dtype)

        return backend_with("instance_norm", kernel, vjp)

    check = f"instance_norm/{dtype}/vector-tail-1/eager/grad"
    for seed in range(8):
        assert failures(results(with_saved_mean(projects=True), check, seed=seed)) == []
        assert outcomes(with_saved_mean(projects=False), check, seed=seed) == {"wrong": 1}


@pytest.mark.parametrize(
    ("with_no_inputs", "outcome"),
    [
        (lambda x, bias: x.sum(-1, keepdims=True) + bias, "pass"),
        (lambda x, bias: x, "wrong"),
        (lambda x, bias: x.max(), "unsupported"),
    ],
)
def test_each_axis_of_a_layer_is_emptied_with_its_partners(with_no_inputs, outcome):
    def linear(x, weight, bias):
        return x @ weight.T + bias if x.shape[-1] else with_no_inputs(x, bias)

    found = results(backend_with("linear", linear), "linear/float32/empty-axis-*/eager/output")
    assert {result.case: result.outcome for result in found} == {
        "empty-axis-0-of-x": "pass",
        "empty-axis-1-of-x": "pass",
        "empty-axis-2-of-x": outcome,
        "empty-axis-0-of-weight": "pass",
    }


def test_shapes_that_only_an_optional_input_shows_to_differ_are_caught():
    def attention(query, key, value, mask):
        scores = query @ key.swapaxes(-1, -2) + (0 if mask is None else mask)
        weights = np.exp(scores)[..., : value.shape[-2]] if mask is None else np.exp(scores)
        return weights / weights.sum(-1, keepdims=True) @ value

    name = "scaled_dot_product_attention"
    found = results(backend_with(name, attention), f"{name}/float32/invalid-rows-of-value*/eager")
    assert [(result.case, result.outcome) for result in found] == [
        ("invalid-rows-of-value", "pass"),
        ("invalid-rows-of-value-bare", "wrong"),
    ]


def test_an_index_is_out_of_range_even_where_nothing_is_taken():
    with pytest.raises(IndexError):
        catalog_op("take").reference(np.zeros((0, 3)), np.array([3]), axis=1)


def test_an_axis_that_is_squeezed_away_is_caught():
    backend = backend_with("linear", lambda x, weight, bias: np.squeeze(x @ weight.T + bias))
    found = results(backend, "linear/float32/rank-unit-*/eager/output")
    assert [result.case for result in found if result.outcome == "wrong"] == [
        "rank-unit-axis-0-of-x",
        "rank-unit-axis-1-of-x",
        "rank-unit-axis-0-of-weight",
    ]
