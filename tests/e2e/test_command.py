"""`optest run`, as a user types it."""

import os
import re
import shlex

import pytest
from harness import optest_run

CLIPPED = """
import numpy as np
import optest

backend = optest.Backend("clipped", dtypes=["float32", "float64"], version="1.2")
backend.op("exp")(lambda x: np.minimum(np.exp(x), x.dtype.type(1e30)))
"""


def ids(run):
    return ["/".join(r[part] for part in ("op", "dtype", "case", "mode", "check")) for r in run.results]


def test_results_file_follows_the_format(write, tmp_path):
    write("adapter.py", CLIPPED)
    run = optest_run(tmp_path, "--backend=adapter.py", "exp/float32", "--seed=3")
    first, last = run.records[0], run.records[-1]
    assert (first["kind"], first["format"], first["seed"], first["level"]) == ("run", 1, 3, "standard")
    assert first["backends"][0]["ops"]["exp"]["dtypes"] == ["float32", "float64"]
    assert (last["kind"], last["exit_code"]) == ("end", 1)
    assert {k: n for k, n in last["counts"]["clipped"].items() if n} == run.outcomes()
    assert all(r["backend"] == "clipped" and r["known"] is None for r in run.results)
    assert "inf" in {r.get("error") for r in run.results}
    assert len(set(ids(run))) == len(run.results)


def test_one_defect_is_one_entry_and_its_rerun_reproduces_it(write, tmp_path):
    write("adapter.py", CLIPPED)
    run = optest_run(tmp_path, "--backend", "adapter.py", "exp", "--seed", "7", "-n", "2")
    assert run.code == 1
    assert len(re.findall(r"^exp/\S+ on clipped 1.2: wrong$", run.text, re.MULTILINE)) == 1
    assert "Also in float64." in run.text
    assert "Ordinary inputs pass." in " ".join(run.text.split())
    [command] = re.findall(r"Rerun:\s+optest run (.*)", run.text)
    again = optest_run(tmp_path, *shlex.split(command))
    assert again.code == 1
    [result] = again.results
    assert result in run.results


def test_data_depends_on_neither_order_nor_workers_nor_hash_seed(write, tmp_path):
    write("adapter.py", CLIPPED.replace("np.minimum(np.exp(x), x.dtype.type(1e30))", "x"))

    def messages(*words, hash_seed):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        run = optest_run(tmp_path, "--backend=adapter.py", *words, env=environment)
        return {
            r["case"]: r["message"]
            for r in run.results
            if r["dtype"] == "float64" and r["outcome"] == "wrong"
        }

    alone = messages("exp/float64/ordinary*", hash_seed="1")
    assert alone
    assert alone.items() <= messages("exp", "-n", "2", hash_seed="2").items()
    assert alone["ordinary"] != messages("exp/float64/ordinary", "--seed=1", hash_seed="1")["ordinary"]


def test_a_run_that_compares_nothing_exits_5_unless_required(write, tmp_path):
    write("adapter.py", CLIPPED)
    run = optest_run(tmp_path, "--backend=adapter.py", "tanh/float32/ordinary")
    assert (run.code, set(run.outcomes())) == (5, {"unsupported"})
    required = optest_run(
        tmp_path, "--backend=adapter.py", "tanh/float32/ordinary", "--require=tanh/*/*/eager"
    )
    assert required.code == 1
    assert "the backend has no tanh" in required.text


