"""Kernels with a bug of shape or layout, which only crossed cases reach, and sound ones of like designs."""

import numpy as np
import pytest
from harness import backend_with, each_result, failures, first_failure, wide

from optest import Unsupported
from optest.backends.numpy import backend as sound


def crossed(op, dtype="float32", check="output"):
    return f"{op}/{dtype}/crossed*/eager/{check}"


def first_tile(x1, x2):
    y = np.array(x1 @ x2)
    y[..., 64:, :] = 0
    return y


def aligned_path(x1, x2):
    return x1 @ x2 * (x1.shape[-1] % 32 > 0 or not x1.size)


def lost_remainder(x, *, axis, keepdims):
    if axis == -1 and x.shape[-1] > 128:
        x = x[..., : x.shape[-1] // 128 * 128]
    return np.max(x, axis, keepdims=keepdims)


def wrapped_rows(x):
    return np.tanh(x if x.ndim < 2 else x[..., np.arange(x.shape[-2]) % 65536, :])


def wide_rows_wrap(x):
    return wrapped_rows(x) if x.shape[-1] > 32 else np.tanh(x)


def negative_zero_lost(x, *, axis, keepdims):
    y = np.max(x, axis, keepdims=keepdims)
    return np.where((y == 0) & np.signbit(y) & (x.size > 8192), np.float32(-np.inf), y)


def backwards_rows(x):
    return np.tanh(x[::-1] if x.ndim > 1 and x.strides[0] < 0 else x)


def packed_rows(x):
    """It takes a last stride of 1 for contiguous."""
    if x.ndim == 2 and x.strides[1] == x.itemsize < x.strides[0] // max(x.shape[1], 1) + 1 and x.size:
        x = np.lib.stride_tricks.as_strided(x, x.shape, (min(x.strides[0], x.shape[1] * 4), 4))
    return np.tanh(x)


def rounds_its_address(x):
    return np.tanh(x) * (x.ctypes.data % 16 == 0 or not x.flags.c_contiguous or not x.size)


def empty_inner_unwritten(x1, x2):
    return x1 @ x2 + np.float32(x1.ndim > 2 and not x1.shape[-1])


def collisions_lost(x, index, source, *, axis):
    y, last = x.copy(), axis == 0 and np.bincount(index).max(initial=0) > 32
    target, terms = np.moveaxis(y, axis, 0), np.moveaxis(source, axis, 0)
    np.add.at(target, index[:32] if last else index, terms[:32] if last else terms)
    return y


def attention(rescales=True, takes_mask=True, guards_masked_blocks=True, block=512):
    def kernel(query, key, value, mask, *, is_causal, scale):
        if mask is not None and not takes_mask:
            raise Unsupported("it takes no mask")
        if not key.shape[-2]:
            raise ValueError("there are no keys")
        q, k, v = (x.astype(np.float32) for x in (query, key, value))
        logits = q @ k.mT * np.float32(q.shape[-1] ** -0.5 if scale is None else scale)
        logits = logits if mask is None else logits + mask.astype(np.float32)
        logits = np.where(np.tri(*logits.shape[-2:], dtype=bool), logits, -np.inf) if is_causal else logits
        peak = np.full((*logits.shape[:-1], 1), -np.inf, np.float32)
        total, result = np.zeros_like(peak), np.zeros((*logits.shape[:-1], v.shape[-1]), np.float32)
        for start in range(0, k.shape[-2], block):
            part = logits[..., start : start + block]
            higher = np.maximum(peak, part.max(-1, keepdims=True))
            shift = np.where(np.isneginf(higher) & guards_masked_blocks, 0, higher)
            weights, factor = np.exp(part - shift), np.exp(peak - shift) if rescales else 1
            total = total * factor + weights.sum(-1, keepdims=True)
            peak, result = higher, result * factor + weights @ v[..., start : start + block, :]
        return (result / total).astype(query.dtype)

    return kernel


ATTENTION = "scaled_dot_product_attention"


@pytest.mark.parametrize(
    ("op", "kernel", "words"),
    [
        ("matmul", first_tile, "Only when M is over 64"),
        ("matmul", aligned_path, "Only when K is a multiple of 32"),
        ("matmul", empty_inner_unwritten, "K is 0"),
        ("max", lost_remainder, "columns"),
        ("max", negative_zero_lost, "the values are zero"),
        ("tanh", wrapped_rows, "rows is over 65536"),
        pytest.param("tanh", wide_rows_wrap, "columns is over 32", marks=pytest.mark.long),
        ("tanh", backwards_rows, "Only on non-contiguous inputs"),
        ("tanh", packed_rows, "Only on non-contiguous inputs"),
        ("tanh", rounds_its_address, "start inside their storage"),
        ("index_add", collisions_lost, "axis=0"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_bug_of_shape_is_caught_and_its_trigger_named(op, kernel, words):
    found = first_failure(backend_with(op, kernel), crossed(op))
    assert found.outcome == "wrong"
    assert words in " ".join(found.diagnosis)


@pytest.mark.long
def test_a_block_of_masked_keys_is_tried():
    backend = backend_with(ATTENTION, attention(guards_masked_blocks=False))
    assert first_failure(backend, f"{ATTENTION}/float32/crossed*keys=6*values=masked").gives == ("nan",)


def test_the_wrong_part_of_a_result_is_named():
    found = first_failure(backend_with("matmul", first_tile), "matmul/float32/crossed-M=768/eager/output")
    assert "Only rows from 64 on are wrong." in found.diagnosis


@pytest.mark.parametrize("pattern", [crossed(ATTENTION), f"{ATTENTION}/float32/long-axis-1003"])
def test_a_kernel_that_takes_no_mask_still_meets_long_axes(pattern):
    found = first_failure(backend_with(ATTENTION, attention(rescales=False, takes_mask=False)), pattern)
    assert (found.outcome, found.gap) == ("wrong", '"it takes no mask" for')


def test_a_kernel_that_names_no_attribute_and_takes_one_rank_keeps_its_probes():
    def rms_norm(x, weight):
        if x.ndim != 2 or weight is None:
            raise Unsupported("it takes a matrix and a weight")
        squares = (wide(x[:, :1024]) ** 2).sum(-1, keepdims=True)
        return (x / np.sqrt(squares / x.shape[1] + 1e-5) * weight).astype(x.dtype)

    found = first_failure(backend_with("rms_norm", rms_norm), crossed("rms_norm"))
    assert found.outcome == "wrong"


@pytest.mark.parametrize("dtype", ["float64", "float32", "bfloat16"])
@pytest.mark.parametrize("op", ["tanh", "softmax", "cumulative_prod"])
def test_a_gradient_that_loses_the_rows_past_a_tile_is_caught(op, dtype):
    def right(g, x, **attrs):
        if op != "cumulative_prod":
            return sound._table.vjps[op](g, x, **attrs)
        terms = np.flip(wide(g) * np.cumprod(wide(x), -1), -1)
        return (np.flip(np.cumsum(terms, -1), -1) / wide(x)).astype(x.dtype)

    def vjp(g, x, **attrs):
        gradient = np.array(right(g, x, **attrs))
        gradient[256:] = 0
        return gradient

    backend = backend_with(op, sound._table.kernels[op], vjp)
    found = first_failure(backend, f"{op}/{dtype}/crossed-rows=257-columns=257/eager/grad")
    assert (found.outcome, "[256, " in found.message) == ("wrong", True)


def split_k(x1, x2):
    a, b = x1.astype(np.float32), x2.astype(np.float32)
    parts = np.array_split(np.arange(a.shape[-1]), 7)
    return sum(a[..., part] @ b[..., part, :] for part in parts).astype(x1.dtype)


def pairwise(rows):
    while rows.shape[-1] > 1:
        rows = np.pad(rows, [(0, 0)] * (rows.ndim - 1) + [(0, rows.shape[-1] % 2)])
        rows = rows[..., 0::2] + rows[..., 1::2]
    return rows.sum(-1)


def blocked(rows):
    padded = np.pad(rows, [(0, 0)] * (rows.ndim - 1) + [(0, -rows.shape[-1] % 256 * (rows.shape[-1] > 256))])
    lanes = (
        padded.reshape(*rows.shape[:-1], -1, 256)
        if rows.shape[-1] > 256 and rows.size
        else padded[..., None, :]
    )
    return np.cumulative_sum(lanes.sum(-1), axis=-1, include_initial=True)[..., -1]


def summing(reduce):
    def kernel(x, *, axis):
        if not isinstance(axis, int):
            raise Unsupported("it takes one axis")
        return reduce(np.moveaxis(x, axis, -1).astype(np.float32)).astype(x.dtype)

    return kernel


@pytest.mark.parametrize(
    ("op", "dtype", "kernel"),
    [
        ("matmul", "bfloat16", split_k),
        ("sum", "float32", summing(pairwise)),
        ("sum", "float16", summing(blocked)),
        pytest.param(ATTENTION, "float32", attention(), marks=pytest.mark.long),
    ],
    ids=["split-k", "pairwise", "blocked", "online"],
)
def test_sound_designs_pass_at_every_size(op, dtype, kernel):
    cases = "crossed*keys=*" if op == ATTENTION else "crossed*"
    backend = backend_with(
        op, kernel, dims={"batch": {"max": 9}, "heads": {"max": 9}} if op == ATTENTION else {}
    )
    found = list(each_result(backend, f"{op}/{dtype}/{cases}/eager/output", strict=True))
    assert not failures(found)
    assert sum(result.outcome == "pass" for result in found) > 0.8 * len(found) > 200


def narrow_offsets(x):
    """It forms each row's offset in 32 bits, and finds nothing where that wraps."""
    offsets = np.indices(x.shape).T @ np.array(x.strides) // x.itemsize if x.size and x.ndim else 0
    return np.where(np.transpose(offsets) < 2**31, np.tanh(x), np.float32(0))


def test_the_deep_level_reaches_offsets_past_31_bits():
    backend = backend_with("tanh", narrow_offsets)
    assert first_failure(backend, "tanh/float32/crossed*past-2e31/eager/output", level="deep").gross


def test_the_deep_level_reaches_results_of_over_31_bits():
    def negative(x):
        y = np.broadcast_to(-x[0], x.shape)
        # All but the last row are one in memory, which keeps this test small.
        storage = np.concatenate([y[0], y[0]])
        storage[-1] += x.size > 2**31
        return np.lib.stride_tricks.as_strided(storage[len(y[0]) :], x.shape, (0, 1))

    found = first_failure(
        backend_with("negative", negative), "negative/int8/*past-2e31-elements", level="deep"
    )
    assert found.outcome == "wrong"
