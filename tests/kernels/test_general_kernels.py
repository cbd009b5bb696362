"""Faulty and sound kernels of creation, view, vision and optimiser ops."""

import itertools

import numpy as np
import pytest
from harness import backend_with, failures, first_failure, results


def single(x):
    return None if x is None else x.astype(np.float32)


def arange(*, start, stop, step, dtype, running=False):
    count = max(int(np.ceil((stop - start) / step)), 0)
    if running:
        return np.cumsum(np.r_[start, np.full(count, step)][:count].astype(np.float32)).astype(dtype)
    return (np.float32(start) + np.float32(step) * np.arange(count, dtype=np.float32)).astype(dtype)


def full_through_a_float(*, shape, fill_value, dtype):
    return np.full(shape, np.float32(fill_value)).astype(dtype)


def as_strided(x, *, shape, strides, offset):
    return x[places(shape, strides, offset)]


def places(shape, strides, offset):
    return offset + np.tensordot(np.array(strides, int), np.indices(shape), 1)


def as_strided_vjp(g, x, *, shape, strides, offset, adds=True):
    gradient, at = np.zeros(x.shape, np.float32), places(shape, strides, offset)
    if adds:
        np.add.at(gradient, at, single(g))
    else:
        gradient[at] = g
    return gradient.astype(x.dtype)


def masked_scatter_in_place_order(x, mask, source):
    return np.where(mask, np.resize(source, x.shape), x)


def embedding_bag(indices, weight, offsets, scales, *, mode, padding_index, empty=0, counts_padding=False):
    out = np.full((len(offsets), weight.shape[1]), empty, np.float32)
    for bag, (start, stop) in enumerate(itertools.pairwise([*offsets, len(indices)])):
        kept = [at for at in range(start, stop) if indices[at] != padding_index]
        rows = single(weight[indices[kept]]) * (1 if scales is None else single(scales[kept, None]))
        count = (stop - start if counts_padding else len(kept)) if mode == "mean" else 1
        if kept:
            out[bag] = rows.max(axis=0) if mode == "max" else rows.sum(axis=0) / np.float32(count)
    return out.astype(weight.dtype)


