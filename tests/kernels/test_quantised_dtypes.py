"""float8 and the 4-bit dtypes: casts, arithmetic, packing, and quantisers that may round either way."""

import ml_dtypes
import numpy as np
import pytest
from harness import backend_with, failures, first_failure, outcomes, results

import optest
from optest.catalog import load_spec
from optest.dtypes import DTYPES, QUANTISED, expand

E4M3, E5M2, FP4 = ml_dtypes.float8_e4m3fn, ml_dtypes.float8_e5m2, ml_dtypes.float4_e2m1fn
TO_E4M3 = "astype/float32/*e4m3fn/eager/output"


@pytest.mark.parametrize("name", [name for name in QUANTISED if DTYPES[name].inexact])
def test_the_table_agrees_with_ml_dtypes(name):
    own, theirs = DTYPES[name], ml_dtypes.finfo(DTYPES[name].numpy)
    assert (own.largest, own.eps, own.tiny) == tuple(
        map(float, (theirs.max, theirs.eps, theirs.smallest_normal))
    )
    np.testing.assert_equal(own.cast(4 * own.largest).astype(float), own.overflow)


def test_only_an_adapter_that_names_a_dtype_meets_it():
    assert not set(expand(["all", "floating", "integer"])) & set(QUANTISED)
    found = results(backend_with("astype", lambda x, *, dtype: x.astype(dtype)), "astype/*/ordinary*")
    assert not [r.id for r in found if any(name in r.id for name in QUANTISED)]
    named = backend_with("negative", np.negative, dtypes=["float8_e5m2"])
    assert outcomes(named, "negative/float8*/ordinary/eager/output") == {"pass": 1}


def caster(cast, **options):
    def astype(x, *, dtype):
        return cast(x) if dtype == "float8_e4m3fn" else x.astype(dtype)

    return backend_with("astype", astype, dtypes=["all", *QUANTISED], **options)


def on_the_grid(x, whole):
    ulp = DTYPES["float8_e4m3fn"].ulp(x)
    return (whole(x / ulp) * ulp).astype(E4M3)


def saturating(x):
    return np.clip(x, -448, 448).astype(E4M3)


@pytest.mark.parametrize("source", ["float32", "bfloat16", "float8_e5m2", "float4_e2m1fn", "int4"])
def test_a_sound_cast_passes(source):
    found = results(
        caster(lambda x: x.astype(np.float32).astype(E4M3)), f"astype/{source}/*every*", strict=True
    )
    assert not failures(found)
    assert sum(r.outcome == "pass" for r in found) >= 8


@pytest.mark.parametrize(
    "cast",
    [
        lambda x: on_the_grid(x, np.trunc),
        lambda x: on_the_grid(x, lambda v: np.trunc(v + np.copysign(0.5, v))),
        lambda x: np.where(np.abs(x) < 2**-6, 0, x).astype(E4M3),
        lambda x: x.astype(np.float16).astype(E4M3),
        lambda x: np.where(np.abs(x) > 448, np.nan, x).astype(E4M3),
        lambda x: np.nan_to_num(x, nan=0, posinf=np.inf, neginf=-np.inf).astype(E4M3),
        saturating,
    ],
    ids=["truncates", "ties away", "flushes", "rounds twice", "overflows early", "loses NaN", "saturates"],
)
def test_a_faulty_cast_fails(cast):
    assert first_failure(caster(cast), TO_E4M3).outcome == "wrong"


def test_saturation_is_a_convention_that_binds():
    assert "saturates" in first_failure(caster(saturating), TO_E4M3).message
    assert not failures(results(caster(saturating, conventions=["saturates"]), TO_E4M3, strict=True))
    assert first_failure(caster(lambda x: x.astype(E4M3), conventions=["saturates"]), TO_E4M3)


def test_a_cast_to_bfloat16_must_round_ties_to_even():
    def astype(x, *, dtype):
        return ((x.view(np.uint32) + 0x8000) >> 16).astype(np.uint16).view(ml_dtypes.bfloat16)

    found = first_failure(backend_with("astype", astype), "astype/float32/*midpoint*bfloat16/eager/output")
    assert found.outcome == "wrong"


@pytest.mark.parametrize(("op", "function"), [("add", np.add), ("exp", np.exp), ("matmul", np.matmul)])
@pytest.mark.parametrize("dtype", ["float8_e4m3fn", "float8_e5m2"])
def test_catalog_ops_run_in_float8(op, function, dtype):
    def kernel(factor):
        def run(*inputs):
            return np.asarray(factor * function(*(x.astype(np.float32) for x in inputs))).astype(dtype)

        return backend_with(op, run, dtypes=[dtype], conventions=["overflows_at_extremes"])

    assert not failures(results(kernel(1), f"{op}/{dtype}"))
    assert first_failure(kernel(1.04), f"{op}/{dtype}").outcome == "wrong"


