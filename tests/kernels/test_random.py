"""Samplers with real bugs are caught, and sound ones of other designs than the references' are not."""

import ml_dtypes
import numpy as np
import pytest
from harness import backend_with, failures, first_failure, results
from numpy.random import default_rng

SINGLE = np.float32


def uniforms(seed, shape):
    return default_rng(seed).random(shape, SINGLE)


def masking(source=uniforms, scaled=True):
    """Dropout, which is also its own backward pass."""

    def dropout(x, *, p, training, seed):
        if not training:
            return x.copy()
        scale = SINGLE(1) / (SINGLE(1) - SINGLE(p)) if scaled and p < 1 else SINGLE(1)
        return (x.astype(SINGLE) * (source(seed, x.shape) >= SINGLE(p)) * scale).astype(x.dtype)

    return dropout


def dropout_backend(forward, backward=None, **options):
    backward = backward or forward
    return backend_with("dropout", forward, lambda g, x, **attrs: backward(g, **attrs), **options)


def one_mask_for_every_row(seed, shape):
    return uniforms(seed, shape[-1:])


def offsets_within_the_block(seed, shape):
    return np.resize(uniforms(seed, 4096), shape)


def seed_plus_offset(seed, shape):
    start = seed % 2**16
    return uniforms(0, start + int(np.prod(shape)))[start:].reshape(shape)


def keeps_its_last_column(seed, shape):
    return np.where(np.arange(shape[-1]) == shape[-1] - 1, 1, uniforms(seed, shape))


@pytest.mark.parametrize(
    ("kernel", "case", "symptom", "rule"),
    [
        (masking(scaled=False), "ordinary/eager/output", "values", "gross"),
        (masking(lambda seed, shape: uniforms(seed, shape) + 0.01), "sample", "distribution", "frequency"),
        (masking(one_mask_for_every_row), "sample", "dependence", "neighbours"),
        (masking(offsets_within_the_block), "sample", "dependence", "period"),
        (masking(keeps_its_last_column), "sample", "distribution", "place"),
        (masking(lambda seed, shape: uniforms(0, shape)), "sample", "dependence", "calls"),
        (masking(seed_plus_offset), "sample", "dependence", "calls"),
        (masking(lambda seed, shape: uniforms(None, shape)), "ordinary/eager/repeat", "seed", ""),
    ],
)
def test_a_faulty_dropout_is_caught_and_named(kernel, case, symptom, rule):
    found = first_failure(dropout_backend(kernel), f"dropout/float32/{case}")
    assert (found.outcome, found.symptom, found.rule) == ("wrong", symptom, rule), found.message


@pytest.mark.parametrize(
    "backward", [masking(lambda seed, shape: uniforms(seed + 1, shape)), masking(scaled=False)]
)
def test_a_backward_pass_must_have_the_mask_and_scale_of_its_forward_pass(backward):
    found = first_failure(dropout_backend(masking(), backward), "dropout/float32/ordinary")
    assert (found.check, found.severity) == ("grad", "critical")


@pytest.mark.parametrize("cases", ["float32/ordinary-p=*", "bfloat16/ordinary", "bfloat16/sample-p=0.002"])
def test_a_sound_dropout_passes(cases):
    found = results(dropout_backend(masking()), f"dropout/{cases}", strict=True)
    assert {r.outcome for r in found} == {"pass"}


def test_a_mask_that_multiplies_may_leave_nan_where_it_drops():
    assert not failures(results(dropout_backend(masking()), "dropout/float32/special-values*/eager/output"))


def test_a_kernel_without_a_seed_is_judged_but_for_the_same_draw():
    rng, masks = default_rng(0), []

    def remembered(seed, shape):
        masks.append(rng.random(shape))
        return masks[-1]

    def backend(backward):
        forward = masking(remembered)
        return backend_with(
            "dropout",
            lambda x, *, p: forward(x, p=p, training=True, seed=None),
            lambda g, x, *, p: masking(backward)(g, p=p, training=True, seed=None),
        )

    found = results(backend(lambda seed, shape: masks[-1]), "dropout/float32/ordinary", crossed=True)
    assert {r.check: r.outcome for r in found} == {
        **dict.fromkeys(["output", "grad", "memory", "distribution"], "pass"),
        "repeat": "unsupported",
    }
    assert first_failure(backend(remembered), "dropout/float32/ordinary").check == "grad"