def fold(x, *, output_size, kernel, stride, padding, dilation, adds=True):
    steps, pads, gaps = (np.broadcast_to(value, len(kernel)) for value in (stride, padding, dilation))
    extents = np.array(output_size) + 2 * pads
    counts = (extents - gaps * (np.array(kernel) - 1) - 1) // steps + 1
    columns = single(x).reshape(len(x), x.shape[1] // int(np.prod(kernel)), *kernel, *counts)
    image = np.zeros((*columns.shape[:2], *extents), np.float32)
    for tap in np.ndindex(kernel):
        part = image[(..., *map(slice, gaps * tap, gaps * tap + steps * (counts - 1) + 1, steps))]
        part[...] = columns[(slice(None), slice(None), *tap)] + (part if adds else 0)
    return image[(..., *map(slice, pads, extents - pads))].astype(x.dtype)


def roi_align(x, boxes, images, *, output_size, spatial_scale, sampling_ratio, aligned, shift=0.5):
    """Sample by sample, with float32 coordinates."""

    def taps(start, size, bins, extent):
        count = sampling_ratio or int(np.ceil(size / np.float32(bins)))
        at = start + size / np.float32(bins) * single(
            np.arange(bins)[:, None] + (np.arange(count) + 0.5) / count
        )
        inside, at = (at >= -1) & (at <= extent), at.clip(0, extent - 1)
        low = at.astype(int)
        return [(low, inside * (1 - at % 1)), (np.minimum(low + 1, extent - 1), inside * (at % 1))], max(
            count, 1
        )

    out = np.zeros((len(boxes), x.shape[1], *output_size), np.float32)
    for result, box, image in zip(
        out, boxes * np.float32(spatial_scale) - shift * aligned, images, strict=True
    ):
        sizes = np.maximum(box[2:] - box[:2], 0 if aligned else 1)
        (rows, down), (columns, across) = map(taps, box[1::-1], sizes[::-1], output_size, x.shape[2:])
        for (row, high), (column, wide) in itertools.product(rows, columns):
            samples = single(x[image])[:, row[:, :, None, None], column] * high[:, :, None, None] * wide
            result += samples.sum(axis=(2, 4)) / np.float32(down * across)
    return out.astype(x.dtype)


def nms(boxes, scores, *, iou_threshold, rivals="kept", beats=np.greater):
    """By a matrix of overlaps. Of equal scores the last comes first."""
    order = np.argsort(scores, kind="stable")[::-1]
    starts, ends = boxes[order, :2], boxes[order, 2:]
    shared = (np.minimum(ends[:, None], ends) - np.maximum(starts[:, None], starts)).clip(0).prod(axis=-1)
    areas = (ends - starts).prod(axis=-1)
    hits, kept = beats(shared / (areas[:, None] + areas - shared), iou_threshold), np.ones(len(order), bool)
    for at in range(len(order)):
        kept[at + 1 :] &= ~(hits[at, at + 1 :] & (kept[at] or rivals == "all"))
    return order[kept]


def cdist_by_products(x1, x2):
    squares = (x1**2).sum(-1)[..., None] + (x2**2).sum(-1)[..., None, :] - 2 * x1 @ x2.mT
    return np.sqrt(squares.clip(0))


def solve_triangular(x1, x2, *, upper, select=np.where):
    """Through the inverse, as the diagonal blocks of a GPU's solver go."""
    read = np.tri(x1.shape[-1], dtype=bool)
    return np.linalg.inv(select(read.T if upper else read, x1, 0)) @ x2


def adamw(param, grad, exp_avg, exp_avg_sq, *, step, lr, beta1, beta2, eps, weight_decay, fault=None):
    """With float32 hyperparameters, and the corrections folded into the step's size."""
    lr, beta1, beta2, eps, decay, step = map(np.float32, (lr, beta1, beta2, eps, weight_decay, step))
    p, g, m, v = map(single, (param, grad, exp_avg, exp_avg_sq))
    p, g = (p, g + decay * p) if fault == "coupled decay" else (p - lr * decay * p, g)
    m, v = m + (1 - beta1) * (g - m), beta2 * v + (1 - beta2) * g * g
    first, second = (1, 1) if fault == "no correction" else (1 - beta1**step, np.sqrt(1 - beta2**step))
    root = np.sqrt(v) + eps * (1 if fault == "eps before the correction" else second)
    param[...], exp_avg[...], exp_avg_sq[...] = p - lr * second / first * m / root, m, v


def sgd(param, grad, velocity, *, lr, momentum, dampening, weight_decay, nesterov, stale=False):
    move = slope = single(grad) + weight_decay * single(param)
    if velocity is not None:
        before = single(velocity)
        velocity[...] = move = momentum * before + (1 - dampening) * slope
        move = slope + momentum * (before if stale else move) if nesterov else move
    param[...] = single(param) - lr * move


def with_fault(kernel, **fault):
    return lambda *inputs, **attrs: kernel(*inputs, **attrs, **fault)


def multiplying_solver(x1, x2, *, upper):
    return solve_triangular(x1, x2, upper=upper, select=lambda mask, x, _: mask * x)


FAULTY = {
    "a running sum": ("arange/float32/long*", with_fault(arange, running=True)),
    "a float32 fill": ("full/int32/integer*", full_through_a_float),
    "the source read in place": ("masked_scatter/float32/ordinary", masked_scatter_in_place_order),
    "an empty bag's -inf": ("embedding_bag/float32/worked*", with_fault(embedding_bag, empty=-np.inf)),
    "padding in a mean": ("embedding_bag/bfloat16/ordinary*", with_fault(embedding_bag, counts_padding=True)),
    "overlaps overwritten": ("fold/bfloat16/ordinary", with_fault(fold, adds=False)),
    "no half pixel": ("roi_align/float16/ordinary", with_fault(roi_align, shift=0)),
    "dropped boxes that suppress": ("nms/float32/crossed*values=chain", with_fault(nms, rivals="all")),
    "suppression at the threshold": ("nms/float32/worked*", with_fault(nms, beats=np.greater_equal)),
    "expanded squares": ("cdist/float32/crossed*values=clustered", cdist_by_products),
    "a mask by multiplication": ("solve_triangular/float32/crossed*unread-nan", multiplying_solver),
    "a stale velocity": ("sgd/bfloat16/ordinary*", with_fault(sgd, stale=True)),
    **{
        fault: ("adamw/bfloat16/ordinary*", with_fault(adamw, fault=fault))
        for fault in ("coupled decay", "no correction", "eps before the correction")
    },
}


def runnable(pattern, kernel, vjp=None):
    return backend_with(pattern.partition("/")[0], kernel, vjp)


@pytest.mark.parametrize("fault", FAULTY)
def test_faulty_kernel_is_caught(fault):
    pattern, kernel = FAULTY[fault]
    assert first_failure(runnable(pattern, kernel), f"{pattern}/eager/output").outcome == "wrong"


def test_a_gradient_that_overwrites_overlaps_is_caught():
    backend = runnable("as_strided", as_strided, with_fault(as_strided_vjp, adds=False))
    found = first_failure(backend, "as_strided/bfloat16/ordinary")
    assert (found.check, found.outcome) == ("grad", "wrong")


SOUND = {
    "arange": (arange,),
    "as_strided": (as_strided, as_strided_vjp),
    "embedding_bag": (embedding_bag,),
    "fold": (fold,),
    "roi_align": (roi_align,),
    "nms": (nms,),
    "solve_triangular": (lambda x1, x2, *, upper: solve_triangular(x1, x2, upper=upper),),
    "adamw": (adamw,),
    "sgd": (sgd,),
}


@pytest.mark.parametrize("name", SOUND)
def test_sound_kernel_passes(name):
    backend = runnable(name, *(with_fault(f) if name != "solve_triangular" else f for f in SOUND[name]))
    for dtype in ("float32", "bfloat16")[: 1 if name in ("nms", "solve_triangular") else 2]:
        found = results(backend, f"{name}/{dtype}/ordinary*", strict=True)
        assert not failures(found)
        assert "pass" in {result.outcome for result in found}
