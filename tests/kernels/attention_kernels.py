"""NumPy kernels built as the real ones are: in float32, tile by tile and page by page. Each takes a `bug`."""

import numpy as np

F32 = np.float32
TILE = 64


class Online:
    """One sequence's queries, (heads, queries, depth), as they meet tiles of keys."""

    def __init__(self, query, first, width, slopes=None, sinks=None, *, bug, **attrs):
        self.query, self.dtype, self.bug, self.attrs = query.astype(F32), query.dtype, bug, attrs
        self.rows = np.arange(query.shape[1])[:, None] + (0 if bug == "top-left" else first)
        self.slopes, self.sinks = slopes, sinks
        self.peak = np.full((*query.shape[:2], 1), -np.inf, F32)
        self.total, self.out = np.zeros_like(self.peak), np.zeros((*query.shape[:2], width), F32)

    def logits(self, key, start):
        attrs, ahead = self.attrs, start + np.arange(key.shape[1]) - self.rows
        scale = key.shape[2] ** -0.5 if attrs["scale"] is None else attrs["scale"]
        logits = self.query @ key.mT * F32(scale)
        cap = attrs.get("softcap")
        if cap and self.bug != "cap-after-mask":
            logits = F32(cap) * np.tanh(logits / F32(cap))
        if self.slopes is not None:
            distance = -ahead if self.bug == "signed-alibi" else np.abs(ahead)
            logits = logits - self.slopes[:, None, None] * distance.astype(F32)
        left, right = (np.inf if n is None else n for n in attrs.get("window") or (None, None))
        hidden = (ahead < (self.bug == "short-window") - left) | (
            ahead > (0 if attrs.get("is_causal") else right)
        )
        logits = np.where(hidden, F32(-np.inf), logits)
        return F32(cap) * np.tanh(logits / F32(cap)) if cap and self.bug == "cap-after-mask" else logits

    def meet(self, key, value, start, bias=0):
        heads, group = np.arange(len(self.query)), len(self.query) // len(key)
        own = heads % len(key) if self.bug == "wrong-kv-head" else heads // group
        logits = self.logits(key[own].astype(F32), start) + bias
        peak = np.maximum(self.peak, logits.max(-1, keepdims=True))
        shift = np.where(np.isneginf(peak), F32(0), peak)
        weights, factor = np.exp(logits - shift), 1 if self.bug == "no-rescale" else np.exp(self.peak - shift)
        self.peak, self.total = peak, self.total * factor + weights.sum(-1, keepdims=True)
        self.out = self.out * factor + weights.astype(self.dtype).astype(F32) @ value[own].astype(F32)

    def finished(self):
        out = self.out / np.where((self.total == 0) & (self.bug != "divides-by-nothing"), F32(1), self.total)
        lse = np.log(self.total) + (0 if self.bug == "lse-without-peak" else self.peak)
        if self.sinks is not None and self.bug != "ignores-sinks":
            lse, before = np.logaddexp(lse, self.sinks.astype(F32)[:, None, None]), lse
            out = out * np.exp(before - lse)
        return out.astype(self.dtype), lse[..., 0]


def flash(query, key, value, first, *extras, bias=None, **attrs):
    online = Online(query, first, value.shape[2], *extras, **attrs)
    for start in range(0, key.shape[1], TILE):
        tile = slice(start, start + TILE)
        online.meet(key[:, tile], value[:, tile], start, 0 if bias is None else bias[..., tile])
    return online.finished()


def batched(query, key, value, bias, first, *extras, **attrs):
    """Batch and heads broadcast. It gives the outputs and their log-sum-exps."""
    if not key.shape[2] or key.shape[2] != value.shape[2]:
        raise ValueError("expected a value for each key, and at least one")
    out, lse = np.zeros((*query.shape[:3], value.shape[3]), query.dtype), np.zeros(query.shape[:3], F32)
    bias = np.broadcast_to(bias, (*query.shape[:3], key.shape[2]))
    for row in range(len(query)) if out.size else ():
        arrays = query[row], key[row], value[row]
        out[row], lse[row] = flash(*arrays, first, *extras, bias=bias[row], **attrs)
    return out, lse


def as_bias(allowed):
    return np.where(allowed, F32(0), F32(-np.inf))


def scaled_dot_product_attention(bug):
    def kernel(query, key, value, mask, *, bool_mask, alibi_slopes, sinks, enable_gqa, bottom_right, window,
               softcap, zero_masked_rows, return_lse, **attrs):  # fmt: skip
        bias = F32(0) if mask is None else mask.astype(F32)
        if bool_mask is not None:
            bias = bias + (bool_mask if bug == "adds-bool-mask" else as_bias(bool_mask))
        first, attrs = bottom_right * (key.shape[2] - query.shape[2]), attrs | {"window": window}
        return batched(query, key, value, bias, first, alibi_slopes, sinks, bug=bug, softcap=softcap, **attrs)

    return kernel


