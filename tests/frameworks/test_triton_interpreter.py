"""Kernels that are right on a GPU, and that Triton's stock interpreter gets wrong or cannot run."""

import numpy as np
import pytest
import torch
import triton
import triton.language as tl
from triton.language import exp2
from triton.language.extra import libdevice
from triton.language.extra.libdevice import tanh

import optest

SIZE = tl.constexpr(1024)
pytestmark = pytest.mark.xdist_group("triton")


@pytest.fixture(autouse=True)
def interpreted():
    """Only now, when Triton is imported and the kernels below are defined."""
    optest.TritonBackend("under-test").use_device("cpu")
    with np.errstate(all="ignore"):
        yield


@triton.jit
def apply(x, y, out, scalar, BODY: tl.constexpr):
    at = tl.arange(0, SIZE)
    tl.store(out + at, BODY(tl.load(x + at), tl.load(y + at), scalar))


def applied(body, x, y=None, scalar=0.0, dtype=None):
    out = torch.empty_like(x, dtype=dtype)
    apply[(1,)](x, x if y is None else y, out, scalar, body)
    return out


def drawn(dtype=torch.float32, seed=0):
    return torch.randn(SIZE.value, generator=torch.Generator().manual_seed(seed)).to(dtype)


def assert_same(got, expected):
    torch.testing.assert_close(got, expected, rtol=0, atol=0, equal_nan=True)


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64])
@pytest.mark.parametrize(
    ("name", "reference"),
    {
        **{name: getattr(torch, name) for name in ("rsqrt", "tanh", "erf", "erfc", "log1p", "expm1", "asin")},
        **{name: getattr(torch, name) for name in ("lgamma", "isnan", "isinf", "signbit", "trunc")},
        "normcdf": torch.special.ndtr,
        "rint": torch.round,
    }.items(),
)
def test_libdevice_computes(name, reference, dtype):
    @triton.jit
    def body(x, y, scalar):
        return getattr(libdevice, name)(x)

    x = drawn(dtype)
    x[:3] = torch.tensor([np.nan, np.inf, -0.0])
    close = {"rtol": torch.finfo(dtype).eps * 8, "atol": 1e-15, "equal_nan": True}
    torch.testing.assert_close(applied(body, x), reference(x.double()).to(dtype), **close)


def test_functions_that_were_imported_by_name():
    @triton.jit
    def body(x, y, scalar):
        return libdevice.pow(exp2(tanh(x)), 2.0) + libdevice.round(y)

    x, halves = drawn(), torch.arange(SIZE.value) % 4 - 1.5
    torch.testing.assert_close(applied(body, x, halves), 4 ** x.tanh() + halves + halves.sign() / 2)


def test_libdevice_rejects_a_dtype_as_the_compiler_does():
    @triton.jit
    def body(x, y, scalar):
        return tanh(x)

    with pytest.raises(KeyError, match="bf"):
        applied(body, drawn(torch.bfloat16))


def test_what_needs_a_gpu_is_declined():
    @triton.jit
    def assembly(x, y, scalar):
        return tl.inline_asm_elementwise("mov.b32 $0, $1;", "=r,r", [x], tl.float32, True, 1)

    @triton.jit
    def directed(x, y, scalar):
        return libdevice.add_rd(x, y)

    for body, lacking in ((assembly, "inline_asm"), (directed, "add_rd")):
        with pytest.raises(optest.Unsupported, match=f"needs a GPU.*{lacking}"):
            applied(body, drawn())


def test_a_float_argument_is_float32():
    @triton.jit
    def converted(x, y, scalar):
        return tl.where((scalar > 0) & (x == x), scalar.to(tl.float64), 0)

    @triton.jit
    def promoting(x, y, scalar):
        return x * scalar

    assert applied(converted, drawn(torch.float64), scalar=0.1)[0] == float(np.float32(0.1))
    x = drawn(torch.float16)
    assert_same(applied(promoting, x, scalar=0.1, dtype=torch.float32), x.float() * 0.1)


def test_an_annotation_widens_a_float_argument():
    @triton.jit
    def fill(out, value: tl.float64):
        tl.store(out, value)

    fill[(1,)](out := torch.zeros(1, dtype=torch.float64), 0.1)
    assert out.item() == 0.1


def test_a_loop_counter_is_a_tensor():
    @triton.jit
    def body(x, y, scalar):
        for step in range(1, scalar):
            x += step.to(tl.float32)
        for step in tl.range(scalar, num_stages=2):
            x += (2 * step).to(tl.float32)
        return x

    assert_same(applied(body, torch.zeros(SIZE.value), scalar=4), torch.full((SIZE.value,), 18.0))


