"""Fused layers and mixtures of experts: kernels with real bugs, and sound ones of other designs."""

from functools import partial, wraps

import numpy as np
import pytest
from harness import backend_with, first_failure, results
from scipy import special

TILE = 16


def in_float32(kernel):
    """As a GPU kernel does: it loads as float32, and stores in the dtype of its first input."""

    def cast(array, dtype):
        return array if array is None or array.dtype.kind in "iu" else np.asarray(array).astype(dtype)

    @wraps(kernel)
    def loading(*inputs, **attrs):
        with np.errstate(all="ignore"):
            result = kernel(*(cast(x, np.float32) for x in inputs), **attrs)
            outputs = tuple(cast(y, inputs[0].dtype) for y in (result if type(result) is tuple else [result]))
        return outputs if len(outputs) > 1 else outputs[0]

    return loading


def rounded(x):
    return x.astype("bfloat16").astype(np.float32)


def grouped_matmul(x, weight, sizes, *, _bug=""):
    """A tile of rows at a time, masked at its group's end."""
    out, start = np.zeros((len(x), weight.shape[2]), np.float32), 0
    for group, size in enumerate(sizes[sizes > 0] if _bug == "empty group shifts the rest" else sizes):
        tiles = size // TILE if _bug == "last tile lost" and size > TILE else -(-size // TILE)
        for first in range(start, start + tiles * TILE, TILE):
            rows = slice(first, min(first + TILE, start + size))
            out[rows] = x[rows] @ weight[group]
        start += size
    return out


def gather_matmul(x, weight, ids, bias, *, _bug=""):
    if _bug == "one-hot mask":
        out = np.einsum(
            "tse,ten->tsn", np.eye(len(weight), dtype=np.float32)[ids], (x @ weight).swapaxes(0, 1)
        )
    else:
        out = np.einsum("tk,tskn->tsn", x, weight[ids])
    return out if bias is None else out + bias[ids[:, :1] if _bug == "first slot's bias" else ids]


def moe_topk_softmax(logits, *, k, renormalize, _bug=""):
    """k passes for the largest. Of tied experts it takes the last, where the reference takes the first."""
    left, tokens = special.softmax(logits, axis=1), np.arange(len(logits))
    weights, ids = np.zeros((len(logits), k), np.float32), np.zeros((len(logits), k), int)
    for slot in range(k):
        ids[:, slot] = left.shape[1] - 1 - left[:, ::-1].argmax(axis=1)
        weights[:, slot] = left[tokens, ids[:, slot]]
        if _bug == "tied experts dropped together":
            left[left == weights[:, [slot]]] = -1
        left[tokens, ids[:, slot]] = 0 if _bug == "picks zeroed" else -1
    if renormalize and _bug != "not renormalised":
        weights /= weights.sum(axis=1, keepdims=True)
    return weights, ids


