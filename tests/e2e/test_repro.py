"""Scripts from `optest repro`: small, without optest, and 1 or 0 as the bug is there or not."""

import contextlib
import os
import subprocess
import sys

import numpy as np
import pytest
from harness import command

from optest.backends.numpy import backend as numpy_backend
from optest.ids import Pattern
from optest.repro.finding import checks_matching
from optest.repro.reducer import Reducer
from optest.runner.session import Session
from optest.runner.settings import Settings

ADAPTER = """
    import ctypes, os, time
    import numpy as np
    import optest

    BUG = not os.path.exists("fixed")
    backend = optest.Backend("mine", bfloat16="uint16")

    @backend.op("relu")
    def relu(x):
        if BUG and (x > 1.9).any():
            ctypes.string_at(0)
        return np.maximum(x, 0)

    @backend.op("floor")
    def floor(x):
        time.sleep(600 * BUG)
        return np.floor(x)

    @backend.op("sum")
    def total(x, *, axis, keepdims):
        if BUG and keepdims:
            raise RuntimeError(f"no keepdims for {x.shape}")
        return x.astype(float).sum(axis, keepdims=keepdims).astype(x.dtype)

    @backend.op("exp")
    def exp(x):
        if x.dtype == np.uint16:
            return optest.convert_float_to_uint16(np.exp(optest.convert_uint16_to_float(x)) + BUG)
        return np.exp(x.ravel("K").reshape(x.shape) if BUG else x)

    @backend.op("add")
    def add(x1, x2):
        return x1 + (np.resize(x2, x1.shape) if BUG else x2)

    @backend.op("ceil")
    def ceil(x):
        return np.ceil(x, out=x if BUG else None)

    backend.op("abs")(lambda x: np.abs(x).astype(float if BUG else x.dtype))
    backend.op("multiply")(lambda x1, x2: x1 * x2)
    backend.vjp("multiply")(lambda g, x1, x2: (g * x2, g * (x2 if BUG else x1)))
    backend.op("max")(lambda x, *, axis: x.max(axis))

    @backend.vjp("max")
    def max_vjp(g, x, *, axis):
        tied = x == x.max(axis, keepdims=True)
        share = 1 if BUG else tied.sum(axis, keepdims=True)
        return (tied * (g if axis is None else np.expand_dims(g, axis)) / share).astype(x.dtype)

    @backend.op("subtract", conventions={"python_scalars"})
    def subtract(x1, x2):
        return x1 - x2 + (BUG and isinstance(x1, float))

    backend.op("square")(np.square)

    @backend.vjp("square")
    def square_vjp(g, x):
        return (2 * g.astype(float) * x * (1 + 0.004 * BUG)).astype(x.dtype)

    backend.op("cube")(lambda x: x * x * (1 if BUG else x))
"""

FRAMEWORK = """
    import os
    import optest
    import {module}

    BUG = not os.path.exists("fixed")
    backend = optest.{kind}("mine")
    backend.op("tanh")(lambda x: {module}.tanh(x) + (x - {detached}) * BUG)
"""


NAMESPACE = """
    import os
    from types import SimpleNamespace

    import array_api_strict as xp
    import numpy as np
    from array_api_strict import asarray, float32, float64, int32

    BUG = not os.path.exists("fixed")
    linalg = SimpleNamespace(trace=lambda x, /, **named: xp.linalg.trace(x, **named) + int(BUG))

    def astype(x, dtype, /):
        return xp.astype(xp.round(x) if BUG else x, dtype)

    def exp(x, /):
        values = np.from_dlpack(x)
        return xp.exp(asarray(values.ravel("K").reshape(values.shape)) if BUG else x)
"""

ONNX_GRAPHS = """
    import dataclasses
    import numpy as np
    from optest.backends.onnxruntime import OnnxRuntimeBackend
    from optest.backends.onnxruntime.graphs import node

    backend = OnnxRuntimeBackend("mine", dtypes=["float32", "complex64"])
    backend.op("subtract")(lambda x1, x2: node("Sub", x2, x1))
    backend.op("gelu")(lambda x: node("Gelu", x, approximate="tanh"))

    @backend.op("fft")
    def fft(x):
        return dataclasses.replace(node("DFT", x, None, np.int64(x.ndim - 1), inverse=1), paired=True)
"""