def test_casts_to_bfloat16_round_as_told():
    @triton.jit
    def nearest(x, y, scalar):
        return x.to(tl.bfloat16)

    @triton.jit
    def towards_zero(x, y, scalar):
        return x.to(tl.bfloat16, fp_downcast_rounding="rtz")

    x = drawn()
    x[:8] = torch.tensor([1 + 2**-8, 1 + 3 * 2**-8, 2 - 2**-9, 3.4e38, 1e-39, -0.0, np.inf, np.nan])
    assert_same(applied(nearest, x), x.bfloat16().float())
    assert_same(applied(towards_zero, x), (x.view(torch.int32) & -(2**16)).view(torch.float32))
    whole = torch.arange(SIZE.value, dtype=torch.int32) - 500
    assert_same(applied(nearest, whole, dtype=torch.bfloat16), whole.bfloat16())


def test_bfloat16_arithmetic_rounds_each_step():
    @triton.jit
    def body(x, y, scalar):
        return tl.where(x < y, -x * y + 1.5, tl.abs(x - y))

    x, y = drawn(torch.bfloat16), drawn(torch.bfloat16, seed=1)
    assert_same(applied(body, x, y), torch.where(x < y, -x * y + 1.5, (x - y).abs()))


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16])
def test_half_sums_do_not_stall(dtype):
    @triton.jit
    def total(x, y, scalar):
        return x.sum()

    @triton.jit
    def by_column(x, y, scalar):
        return tl.sum(tl.sum(x.reshape(512, 2), 0, keep_dims=True))

    @triton.jit
    def running(x, y, scalar):
        return tl.cumsum(x, 0)

    x = torch.full((SIZE.value,), 9.0, dtype=dtype)
    assert applied(total, x)[0] == applied(by_column, x)[0] == applied(running, x)[-1] == 9 * SIZE.value


def test_bfloat16_extremes():
    @triton.jit
    def body(x, y, scalar):
        return tl.argmax(x, 0) + tl.min(x, 0).to(tl.float32)

    x = drawn(torch.bfloat16)
    assert applied(body, x, dtype=torch.float32)[0] == x.argmax() + x.min().float()


def test_bfloat16_dot():
    @triton.jit
    def body(x, y, scalar):
        return tl.dot(x.reshape(32, 32), y.reshape(32, 32)).reshape(SIZE)

    x, y = drawn(torch.bfloat16), drawn(torch.bfloat16, seed=1)
    expected = x.float().view(32, 32) @ y.float().view(32, 32)
    torch.testing.assert_close(applied(body, x, y, dtype=torch.float32), expected.ravel())


def test_bfloat16_masked_loads_and_atomics():
    @triton.jit
    def accumulate(x, out):
        at = tl.arange(0, 8)
        tl.atomic_add(out + at % 2, tl.load(x + at, at < 4, other=-0.5), at < 7)

    out = torch.ones(2, dtype=torch.bfloat16)
    accumulate[(2,)](torch.tensor([1, -2, 3, -4], dtype=torch.bfloat16), out)
    assert out.tolist() == [7, -12]


def test_the_autotuner_takes_its_first_configuration():
    @triton.autotune([triton.Config({"STEP": step}) for step in (3, 5)], key=[])
    @triton.jit
    def bump(out, STEP: tl.constexpr):
        tl.store(out, tl.load(out) + STEP)

    bump[(1,)](out := torch.zeros(1))
    assert out.item() == 3


@pytest.mark.parametrize(
    ("dtype", "theirs"), [(tl.float8e4nv, torch.float8_e4m3fn), (tl.float8e5, torch.float8_e5m2)]
)
def test_casts_to_float8_round_to_even_and_saturate(dtype, theirs):
    @triton.jit
    def there_and_back(x, out, DTYPE: tl.constexpr):
        at = tl.arange(0, SIZE)
        tl.store(out + at, tl.load(x + at).to(DTYPE).to(tl.float32))

    x, largest = (drawn() * 8).round() * 2 ** (drawn(seed=1) * 8).round(), torch.finfo(theirs).max
    x[:2] = torch.tensor([torch.nan, -torch.inf])
    out = torch.empty_like(x)
    there_and_back[(1,)](x, out, dtype)
    assert_same(out, x.clamp(-largest, largest).to(theirs).float())
