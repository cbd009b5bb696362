"""Each kernel has one subtle fault, and the named checks must call it wrong."""

import numpy as np
import pytest
from harness import backend_with, outcomes, wide
from scipy import special

from optest.backends.numpy import backend as sound


def kernel(op):
    return sound._table.kernels[op]


def gradient(op):
    return sound._table.vjps[op]


def after(function, change):
    return lambda *arrays, **attrs: change(function(*arrays, **attrs))


def before(function, change):
    return lambda x, *others, **attrs: function(change(x), *others, **attrs)


def at(index, change):
    def changed(array):
        array = np.array(array)
        array.flat[index] = change(array.flat[index])
        return array

    return changed


def tf32(x):
    return ((x.view(np.uint32) + 0x1000) & 0xFFFFE000).view(np.float32)


def through_float32(x):
    return np.asarray(x).astype(np.float32).astype(np.float64)


def running_sum(x, *, axis):
    x = x.ravel() if axis is None else np.moveaxis(x, axis, -1)
    return np.cumsum(x, axis=-1, dtype=x.dtype)[..., -1]


def without_tail(block):
    def total(x, *, axis):
        x = x.ravel() if axis is None else np.moveaxis(x, axis, -1)
        kept = x.shape[-1] // block * block if x.shape[-1] > block else None
        return wide(x[..., :kept]).sum(-1).astype(x.dtype)

    return total


def naive_softmax(x, *, axis):
    return np.exp(x) / np.exp(x).sum(axis, keepdims=True)


def in_place_exp(x):
    return np.exp(x, out=x)


def assumes_contiguous(x):
    return np.tanh(np.lib.stride_tricks.as_strided(x, x.shape, np.empty_like(x, order="C").strides))


def tail_lanes_overflow(x):
    y = np.exp(x)
    y.flat[x.size - x.size % 8 :] = np.minimum(y.flat[x.size - x.size % 8 :], 1e30)
    return y


def one_pass_variance(x, *, axis):
    return (x * x).mean(axis) - x.mean(axis) ** 2


def last_argmax(x, *, axis):
    return (x.size if axis is None else x.shape[axis]) - 1 - np.argmax(np.flip(x, axis), axis)


def tolerant_axis(x, *, axis, keepdims):
    return x.sum(axis % x.ndim if isinstance(axis, int) else axis, keepdims=keepdims)


def unsorted_unique(x):
    return x.ravel()[np.sort(np.unique(x, return_index=True)[1])]


def miscounted_unique(x, *, return_counts):
    values, counts = np.unique(x, return_counts=True)
    return values, None, None, np.roll(counts, 1) if return_counts else None


