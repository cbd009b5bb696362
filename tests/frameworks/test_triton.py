"""TritonBackend from end to end: the examples, the tutorial and a repro script."""

import pytest
import torch
import triton
from harness import EXAMPLES, failures, optest_run, outcomes, results
from tutorials import commands_run

import optest
from optest.backends.loading import load_backend
from optest.catalog import load_spec

KERNELS = EXAMPLES / "triton_kernels"
ATTENTION = "scaled_dot_product_attention"
pytestmark = pytest.mark.xdist_group("triton")


@pytest.fixture(scope="module")
def kernels():
    return load_backend(str(KERNELS / "adapter.py"), "cpu")


def test_tutorial(tmp_path):
    assert commands_run("tutorial-triton", tmp_path) == 4


def test_fused_norm(kernels):
    op = load_spec(KERNELS / "fused_add_norm.yaml")
    for pattern in ("*/*/ordinary", "*/bfloat16/layout-stepped", "*/float16/magnitude-large"):
        assert set(outcomes(kernels, pattern, op, strict=True)) == {"pass"}


def test_scaled_matmul(kernels):
    for cases in (
        "float8_e4m3fn/ordinary*",
        "float8_e5m2/magnitude-every-value*",
        "float8_e4m3fn/special-values-nan",
    ):
        assert set(outcomes(kernels, f"scaled_mm/{cases}", strict=True)) == {"pass"}


def test_flash_attention(kernels):
    found = results(kernels, f"{ATTENTION}/float32/ordinary", level="quick", strict=True)
    assert {"output", "grad"} <= {result.check for result in found if result.outcome == "pass"}
    assert failures(found + results(kernels, f"{ATTENTION}/bfloat16/ordinary", level="quick")) == []


@pytest.mark.filterwarnings("ignore:invalid value")  # in the rows past the end
@pytest.mark.parametrize("is_causal", [False, True])
def test_flash_attention_over_several_tiles(kernels, is_causal):
    generator = torch.Generator().manual_seed(0)
    inputs = [torch.randn(1, 2, length, 5, generator=generator) for length in (35, 70, 70)]
    mask = torch.zeros(2, 35, 70)
    mask[1, :, :40] = -torch.inf
    attention = kernels._table.kernels[ATTENTION]

    def with_gradients(function, dtype):
        given = [x.to(dtype).requires_grad_() for x in inputs]
        out = function(*given, None if is_causal else mask.to(dtype), is_causal=is_causal)
        return [y.double() for y in (out, *torch.autograd.grad(out.square().sum(), given))]

    expected = with_gradients(torch.nn.functional.scaled_dot_product_attention, torch.float64)
    torch.testing.assert_close(with_gradients(attention, torch.float32), expected, rtol=1e-5, atol=1e-5)


@pytest.mark.parametrize(("options", "cap"), [({}, 4096), ({"max_elements": 10**6}, 10**6)])
def test_the_interpreter_is_named_and_caps_sizes(options, cap):
    backend = optest.TritonBackend("mine", **options)
    backend.op("exp")(torch.exp)
    backend.use_device("cpu")
    declaration = backend._declaration()
    assert declaration.title == f"mine triton {triton.__version__} (interpreted)"
    assert (declaration.modes, declaration.ops["exp"].max_elements) == (("eager",), cap)


@pytest.mark.skipif(torch.cuda.is_available(), reason="this machine has the GPU that it asks for")
def test_a_launcher_that_asks_for_the_gpu_is_unsupported():
    backend = optest.TritonBackend("mine")
    backend.op("exp")(lambda x: triton.runtime.driver.active.get_current_target())
    assert set(outcomes(backend, "exp/float32/ordinary")) == {"unsupported"}


def test_ligers_cross_entropy_defect_comes_first(examples):
    chosen = ["cross_entropy/float32/ordinary", "cross_entropy/*/layout-transposed", "rms_norm/*/ordinary"]
    run = optest_run(examples, "--backend=liger_adapter.py", *chosen)
    first = run.text.partition("1 defect: 1 critical.")[2].strip()
    assert first.startswith("cross_entropy/float32/layout-transposed/eager/grad on liger"), run.text
    assert "Only on non-contiguous inputs: contiguous copies of them pass." in first
    assert run.outcomes(op="rms_norm", check="grad", dtype="bfloat16").keys() == {"pass"}
