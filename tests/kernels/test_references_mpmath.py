"""Scalar references against mpmath, over the whole range of float64 and on the probes' own inputs."""

import mpmath as mp
import numpy as np
import pytest

from optest.catalog import catalog_op
from optest.model import Case
from optest.oracle.outputs import expected_outputs
from optest.oracle.subject import Subject
from optest.probes import cases_of

SELU = mp.mpf("1.0507009873554804934"), mp.mpf("1.6732632423543772848")


def softplus(x):
    return mp.log1p(mp.exp(x)) if x < 0 else x + mp.log1p(mp.exp(-x))


def gelu_tanh(x):
    return x * mp.sigmoid(2 * mp.sqrt(2 / mp.pi) * (x + mp.mpf("0.044715") * x**3))


def elu(x, alpha=1):
    return x if x > 0 else alpha * mp.expm1(x)


def tamed(function, reach):
    """mpmath would work for minutes on a result that has long since settled."""
    return lambda x: function(mp.sign(x) * min(abs(x), reach))


SAME_NAME = "exp expm1 log log1p log10 sqrt sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh"
EXACT = {
    **{name: getattr(mp, name) for name in f"{SAME_NAME} sign erfinv digamma sigmoid atan2 hypot".split()},
    "abs": abs,
    "angle": mp.arg,
    "square": lambda x: x * x,
    "reciprocal": lambda x: 1 / x,
    "rsqrt": lambda x: 1 / mp.sqrt(x),
    "exp2": lambda x: 2**x,
    "log2": lambda x: mp.log(x, 2),
    "erf": tamed(mp.erf, 40),
    "erfc": tamed(mp.erfc, 40),
    "lgamma": lambda x: mp.loggamma(x).real,
    "i0": lambda x: mp.besseli(0, x),
    "i1": lambda x: mp.besseli(1, x),
    "i0e": lambda x: mp.besseli(0, x) * mp.exp(-abs(x)),
    "i1e": lambda x: mp.besseli(1, x) * mp.exp(-abs(x)),
    "logit": lambda x: mp.log(x / (1 - x)),
    "sinc": mp.sincpi,
    "gelu": lambda x: x * tamed(mp.ncdf, 60)(x),
    "silu": lambda x: x * mp.sigmoid(x),
    "mish": lambda x: x * mp.tanh(softplus(x)),
    "softplus": softplus,
    "log_sigmoid": lambda x: -softplus(-x),
    "softsign": lambda x: x / (1 + abs(x)),
    "tanhshrink": lambda x: x - mp.tanh(x),
    "hardsigmoid": lambda x: min(max(x + 3, 0), 6) / 6,
    "hardswish": lambda x: x * min(max(x + 3, 0), 6) / 6,
    "elu": elu,
    "celu": elu,
    "selu": lambda x: SELU[0] * elu(x, SELU[1]),
    "multiply": lambda a, b: a * b,
    "divide": lambda a, b: a / b,
    "pow": mp.power,
    "logaddexp": lambda a, b: max(a, b) + mp.log1p(mp.exp(-abs(a - b))),
    "xlogy": lambda a, b: a * mp.log(b),
}
ROWS = [(name, {}, exact) for name, exact in EXACT.items()] + [("gelu", {"approximate": "tanh"}, gelu_tanh)]
DTYPES = ("float64", "complex128")


def inputs_for(op, dtype):
    rng = np.random.default_rng(0)
    exponents = np.concatenate([np.linspace(-1000, 1020, 41), np.linspace(-12, 10, 45)])
    whole_range = np.outer(2**exponents * rng.uniform(1, 2, exponents.size), [1, -1]).ravel()
    probed = [
        c for c in cases_of(op, dtype) if c.name.startswith(("ordinary-", "magnitude")) and "=" not in c.name
    ]
    for position in range(len(op.inputs)):
        values = rng.permutation(whole_range).astype(dtype)
        if dtype == "complex128":
            values.imag = whole_range
        yield np.concatenate([values, *(case.inputs[position].flat[:8] for case in probed)])


@pytest.mark.parametrize(
    ("name", "attrs", "exact", "dtype"),
    [(*row, dtype) for row in ROWS for dtype in DTYPES if dtype in catalog_op(row[0]).dtypes],
)
def test_a_reference_uses_at_most_half_of_the_float64_bound(name, attrs, exact, dtype):
    op = catalog_op(name)
    case = Case("range", dtype, tuple(inputs_for(op, dtype)), op.defaults() | attrs)
    with np.errstate(all="ignore"):
        [target] = expected_outputs(Subject(op, case)).targets
    compared = 0
    for value, scale, judged, *inputs in zip(
        target.values, target.scale, target.judged, *case.inputs, strict=True
    ):
        # A phase that large has no digits left.
        if not judged or (name == "pow" and abs(inputs[1]) > 1e9):
            continue
        # mpmath's complex functions add 1 to their input, so a tiny one needs that many more bits.
        parts = [abs(part) for x in inputs if dtype == "complex128" for part in (x.real, x.imag) if part]
        with mp.workprec(200 + 2 * int(np.abs(np.log2(parts)).max(initial=0))):
            try:
                right = exact(*(mp.mpmathify(x.item()) for x in inputs))
            except (ValueError, ZeroDivisionError):  # A pole, or outside the domain.
                assert not np.isfinite(value), inputs
                continue
            if dtype == "float64" and mp.im(right) != 0:
                assert np.isnan(value), inputs
            elif abs(right) > np.finfo(float).max:
                assert not np.isfinite(value) or abs(value / 2) > 8e307, inputs
            else:
                assert abs(mp.mpmathify(value) - right) <= 2.0**-50 * min(scale, 1e308) + 1e-305, inputs
                compared += 1
    assert compared > 50


@pytest.mark.parametrize("dtype", ["float64", "complex128"])
def test_general_eigenvalues_are_mpmaths(dtype):
    op = catalog_op("eigvals")
    [matrices] = next(case for case in cases_of(op, dtype) if case.name == "ordinary").inputs
    for matrix, values in zip(matrices, op.reference(matrices), strict=True):
        with mp.workdps(30):
            right = np.array([complex(v) for v in mp.eig(mp.matrix(matrix.tolist()), right=False)])
        gaps = np.abs(values[:, None] - right)
        assert sorted(gaps.argmin(axis=1)) == list(range(len(right)))
        assert gaps.min(axis=1).max() < 1e-14
