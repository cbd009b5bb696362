"""The references of attention, its caches and its positions, against PyTorch's ops and ONNX's evaluator."""

import itertools
import math

import numpy as np
import pytest
import torch
from onnx import helper
from onnx.reference import ReferenceEvaluator
from torch.nn import functional

from optest import dtypes
from optest.catalog import catalog_op
from optest.probes.shapes import inputs_at, ranks_of
from optest.probes.sweep import Sweep
from optest.values import leaves, map_leaves


def attend(query, key, value, bias=0, slopes=None, sinks=None, *, first=0, scale=None, **attrs):
    """Heads come before positions. All but the plain product goes into the mask, and a sink is a key."""
    i, j = torch.arange(query.shape[-2])[:, None] + first, torch.arange(key.shape[-2])
    scale = scale or query.shape[-1] ** -0.5
    logits = scale * query @ key.repeat_interleave(query.shape[-3] // key.shape[-3], -3).mT
    bias = bias + (cap * torch.tanh(logits / cap) - logits if (cap := attrs.get("softcap")) else 0 * logits)
    bias = bias if slopes is None else bias - slopes[:, None, None] * (i - j).abs()
    left, right = attrs.get("window") or (None, None)
    for reach, gap in ((left, i - j), (right, j - i), (0 if attrs.get("is_causal") else None, j - i)):
        bias = bias if reach is None else bias.masked_fill(gap > reach, -math.inf)
    sink = (
        torch.full_like(query[..., :1], -math.inf)
        if sinks is None
        else 0 * query[..., :1] + sinks[:, None, None]
    )
    key, value, logits = (
        *(functional.pad(x, (0, 0, 0, 1)) for x in (key, value)),
        functional.pad(logits, (0, 1)),
    )
    bias = torch.cat([bias, sink], -1)
    out = functional.scaled_dot_product_attention(query, key, value, bias, scale=scale, enable_gqa=True)
    return [out, (logits + bias).logsumexp(-1)][: 1 + attrs.get("return_lse", False)]


def as_bias(allowed):
    return torch.where(allowed, 0.0, -math.inf).double()


def dense(query, key, value, mask, bool_mask, *extras, bottom_right, **attrs):
    bias = (0 if mask is None else mask) + (0 if bool_mask is None else as_bias(bool_mask))
    first = bottom_right * (key.shape[2] - query.shape[2])
    return attend(query, key, value, bias, *extras, first=first, **attrs)


def one_sequence(query, key, value, *extras, **attrs):
    arrays = (x.transpose(0, 1) for x in (query, key, value))
    return [y.transpose(0, 1) for y in attend(*arrays, 0, *extras, first=len(key) - len(query), **attrs)]


def varlen(query, key, value, query_offsets, key_offsets, *extras, **attrs):
    keys, values = (x.tensor_split(key_offsets[1:-1]) for x in (key, value))
    parts = zip(query.tensor_split(query_offsets[1:-1]), keys, values, strict=True)
    return map(torch.cat, zip(*(one_sequence(*part, *extras, **attrs) for part in parts), strict=True))


def unpaged(cache, table, lengths):
    return [cache[pages].flatten(0, 1)[:length] for pages, length in zip(table, lengths, strict=True)]


def paged(query, key_cache, value_cache, table, lengths, *extras, **attrs):
    parts = zip(query, unpaged(key_cache, table, lengths), unpaged(value_cache, table, lengths), strict=True)
    return map(torch.stack, zip(*(one_sequence(*part, *extras, **attrs) for part in parts), strict=True))


def mla(query_latent, query_rotary, latents, rotaries, *pages, **attrs):
    query, keys = torch.cat([query_rotary, query_latent], -1), torch.cat([rotaries, latents], -1)
    return paged(query, keys.unsqueeze(2), latents.unsqueeze(2), *pages, **attrs)


def merge(out_a, lse_a, out_b, lse_b, *, base_two):
    unit = math.log(2 if base_two else math.e)
    both = torch.stack([lse_a, lse_b]) * unit
    out = (both.softmax(0).nan_to_num()[..., None] * torch.stack([out_a, out_b])).sum(0)
    return out, both.logsumexp(0) / unit


def write(first, second, first_cache, second_cache, slots):
    return [
        cache.flatten(0, 1).index_copy(0, slots[slots >= 0], rows[slots >= 0]).view_as(cache)
        for rows, cache in ((first, first_cache), (second, second_cache))
    ]


def gather(cache, table, lengths, *, scale):
    longest = cache.new_zeros(table.shape[1] * cache.shape[1], *cache.shape[2:])
    return [
        torch.nn.utils.rnn.pad_sequence([longest, *unpaged(cache, table, lengths)], True)[1:] * (scale or 1)
    ]


def slots(table, sequences, positions, *, page_size):
    every = (table[..., None] * page_size + torch.arange(page_size)).flatten(1)
    return [every[sequences, positions].masked_fill(positions < 0, -1)]


def evaluated(kind, *inputs, **attrs):
    feeds = {f"x{at}": x.numpy() for at, x in enumerate(inputs) if x is not None}
    return [ReferenceEvaluator(helper.make_node(kind, feeds, ["y"], **attrs)).run(None, feeds)[0]]


def where(sees, query, key, value, **attrs):
    allowed = sees(*torch.tensor(np.indices((*query.shape[:3], key.shape[2]))))
    return attend(query, key, value, as_bias(allowed), **attrs)


def block_sparse(query, key, value, flags, *, block_size, **attrs):
    return where(lambda b, h, i, j: flags[b, h, i // block_size, j // block_size], query, key, value, **attrs)


def topk(query, key, value, indices, **attrs):
    group = query.shape[1] // key.shape[1]
    return where(
        lambda b, h, i, j: (indices[b, h // group, i] == j[..., None]).any(-1), query, key, value, **attrs
    )


def flashmask(query, key, value, bounds, **attrs):
    bias = query.new_zeros(*key.shape[:3], key.shape[2])
    for b, h, j in np.ndindex(*key.shape[:3]):
        own, column = bounds[b, h, j].tolist(), bias[b, h, :, j]
        if len(own) == 2 and not attrs["is_causal"]:
            column[own[0] :] = column[: own[1]] = -math.inf
        else:
            for start, end in itertools.zip_longest(own[0::2], own[1::2]):
                column[start:end] = -math.inf
    return attend(query, key, value, bias.repeat_interleave(query.shape[1] // key.shape[1], 1), **attrs)


def neighborhood(query, key, value, *, kernel_size, dilation, scale):
    """The keys that a convolution of that size reads."""
    impulses, taps = torch.eye(key.shape[2])[:, None], torch.ones(1, 1, kernel_size)
    reached = functional.conv1d(impulses, taps, padding="same", dilation=dilation)[:, 0]
    return attend(query, key, value, as_bias(reached > 0), scale=scale)


def indexer(query, key, weights, spans):
    scores = torch.einsum("qhk,qh->qk", functional.linear(query, key).relu(), weights)
    for row, (start, end) in () if spans is None else zip(scores, spans, strict=True):
        row[:start] = row[end:] = -math.inf
    return [scores]


def masked_softmax(x, mask, *, scale, is_causal):
    """Attention's weights, by keys and values that are the identity."""
    identity = torch.eye(x.shape[-1]).double()[None]
    return attend(x, identity, identity, mask, scale=scale, is_causal=is_causal)


def scaled_frequency(pair, pairs, theta, llama3, yarn):
    """As the Llama 3 code and the YaRN paper's code have them: by wavelengths, and by a range of pairs."""
    plain = theta ** (-pair / pairs)
    if llama3:
        factor, low, high, length = llama3
        if not length / high <= (wavelength := math.tau / plain) <= length / low:
            return plain if wavelength < length / high else plain / factor
        return np.interp(length / wavelength, [low, high], [plain / factor, plain])
    if yarn:
        factor, slow, fast, length = yarn
        turns = [length * theta ** (-n / pairs) / math.tau for n in range(2 * pairs)]
        ends = max(sum(n >= fast for n in turns) - 1, 0), min(sum(n > slow for n in turns), 2 * pairs - 1)
        return np.interp(pair, ends, [plain, plain / factor])
    return plain


def rotary(x, cos, sin, ids=None, *, interleaved, rotary_dim=None, theta=None, **scalings):
    if theta:
        pairs, yarn = (rotary_dim or x.shape[3]) // 2, scalings["yarn_scaling"]
        speeds = torch.tensor(
            [scaled_frequency(n, pairs, theta, *scalings.values()) for n in range(pairs)], dtype=x.dtype
        )
        angles = (torch.arange(x.shape[2]).expand(len(x), -1) if ids is None else ids)[..., None] * speeds
        size = 0.1 * math.log(yarn[0]) + 1 if yarn else 1
        cos, sin, ids = size * angles.cos(), size * angles.sin(), None
    return evaluated(
        "RotaryEmbedding", x, cos, sin, ids, interleaved=interleaved, rotary_embedding_dim=rotary_dim
    )


def multimodal(x, cos, sin, *, sections, interleaved):
    tables = (torch.cat([part[at] for at, part in enumerate(t.split(sections, -1))], -1) for t in (cos, sin))
    return rotary(x, *tables, interleaved=interleaved)


def qk_norm(query, key, query_weight, key_weight, cos, sin, *, eps, interleaved):
    normal = (functional.rms_norm(x, w.shape, w, eps) for x, w in ((query, query_weight), (key, key_weight)))
    return [
        rotary(x[:, :, None], cos[:, None], sin[:, None], interleaved=interleaved)[0][:, :, 0] for x in normal
    ]


def timestep(timesteps, *, width, max_period):
    speeds = torch.logspace(0, -1, width // 2 + 1, max_period, dtype=torch.float64)[:-1]
    turns = torch.exp(1j * torch.outer(timesteps, speeds))
    return [functional.pad(torch.cat([turns.real, turns.imag], -1), (0, width % 2))]


SOURCES = {
    "scaled_dot_product_attention": dense,
    "varlen_attention": varlen,
    "paged_attention": paged,
    "mla_attention": mla,
    "merge_attention_states": merge,
    "kv_cache_write": write,
    "mla_cache_write": write,
    "kv_cache_gather": gather,
    "slot_mapping": slots,
    "tensor_scatter": lambda *inputs, **attrs: evaluated("TensorScatter", *inputs, **attrs),
    "block_sparse_attention": block_sparse,
    "topk_sparse_attention": topk,
    "flashmask_attention": flashmask,
    "neighborhood_attention": neighborhood,
    "lightning_indexer": indexer,
    "masked_softmax": masked_softmax,
    "rotary_embedding": rotary,
    "multimodal_rope": multimodal,
    "qk_norm_rope": qk_norm,
    "timestep_embedding": timestep,
}
# The usual extents are too small for several key heads, or for pairs of every speed.
WIDER = {"scaled_dot_product_attention": {"heads": 6}, "rotary_embedding": {"pairs": 16}}


def valid_calls(op):
    """Each pair of attributes, and each scenario with each attribute."""
    sweep, dims = Sweep(op, dtypes.DTYPES[op.dtypes[-1]]), ranks_of(op)[0] | WIDER.get(op.name, {})
    for scenario in (None, *op.scenarios):
        for change in ({}, *sweep.attr_changes(pairs=not scenario)):
            try:
                inputs, attrs, _ = inputs_at(
                    sweep, "", dims, sweep.attrs | change, op.scenarios.get(scenario)
                )
            except ValueError:
                continue
            if (result := sweep.reference(inputs, attrs)) is not None:
                yield scenario, map_leaves(dtypes.widen, inputs), attrs, result


@pytest.mark.parametrize("name", SOURCES)
def test_reference_agrees_with_its_source(name):
    op, seen = catalog_op(name), set()
    for scenario, inputs, attrs, result in valid_calls(op):
        theirs = SOURCES[name](*map_leaves(torch.tensor, inputs), **attrs)
        for ours, other in zip(
            leaves(result if isinstance(result, tuple) else [result]), theirs, strict=True
        ):
            defined, where_from = ~np.ma.getmaskarray(ours), f"{scenario} {attrs}"
            assert (ours.shape, defined.any()) == (other.shape, True), where_from
            pair = np.ma.getdata(ours)[defined], np.asarray(other)[defined]
            np.testing.assert_allclose(*pair, rtol=1e-9, atol=1e-9, err_msg=where_from)
        seen.add(scenario)
    assert seen == {None, *op.scenarios}