def test_integer_gradient_is_skipped_with_its_reason(tmp_path):
    run = optest_run(tmp_path, "sum/int32", "--mode=eager", "--require=sum", "--deselect=*/*/invalid*")
    assert run.code == 0
    [gradient] = [r for r in run.results if r["check"] == "grad"]
    assert (gradient["outcome"], gradient["message"]) == (
        "unsupported",
        "int32 is an integer dtype, which has no gradient",
    )
    assert not [name for name in ids(run) if "/invalid" in name]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["sofmax"], "unknown op 'sofmax'; did you mean softmax"),
        (["sofmax", "-n", "2"], "unknown op 'sofmax'; did you mean softmax"),
        (["softmax/flaot32"], "unknown dtype 'flaot32'; did you mean float32"),
        (["softmax/int8"], "the dtypes of softmax are float16"),
        (["exp/float32/ordinry"], "unknown case 'ordinry'; did you mean ordinary"),
        (["--mode=egaer"], "unknown mode 'egaer'; did you mean eager"),
        (["--seed=one"], "--seed takes a whole number"),
        (["--backend=troch"], "unknown backend 'troch'; did you mean torch"),
        (["--backend=absent.py"], "there is no file"),
        (["--backend=broken.py"], "broken.py:2: ModuleNotFoundError: No module named 'my_kernels'"),
        (["--backend=empty.py"], "expected one optest.Backend in empty.py, and found none"),
        (
            ["--backend=odd.py", "exp"],
            "unknown convention 'flush_subnormals'; did you mean flushes_subnormals",
        ),
        (["--backend=torch", "--device=abacus"], "cannot use the device 'abacus'"),
        (["--known=absent.yaml"], "absent.yaml: No such file"),
        (["--results=empty.py/results.jsonl"], "cannot write the results file"),
        (["absent.yaml"], "there is no file or folder absent.yaml"),
    ],
)
def test_bad_input_names_its_cause(write, tmp_path, words, cause):
    write("broken.py", "import optest\nimport my_kernels\n")
    write("empty.py", "")
    write("odd.py", "import optest\nbackend = optest.Backend('odd', conventions={'flush_subnormals'})\n")
    run = optest_run(tmp_path, *words)
    assert cause in run.text
    assert run.code == 4
    assert "Traceback" not in run.text


def test_missing_framework_gives_an_install_command(write, tmp_path):
    write("hidden/sitecustomize.py", "import sys\nsys.modules['paddle'] = None\n")
    run = optest_run(tmp_path, "--backend=paddle", env=os.environ | {"PYTHONPATH": str(tmp_path / "hidden")})
    assert run.code == 4
    assert "pip install paddlepaddle" in run.text
    assert 'pip install ".[paddle]"' in run.text


def test_a_broken_spec_fails_the_run_without_hiding_the_others(examples, write):
    write("broken.yaml", "op: broken\ninputs: [x]\nfamilly: elementwise\n")
    (examples / "test_reduce_as.py").unlink()
    run = optest_run(examples, ".", "--backend=adapter.py", "--level=quick")
    assert run.code == 1
    assert "broken.yaml:3: unknown key 'familly'; did you mean family?" in run.text
    assert run.outcomes(op="broken") == {"fault": 1}
    assert run.outcomes(op="scaled_tanh")["pass"]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["scaled_tanh.yaml"], {"scaled_tanh"}),
        (["scaled_tanh.yaml", "*/float32"], {"scaled_tanh"}),
        (["scaled_tanh.yaml", "softmax"], {"scaled_tanh", "softmax"}),
        ([".", "affine"], {"affine"}),
        (["scaled_tanh.yaml", "affine.yaml", "affine/float32"], {"scaled_tanh", "affine"}),
    ],
)
def test_files_and_patterns_combine(examples, words, expected):
    run = optest_run(examples, "--backend=adapter.py", "--level=quick", *words)
    assert (run.code, {r["op"] for r in run.results}) == (0, expected)


def test_backend_by_module_and_in_process(write, tmp_path):
    write("kernels/__init__.py", CLIPPED.replace("backend", "mine"))
    run = optest_run(tmp_path, "--backend=kernels:mine", "--no-isolate", "exp/float32/ordinary/eager/output")
    assert (run.code, run.outcomes()) == (0, {"pass": 1})


def test_a_kernel_can_name_bfloat16_before_it_has_met_any(tmp_path):
    run = optest_run(tmp_path, "astype/int32/ordinary-dtype=bfloat16/eager/output")
    assert run.outcomes() == {"pass": 1}