@pytest.fixture
def dequantise(tmp_path):
    (tmp_path / "r.py").write_text("def scaled(q, scale):\n    return q * scale\n")

    def spec(dtype):
        inputs = f"{{q: {{shape: [rows, columns], dtype: {dtype}}}, scale: {{shape: [rows, 1]}}}}"
        (tmp_path / "s.yaml").write_text(f"op: scaled\nreference: ./r.py:scaled\ninputs: {inputs}\n")
        return load_spec(tmp_path / "s.yaml")

    return spec


def test_a_quantised_input_meets_its_subnormals(dequantise):
    def kernel(least):
        return backend_with("scaled", lambda q, s: np.where(np.abs(w := q.astype(s.dtype)) < least, 0, w) * s)

    op = dequantise("float8_e4m3fn")
    assert not failures(results(kernel(0), "scaled/float32", op))
    assert "every-value" in first_failure(kernel(2**-6), "scaled/float32", op, crossed=False).case


@pytest.mark.parametrize(("shifts", "sound"), [((0, 4), True), ((4, 0), False)])
def test_packed_inputs_have_the_low_nibble_first(dequantise, shifts, sound):
    def kernel(q, scale):
        nibbles = np.stack([q >> shift & 15 for shift in shifts], -1).reshape(len(q), 2 * q.shape[1])
        return ((nibbles.astype(np.int8) ^ 8) - 8) * scale

    backend = backend_with("scaled", kernel, packed=True, dims={"columns": {"multiple_of": 2}})
    assert (not failures(results(backend, "scaled/float32", dequantise("int4")))) == sound


def test_a_packed_result_is_unpacked():
    def to_fp4(x, first=0):
        codes = np.pad(x.astype(FP4).view(np.uint8), [(0, 0), (0, 1)])
        return codes[:, first::2] | codes[:, 1 - first :: 2] << 4

    x = np.random.default_rng(0).normal(0, 3, (4, 33)).astype(np.float32)
    assert optest.check(to_fp4, lambda x: x.astype(FP4), x, packed=True) == {"output": "pass"}
    with pytest.raises(AssertionError, match="differ"):
        optest.check(lambda x: to_fp4(x, 1), lambda x: x.astype(FP4), x, packed=True)


def to_int8(x, scale):
    return np.clip(np.round(x / scale), -128, 127).astype(np.int8)


def faked(x, scale):
    return np.clip(np.round(x / scale), -128, 127) * scale


def to_e5m2(x, scale):
    return (x / scale).astype(E5M2)


@pytest.mark.parametrize("reference", [to_int8, faked, to_e5m2])
def test_a_quantiser_may_round_either_way_where_its_arithmetic_could(reference):
    scale = np.float32([0.3, 0.07, 1.7, 0.011])[:, None]
    x = (np.arange(-100, 100, dtype=np.float32) + np.float32(0.5)) * scale
    wide = reference(x.astype(float), scale.astype(float)).astype(float)
    assert (np.abs(reference(x, scale).astype(float) - wide) > 1e-3).any()
    assert optest.check(reference, reference, x, scale, strict=True) == {"output": "pass"}
    with pytest.raises(AssertionError):
        optest.check(reference, reference, x, scale, accuracy="exact")
    with pytest.raises(AssertionError):
        optest.check(
            lambda x, s: reference(x * np.float32(0.99998), s), reference, x * np.float32(1.00001), scale
        )


def test_exact_arithmetic_leaves_no_such_freedom():
    x, scale = np.arange(-20, 20, dtype=np.float32) / 8, np.float32([0.25])
    with pytest.raises(AssertionError):
        optest.check(lambda x, s: np.floor(x / s + 0.5).astype(np.int8), to_int8, x, scale)
    with pytest.raises(AssertionError):
        optest.check(np.less_equal, np.less, x * np.float32(0.3), x * np.float32(0.3))


def test_check_takes_float8_in_and_out():
    rng = np.random.default_rng(0)
    a, b = (rng.normal(size=shape).astype(E4M3) for shape in ((16, 64), (64, 8)))
    for result in (np.float32, ml_dtypes.bfloat16, E4M3):

        def product(a, b, last=None, result=result):
            return (a.astype(np.float32)[:, :last] @ b.astype(np.float32)[:last]).astype(result)

        assert optest.check(product, np.matmul, a, b, strict=True) == {"output": "pass"}
        with pytest.raises(AssertionError):
            optest.check(lambda a, b, product=product: product(a, b, -1), np.matmul, a, b)