def moe_grouped_topk(logits, bias, *, k, groups, kept_groups, renormalize, scale, _bug=""):
    """It gives the worst of its picks first."""
    scores = special.expit(logits)
    biased = (scores + bias).reshape(len(logits), groups, len(bias) // groups)
    merits = np.sort(biased)[..., -1 if _bug == "groups ranked by their best" else -2 :].sum(axis=2)
    dropped = merits.argsort().argsort() < groups - kept_groups
    left = np.where(dropped[..., None], 0 if _bug == "groups masked with 0" else -np.inf, biased)
    ids = left.reshape(logits.shape).argsort()[:, -k:]
    weights = np.take_along_axis(scores + bias * (_bug == "biased weights"), ids, 1)
    return scale * (weights / weights.sum(axis=1, keepdims=True) if renormalize else weights), ids


def moe_permute(x, ids, *, num_experts, _bug=""):
    """Counters hand out each expert's rows from the last one down."""
    sizes = np.bincount(ids.ravel(), minlength=num_experts)
    ends, places = sizes.cumsum(), np.zeros_like(ids)
    rows = np.zeros((ids.size, x.shape[1]), x.dtype)
    for (token, slot), expert in np.ndenumerate(ids):
        ends[expert] -= 1
        places[token, slot], rows[ends[expert]] = ends[expert], x[token]
    return rows, places.argsort(None).reshape(ids.shape) if _bug == "inverse places" else places, sizes


def moe_align_block_size(ids, *, num_experts, block_size, _bug=""):
    positions, experts = [], []
    for expert in range(num_experts):
        own = np.flatnonzero(ids == expert)[::-1].tolist()
        blocks = (
            len(own) // block_size + 1 if _bug == "a block too many" and own else -(-len(own) // block_size)
        )
        positions += own + [ids.size] * (blocks * block_size - len(own))
        experts += [expert] * blocks
    return np.array(positions, ids.dtype), np.array(experts, ids.dtype)


def fused_moe(x, gate_up, down, ids, weights, *, _bug="", _stored=np.asarray):
    """A slot at a time, with the router's weight applied before the last product."""
    out = np.zeros_like(x)
    for slot, experts in enumerate(ids.T):
        both = _stored(np.einsum("tih,th->ti", gate_up[experts], x))
        gate, up = np.split(both, 2, axis=1)[:: -1 if _bug == "gate and up swapped" else 1]
        kept = weights[:, [slot]]
        if _bug == "last expert dropped":
            kept = kept * (experts < len(down) - 1)[:, None]
        if _bug == "capacity of 64 tokens":
            kept = kept * (np.tril(experts == experts[:, None]).sum(axis=1, keepdims=True) <= 64)
        out += np.einsum("thi,ti->th", down[experts], _stored(gate * special.expit(gate) * up * kept))
    return out


def add_rms_norm(x, residual, weight, *, eps, weight_offset, _bug="", _stored=np.asarray):
    total = _stored(x + residual)
    squares = np.square(x if _bug == "norm of x" else total).mean(axis=-1, keepdims=True)
    gain = 1 if weight is None else weight + weight_offset * (_bug != "no offset")
    return total * (squares + eps) ** -0.5 * gain, total


def addmm(c, a, b, *, alpha, beta, _bug=""):
    """c starts the accumulator, and the depth is split into tiles."""
    out = np.zeros((*a.shape[:-1], b.shape[-1]), np.float32)
    if beta or _bug == "beta 0 reads c":
        out += beta * c * (alpha if _bug == "alpha scales c" else 1)
    for first in range(0, a.shape[-1], TILE):
        out += alpha * (a[..., first : first + TILE] @ b[..., first : first + TILE, :])
    return out


def geglu(x, y, *, approximate, _bug=""):
    if approximate == "tanh" or _bug == "always tanh":
        return x * (1 + np.tanh(0.7978845608 * x * (1 + 0.044715 * x * x))) / 2 * y
    return x * (1 + special.erf(x * 0.5**0.5)) / 2 * y


def linear_cross_entropy(x, weight, target, bias, *, reduction, ignore_index, softcap, z_loss, _bug=""):
    """An online logsumexp over tiles of classes."""
    peak, total, picked = np.full(len(x), -np.inf, np.float32), *np.zeros((2, len(x)), np.float32)
    for first in range(0, len(weight), TILE):
        raw = x @ weight[first : first + TILE].T + (0 if bias is None else bias[first : first + TILE])
        logits = raw if softcap is None else softcap * np.tanh(raw / softcap)
        is_label = target[:, None] == first + np.arange(logits.shape[1])
        picked += np.where(is_label, raw if _bug == "label not capped" else logits, 0).sum(axis=1)
        higher = np.maximum(peak, logits.max(axis=1))
        total *= 1 if _bug == "sum not rescaled" else np.exp(peak - higher)
        peak, total = higher, total + np.exp(logits - higher[:, None]).sum(axis=1)
    whole, counted = peak + np.log(total), target != ignore_index
    losses = np.where(counted, whole - picked + z_loss * whole**2, 0)
    count = len(x) if _bug == "ignored rows counted" else int(counted.sum())
    return losses if reduction == "none" else losses.sum() / (count if reduction == "mean" else 1)


def normalize(x, *, p, axis, eps, _bug=""):
    length = (np.abs(x) ** p).sum(axis, keepdims=True) ** (1 / p)
    return x * (1 / (length + eps if _bug == "eps added" else np.maximum(length, eps)))


def layer_norm(x, weight, bias, *, eps, return_statistics, _bug=""):
    mean, variance = x.mean(-1, keepdims=True), x.var(-1, keepdims=True)
    inverse = (variance + eps) ** -0.5
    out = (x - mean) * inverse * (1 if weight is None else weight) + (0 if bias is None else bias)
    return (
        (out, mean, variance**-0.5 if _bug == "saved without eps" else inverse) if return_statistics else out
    )


def under_test(kernel, precision=None, **options):
    return backend_with(kernel.__name__, in_float32(partial(kernel, **options)), precision=precision)


@pytest.mark.parametrize(
    ("kernel", "bug", "cases"),
    [
        (grouped_matmul, "empty group shifts the rest", "empty-groups"),
        (grouped_matmul, "last tile lost", "ordinary-off-the-tiles"),
        (gather_matmul, "one-hot mask", "special-values-nan-in-weight"),
        (gather_matmul, "first slot's bias", "ordinary"),
        (moe_topk_softmax, "not renormalised", "ordinary-renormalize*"),
        (moe_topk_softmax, "tied experts dropped together", "ties*"),
        (moe_topk_softmax, "picks zeroed", "magnitude-lone-expert"),
        (moe_grouped_topk, "groups ranked by their best", "ordinary*"),
        (moe_grouped_topk, "groups masked with 0", "ordinary-negative-bias"),
        (moe_grouped_topk, "biased weights", "ordinary"),
        (moe_permute, "inverse places", "ordinary"),
        (moe_align_block_size, "a block too many", "worked"),
        (fused_moe, "gate and up swapped", "ordinary"),
        (fused_moe, "last expert dropped", "ordinary"),
        (fused_moe, "capacity of 64 tokens", "ordinary-one-expert"),
        (add_rms_norm, "norm of x", "ordinary"),
        (add_rms_norm, "no offset", "ordinary-weight_offset*"),
        (addmm, "beta 0 reads c", "special-values-nan-beta*"),
        (addmm, "alpha scales c", "ordinary-alpha*"),
        (geglu, "always tanh", "ordinary"),
        (linear_cross_entropy, "label not capped", "ordinary-softcap*"),
        (linear_cross_entropy, "sum not rescaled", "ordinary-many-classes"),
        (linear_cross_entropy, "ignored rows counted", "ordinary-ignored*"),
        (normalize, "eps added", "ordinary-eps*"),
        (layer_norm, "saved without eps", "ordinary*return_statistics*"),
    ],
    ids=lambda value: getattr(value, "__name__", value),
)
def test_a_bug_is_caught(kernel, bug, cases):
    dtype = "int32" if kernel is moe_align_block_size else "float32"
    pattern = f"{kernel.__name__}/{dtype}/{cases}/eager/output"
    assert first_failure(under_test(kernel, _bug=bug), pattern, crossed=False).outcome == "wrong"
    assert "wrong" not in {result.outcome for result in results(under_test(kernel), pattern)}


def assert_passes(backend, pattern):
    found = results(backend, pattern, strict=True)
    assert "pass" in {result.outcome for result in found}
    assert [r.id for r in found if r.outcome not in ("pass", "unsupported", "inconclusive")] == []


@pytest.mark.parametrize(
    "kernel",
    [
        *(grouped_matmul, gather_matmul, moe_topk_softmax, moe_grouped_topk, moe_permute, fused_moe),
        *(add_rms_norm, addmm, geglu, linear_cross_entropy, normalize),
    ],
    ids=lambda kernel: kernel.__name__,
)
def test_a_sound_kernel_passes_in_a_half_type(kernel):
    assert_passes(under_test(kernel), f"{kernel.__name__}/bfloat16/ordinary*/eager/output")


@pytest.mark.parametrize("kernel", [moe_topk_softmax, moe_grouped_topk], ids=lambda kernel: kernel.__name__)
def test_a_router_may_break_ties_its_own_way(kernel):
    assert_passes(under_test(kernel), f"{kernel.__name__}/float32/ties*/eager/output")


@pytest.mark.parametrize("kernel", [fused_moe, add_rms_norm], ids=lambda kernel: kernel.__name__)
def test_a_kernel_that_rounds_between_its_stages_passes_if_it_says_so(kernel):
    backend = under_test(kernel, {"intermediates": "bfloat16"}, _stored=rounded)
    assert_passes(backend, f"{kernel.__name__}/bfloat16/ordinary*/eager/output")


def test_the_gradient_follows_the_order_that_a_kernel_chose():
    def with_vjp(places_of):
        def vjp(g, x, ids, *, num_experts):
            return g[0][places_of(x, ids, num_experts=num_experts)].sum(axis=1)

        backend = backend_with("moe_permute", moe_permute, vjp)
        return [result.outcome for result in results(backend, "moe_permute/float32/ordinary/eager/grad")]

    assert with_vjp(lambda *inputs, **attrs: moe_permute(*inputs, **attrs)[1]) == ["pass"]
    assert with_vjp(lambda x, ids, **_: ids.argsort(None, stable=True).argsort().reshape(ids.shape)) == [
        "wrong"
    ]


def test_a_float32_weight_reaches_only_a_kernel_that_asks_for_it():
    def rms_norm(x, weight, eps):
        return in_float32(partial(add_rms_norm, eps=eps, weight_offset=0))(x, np.zeros_like(x), weight)[0]

    def as_half(x, weight, *, eps, weight_dtype):
        return rms_norm(x, np.ascontiguousarray(weight).view(x.dtype)[: len(weight)], eps)

    kernels = {
        "pass": lambda x, weight, *, eps, weight_dtype: rms_norm(x, weight, eps),
        "wrong": as_half,
        "unsupported": lambda x, weight, **attrs: rms_norm(x, weight, attrs["eps"]),
    }
    for outcome, kernel in kernels.items():
        pattern = "rms_norm/bfloat16/ordinary-weight_dtype=float32/eager/output"
        assert [result.outcome for result in results(backend_with("rms_norm", kernel), pattern)] == [outcome]


def test_a_large_logit_does_not_excuse_a_loss_that_should_be_zero():
    def with_a_floor(x, target, weight, pos_weight, *, reduction):
        return np.logaddexp(0, x) - x * target + np.float32(1e-5)

    name = "binary_cross_entropy_with_logits"
    [result] = results(
        backend_with(name, with_a_floor), f"{name}/float32/magnitude-sure-and-right/eager/output"
    )
    assert result.outcome in ("wrong", "imprecise")