def test_a_generator_that_never_advances_is_caught():
    backend = backend_with("dropout", lambda x, *, p: masking()(x, p=p, training=True, seed=7))
    found = first_failure(backend, "dropout/float32/ordinary")
    assert (found.check, found.rule, "takes no seed" in found.message) == ("distribution", "calls", True)


@pytest.mark.parametrize("options", [{"out": True}, {"in_place": "x"}])
def test_a_dropout_that_writes_its_result_has_its_gradient_checked(options):
    def kernel(x, *, p, training, seed, out=None):
        (x if out is None else out)[...] = masking()(x, p=p, training=training, seed=seed)

    found = results(dropout_backend(kernel, masking(), **options), "dropout/float32/ordinary", crossed=True)
    assert {r.outcome for r in found} == {"pass"} and "grad" in {r.check for r in found}


def test_uniform_numbers_in_a_half_type_are_imprecise_unless_declared():
    def bernoulli(probs, *, seed):
        return (np.floor(uniforms(seed, probs.shape) * 256) / 256 < probs).astype(probs.dtype)

    def outcome(dtype, **options):
        backend = backend_with("bernoulli", bernoulli, **options)
        return results(backend, f"bernoulli/{dtype}/sample-rare/eager/output")[0].outcome

    assert (outcome("bfloat16"), outcome("float32")) == ("imprecise", "wrong")
    assert outcome("float32", precision={"intermediates": "bfloat16"}) == "pass"


def searched(weights, u):
    """A running sum in float32, in the order of the tokens."""
    running = np.cumsum(weights.astype(SINGLE), -1)
    target = u[..., None] * running[..., -1:]
    return np.minimum((running <= target).sum(-1), (running < running[..., -1:]).sum(-1))


def by_search(pick=searched):
    def multinomial(probs, *, num_samples, replacement, seed):
        left, tokens = probs.astype(SINGLE), []
        for u in uniforms(seed, (num_samples, *probs.shape[:-1])):
            tokens.append(pick(left, np.asarray(u)))
            left = left * (replacement | (np.arange(left.shape[-1]) != tokens[-1][..., None]))
        return np.stack(tokens, -1)

    return multinomial


def by_race(probs, *, num_samples, replacement, seed):
    rng, wide = default_rng(seed), probs.astype(float)
    if replacement:
        return np.stack(
            [np.argmax(wide / rng.exponential(size=wide.shape), -1) for _ in range(num_samples)], -1
        )
    return np.argsort(-wide / rng.exponential(size=wide.shape), -1)[..., :num_samples]


def with_repeats(probs, *, num_samples, replacement, seed):
    return by_search()(probs, num_samples=num_samples, replacement=True, seed=seed)


@pytest.mark.parametrize(
    ("kernel", "case", "symptom"),
    [
        (by_search(lambda w, u: np.maximum(searched(w, u) - 1, 0)), "ordinary", "support"),
        (by_search(lambda w, u: searched(w, u) + 1), "ordinary", "support"),
        (by_search(lambda w, u: searched(w + SINGLE(1e-4) * (w == 0), u)), "sample-masked-tokens", "support"),
        (by_search(lambda w, u: searched(w**1.05, u)), "sample", "distribution"),
        (by_search(lambda w, u: searched(w, u * 0 + u.flat[0])), "sample-equal-rows", "distribution"),
        (with_repeats, "ordinary", "support"),
    ],
    ids=["one too low", "one too high", "zero weight", "biased", "one number for all rows", "repeats"],
)
def test_a_faulty_multinomial_is_caught(kernel, case, symptom):
    found = first_failure(backend_with("multinomial", kernel), f"multinomial/float32/{case}")
    assert (found.outcome, found.symptom) == ("wrong", symptom), found.message


@pytest.mark.parametrize(("kernel", "dtype"), [(by_search(), "float32"), (by_race, "bfloat16")])
def test_a_sound_multinomial_passes(kernel, dtype):
    backend = backend_with("multinomial", kernel)
    for cases in ("ordinary*", "more-samples*/eager/output"):
        assert {r.outcome for r in results(backend, f"multinomial/{dtype}/{cases}", strict=True)} == {"pass"}


