"""The distributions in the random ops' specs, and the token filters, against SciPy and PyTorch."""

from itertools import permutations

import numpy as np
import pytest
import torch
from harness import backend_with, results
from scipy import stats

from optest import TorchBackend
from optest.catalog import catalog_op
from optest.model import keywords

RNG = np.random.default_rng(0)
REALS, COUNTS = RNG.uniform(0.01, 0.99, 40), RNG.integers(0, 7, 40) * 1.0
PROBS = RNG.dirichlet(np.ones(13), 40)


def spec_call(function, name, *arguments, **attrs):
    return function(*arguments, **keywords(function, catalog_op(name).defaults() | attrs, "float64"))


def cdf(name, *arguments, **attrs):
    return spec_call(catalog_op(name).cdf, name, *arguments, **attrs)


def reference(name, *arguments, **attrs):
    return spec_call(catalog_op(name).reference, name, *arguments, **attrs)


@pytest.mark.parametrize(
    ("name", "inputs", "attrs", "law"),
    [
        ("uniform", (), {"low": -1, "high": 3}, stats.uniform(-1, 4)),
        ("normal", (), {"mean": 1, "std": 3}, stats.norm(1, 3)),
        (
            "truncated_normal",
            (),
            {"mean": 1, "std": 2, "low": 0, "high": 4},
            stats.truncnorm(-0.5, 1.5, 1, 2),
        ),
        ("exponential", (), {"rate": 4}, stats.expon(scale=0.25)),
        ("standard_gamma", (COUNTS + 0.5,), {}, stats.gamma(COUNTS + 0.5)),
    ],
)
def test_continuous_distributions(name, inputs, attrs, law):
    np.testing.assert_allclose(cdf(name, REALS, *inputs, **attrs), law.cdf(REALS), 1e-12)


@pytest.mark.parametrize(
    ("name", "draws", "inputs", "attrs", "law"),
    [
        ("bernoulli", COUNTS % 2, (REALS,), {}, stats.bernoulli(REALS)),
        ("dropout", COUNTS % 2, (REALS,), {"p": 0.3}, stats.bernoulli(0.7)),
        ("poisson", COUNTS, (5 * REALS,), {}, stats.poisson(5 * REALS)),
        ("randint", COUNTS, (), {"low": -2, "high": 7}, stats.randint(-2, 7)),
    ],
)
def test_discrete_distributions(name, draws, inputs, attrs, law):
    np.testing.assert_allclose(
        cdf(name, draws, *inputs, **attrs), [law.cdf(draws - 1), law.cdf(draws)], 1e-12
    )


def test_every_permutation_has_its_own_cell_of_the_same_size():
    for rank, order in enumerate(permutations(range(5))):
        low, high = cdf("randperm", np.array(order), n=5, dtype="int64")
        widths = np.cumprod([1, *(high - low)])
        np.testing.assert_allclose([low @ widths[:-1], widths[-1]], [rank / 120, 1 / 120])


def nucleus(probs, top_k, top_p):
    """From the least likely up, as serving engines write it."""
    ranked, order = probs.sort(-1)
    ranked[..., : -(top_k or probs.shape[-1])] = 0
    dropped = (ranked / ranked.sum(-1, keepdim=True)).cumsum(-1) <= 1 - top_p
    dropped[..., -1] = False
    return torch.zeros_like(probs).scatter(-1, order, ranked.masked_fill(dropped, 0))


def test_filters():
    probs, tokens = torch.from_numpy(PROBS), torch.from_numpy(RNG.integers(13, size=(40, 9)))
    logits = probs.log() + 3
    kept, seen = nucleus(probs, None, 0.7), logits.gather(-1, tokens)
    for got, right in [
        (reference("top_p_renorm", PROBS, top_p=0.7), kept / kept.sum(-1, keepdim=True)),
        (
            reference("top_k_mask", logits.numpy(), top_k=4),
            torch.full_like(logits, -torch.inf).scatter(-1, *logits.topk(4)[::-1]),
        ),
        (
            reference("repetition_penalty", logits.numpy(), tokens.numpy(), penalty=1.3),
            logits.scatter(-1, tokens, torch.where(seen < 0, seen * 1.3, seen / 1.3)),
        ),
    ]:
        np.testing.assert_allclose(got, right, 1e-14)


def test_attention_dropout():
    """PyTorch's mask is read off with the identity for a value, and must then explain another value."""
    query, key, value = torch.from_numpy(RNG.normal(size=(3, 2, 2, 6, 6)))

    def attended(value):
        torch.manual_seed(0)
        return torch.nn.functional.scaled_dot_product_attention(query, key, value, None, 0.3, True).numpy()

    kept = attended(torch.eye(6).double().expand_as(value)) != 0
    arrays = (x.numpy() for x in (query, key, value))
    got = reference("attention_dropout", *arrays, p=0.3, is_causal=True, noise=lambda shape: 1.0 * kept)
    np.testing.assert_allclose(got, attended(value), 1e-12)


def drawn(weights):
    return torch.multinomial(weights, 1)[..., 0]


def speculative(draft_probs, draft_tokens, target_probs):
    out = torch.full((len(draft_tokens), target_probs.shape[1]), -1)
    going = torch.ones(len(out), dtype=bool)
    for at, token in enumerate(draft_tokens.T):
        p, q = draft_probs[:, at], target_probs[:, at]
        accepted = torch.rand(len(out)) < (q / p).gather(-1, token[:, None])[:, 0]
        out[going, at] = torch.where(accepted, token, drawn((q - p).clamp(min=1e-30)))[going]
        going &= accepted
    out[going, -1] = drawn(target_probs[:, -1])[going]
    return out


SAMPLERS = {
    "multinomial": lambda probs, **attrs: torch.multinomial(
        probs, attrs["num_samples"], attrs["replacement"]
    ),
    "top_k_top_p_sampling": lambda probs, *, top_k, top_p: drawn(nucleus(probs, top_k, top_p)),
    "min_p_sampling": lambda probs, *, min_p: drawn(probs * (probs >= min_p * probs.amax(-1, keepdim=True))),
    "speculative_sampling": speculative,
}


@pytest.mark.parametrize("name", SAMPLERS)
def test_token_draws_made_with_torch_follow_the_specs(name):
    torch.manual_seed(0)
    backend = backend_with(name, SAMPLERS[name], kind=TorchBackend)
    assert [r.outcome for r in results(backend, f"{name}/float32/sample/eager/output")] == ["pass"]


class Regrets(torch.autograd.Function):
    """A dropout whose backward pass draws a mask of its own."""

    @staticmethod
    def forward(ctx, x):
        return torch.nn.functional.dropout(x)

    @staticmethod
    def backward(ctx, cotangent):
        return torch.nn.functional.dropout(cotangent)


@pytest.mark.parametrize(
    ("kernel", "outcome"),
    [(lambda x: torch.nn.functional.dropout(x), "pass"), (lambda x: Regrets.apply(x), "wrong")],
)
def test_a_kernel_on_the_global_generator_has_its_gradient_checked(kernel, outcome):
    torch.manual_seed(0)
    found = results(backend_with("dropout", kernel, kind=TorchBackend), "dropout/float32/ordinary/*g*/grad")
    assert {r.mode: r.outcome for r in found} == dict.fromkeys(("eager", "graph"), outcome)