def status(folder):
    """Of the script, where optest cannot be imported."""
    (folder / "blocked").mkdir(exist_ok=True)
    (folder / "blocked/optest.py").write_text("raise ImportError('the script must do without optest')")
    environment = os.environ | {"PYTHONPATH": str(folder / "blocked")}
    return subprocess.run(
        [sys.executable, "repro.py"], cwd=folder, env=environment, capture_output=True
    ).returncode


def reproduces(folder, *words, backend="adapter.py"):
    done = command(folder, "repro", f"--backend={backend}", *words)
    assert (done.code, status(folder)) == (0, 1), done.text
    (folder / "fixed").touch()
    assert status(folder) == 0, (folder / "repro.py").read_text()
    return done.text.partition("\n  to   ")[2].partition("\n")[0]


@pytest.mark.parametrize(
    ("check", "smallest"),
    [
        ("relu/float32/ordinary/eager/output", "x of shape (1,) = [2]"),
        ("sum/float32/ordinary*keepdims*", "x of shape (1,) = [0], keepdims=True"),
        ("exp/bfloat16/ordinary", "x of shape (1,) = [0]"),
        ("exp/float32/layout-transposed", "x of shape (2, 2)"),
        ("add/float32/invalid-shapes", "x1 of shape (2,) = [0, 0], x2 of shape (3,)"),
        ("ceil/float64/ordinary", "x of shape (1,)"),
        ("abs/float32/ordinary", "x of shape (1,) = [0]"),
        ("multiply/float32/ordinary/eager/grad", "x1 of shape (1,)"),
        ("subtract/float32/ordinary-python-scalar-first/eager/output", "x1 of shape ()"),
        ("max/float32/ties/eager/grad", "x of shape (2,)"),
    ],
)
def test_each_kind_of_failure(tmp_path, write, check, smallest):
    write("adapter.py", ADAPTER)
    assert reproduces(tmp_path, check).startswith(smallest)


def test_a_hang(tmp_path, write):
    write("adapter.py", ADAPTER)
    reproduces(tmp_path, "floor/float32/zero-dim", "--timeout=1", "--shrink=0")


@pytest.mark.long
def test_a_spec_and_a_class_of_ones_own(tmp_path, write):
    write("adapter.py", ADAPTER)
    write("cube.py", "def cube(x):\n    return x**3")
    write("cube.yaml", "op: cube\nreference: ./cube.py:cube\nfamily: elementwise\ninputs: [x]")
    assert reproduces(tmp_path, "cube.yaml", "cube/float32/long-axis*").startswith("x of shape (1,)")
    (tmp_path / "fixed").unlink()
    write(
        "test_cube.py",
        """
        from optest import OpTest

        class Cube(OpTest):
            op_type, reference = "cube", staticmethod(lambda x: x**3)

            def test(self):
                self.inputs = {"x": self.random((4, 5))}
                self.check_output()
        """,
    )
    assert reproduces(tmp_path, "test_cube.py", "cube/*/test_cube.Cube.test").startswith("x of shape (1,)")


@pytest.mark.parametrize(
    ("kind", "module", "detached", "mode"),
    [
        pytest.param("TorchBackend", "torch", "x.detach()", "prim", marks=pytest.mark.long),
        pytest.param("JaxBackend", "jax.lax", "jax.lax.stop_gradient(x)", "dynamic", marks=pytest.mark.long),
        ("PaddleBackend", "paddle", "x.detach()", "eager"),
    ],
)
def test_a_gradient_in_a_framework(tmp_path, write, kind, module, detached, mode):
    write("adapter.py", FRAMEWORK.format(kind=kind, module=module, detached=detached))
    reproduces(tmp_path, f"tanh/float32/ordinary/{mode}/grad", "--shrink=2")


@pytest.mark.parametrize(
    ("module", "check"),
    [
        ("flawed", "trace/float32/ordinary/eager/output"),
        ("flawed", "astype/float32/worked/eager/output"),
        ("flawed.py", "exp/float32/layout-transposed/eager/output"),
    ],
)
def test_an_array_api_namespace(tmp_path, write, module, check):
    write("flawed.py", NAMESPACE)
    reproduces(tmp_path, check, "--shrink=1", backend=f"array-api:{module}")