def by_sorting(probs, top_k, top_p, with_boundary=True):
    """It cuts among ties, where the reference keeps them."""
    order = np.argsort(-probs.astype(SINGLE), -1)
    ranked = np.take_along_axis(probs.astype(SINGLE), order, -1)
    ranked[..., top_k or probs.shape[-1] :] = 0
    running = np.cumsum(ranked, -1)
    cut = running - ranked * with_boundary >= top_p * running[..., -1:]
    cut[..., 0] = False
    kept = np.empty_like(ranked)
    np.put_along_axis(kept, order, ranked * ~cut, -1)
    return kept


def by_threshold(probs, top_k, top_p):
    """A bisection with no sort, which takes the rows to sum to 1."""
    probs = probs.astype(SINGLE)
    low, high = np.zeros((len(probs), 1), SINGLE), probs.max(-1, keepdims=True)
    for _ in range(50):
        middle = (low + high) / 2
        enough = (probs * (probs > middle)).sum(-1, keepdims=True) >= top_p
        low, high = np.where(enough, middle, low), np.where(enough, high, middle)
    return probs * (probs > low)


def renorm(filtered):
    def kernel(probs, *, top_p):
        kept = filtered(probs, None, top_p)
        return (kept / kept.sum(-1, keepdims=True)).astype(probs.dtype)

    return backend_with("top_p_renorm", kernel)


def sampler(filtered):
    def kernel(probs, *, top_k, top_p, seed):
        return searched(filtered(probs, top_k, top_p), uniforms(seed, len(probs)))

    return backend_with("top_k_top_p_sampling", kernel)


def without_the_boundary(probs, top_k, top_p):
    return by_sorting(probs, top_k, top_p, with_boundary=False)


@pytest.mark.parametrize(
    ("filtered", "symptom"),
    [
        (without_the_boundary, "distribution"),
        (lambda probs, k, p: by_sorting(probs, k + 1, p), "support"),
        (lambda probs, k, p: by_sorting(by_sorting(probs, None, p), k, 1), "support"),
    ],
    ids=["drops the boundary token", "one more than k", "top-p before top-k"],
)
def test_a_faulty_filter_before_sampling_is_caught(filtered, symptom):
    found = first_failure(sampler(filtered), "top_k_top_p_sampling/bfloat16/ordinary")
    assert (found.outcome, found.symptom) == ("wrong", symptom), found.message


@pytest.mark.parametrize(("dtype", "filtered"), [("float32", by_threshold), ("bfloat16", by_sorting)])
def test_sound_filters_pass_wherever_they_cut_ties(dtype, filtered):
    for backend, pattern in [
        (sampler(by_sorting), f"top_k_top_p_sampling/{dtype}/ordinary*"),
        (sampler(by_sorting), f"top_k_top_p_sampling/{dtype}/crossed*tied-tokens/eager/output"),
        (renorm(filtered), f"top_p_renorm/{dtype}/ordinary*"),
        (renorm(filtered), f"top_p_renorm/{dtype}/crossed*tied-tokens/eager/output"),
    ]:
        assert {r.outcome for r in results(backend, pattern, crossed=True, strict=True)} == {"pass"}, pattern


@pytest.mark.parametrize(
    "backend",
    [
        renorm(without_the_boundary),
        backend_with("top_p_renorm", lambda x, *, top_p: by_sorting(x, None, top_p)),
    ],
)
def test_a_faulty_renormalisation_is_caught(backend):
    assert first_failure(backend, "top_p_renorm/float32/ordinary").outcome == "wrong"


def top_k_mask(extra=0, fill=-np.inf):
    def kernel(logits, *, top_k):
        out, losers = logits.copy(), np.argsort(-logits.astype(SINGLE), -1)[:, top_k + extra :]
        np.put_along_axis(out, losers, fill, -1)
        return out

    return backend_with("top_k_mask", kernel)


def test_top_k_mask_may_cut_ties_but_must_leave_k_and_minus_infinity():
    assert not failures(results(top_k_mask(), "top_k_mask/bfloat16", strict=True))
    for faulty in (top_k_mask(extra=1), top_k_mask(extra=-1), top_k_mask(fill=-1e30)):
        assert first_failure(faulty, "top_k_mask/float32/ordinary").outcome == "wrong"