FORWARD = {
    "float16 accumulator": ("sum/float16/long-axis*", running_sum),
    "bfloat16 accumulator": ("sum/bfloat16/long-axis-1003*", running_sum),
    "float16 accumulator in a mean": (
        "mean/float16/long-axis-4099-positive",
        lambda x, *, axis: (wide(running_sum(x, axis=axis)) / x.size).astype(x.dtype),
    ),
    "tail dropped after blocks of 16": ("sum/float32/ordinary*", without_tail(16)),
    "tail dropped after blocks of 4096": ("sum/bfloat16/long-axis*", without_tail(4096)),
    "tail dropped after blocks of 65536": ("sum/float16/long-axis-70000*", without_tail(65536)),
    "TF32 operands": ("matmul/float32/ordinary", lambda a, b: tf32(a) @ tf32(b)),
    "float64 exp through float32": ("exp/float64/ordinary", after(np.exp, through_float32)),
    "float64 sum through float32": ("sum/float64/ordinary", before(kernel("sum"), through_float32)),
    "int64 sum through float64": (
        "sum/int64/integer-edge-exact",
        lambda x, *, axis: wide(x).sum(axis).astype(np.int64),
    ),
    "int64 max through float64": (
        "max/int64/integer-edge-exact",
        lambda x, *, axis: wide(x).max(axis).astype(int),
    ),
    "sum that keeps int8": ("sum/int8/ordinary", lambda x, *, axis: x.sum(axis, dtype=x.dtype)),
    "saturating add": ("add/int8/integer-edge", lambda a, b: np.clip(wide(a) + b, -128, 127).astype(np.int8)),
    "truncation instead of rounding": (
        "multiply/bfloat16/ordinary",
        lambda a, b: ((wide(a) * wide(b)).astype("f").view(np.uint32) >> 16).astype(np.uint16).view(a.dtype),
    ),
    "twenty ULPs off": ("tanh/float32/ordinary", lambda x: np.tanh(x) * np.float32(1 + 20 * 2.0**-23)),
    "log(1 + x)": ("log1p/float32/magnitude-small", lambda x: np.log(1 + x)),
    "tanh from exp, which overflows": (
        "tanh/float32/magnitude-exp-overflow",
        lambda x: (np.exp(wide(x)).astype("f") - 1) / (np.exp(wide(x)).astype("f") + 1),
    ),
    "exp that saturates": ("exp/float32/magnitude-large", lambda x: np.minimum(np.exp(x), np.finfo("f").max)),
    "exp wrong only in the scalar tail": ("exp/float32/vector-tail*", tail_lanes_overflow),
    "softmax without a shift": ("softmax/float32/magnitude*", naive_softmax),
    "log of softmax": ("log_softmax/float32/magnitude-wide-gap", after(kernel("softmax"), np.log)),
    "log_softmax clipped": (
        "log_softmax/float64/magnitude*",
        after(kernel("log_softmax"), lambda y: y.clip(-64)),
    ),
    "softmax that ignores its axis": ("softmax/float32/ordinary*", lambda x, *, axis: special.softmax(x, -1)),
    "logsumexp with a float16 sum": (
        "logsumexp/float16/long-axis-70000-equal",
        lambda x, *, axis: x.max() + np.log(wide(np.exp(x - x.max())).sum(axis).astype(x.dtype)),
    ),
    "tanh approximation for exact gelu": (
        "gelu/float32/ordinary",
        lambda x: kernel("gelu")(x, approximate="tanh"),
    ),
    "one-pass variance": ("var/float32/magnitude-large-mean", one_pass_variance),
    "variance that ignores correction": ("var/float32/ordinary*", lambda x, *, axis, correction: x.var(axis)),
    "relu that drops NaN": ("relu/float32/special-values*", lambda x: np.where(x > 0, x, 0)),
    "max that skips NaN": ("max/float32/special-values*", lambda x, *, axis: np.fmax.reduce(x, axis)),
    "max that starts from zero": ("max/float32/ties", lambda x, *, axis: x.max(axis, initial=0)),
    "max that starts from the lowest finite": (
        "max/float32/special-values*",
        lambda x, *, axis: x.max(axis, initial=np.finfo("f").min),
    ),
    "max that overflows on the largest float64": (
        "max/float64/magnitude-largest",
        lambda x, *, axis: np.where(x == np.finfo(float).max, np.inf, x).max(axis),
    ),
    "infinity kept for the largest float64": (
        "nan_to_num/float64/special-values-inf",
        lambda x: np.where(np.isnan(x), 0, x),
    ),
    "variance that squares in float16": (
        "var/float16/magnitude-outlier",
        lambda x, *, axis: (
            wide((wide(x) - wide(x).mean(axis, keepdims=True)).astype(x.dtype) ** 2)
            .mean(axis)
            .astype(x.dtype)
        ),
    ),
    "max of nothing": ("max/float32/invalid*", lambda x, *, axis: x.max(axis, initial=-np.inf)),
    "argmax that picks the last": ("argmax/float32/ties", last_argmax),
    "any by summing": ("any/int32/integer-edge*", lambda x, *, axis: x.sum(axis) != 0),
    "lower median, undeclared": ("median/float32/ordinary", lambda x: np.sort(x, None)[(x.size - 1) // 2]),
    "isinf blind to imaginary parts": ("isinf/complex64/special-values*", lambda x: np.isinf(x.real)),
    "conjugated product": ("multiply/complex64/ordinary", lambda a, b: a * b.conj()),
    "writes to its input": ("exp/float32/ordinary", in_place_exp),
    "assumes contiguous memory": ("tanh/float32/layout-transposed", assumes_contiguous),
    "0-d becomes 1-d": ("exp/float32/zero-dim", lambda x: np.exp(np.ascontiguousarray(x))),
    "float16 comes back as float32": ("exp/float16/ordinary", lambda x: np.exp(x.astype(np.float32))),
    "keepdims ignored": ("sum/float32/ordinary*", lambda x, *, axis, keepdims: x.sum(axis)),
    "axis wraps around": ("sum/float32/invalid*", tolerant_axis),
    "unique left unsorted": ("unique/float32/ordinary", unsorted_unique),
    "unique with counts out of step": ("unique/float32/ordinary*", miscounted_unique),
    "last segment dropped": (
        "segment_sum/float32/ordinary",
        after(kernel("segment_sum"), at(-1, lambda _: 0)),
    ),
}


def whole_gradient_at_ties(g, x, *, axis):
    return np.expand_dims(g, axis) * (x == x.max(axis, keepdims=True))


def first_gradient_at_ties(g, x, *, axis):
    return np.expand_dims(g, axis) * (np.arange(x.shape[axis]) == x.argmax(axis)[..., None])


BACKWARD = {
    "zero gradient": ("softmax/float32/ordinary", lambda g, x, *, axis: np.zeros_like(x)),
    "zero gradient in bfloat16": ("softmax/bfloat16/ordinary", lambda g, x, *, axis: np.zeros_like(x)),
    "permuted gradient": (
        "reduce_as/float32/ordinary",
        after(gradient("reduce_as"), lambda d: np.roll(d, 1, -1)),
    ),
    "cotangent ignored": ("sum/float16/ordinary", lambda g, x: np.ones_like(x)),
    "cotangent's sign dropped": ("exp/float32/ordinary", lambda g, x: np.abs(g) * np.exp(x)),
    "one element off by 0.1%": (
        "tanh/float32/ordinary",
        after(gradient("tanh"), at(101, lambda d: d * 1.001)),
    ),
    "one element zeroed among 70,001": (
        "exp/float16/long-axis*",
        after(gradient("exp"), at(43210, lambda _: 0)),
    ),
    "one element off by 1% in a long row": (
        "log_softmax/float32/long-axis-4099",
        after(gradient("log_softmax"), at(3000, lambda d: d * 1.01)),
    ),
    "float64 gradient through float32": (
        "softmax/float64/ordinary",
        after(gradient("softmax"), through_float32),
    ),
    "softmax without its second term": (
        "softmax/float16/ordinary",
        lambda g, x, *, axis: g * kernel("softmax")(x, axis=axis),
    ),
    "missing conjugate": ("multiply/complex64/ordinary", lambda g, a, b: (g * b, g * a)),
    "missing conjugate in matmul": ("matmul/complex128/ordinary", lambda g, a, b: (g @ b.T, a.T @ g)),
    "broadcast not undone": ("add/float32/broadcast*", lambda g, a, b: (g, g)),
    "broadcast undone by a mean": ("add/float32/broadcast-row", lambda g, a, b: (g, g.mean(0))),
    "mean over one too few": ("mean/float32/ordinary", lambda g, x: np.full_like(x, g / (x.size - 1))),
    "gelu with the other approximation": (
        "gelu/float32/ordinary",
        lambda g, x: gradient("gelu")(g, x, approximate="tanh"),
    ),
    "relu slope of 1.1 at zero": ("relu/float32/special-values-zero", lambda g, x: g * np.heaviside(x, 1.1)),
    "prod divides by its zero": (
        "prod/float32/special-values-zero",
        lambda g, x, *, axis: np.expand_dims(g * x.prod(axis), axis) / x,
    ),
    "whole gradient to each tie, undeclared": ("max/float32/ties", whole_gradient_at_ties),
    "amax tie not shared evenly": ("amax/float32/ties", first_gradient_at_ties),
    "no gradient at a tied median": (
        "median/float32/ties",
        lambda g, x, *, axis: (
            gradient("median")(g, x, axis=axis, keepdims=False)
            * ((x == np.median(x, axis, keepdims=True)).sum(axis, keepdims=True) == 1)
        ),
    ),
    "divisor squared in float16": (
        "divide/float16/magnitude-root-of-smallest",
        lambda g, a, b: (g / b, -g * a * (1 / (b * b))),
    ),
    "NaN beside a -inf logit": (
        "logsumexp/float32/special-values-minus-inf",
        lambda g, x, *, axis: (
            gradient("logsumexp")(g, x, axis=axis, keepdims=False) + 0 * x.sum(axis)[:, None]
        ),
    ),
    "finite and wrong at infinity": (
        "tanh/float32/special-values-inf",
        lambda g, x: np.where(np.isinf(x), g, gradient("tanh")(g, x)),
    ),
    "gradient of a 0-d input is 1-d": ("sum/float32/zero-dim", lambda g, x: g.reshape(1)),
}


@pytest.mark.parametrize("fault", FORWARD)
def test_forward_fault_is_caught(fault):
    checks, faulty = FORWARD[fault]
    assert outcomes(backend_with(checks.split("/")[0], faulty), f"{checks}/eager")["wrong"]
    assert not outcomes(sound, f"{checks}/eager")["wrong"]


@pytest.mark.parametrize("fault", BACKWARD)
@pytest.mark.filterwarnings("error:Mean of empty slice")
def test_backward_fault_is_caught(fault):
    checks, faulty = BACKWARD[fault]
    op = checks.split("/")[0]
    assert outcomes(backend_with(op, kernel(op), faulty), f"{checks}/eager/grad")["wrong"]
    assert not outcomes(sound, f"{checks}/eager/grad")["wrong"]
