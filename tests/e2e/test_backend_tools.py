"""Mistakes in adapters, `optest list` and `show`, `optest.check`, and the C example."""

import subprocess

import numpy as np
import pytest
import tomllib
import yaml
from harness import command, optest_run, tool

import optest

ADAPTER = "import numpy as np, optest\nbackend = optest.Backend('mine', dtypes=['float32'])\n"


@pytest.mark.parametrize(
    ("line", "code", "message"),
    [
        (
            "backend.op('add')(lambda x: x)",
            4,
            "adapter.py:4: the kernel of add takes (x), and is called as (x1, x2)",
        ),
        (
            "backend.op('softmax')(lambda x, dim: x)",
            4,
            "is called as (x, *, axis): missing a required argument: 'dim'",
        ),
        ("backend.vjp('exp')(lambda x: x)", 4, "the VJP of exp takes (x), and is called as (cotangent, x)"),
        ("backend.vjp('expp')(lambda g, x: x)", 4, "a VJP but no kernel for 'expp'; did you mean exp?"),
        (
            "import functools\ndef inner(stream, x): return np.tanh(x)\n"
            "backend.op('tanh')(functools.wraps(inner)(lambda x: inner(None, x)))",
            0,
            "the kernel of tanh takes (stream, x)",
        ),
        (
            "backend.op('sofmax')(lambda x: x)",
            0,
            "'sofmax' is not checked, as no spec of this run names it; did you mean softmax?",
        ),
        (
            "backend.op('max')(lambda x, keepdim=False: x.max())",
            4,
            "a parameter 'keepdim' that no attribute fills; did you mean keepdims?",
        ),
        (
            "backend.op('softmax')(lambda x, dim=-1: x)",
            4,
            "'dim' that no attribute fills; did you mean axis?",
        ),
        (
            "backend.op('softmax')(lambda x, axis: x)\nbackend.vjp('softmax')(lambda g, x: g)",
            4,
            "the VJP of softmax does not take axis, which its kernel takes",
        ),
        ("backend.op('mul')(np.multiply)", 4, "no spec is named 'mul'; the catalog calls that op multiply"),
        ("backend.op('aten::cumsum')(np.cumsum)", 4, "the catalog calls that op cumulative_sum"),
        ("backend.op('frobnicate')(np.exp)", 0, "no spec of this run names 'frobnicate'"),
    ],
)
def test_a_slip_in_an_adapter_is_named(tmp_path, write, line, code, message):
    write("adapter.py", f"{ADAPTER}backend.op('exp')(lambda x: np.exp(x))\n{line}")
    run = optest_run(tmp_path, "--backend=adapter.py", "--level=quick", "*/float32/*/eager/output")
    assert (run.code, message in run.text) == (code, True), run.text


def test_list_and_show_say_what_a_backend_covers(tmp_path, write):
    write("adapter.py", ADAPTER + "backend.op('sum')(lambda x, axis: x)\nbackend.op('own')(lambda x: x)")
    listed = command(tmp_path, "list", "--backend=adapter.py").text
    [row] = [line for line in listed.splitlines() if line.startswith("sum(")]
    assert row.endswith("float32; no VJP; no keepdims; no dtype")
    assert "outside the catalog: own" in listed
    shown = command(tmp_path, "show", "sum", "--dtype=int8").text
    assert "def sum_vjp(cotangent, x, *, axis, keepdims, dtype)" in shown
    assert "integer-edge" in shown
    assert "did you mean sum" in command(tmp_path, "show", "summ").text


def test_a_new_backend_names_its_own_parts(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert [tool(capsys, "new", "backend", "My-Chip").code for _ in range(2)] == [0, 4]
    project = tomllib.loads((tmp_path / "My-Chip/pyproject.toml").read_text())["project"]
    target = project["entry-points"]["optest.backends"]["My-Chip"]
    assert optest_run(tmp_path / "My-Chip", f"--backend={target}", "relu", "softmax").code == 0
    workflow = yaml.safe_load((tmp_path / "My-Chip/.github/workflows/optest.yml").read_text())
    assert any("pytest -n auto" in step.get("run", "") for step in workflow["jobs"]["conformance"]["steps"])


@pytest.mark.parametrize(("damage", "failing"), [("", set()), ("(LOAD(g[i]) - mean)", {"grad"})])
def test_the_c_example(examples, damage, failing):
    folder = examples / "c_kernels"
    source = (folder / "kernels.c").read_text()
    (folder / "kernels.c").write_text(source.replace(damage, "LOAD(g[i])") if damage else source)
    subprocess.run(
        ["cc", "-O2", "-shared", "-fPIC", "kernels.c", "-o", "kernels.so", "-lm"], cwd=folder, check=True
    )
    run = optest_run(folder, "--backend=adapter.py", "softmax/*/*/eager", "--strict")
    assert {r["check"] for r in run.results if r.get("fails")} == failing
    assert run.outcomes(dtype="bfloat16", check="output")["pass"] > 80


X = np.linspace(-3, 3, 60, dtype=np.float32).reshape(6, 10)


def test_check_returns_the_outcomes():
    outcomes = optest.check(
        lambda x, y, *, scale: scale * x * y,
        lambda x, y, *, scale: scale * x * y,
        X,
        X.T.copy().T,
        vjp=lambda g, x, y, *, scale: (scale * g * y, scale * g * x),
        attrs={"scale": 3},
    )
    assert outcomes == {"output": "pass", "grad": "pass"}
    assert optest.check(np.negative, np.negative, np.arange(5, dtype=np.int8)) == {"output": "pass"}


@pytest.mark.parametrize(
    ("function", "reference", "vjp", "words"),
    [
        (lambda x: np.exp(x) * 1.0001, np.exp, None, "eager/output on numpy .*: wrong"),
        (np.exp, np.exp, lambda g, x: -g * np.exp(x), "The gradient has the wrong sign"),
        (lambda x: np.exp(x.ravel("K")).reshape(x.shape), np.exp, None, "Only on non-contiguous inputs"),
        (lambda x: 1 / 0, np.exp, None, "ZeroDivisionError"),
        (np.exp, lambda x: 1 / 0, None, "fault: the reference raised"),
    ],
)
def test_check_raises_with_the_report(function, reference, vjp, words):
    with pytest.raises(AssertionError, match=words):
        optest.check(function, reference, X.T, vjp=vjp)


def test_check_differentiates_a_frameworks_function():
    import torch

    assert optest.check(torch.sin, np.sin, torch.tensor(X).bfloat16()) == {"output": "pass", "grad": "pass"}
    with pytest.raises(AssertionError, match="eager/grad"):
        optest.check(lambda x: x * x.detach(), np.square, torch.tensor(X))