def test_a_uniform_number_must_not_round_up_to_one():
    def uniform(*, shape, dtype, seed):
        return uniforms(seed, shape).astype(ml_dtypes.bfloat16)

    found = first_failure(backend_with("uniform", uniform), "uniform/bfloat16/sample")
    assert (found.symptom, "= 1." in found.message) == ("support", True)


def box_muller(second=np.sin):
    def normal(*, shape, mean, std, dtype, seed):
        size = int(np.prod(shape))
        radius, angle = uniforms(seed, (2, size // 2 + 1))
        pairs = np.sqrt(-2 * np.log1p(-radius)) * np.stack([f(2 * np.pi * angle) for f in (np.cos, second)])
        return (mean + std * pairs.T.ravel()[:size].reshape(shape)).astype(dtype)

    return backend_with("normal", normal)


def test_box_muller_passes_unless_its_pairs_are_related():
    for dtype in ("float32", "bfloat16"):
        assert {r.outcome for r in results(box_muller(), f"normal/{dtype}/sample-mean*", strict=True)} == {
            "pass"
        }
    assert first_failure(box_muller(np.cos), "normal/float32/sample").rule == "neighbours"


def test_a_remainder_of_random_bits_is_biased_on_a_wide_range():
    def randint(*, shape, low, high, dtype, seed):
        return (low + default_rng(seed).integers(2**32, size=shape) % (high - low)).astype(dtype)

    found = results(backend_with("randint", randint), "randint/int32/sample-high*/eager/output")
    assert {r.case: r.outcome for r in found} == {
        "sample-high=100": "pass",
        "sample-high=1500000000": "wrong",
    }


def test_a_shuffle_that_never_leaves_an_element_in_place_is_caught():
    def cyclic(*, n, dtype, seed):
        order, rng = np.arange(n, dtype=dtype), default_rng(seed)
        for i in range(n - 1):
            j = rng.integers(i + 1, n)
            order[[i, j]] = order[[j, i]]
        return order

    assert first_failure(backend_with("randperm", cyclic), "randperm/int64/short*").check == "distribution"


def attention_backend(mask_of=uniforms, backward_mask_of=uniforms):
    """Its weights are rounded to the inputs' dtype before they meet the values, as on tensor cores."""

    def parts(query, key, p, is_causal, seed, source):
        logits = query.astype(SINGLE) @ key.astype(SINGLE).mT * SINGLE(query.shape[-1] ** -0.5)
        raw = np.exp(logits - logits.max(-1, keepdims=True)) * (
            np.tri(*logits.shape[-2:], dtype=bool) | ~np.bool_(is_causal)
        )
        return raw / raw.sum(-1, keepdims=True), (source(seed, raw.shape) >= p) / SINGLE(1 - p)

    def forward(query, key, value, *, p, is_causal, seed):
        weights, mask = parts(query, key, p, is_causal, seed, mask_of)
        return ((weights * mask).astype(value.dtype).astype(SINGLE) @ value.astype(SINGLE)).astype(
            value.dtype
        )

    def backward(g, query, key, value, *, p, is_causal, seed):
        weights, mask = parts(query, key, p, is_causal, seed, backward_mask_of)
        g, q, k, v = (x.astype(SINGLE) for x in (g, query, key, value))
        mean = (g * forward(query, key, value, p=p, is_causal=is_causal, seed=seed)).sum(-1, keepdims=True)
        of_logits = weights * (g @ v.mT * mask - mean) * SINGLE(q.shape[-1] ** -0.5)
        return [x.astype(query.dtype) for x in (of_logits @ k, of_logits.mT @ q, (weights * mask).mT @ g)]

    return backend_with("attention_dropout", forward, backward, precision={"intermediates": "bfloat16"})


def test_attention_must_draw_for_each_head_and_find_its_mask_again():
    def for_one_head(seed, shape):
        return np.broadcast_to(uniforms(seed, shape[-2:]), shape)

    def transposed(seed, shape):
        return uniforms(seed, (*shape[:-2], shape[-1], shape[-2])).mT

    pattern = "attention_dropout/bfloat16/ordinary"
    assert {r.outcome for r in results(attention_backend(), pattern, strict=True)} == {"pass"}
    assert first_failure(attention_backend(for_one_head, for_one_head), pattern).rule == "neighbours"
    assert first_failure(attention_backend(uniforms, transposed), pattern).check == "grad"
