"""Kernels that compute in narrow formats: as they declare, worse than that, or without a word."""

from dataclasses import replace

import ml_dtypes
import numpy as np
import pytest
from harness import backend_with, failures, optest_run, outcomes, results, wide
from scipy import special

import optest
from optest.catalog import catalog_op

TF32, HALF_SUMS = {"products": "tf32"}, {"accumulator": "float16"}
STAGES = {"intermediates": "bfloat16"}
LARGE_GRADIENT = "matmul/float32/crossed-M=128-K=128-N=128/eager/grad"


def chopped(x, bits=10):
    return (np.array(x, np.float32).view(np.int32) & -(1 << 23 - bits)).view(np.float32)


def nearest_tf32(x):
    return chopped((np.array(x, np.float32).view(np.int32) + (1 << 12)).view(np.float32))


def through(dtype):
    return lambda x: x.astype(dtype).astype(np.float32)


bf16, f16 = through(ml_dtypes.bfloat16), through(np.float16)


def products(cut):
    return lambda a, b: cut(a) @ cut(b)


def sums(cut, block=1):
    """The sum so far is cut after each block of products."""

    def matmul(a, b):
        total = np.float32(0)
        for at in range(0, len(b), block):
            total = cut(
                total + a[:, at : at + block].astype(np.float32) @ b[at : at + block].astype(np.float32)
            )
        return total.astype(a.dtype)

    return matmul


def split_sums(a, b):
    """Four blocks of the inner axis, whose results meet in float16."""
    parts = zip(np.array_split(a, 4, axis=1), np.array_split(b, 4), strict=True)
    return sum(sums(f16)(*part).astype(np.float16) for part in parts).astype(a.dtype)


def thirteen(x):
    return chopped(x, 13)


def operands(inner, dtype="float32", positive=False, outer=(16, 24)):
    rng = np.random.default_rng(inner)
    draw = rng.random if positive else rng.standard_normal
    return draw((outer[0], inner)).astype(dtype), draw((inner, outer[1])).astype(dtype)


def checked(matmul, inputs, precision=None, backward=None):
    def vjp(g, a, b):
        return (backward or matmul)(g, b.T), (backward or matmul)(a.T, g)

    return optest.check(matmul, np.matmul, *inputs, vjp=vjp, precision=precision, strict=True)


PASSES = {"output": "pass", "grad": "pass"}
SOUND = {
    "truncated-tf32": (products(chopped), "float32", TF32),
    "rounded-tf32": (products(nearest_tf32), "float32", {"products": 10}),
    "bfloat16-factors": (products(bf16), "float32", {"products": "bfloat16"}),
    "half-sums": (sums(f16), "float16", HALF_SUMS),
    "half-sums-of-singles": (sums(f16, 8), "float32", HALF_SUMS),
    "split-half-sums": (split_sums, "float16", HALF_SUMS),
    "13-bit-blocks": (sums(thirteen, 32), "float32", {"accumulator": 13}),
    "13-bit-terms": (sums(thirteen), "float32", {"accumulator": 13}),
    "both": (lambda a, b: sums(f16, 8)(chopped(a), chopped(b)), "float32", TF32 | HALF_SUMS),
}


@pytest.mark.parametrize("positive", [False, True])
@pytest.mark.parametrize("design", SOUND)
def test_a_matmul_passes_only_with_its_declaration(design, positive):
    matmul, dtype, precision = SOUND[design]
    inputs = operands(48, dtype, positive)
    assert checked(matmul, inputs, precision) == PASSES
    with pytest.raises(AssertionError):
        checked(matmul, inputs)


@pytest.mark.parametrize("values", ["signed", "positive", "worst", "cancelling"])
def test_truncation_adds_up_along_a_long_axis(values):
    a, b = operands(65537, positive=values != "signed", outer=(2, 2))
    if values in ("worst", "cancelling"):
        a, b = (np.full_like(x, 1 + 2**-10 - 2**-23) for x in (a, b))
    if values == "cancelling":
        a[:, ::2] = -1
    assert optest.check(products(chopped), np.matmul, a, b, precision=TF32, strict=True) == {"output": "pass"}


@pytest.mark.parametrize("cases", ["ordinary*", "magnitude-*", "special-*", "long-axis*"])
def test_tf32_passes_the_probes(cases):
    backend = backend_with("matmul", products(chopped), precision=TF32)
    assert set(outcomes(backend, f"matmul/float32/{cases}/eager/output", strict=True)) == {"pass"}


def test_the_screen_of_crossed_gradients_follows_the_declaration():
    right = catalog_op("matmul").vjp

    def found(factor=1, **declared):
        def vjp(g, x1, x2):
            return tuple(factor * grad for grad in right(chopped(g), chopped(x1), chopped(x2)))

        backend = backend_with("matmul", products(chopped), vjp, **declared)
        return outcomes(backend, LARGE_GRADIENT, crossed=True)

    assert set(found(precision=TF32)) == {"pass"}
    assert found()["wrong"] and found(1.05, precision=TF32)["wrong"]