@pytest.mark.parametrize(
    ("check", "wrong", "right"),
    [
        ("subtract/float32/broadcast-row/dynamic/output", "['x0', 'x1']", "['x1', 'x0']"),
        ("gelu/float32/ordinary/eager/output", "'tanh'", "'none'"),
        ("fft/complex64/ordinary/graph/output", "inverse=1", "inverse=0"),
    ],
)
def test_an_onnx_model_is_written_out_as_its_nodes(tmp_path, write, check, wrong, right):
    write("adapter.py", ONNX_GRAPHS)
    done = command(tmp_path, "repro", "--backend=adapter.py", check, "--shrink=1")
    assert (done.code, status(tmp_path)) == (0, 1), done.text
    script = tmp_path / "repro.py"
    script.write_text(script.read_text().replace(wrong, right))
    assert status(tmp_path) == 0, script.read_text()


def test_a_defect_that_numpy_shares_is_shrunk_too(monkeypatch):
    monkeypatch.setitem(numpy_backend._table.kernels, "exp", lambda x: np.exp(x) + 1)
    with contextlib.closing(Session(Settings(isolate=False))) as session:
        reducer, check = Reducer(session, "numpy"), Pattern.parse("exp/float32/ordinary/eager/output")
        first = reducer.first_failure(checks_matching(check, [], session, "numpy"))
        assert reducer.reduced(first, 60).terms[0].case.inputs[0].tolist() == [0]


@pytest.mark.parametrize("name", ["torch", "jax", "paddle", "array_api"])
def test_every_built_in_kernel_can_be_written_out(name):
    script = f"""
import ast
from optest.backends.loading import load_backend
from optest.backends.{name} import ops
from optest.repro.inlining import Inliner

backend = getattr(ops, "backend", None) or load_backend("array-api:array_api_strict", None)
for op, kernel in backend._table.kernels.items():
    inliner = Inliner(ops, backend._names_behind(op) if "{name}" == "array_api" else None)
    expression = inliner.expression(kernel)
    source = "\\n".join([*inliner.imports, *inliner.definitions.values(), f"kernel = {{expression}}"])
    names = {{"Unsupported": Exception, "namespace": getattr(backend, "_namespace", None)}}
    exec(source, names)
    assert "optest" not in source, op
    assert names["kernel"] is kernel or "lambda" in source or "def " in source, op
    bound = {{n.arg for n in ast.walk(ast.parse(source)) if isinstance(n, ast.arg)}}
    used = [n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Name)]
    bound |= {{n.id for n in used if isinstance(n.ctx, ast.Store)}} | set(names) | set(dir(__builtins__))
    assert not {{n.id for n in used}} - bound, (op, source)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_nothing_to_reproduce(tmp_path):
    passing, absent = (
        command(tmp_path, "repro", check) for check in ("exp/float32/ordinary", "exp/float32/odd")
    )
    assert (passing.code, absent.code, list(tmp_path.iterdir())) == (1, 4, [])


def test_a_bias_that_no_one_element_shows(write, tmp_path):
    write("adapter.py", ADAPTER)
    reproduces(tmp_path, "square/float16/ordinary/eager/grad")
    assert "together=" in (tmp_path / "repro.py").read_text()


@pytest.mark.parametrize(
    ("module", "kind", "detached"),
    [("torch", "TorchBackend", "x.detach()"), ("jax.numpy", "JaxBackend", "jax.lax.stop_gradient(x)")],
)
@pytest.mark.long
def test_a_tangent(write, tmp_path, module, kind, detached):
    write("adapter.py", FRAMEWORK.format(module=module, kind=kind, detached=detached))
    assert reproduces(tmp_path, "tanh/float32/ordinary/eager/jvp").startswith("x of shape (1,)")


def test_shrinking_keeps_a_layout_bug_and_a_defined_result(write, tmp_path):
    write(
        "adapter.py",
        """
        import os, numpy as np, optest

        backend = optest.Backend("mine")

        @backend.op("divide")
        def divide(x1, x2):
            x1 = x1 if os.path.exists("fixed") else x1.ravel("K").reshape(x1.shape)
            return np.where(x2 == 0, 0, x1 / x2)
        """,
    )
    reproduces(tmp_path, "divide/float32/layout-transposed")
    assert "VIEWS" in (tmp_path / "repro.py").read_text()