def varlen_attention(bug):
    def kernel(query, key, value, query_offsets, key_offsets, *, alibi_slopes, sinks, **attrs):
        out, lse = np.zeros_like(query), np.zeros(query.shape[:2], F32)
        for at in range(len(query_offsets) - 1):
            rows, columns = slice(*query_offsets[at : at + 2]), slice(*key_offsets[at : at + 2])
            first, bias = len(key[columns]) - len(query[rows]), None
            if bug in ("crosses-sequences", "masks-neighbours"):
                bias = as_bias(np.arange(len(key) - columns.start) < len(key[columns]))
                columns, bias = slice(columns.start, None), None if bug == "crosses-sequences" else bias
            if bug == "stops-at-empty" and rows.start == rows.stop:
                break
            arrays = (x.swapaxes(0, 1) for x in (query[rows], key[columns], value[columns]))
            found = flash(*arrays, first, alibi_slopes, sinks, bias=bias, bug=bug, **attrs)
            out[rows], lse[rows] = (y.swapaxes(0, 1) for y in found)
        return out, lse

    return kernel


def paged_attention(bug):
    def kernel(query, key_cache, value_cache, table, lengths, *, alibi_slopes=None, sinks=None, **attrs):
        out = np.zeros((*query.shape[:3], value_cache.shape[3]), query.dtype)
        lse, size = np.zeros(query.shape[:3], F32), key_cache.shape[1]
        table = np.arange(table.size).reshape(table.shape) if bug == "ignores-table" else table
        for row, length in enumerate(lengths):
            first, pages = length - query.shape[1], -(-length // size)
            online = Online(
                query[row].swapaxes(0, 1), first, out.shape[3], alibi_slopes, sinks, bug=bug, **attrs
            )
            step = max(TILE // size, 1)
            for start in range(0, pages, step):
                own = table[row, start : min(start + step, pages)]
                key, value = (np.concatenate(cache[own]).swapaxes(0, 1) for cache in (key_cache, value_cache))
                ends = {"loses-full-page": (pages - 1) * size + length % size, "reads-past-length": np.inf}
                kept = start * size + np.arange(key.shape[1]) < ends.get(bug, length)
                key = key if bug == "adds-to-garbage" else np.where(kept[:, None], key, 0)
                value = value if bug == "weighs-garbage" else np.where(kept[:, None], value, 0)
                online.meet(key, value, start * size, as_bias(kept))
            out[row], lse[row] = (y.swapaxes(0, 1) for y in online.finished())
        return out, lse

    return kernel


def mla_attention(bug):
    def kernel(query_latent, query_rotary, latents, rotaries, *pages, scale, **attrs):
        query, keys = (np.concatenate(x, -1) for x in ((query_latent, query_rotary), (latents, rotaries)))
        scale = scale or (latents if bug == "scales-by-latent" else keys).shape[-1] ** -0.5
        return paged_attention(bug)(
            query, keys[:, :, None], latents[:, :, None], *pages, scale=scale, **attrs
        )

    return kernel


def merge_attention_states(bug):
    def kernel(out_a, lse_a, out_b, lse_b, *, base_two):
        exp, log = (np.exp2, np.log2) if base_two else (np.exp, np.log)
        peak = np.maximum(lse_a, lse_b) * F32(bug != "no-shift")
        peak = np.where(np.isneginf(peak) & (bug != "two-empty"), F32(0), peak)
        a, b = exp(lse_a - peak), exp(lse_b - peak)
        total = np.where(a + b == 0, F32(1), a + b)
        out = out_a.astype(F32) * (a / total)[..., None] + out_b.astype(F32) * (b / total)[..., None]
        return out.astype(out_a.dtype), peak + log(a + b)

    return kernel


def kv_cache_write(bug):
    def kernel(key, value, key_cache, value_cache, slots):
        size = key_cache.shape[1]
        for token, slot in enumerate(slots):
            slot = max(slot, 0) if bug == "clamps-slot" else slot
            skipped = {"wraps-slot": False, "skips-only-minus-one": slot == -1, "skips-slot-zero": slot <= 0}
            if not skipped.get(bug, slot < 0):
                key_cache[slot // size, slot % size] = key[token]
                value_cache[slot // size, slot % size] = value[token]

    return kernel


def rotary_embedding(bug):
    def kernel(x, cos, sin, *, position_ids, interleaved, rotary_dim, theta, llama3_scaling):
        pairs, ids = (rotary_dim or x.shape[3]) // 2, None if bug == "ignores-ids" else position_ids
        ids = np.broadcast_to(np.arange(x.shape[2]), x.shape[::2]) if ids is None else ids
        if theta:
            steps = x.shape[3] // 2 if bug == "whole-head-frequencies" else pairs
            speeds = np.exp(np.arange(pairs, dtype=F32) * F32(-np.log(theta) / max(steps, 1)))
            if llama3_scaling:
                factor, low, high, length = llama3_scaling
                kept = np.clip((speeds * F32(length / 2 / np.pi) - low) / (high - low), 0, 1)
                kept = kept.round() if bug == "no-ramp" else kept
                speeds = kept * speeds + (1 - kept) * speeds / factor
            angles = ids.astype(x.dtype if bug == "half-positions" else F32).astype(F32)[..., None] * speeds
            cos, sin = np.cos(angles), np.sin(angles)
        elif position_ids is not None:
            cos, sin = cos[ids], sin[ids]
        first = np.arange(pairs) * (1 + interleaved)
        second, y = first + (1 if interleaved else pairs), x.astype(F32)
        a, b, cos, sin = y[..., first], y[..., second], cos.astype(F32)[:, None], sin.astype(F32)[:, None]
        y[..., first], y[..., second] = a * cos - b * sin, b * cos + a * sin
        return y.astype(x.dtype)

    return kernel