WORSE = {
    "bfloat16-for-tf32": (products(bf16), TF32),
    "8-bits-for-tf32": (products(lambda x: chopped(x, 8)), TF32),
    "half-sums-for-tf32": (sums(f16), TF32),
    "tf32-for-single-sums": (products(chopped), {"accumulator": 23}),
    "bfloat16-sums-for-half": (sums(bf16), HALF_SUMS),
    "bfloat16-sums-for-13-bits": (sums(bf16), {"accumulator": 13}),
    "a-lost-term": (lambda a, b: products(chopped)(a[:, 1:], b[1:]), TF32 | HALF_SUMS),
    "one-percent": (lambda a, b: products(chopped)(a, b) * np.float32(1.01), TF32),
    "a-nan": (lambda a, b: np.where(a @ b > 9, np.nan, a @ b), HALF_SUMS),
}


@pytest.mark.parametrize("fault", WORSE)
def test_a_matmul_that_is_worse_than_it_declares_fails(fault):
    matmul, precision = WORSE[fault]
    with pytest.raises(AssertionError, match=r"output on .*: wrong"):
        optest.check(matmul, np.matmul, *operands(256), precision=precision)


def test_so_does_a_backward_pass():
    with pytest.raises(AssertionError, match=r"grad on .*: wrong"):
        checked(products(chopped), operands(48), TF32, backward=products(lambda x: chopped(x, 7)))


def test_tf32_takes_nothing_from_half_inputs():
    backend = backend_with("matmul", sums(f16, 4), precision=TF32)
    assert not outcomes(backend, "matmul/float16/ordinary/eager/output", strict=True)["pass"]


@pytest.mark.parametrize(
    ("matmul", "dtype", "advice"),
    [
        (products(chopped), "float32", '{"products": "tf32"}'),
        (products(bf16), "float32", '{"products": "bfloat16"}'),
        (sums(f16), "float32", '{"accumulator": "float16"}'),
        (sums(f16), "float16", '{"accumulator": "float16"}'),
        (sums(thirteen, 32), "float32", '{"accumulator": 13}'),
        (lambda a, b: a @ b * np.float32(1.001), "float32", None),
        (lambda a, b: a @ b + np.float32(1e-3) * (a @ b > 9), "float32", None),
    ],
)
def test_an_undeclared_kernel_is_told_what_it_looks_like(matmul, dtype, advice):
    with pytest.raises(AssertionError) as failure:
        optest.check(matmul, np.matmul, *operands(256, dtype), strict=True)
    assert (
        f"pass precision={advice}" in str(failure.value) if advice else "precision=" not in str(failure.value)
    )


def flash(cut, rescales=True):
    """Online softmax over blocks of keys, which rounds its logits and its weights."""

    def attention(q, k, v):
        dtype, (q, k, v) = q.dtype, (x.astype(np.float32) for x in (q, k, v))
        peak, total, out = np.float32(-np.inf), 0, 0
        for at in range(0, len(k), 16):
            logits = cut(q @ k[at : at + 16].T / 4)
            higher = np.maximum(peak, logits.max(1, keepdims=True))
            weights, kept = np.exp(logits - higher), np.exp(peak - higher) if rescales else 1
            total, peak = total * kept + weights.sum(1, keepdims=True), higher
            out = cut(out * kept + cut(weights) @ v[at : at + 16])
        return (out / total).astype(dtype)

    return attention


def attention(q, k, v):
    weights = np.exp(q @ k.T / 4)
    return weights / weights.sum(1, keepdims=True) @ v


@pytest.mark.parametrize("dtype", ["bfloat16", "float32"])
def test_flash_attention_may_round_between_its_stages(dtype):
    inputs = np.random.default_rng(0).standard_normal((3, 64, 16)).astype(dtype)
    assert optest.check(flash(bf16), attention, *inputs, precision=STAGES, strict=True) == {"output": "pass"}
    with pytest.raises(AssertionError, match=r'precision=."(intermediates|products)": "bfloat16"'):
        optest.check(flash(bf16), attention, *inputs, strict=True)
    for faulty in (flash(bf16, rescales=False), flash(through(ml_dtypes.float8_e4m3fn))):
        with pytest.raises(AssertionError, match=": wrong"):
            optest.check(faulty, attention, *inputs, precision=STAGES)


def test_a_norm_may_round_before_its_weight():
    def rms_norm(x, weight, *, eps):
        normal = (wide(x) / np.sqrt(np.mean(wide(x) ** 2, -1, keepdims=True) + eps)).astype(x.dtype)
        return normal if weight is None else normal * weight

    pattern = "rms_norm/bfloat16/ordinary/eager/output"
    [plain] = results(backend_with("rms_norm", rms_norm), pattern, strict=True)
    assert (plain.outcome, plain.precision) == ("imprecise", "intermediates=bfloat16")
    assert set(outcomes(backend_with("rms_norm", rms_norm, precision=STAGES), pattern, strict=True)) == {
        "pass"
    }


