"""Creation, view, vision, sequence and optimiser references against PyTorch, SciPy and ONNX's evaluator."""

from functools import partial

import numpy as np
import pytest
import torch
from onnx import helper
from onnx.reference import ReferenceEvaluator
from scipy import linalg
from torch.nn import functional

from optest import Unsupported, dtypes
from optest.backends.torch.ops import backend
from optest.catalog import catalog_op
from optest.model import Recipe
from optest.oracle.subject import Subject
from optest.probes import cases_of
from optest.probes.crossed import crossed_case
from optest.probes.shapes import ranks_of
from optest.probes.sweep import Sweep
from optest.values import leaves


def by_torch(name):
    """The built-in binding. An optimiser returns nothing, and leaves its results in its inputs."""

    def run(*inputs, **attrs):
        tensors = [None if x is None else torch.from_numpy(x) for x in inputs]
        result = backend._table.kernels[name](*tensors, **attrs)
        return [tensors[0], *tensors[2:]] if result is None else result

    return run


def by_onnx(node_type, count, *inputs, **attrs):
    names = ["" if x is None else f"x{at}" for at, x in enumerate(inputs)]
    node = helper.make_node(node_type, names, [f"y{at}" for at in range(count)], **attrs)
    feeds = {name: np.ascontiguousarray(x) for name, x in zip(names, inputs, strict=True) if name}
    return ReferenceEvaluator(node).run(None, feeds)


def spatial(value, kernel):
    return np.broadcast_to(value, len(kernel)).tolist()


def fold(x, *, output_size, kernel, stride, padding, dilation):
    window = {"strides": spatial(stride, kernel), "dilations": spatial(dilation, kernel)}
    return by_onnx("Col2Im", 1, x, output_size, kernel, pads=2 * spatial(padding, kernel), **window)


def unfold(x, *, kernel, spatial_rank, **window):
    """A convolution with a filter for each tap of each channel."""
    count = x.shape[1] * int(np.prod(kernel))
    filters = torch.eye(count, dtype=torch.float64).reshape(count, x.shape[1], *kernel)
    return getattr(functional, f"conv{spatial_rank}d")(torch.from_numpy(x), filters, **window).flatten(2)


def roi_align(x, boxes, images, *, output_size, aligned, **attrs):
    sizes = dict(zip(("output_height", "output_width"), output_size, strict=True))
    mode = "half_pixel" if aligned else "output_half_pixel"
    return by_onnx("RoiAlign", 1, x, boxes, images, coordinate_transformation_mode=mode, **sizes, **attrs)


def nms(boxes, scores, *, iou_threshold):
    [kept] = by_onnx("NonMaxSuppression", 1, boxes[None], scores[None, None], [len(boxes)], [iou_threshold])
    return kept[:, 2]


def solve_triangular(x1, x2, *, upper, transpose, unit_diagonal):
    return linalg.solve_triangular(x1, x2, int(transpose), not upper, unit_diagonal, check_finite=False)


def causal_conv1d(x, weight, bias, state, *, activation):
    return by_onnx("CausalConvWithState", 2, x, weight[:, None], bias, state, activation=activation or "none")


def linear_attention(query, key, value, log_decay, beta, state, *, scale):
    *packed, decay = (x.reshape(*x.shape[:2], -1) for x in (query, key, value, log_decay))
    heads = {"q_num_heads": key.shape[2], "kv_num_heads": key.shape[2], "v_num_heads": value.shape[2]}
    rule = {"update_rule": "gated" if beta is None else "gated_delta", "scale": scale or 0.0}
    out, final = by_onnx("LinearAttention", 2, *packed, state, decay, beta, **heads, **rule)[:2]
    return out.reshape(value.shape), final


def gated_linear_attention(query, key, value, log_decay, state, *, scale):
    return linear_attention(query, key, value, log_decay, None, state, scale=scale)


def ssd(x, delta, a, b, c, d, z, delta_bias, state, *, delta_softplus):
    """Linear attention, with c for queries, b for keys and a decay from `a`, which may differ by row."""
    step = torch.from_numpy(delta + (0 if delta_bias is None else delta_bias))
    step = (functional.softplus(step) if delta_softplus else step).numpy()[..., None]
    log_decay = step * np.broadcast_to(a.reshape(len(a), -1), (len(a), b.shape[-1]))
    out, final = gated_linear_attention(
        c, b, step * x, log_decay, None if state is None else state.mT, scale=1.0
    )
    out = out if d is None else out + d[:, None] * x
    return out if z is None else out * functional.silu(torch.from_numpy(z)).numpy(), final.mT


