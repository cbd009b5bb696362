"""What is done for speed changes no verdict."""

import subprocess
import sys

import ml_dtypes
import numpy as np
import pytest
from harness import backend_with, optest_run, results, wide

from optest import check, dtypes
from optest.backends.numpy import backend as numpy_backend
from optest.catalog import catalog_op
from optest.checks import trial


def off_by(ulps, function):
    def kernel(*inputs, **attrs):
        right = function(*map(wide, inputs), **attrs)
        dtype = dtypes.of(inputs[0])
        return dtype.cast(right + ulps * dtype.ulp(np.asarray(right)))

    return kernel


@pytest.mark.parametrize("ulps", [0, 0.6, 3, 12, 200])
@pytest.mark.parametrize("pattern", ["exp/float16", "exp/complex64", "add/float32", "softmax/float64"])
def test_narrow_bounds_pass_only_what_the_full_ones_do(pattern, ulps, monkeypatch):
    name = pattern.partition("/")[0]
    backend = backend_with(name, off_by(ulps, catalog_op(name).reference))

    def verdicts():
        return [(r.id, r.outcome, r.message) for r in results(backend, pattern + "/*/eager/output")]

    quick = verdicts()
    monkeypatch.setattr(trial, "judge_narrowly", lambda *_: None)
    assert quick == verdicts()


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_one_wrong_element_of_a_long_gradient_is_found(dtype):
    def vjp(g, x):
        gradient = g / np.cosh(x) ** 2
        gradient[-1] *= 1 + 1000 * np.finfo(dtype).eps
        return gradient

    pattern = f"tanh/{dtype}/long-axis-70001/eager/grad"
    assert [r.outcome for r in results(numpy_backend, pattern)] == ["pass"]
    assert [r.outcome for r in results(backend_with("tanh", np.tanh, vjp), pattern)] == ["wrong"]


def test_a_large_gradient_without_a_spec_is_not_judged_by_itself():
    def vjp(g, x):
        gradient = g * np.cos(x)
        gradient[5, 5] *= 1.001
        return gradient

    x = np.random.default_rng(0).uniform(-1, 1, (100, 100))
    assert check(np.sin, np.sin, x, vjp=lambda g, x: g * np.cos(x))["grad"] == "pass"
    with pytest.raises(AssertionError, match=r"grad_x\[5, 5\]"):
        check(np.sin, np.sin, x, vjp=vjp)


def test_a_kernel_that_overwrites_its_input_does_not_spoil_the_next_backend(write, tmp_path):
    write(
        "vandal.py",
        """
        import numpy as np
        from optest import Backend

        backend = Backend("vandal")

        @backend.op("exp")
        def exp(x):
            out = np.exp(x)
            x[...] = 0
            return out
        """,
    )
    # Only a faulty backend's messages show which inputs it was given.
    write(
        "witness.py",
        """
        import numpy as np
        from optest import Backend

        backend = Backend("witness")
        backend.op("exp")(lambda x: np.exp(x * x))
        """,
    )

    def witnessed(*earlier):
        run = optest_run(
            tmp_path, "--no-isolate", *earlier, "--backend=witness.py", "exp/float32/*/eager/output"
        )
        assert bool(run.outcomes(backend="vandal")) == bool(earlier)
        return [(r["case"], r["outcome"], r.get("message")) for r in run.results if r["backend"] == "witness"]

    alone = witnessed()
    assert any(outcome == "wrong" for _, outcome, _ in alone)
    assert witnessed("--backend=vandal.py") == alone


@pytest.mark.parametrize("name", dtypes.expand(["floating", "complex"]))
def test_the_dtype_table_agrees_with_finfo(name):
    dtype = dtypes.DTYPES[name]
    limits = ml_dtypes.finfo(dtype.numpy)
    assert (dtype.largest, dtype.eps, dtype.tiny) == tuple(map(float, (limits.max, limits.eps, limits.tiny)))


def test_a_run_without_bfloat16_does_not_import_it(tmp_path):
    script = (
        "import sys; from optest.cli import main;"
        "assert main(['run', '--no-isolate', 'softmax/float32']) == 0; assert 'ml_dtypes' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