@pytest.mark.parametrize("name", ["sum", "softmax"])
def test_a_long_half_sum_may_stall(name):
    def total(x, axis):
        return np.add.accumulate(np.moveaxis(x, axis, 0).astype(np.float16))[-1].astype(x.dtype)

    def softmax(x):
        weights = np.exp(x - x.max(-1, keepdims=True))
        return weights / total(weights, -1)[:, None]

    kernel, reference = {
        "softmax": (softmax, lambda x: special.softmax(x, -1)),
        "sum": (lambda x: total(x, -1), lambda x: x.sum(-1)),
    }[name]
    x = np.random.default_rng(0).random((4, 30000), np.float32)
    for length in (100, 1000):
        assert optest.check(kernel, reference, x[:, :length], precision=HALF_SUMS, strict=True) == {
            "output": "pass"
        }
    # What it then gives is as declared, but far off, and so cannot pass.
    with pytest.raises(AssertionError, match="nothing was compared"):
        optest.check(kernel, reference, x, precision=HALF_SUMS)


def rectified(matmul):
    return lambda x1, x2: np.maximum(matmul(x1, x2), 0)


def rectified_vjp(g, x1, x2):
    g = g * (products(chopped)(x1, x2) > 0)
    return products(chopped)(g, x2.T), products(chopped)(x1.T, g)


def test_rounded_products_may_cross_a_kink():
    inputs = np.float32([[1 + 2**-11, -1 - 2**-12], [2, 1]]), np.float32([[1, 2], [1, 1]])
    kernel, reference = rectified(products(chopped)), rectified(np.matmul)
    assert optest.check(kernel, reference, *inputs, vjp=rectified_vjp, precision=TF32, strict=True) == PASSES


def test_also_in_a_crossed_case():
    op = replace(catalog_op("matmul"), reference=lambda x1, x2, **_: rectified(np.matmul)(x1, x2), vjp=None)
    backend = backend_with("matmul", rectified(products(chopped)), rectified_vjp, precision=TF32)
    found = outcomes(backend, LARGE_GRADIENT, op, crossed=True, strict=True)
    assert set(found) <= {"pass", "inconclusive"}


def test_a_format_s_range_excuses_infinity_and_no_other_number():
    def found(kernel):
        backend = backend_with("matmul", kernel, precision={"products": "float16"})
        return results(backend, "matmul/float32/magnitude-*/eager/output", strict=True)

    assert {result.outcome for result in found(products(f16))} <= {"pass", "inconclusive"}
    assert failures(found(lambda a, b: np.nan_to_num(products(f16)(a, b), nan=42, posinf=42, neginf=42)))


def test_a_backend_s_declaration_reaches_only_the_ops_that_it_bears_on():
    backend = optest.Backend("gpu", precision=TF32)
    backend.op("matmul")(products(chopped))
    backend.op("exp")(lambda x: np.exp(chopped(x)))
    backend.op("sum")(lambda x, *, axis, keepdims: np.sum(chopped(x), axis, keepdims=keepdims))
    found = {
        op: set(outcomes(backend, f"{op}/float32/ordinary/eager/output")) for op in ("matmul", "exp", "sum")
    }
    assert found == {"matmul": {"pass"}, "exp": {"wrong"}, "sum": {"wrong"}}


@pytest.mark.parametrize(
    ("precision", "words"),
    [
        ("tf32", "is a mapping"),
        ({"product": "tf32"}, "did you mean products"),
        ({"products": "tf23"}, "did you mean tf32"),
        ({"accumulator": "int8"}, "unknown format"),
        *(({"accumulator": bits}, "from 1 to 52") for bits in (0, 53, 10.5, True)),
    ],
)
def test_a_slip_in_a_declaration_is_refused(precision, words):
    with pytest.raises(ValueError, match=words):
        optest.Backend("slip", precision=precision)


ADAPTER = """
import numpy as np, optest
backend = optest.Backend("gpu", dtypes=["float32"])
backend.op("matmul")(lambda *xs: np.matmul(*((x.view(np.int32) & -8192).view(np.float32) for x in xs)))
"""


def test_the_command_line_declares_it_too(tmp_path):
    (tmp_path / "gpu.py").write_text(ADAPTER)
    words = ("--backend", "gpu.py", "--no-isolate", "matmul/float32/ordinary/eager/output")
    short = optest_run(tmp_path, *words, "--precision", "accumulator=23")
    assert short.code == 1 and "--precision=matmul:products=tf32" in short.text
    assert "gpu declares precision={'accumulator': 23}" in short.text
    assert short.results[0]["precision"] == "products=tf32"
    assert "--precision accumulator=23" in short.results[0]["rerun"]
    enough = optest_run(tmp_path, *words, "--strict", "--precision=matmul:products=tf32")
    assert enough.code == 0 and enough.records[0]["backends"][0]["ops"]["matmul"]["precision"] == TF32