def selective_scan(x, delta, a, b, c, d, z, delta_bias, state, **attrs):
    """Each channel is a head with one feature."""
    x, z = (None if y is None else y.mT[..., None] for y in (x, z))
    b, c = np.moveaxis(b, -1, 1), np.moveaxis(c, -1, 1)
    out, final = ssd(
        x, delta.mT, a, b, c, d, z, delta_bias, None if state is None else state[:, :, None], **attrs
    )
    return out[..., 0].mT, final[:, :, 0]


def selective_state_update(x, delta, a, b, c, d, z, delta_bias, state, **attrs):
    x, delta, b, c, z = (None if y is None else y[..., None] for y in (x, delta, b, c, z))
    out, final = selective_scan(x, delta, a, b, c, d, z, delta_bias, state, **attrs)
    return out[..., 0], final


def linear_recurrence(a, b, state):
    """A bidiagonal system for each channel."""
    a, b = a.mT, b.mT.copy()
    b[..., 0] += 0 if state is None else a[..., 0] * state
    matrices = np.eye(a.shape[-1]) - a[..., None] * np.eye(a.shape[-1], k=-1)
    return linalg.solve_triangular(matrices, b[..., None], lower=True)[..., 0].mT


IN_TORCH = """arange full copy as_strided select select_scatter slice_scatter masked_scatter embedding_bag
    pixel_unshuffle max_pool_with_indices stft cdist pdist ctc_loss adamw sgd rnn gru lstm"""
SOURCES = {
    **{name: (by_torch(name), 1e-10) for name in IN_TORCH.split()},
    "unfold": (unfold, 0),
    "fold": (fold, 1e-12),
    "nms": (nms, 0),
    "solve_triangular": (solve_triangular, 1e-12),
    "linear_recurrence": (linear_recurrence, 1e-12),
    # The evaluator computes these in float32.
    **{
        name: (source, 2e-5)
        for name, source in {
            "roi_align": roi_align,
            "causal_conv1d": causal_conv1d,
            "gated_delta_rule": linear_attention,
            "kimi_delta_attention": linear_attention,
            "gated_linear_attention": gated_linear_attention,
            "ssd_chunk_scan": ssd,
            "selective_scan": selective_scan,
            "selective_state_update": selective_state_update,
        }.items()
    },
}


def plain_cases(op):
    """The ordinary ones, which come first, and each scenario at the usual extents."""
    dtype = "float64" if "float64" in op.dtypes else "float32"
    make = partial(crossed_case, Sweep(op, dtypes.DTYPES[dtype]))
    yield from filter(None, (make(Recipe(ranks_of(op)[0], values=name)) for name in op.scenarios))
    wanted = ("ordinary", "worked", "broadcast")
    yield from (
        case for case in cases_of(op, dtype) if case.name.startswith(wanted) and "grad-" not in case.name
    )


@pytest.mark.parametrize("name", SOURCES)
@pytest.mark.filterwarnings("ignore:A window was not provided")
def test_reference_agrees_with_its_source(name):
    op, (source, tolerance), compared = catalog_op(name), SOURCES[name], 0
    for case in plain_cases(op):
        with np.errstate(all="ignore"):
            subject = Subject(op, case)
        try:
            result = source(
                *(None if x is None else dtypes.widen(x).copy() for x in case.inputs), **case.attrs
            )
        except Unsupported:
            continue
        theirs = [y for y in (result if isinstance(result, tuple | list) else [result]) if y is not None]
        for ours, undefined, got in zip(subject.arrays, subject.unspecified, theirs, strict=True):
            got = backend.to_numpy(got)
            # A copy may be asked for a narrower dtype, whose rounding the reference leaves to the judge.
            ours = dtypes.of(got).cast(ours) if name == "copy" else ours
            assert got.shape == ours.shape, case.name
            pair = (dtypes.widen(y)[~undefined] for y in (got, ours))
            np.testing.assert_allclose(*pair, tolerance, tolerance, err_msg=case.name)
        compared += len(leaves(theirs)) > 0
    assert compared >= 3
