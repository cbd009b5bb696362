"""The references of fused layers and mixtures of experts, against compositions of PyTorch's own ops."""

import numpy as np
import pytest
import torch
from onnx import helper
from onnx.reference import ReferenceEvaluator
from torch.nn import functional

from optest.catalog import catalog_op
from optest.oracle.subject import Subject
from optest.probes import cases_of

pytestmark = pytest.mark.xdist_group("fused")

ACTIVATIONS = {
    "relu": functional.relu,
    "silu": functional.silu,
    "gelu": functional.gelu,
    "gelu_tanh": lambda x: functional.gelu(x, approximate="tanh"),
}


def rms_norm(x, weight=None, *, eps, axis=-1, weight_offset=0, weight_dtype=None):
    return functional.rms_norm(x, x.shape[axis:], None if weight is None else weight + weight_offset, eps)


def layer_norm(x, weight, bias=None, *, eps, axis=-1, return_statistics=False):
    outputs = torch.native_layer_norm(x, x.shape[axis:], weight, bias, eps)
    return outputs if return_statistics else outputs[0]


def plus(x, bias):
    return x if bias is None else x + bias


def gated_rms_norm(x, gate, weight, *, eps, gate_first):
    share = functional.silu(gate)
    return rms_norm(x * share, weight, eps=eps) if gate_first else rms_norm(x, weight, eps=eps) * share


def modulated_norm(x, weight, scale, shift, *, eps, centred):
    normalised = (layer_norm if centred else rms_norm)(x, weight, eps=eps).transpose(0, 1)
    return plus(normalised * (1 + scale), shift).transpose(0, 1)


def poly_norm(x, weight, bias, *, eps):
    return plus(torch.stack([rms_norm(power, eps=eps) for power in (x * x * x, x * x, x)], -1) @ weight, bias)


def gated_mlp(x, gate, up, down, *, activation):
    return functional.linear(
        ACTIVATIONS[activation](functional.linear(x, gate)) * functional.linear(x, up), down
    )


def cross_entropy(x, target, weight, *, softcap, z_loss, **attrs):
    x = x if softcap is None else softcap * torch.tanh(x / softcap)
    loss = functional.cross_entropy(x, target, weight, **attrs)
    if not z_loss:
        return loss
    squares = x.logsumexp(1, keepdim=True).square().expand_as(x)
    attrs.pop("label_smoothing")
    return loss - z_loss * functional.nll_loss(squares, target, **attrs)


def hyper_connection_mix(streams, logits, branch, gates, *, iterations, eps):
    matrix = logits.softmax(-1) + eps
    for step in range(iterations):
        matrix = matrix / (matrix.sum(2, keepdim=True) + eps) if step else matrix
        matrix = matrix / (matrix.sum(1, keepdim=True) + eps)
    return torch.einsum("toi,tih->toh", matrix, streams) + torch.einsum("to,th->toh", gates, branch)


def clamped_swiglu(x, y, *, alpha, limit):
    return functional.silu(alpha * x.clamp(max=limit)) / alpha * (y.clamp(-limit, limit) + 1)


def xielu(x, *, alpha_p, alpha_n, beta, eps):
    return torch.where(x > 0, alpha_p * x * x, alpha_n * (x.clamp(max=eps).expm1() - x)) + beta * x


def sparsemax(x, *, axis):
    """The support is found by counting, as in Martins and Astudillo's algorithm."""
    rows = x.movedim(axis, -1)
    rows = rows - rows.amax(-1, keepdim=True).detach()
    ordered = rows.sort(-1, descending=True).values
    sums = ordered.cumsum(-1) - 1
    count = (ordered * torch.arange(1, rows.shape[-1] + 1) > sums).sum(-1, keepdim=True).clamp(min=1)
    return (rows - sums.gather(-1, count - 1) / count).relu().movedim(-1, axis)


def fused_moe(x, gate_up, down, ids, weights, *, activation):
    gate, up = torch.einsum("tsih,th->tsi", gate_up[ids], x).chunk(2, -1)
    return torch.einsum("tshi,tsi,ts->th", down[ids], ACTIVATIONS[activation](gate) * up, weights)


def renormalized(weights, renormalize):
    return weights / weights.sum(-1, keepdim=True) if renormalize else weights


def moe_topk_softmax(logits, *, k, renormalize):
    weights, ids = logits.softmax(-1).topk(k)
    return renormalized(weights, renormalize), ids


def moe_grouped_topk(logits, bias, *, k, groups, kept_groups, renormalize, scale):
    biased = (logits.sigmoid() + bias).unflatten(1, (groups, -1))
    kept = functional.one_hot(biased.topk(2).values.sum(-1).topk(kept_groups).indices, groups).sum(1)
    ids = biased.masked_fill(kept[..., None] == 0, -torch.inf).flatten(1).topk(k).indices
    return scale * renormalized(logits.sigmoid().gather(1, ids), renormalize), ids


def moe_permute(x, ids, *, num_experts):
    picks = functional.one_hot(ids, num_experts).permute(2, 0, 1)
    places = (picks.flatten().cumsum(0).view(picks.shape) * picks).sum(0) - 1
    return x[picks.nonzero()[:, 1]], places, picks.sum((1, 2))


