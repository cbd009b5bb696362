"""Kernels of other designs than the reference's, none of which may fail on any probe."""

import math
from dataclasses import replace

import numpy as np
import pytest
from harness import backend_with, failures, outcomes, results, wide
from scipy import special

from optest import Unsupported
from optest.catalog import catalog_op
from optest.model import Case
from optest.oracle import expectations
from optest.oracle.scales import OUTPUT_PROBES, output_sensitivity
from optest.oracle.subject import Subject


def single(x):
    return x if x.dtype.itemsize > 2 else x.astype(np.float32)


def along_rows(reduce):
    """Makes a kernel for any one axis, or all, out of one for the last axis."""

    def kernel(x, *, axis):
        if isinstance(axis, tuple):
            raise Unsupported("one axis at a time")
        return reduce(single(x.ravel() if axis is None else np.moveaxis(x, axis, -1))).astype(x.dtype)

    return kernel


def sequential(rows):
    return np.cumsum(np.concatenate([np.zeros((*rows.shape[:-1], 1), rows.dtype), rows], -1), -1)[..., -1]


def eight_lanes(rows):
    padded = np.pad(rows, [(0, 0)] * (rows.ndim - 1) + [(0, -rows.shape[-1] % 8)])
    lanes = padded.reshape(*rows.shape[:-1], padded.shape[-1] // 8, 8)
    return sequential(sequential(lanes.swapaxes(-1, -2)))


def welford(rows):
    mean, squares = np.zeros((2, *rows.shape[:-1]), rows.dtype)
    for count, column in enumerate(np.moveaxis(rows, -1, 0), 1):
        step = column - mean
        mean = mean + step / count
        squares = squares + step * (column - mean)
    return squares / rows.dtype.type(rows.shape[-1])


def shifted(x, axis):
    return single(x) - single(x).max(axis, keepdims=True, initial=-np.inf)


def softmax_by_reciprocal(x, *, axis):
    weights = np.exp(shifted(x, axis))
    return (weights * (1 / weights.sum(axis, keepdims=True))).astype(x.dtype)


def softmax_by_exp2(x, *, axis):
    weights = np.exp2(shifted(x, axis) * math.log2(math.e))
    return (weights / weights.sum(axis, keepdims=True)).astype(x.dtype)


def from_saved_output(forward):
    def vjp(g, x, *, axis):
        y = single(forward(x, axis=axis))
        return (y * single(g) - y * (y * single(g)).sum(axis, keepdims=True)).astype(x.dtype)

    return vjp


def logsumexp(x, *, axis):
    return np.asarray(np.logaddexp.reduce(wide(x), only_one(axis))).astype(x.dtype)


def logsumexp_vjp(g, x, *, axis):
    y = logsumexp(x, axis=axis)
    if axis is not None and x.ndim:
        g, y = np.expand_dims(g, axis), np.expand_dims(y, axis)
    return g * np.exp(x - y)


def through_the_shift(op):
    """What autograd makes of `x - x.max()` with no detach: a sum that should be 0 lands on the peak."""

    def vjp(g, x, *, axis):
        if only_one(axis) is None:
            return vjp(g, x.ravel(), axis=0).reshape(x.shape)
        rows = np.moveaxis(x, axis, -1)
        g = g[..., None] if op == "logsumexp" else np.moveaxis(g, axis, -1)
        weights = np.exp(shifted(rows, -1))
        total = sequential(weights)[..., None]
        if op == "softmax":
            direct = weights * (g / total - sequential(g * weights / total**2)[..., None])
        elif op == "log_softmax":
            direct = g - weights * (sequential(g)[..., None] / total)
        else:
            direct = weights * (g / total)
        residue = g * (op == "logsumexp") - sequential(direct)[..., None]
        return np.moveaxis(direct + residue * (rows == rows.max(-1, keepdims=True)), -1, axis)

    return vjp


def textbook_gelu(x):
    return (0.5 * single(x) * (1 + special.erf(single(x) / math.sqrt(2)))).astype(x.dtype)


def textbook_gelu_vjp(g, x):
    density = np.exp(-(single(x) ** 2) / 2) / math.sqrt(2 * math.pi)
    return (single(g) * (0.5 * (1 + special.erf(single(x) / math.sqrt(2))) + single(x) * density)).astype(
        x.dtype
    )


def tanh(x):
    return np.tanh(wide(x)).astype(x.dtype)


def picking(choose):
    def vjp(g, x, *, axis):
        rows = x.ravel() if axis is None else np.moveaxis(x, axis, -1)
        if not rows.size:
            return np.zeros_like(x)
        picked = np.where(np.arange(rows.shape[-1]) == choose(single(rows))[..., None], g[..., None], 0)
        return (picked.reshape(x.shape) if axis is None else np.moveaxis(picked, -1, axis)).astype(x.dtype)

    return lambda g, x, *, axis: vjp(g, x, axis=only_one(axis))


def only_one(axis):
    if isinstance(axis, tuple):
        raise Unsupported("one axis at a time")
    return axis


def relu_with_slope(slope):
    return lambda g, x: (single(g) * np.heaviside(single(x), slope)).astype(x.dtype)


def split_depth(a, b):
    if min(a.ndim, b.ndim) < 2 or a.shape[-1] != b.shape[-2]:
        return (single(a) @ single(b)).astype(a.dtype)
    parts = [single(a[..., k::2]) @ single(b[..., k::2, :]) for k in (0, 1)]
    return (parts[0] + parts[1]).astype(a.dtype)


def last_occurrences(x, *, return_index):
    values, index = np.unique(x.ravel()[::-1], return_index=True, equal_nan=False)
    return values, x.size - 1 - index if return_index else None, None, None


def nan_skipping_argmax(x, *, axis):
    return np.argmax(x == np.fmax.reduce(x, axis, keepdims=True), axis)


HALF_AND_SINGLE = ("bfloat16", "float16", "float32")
maximum = along_rows(lambda rows: rows.max(-1))
DESIGNS = {
    "sequential sum": ("sum", ("float32", "float64"), along_rows(sequential), None),
    "reversed sum": ("sum", ("float16", "float32"), along_rows(lambda r: sequential(r[..., ::-1])), None),
    "sum in eight lanes": ("sum", ("bfloat16", "complex64"), along_rows(eight_lanes), None),
    "sum in float64": ("sum", HALF_AND_SINGLE, along_rows(lambda rows: wide(rows).sum(-1)), None),
    "mean by a reciprocal": (
        "mean",
        ("float16", "float32"),
        along_rows(lambda rows: eight_lanes(rows) * (1 / np.float32(rows.shape[-1]))),
        None,
    ),
    "product from the right": (
        "prod",
        ("float16", "float32"),
        along_rows(lambda r: r[..., ::-1].prod(-1)),
        None,
    ),
    "Welford's variance": ("var", ("float32", "float64"), along_rows(welford), None),
    "logsumexp by logaddexp": (
        "logsumexp",
        ("float32",),
        along_rows(lambda rows: np.logaddexp.reduce(wide(rows), -1)),
        None,
    ),
    "logsumexp's gradient from its rounded output": ("logsumexp", ("bfloat16",), logsumexp, logsumexp_vjp),
    "softmax by a reciprocal": (
        "softmax",
        HALF_AND_SINGLE,
        softmax_by_reciprocal,
        from_saved_output(softmax_by_reciprocal),
    ),
    "softmax by exp2": (
        "softmax",
        ("float32", "float64"),
        softmax_by_exp2,
        from_saved_output(softmax_by_exp2),
    ),
    "gelu by 1 + erf": ("gelu", (*HALF_AND_SINGLE, "float64"), textbook_gelu, textbook_gelu_vjp),
    "tanh's gradient in its own dtype": (
        "tanh",
        HALF_AND_SINGLE,
        tanh,
        lambda g, x: g * (1 - tanh(x) * tanh(x)),
    ),
    "relu with slope 1/2 at zero": ("relu", ("float32",), lambda x: np.maximum(x, 0), relu_with_slope(0.5)),
    "relu with slope 1 at zero": ("relu", ("float16",), lambda x: np.maximum(x, 0), relu_with_slope(1)),
    "max, gradient to the first": ("max", HALF_AND_SINGLE, maximum, picking(lambda rows: rows.argmax(-1))),
    "max, gradient to the last": (
        "max",
        ("float16", "float64"),
        maximum,
        picking(lambda rows: rows.shape[-1] - 1 - rows[..., ::-1].argmax(-1)),
    ),
    "matmul with a split depth": ("matmul", (*HALF_AND_SINGLE, "complex64"), split_depth, None),
    "unique that indexes last occurrences": ("unique", ("float32", "int8"), last_occurrences, None),
    "argmax that skips NaN": ("argmax", ("float32",), nan_skipping_argmax, None),
}


@pytest.mark.parametrize(("design", "dtype"), [(name, d) for name, row in DESIGNS.items() for d in row[1]])
def test_sound_kernel_never_fails(design, dtype):
    op, _, kernel, vjp = DESIGNS[design]
    found = results(backend_with(op, kernel, vjp), f"{op}/{dtype}/*/eager")
    assert failures(found) == []
    passed = {result.check for result in found if result.outcome == "pass" and result.case == "ordinary"}
    assert passed == ({"output", "grad"} if vjp else {"output"})


@pytest.mark.parametrize("op", ["softmax", "log_softmax", "logsumexp"])
def test_rounding_that_autograd_leaves_on_the_peak_of_a_long_row_is_no_defect(op):
    def kernel(x, *, axis):
        return getattr(special, op)(wide(x), axis=axis).astype(x.dtype)

    sound = through_the_shift(op)

    def off_at_the_peak(g, x, *, axis):
        return sound(g, x, axis=axis) * np.where(x == x.max(), np.float32(1.1), np.float32(1))

    check = f"{op}/float32/long-axis-4099/eager/grad"
    for seed in range(20):
        assert outcomes(backend_with(op, kernel, sound), check, seed=seed) == {"pass": 1}
    assert outcomes(backend_with(op, kernel, off_at_the_peak), check) == {"wrong": 1}


def kl_div(x, target, *, reduction, log_target):
    return target * np.log(target) - target * x


def cross(x1, x2, *, axis):
    return np.roll(x1, -1, axis) * np.roll(x2, 1, axis) - np.roll(x1, 1, axis) * np.roll(x2, -1, axis)


@pytest.mark.parametrize("kernel", [kl_div, cross])
@pytest.mark.parametrize("seed", [0, 10, 13])
def test_a_kernel_that_rounds_each_of_two_cancelling_terms_is_never_wrong(kernel, seed):
    check = f"{kernel.__name__}/bfloat16/long-axis-70000/eager/output"
    assert outcomes(backend_with(kernel.__name__, kernel), check, seed=seed) == {"imprecise": 1}


def test_the_first_probes_alone_would_fail_such_a_kernel(monkeypatch):
    monkeypatch.setattr(expectations, "_THOROUGH_ROUNDS", 1)
    check = "kl_div/bfloat16/long-axis-70000/eager/output"
    assert outcomes(backend_with("kl_div", kl_div), check, seed=13) == {"wrong": 1}


def test_more_probes_narrow_the_spread_of_the_sensitivity_and_keep_its_size():
    op, target = catalog_op("kl_div"), np.full((1, 20_000), 0.28)
    case = Case("cancelling", "float64", (np.log(target), target), {"reduction": "none", "log_target": False})
    few, many = (
        output_sensitivity(Subject(op, replace(case, probe_rounds=rounds)), OUTPUT_PROBES)
        for rounds in (1, 8)
    )
    exact = 0.28 * math.hypot(math.log(0.28), 1) * math.sqrt(13 / 12)
    assert few.min() < exact / 3 < exact / 2 < many.min()
    assert np.sqrt([np.mean(few**2), np.mean(many**2)]) == pytest.approx([exact, exact], rel=0.01)


def running_peak_gradient(picks_last):
    """Each output's cotangent goes to the first or to the last of the elements that tie for its peak."""

    def vjp(g, x, *, axis):
        peaks = np.maximum.accumulate(x)
        takes_over = x == peaks if picks_last(x) else np.diff(peaks, prepend=-np.inf) > 0
        owner = np.maximum.accumulate(np.where(takes_over, np.arange(x.size), 0))
        return np.bincount(owner, g, x.size).astype(x.dtype)

    return vjp


@pytest.mark.parametrize("seed", range(4))
def test_a_certified_gradient_does_not_hold_ties_to_its_own_split(seed):
    def kernel(x, *, axis):
        return np.maximum.accumulate(x)

    sound = running_peak_gradient(picks_last=lambda x: x.dtype != np.float64)
    to_last = running_peak_gradient(picks_last=lambda x: True)

    def to_both(g, x, *, axis):
        return sound(g, x, axis=axis) + (x.dtype != np.float64) * (x == x.max()) * to_last(g, x, axis=axis)

    check = "cumulative_max/bfloat16/long-axis-4099/eager/grad"
    [result] = results(backend_with("cumulative_max", kernel, sound), check, seed=seed)
    assert (result.outcome, "certifying" in result.oracle) == ("pass", True)
    assert outcomes(backend_with("cumulative_max", kernel, to_both), check, seed=seed) == {"wrong": 1}


@pytest.mark.parametrize("seed", [0, 18, 32])  # In the last two, the sums of a plain random matrix tie.
def test_a_norm_may_share_its_gradient_among_sums_that_round_alike(seed):
    def sums(x, ord):
        return np.abs(single(x)).sum(-2 if abs(ord) == 1 else -1, keepdims=True).astype(x.dtype)

    def kernel(x, *, keepdims, ord):
        return (np.max if ord > 0 else np.min)(sums(x, ord), (-2, -1), keepdims=keepdims)

    def vjp(g, x, *, keepdims, ord):
        picked = sums(x, ord) == kernel(x, keepdims=True, ord=ord)
        share = picked / picked.sum((-2, -1), keepdims=True)
        return (single(g).reshape(-1, 1, 1) * share * np.sign(x)).astype(x.dtype)

    backend = backend_with("matrix_norm", kernel, vjp)
    for order in ("1", "-1", "inf", "-inf"):
        assert outcomes(backend, f"matrix_norm/bfloat16/*ord={order}/eager/grad", seed=seed) == {"pass": 2}