def moe_align_block_size(ids, *, num_experts, block_size):
    own = [(ids.flatten() == expert).nonzero()[:, 0] for expert in range(num_experts)]
    padded = [functional.pad(one, (0, -len(one) % block_size), value=ids.numel()) for one in own]
    experts = [torch.full([len(one) // block_size], expert) for expert, one in enumerate(padded)]
    return torch.cat(padded).to(ids.dtype), torch.cat(experts).to(ids.dtype)


def moe_aux_loss(probabilities, ids):
    experts = probabilities.shape[1]
    shares = functional.one_hot(ids, experts).to(probabilities.dtype).mean(0)
    return experts * (shares * probabilities.mean(0)).sum()


COMPOSED = {
    "add": torch.add,
    "add_layer_norm": lambda x, residual, *rest, eps: (
        layer_norm(x + residual, *rest, eps=eps),
        x + residual,
    ),
    "add_rms_norm": lambda x, residual, weight, **attrs: (
        rms_norm(x + residual, weight, **attrs),
        x + residual,
    ),
    "addmm": lambda c, a, b, **attrs: (torch.addmm if a.ndim == 2 else torch.baddbmm)(c, a, b, **attrs),
    "bilinear": functional.bilinear,
    "dynamic_tanh": lambda x, alpha, weight, bias: plus(weight * torch.tanh(alpha * x), bias),
    "gather_matmul": lambda x, weight, ids, bias: plus(
        torch.einsum("tk,tskn->tsn", x, weight[ids]), None if bias is None else bias[ids]
    ),
    "geglu": lambda x, y, *, approximate: functional.gelu(x, approximate=approximate) * y,
    "grouped_matmul": lambda x, weight, sizes: torch.cat(
        [rows @ matrix for rows, matrix in zip(x.split(sizes.tolist()), weight, strict=True)]
    ),
    "hardmax": lambda x, *, axis: torch.zeros_like(x).scatter(axis, x.argmax(axis, keepdim=True), 1),
    "linear_activation": lambda *inputs, activation: ACTIVATIONS[activation](functional.linear(*inputs)),
    "linear_cross_entropy": lambda x, weight, target, bias, **attrs: cross_entropy(
        functional.linear(x, weight, bias), target, None, **attrs
    ),
    "local_response_norm": lambda x, *, bias, **attrs: functional.local_response_norm(x, k=bias, **attrs),
    "maxout": lambda x, *, groups: functional.max_pool3d(x[:, None], (groups, 1, 1))[:, 0],
    "moe_unpermute": lambda rows, places, weights: functional.embedding_bag(
        places, rows, mode="sum", per_sample_weights=weights
    ),
    "normalize": lambda x, *, p, axis, eps: functional.normalize(x, p, axis, eps),
    "quick_gelu": lambda x: x * torch.sigmoid(1.702 * x),
    "reglu": lambda x, y: x.relu() * y,
    "relu_squared": lambda x: x.relu().square(),
    "snake": lambda x, alpha: x + (alpha[:, None] * x).sin().square() / alpha[:, None],
    "soft_cross_entropy": functional.cross_entropy,
    "softcap": lambda x, *, cap: cap * torch.tanh(x / cap),
    "threshold": functional.threshold,
} | {
    function.__name__: function
    for function in (
        *(clamped_swiglu, cross_entropy, fused_moe, gated_mlp, gated_rms_norm, hyper_connection_mix),
        *(modulated_norm, moe_align_block_size, moe_aux_loss, moe_grouped_topk, moe_permute),
        *(moe_topk_softmax, poly_norm, layer_norm, rms_norm, sparsemax, xielu),
    )
}


def ordinary_subjects(name):
    op = catalog_op(name)
    cases = [
        case
        for case in cases_of(op, "float64" if "float64" in op.dtypes else op.dtypes[-1])
        if case.name.startswith("ordinary") or case.name in ("empty-groups", "empty-experts")
    ]
    assert cases
    return [Subject(op, case) for case in cases if case.number_at is None]


def assert_agrees(subject, theirs):
    for ours, undefined, got in zip(subject.arrays, subject.unspecified, theirs, strict=True):
        assert got.shape == ours.shape, subject.case.name
        np.testing.assert_allclose(ours[~undefined], got[~undefined], 1e-10, 1e-12, err_msg=subject.case.name)


@pytest.mark.parametrize("name", sorted(COMPOSED))
def test_reference_agrees_with_pytorch(name):
    for subject in ordinary_subjects(name):
        tensors = [None if array is None else torch.tensor(array) for array in subject.case.inputs]
        result = COMPOSED[name](*tensors, **subject.case.attrs)
        assert_agrees(subject, [y.numpy() for y in (result if isinstance(result, tuple) else [result])])


def test_gather_matmul_is_onnxs_grouped_matmul():
    for subject in ordinary_subjects("gather_matmul"):
        feed = {f"x{at}": array for at, array in enumerate(subject.case.inputs) if array is not None}
        node = helper.make_node("GroupedMatMul", list(feed), ["y"])
        assert_agrees(subject, ReferenceEvaluator(node).run(None, feed))
