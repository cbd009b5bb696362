"""`optest export` and `optest judge`, with backends that know only what docs/export.md says."""

import json
import shutil
import subprocess
from collections import Counter

import ml_dtypes
import numpy as np
import pytest
from harness import EXAMPLES, backend_with, read_records, results, tool

import optest

NO_CROSSED = "--deselect=*/*/crossed*"
ORDINARY = "softmax/float32/ordinary"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "cases"


@pytest.fixture
def export(capsys, folder):
    def run(*words):
        done = tool(capsys, "export", *words, "-o", folder)
        assert done.code == 0, done.text
        return calls_in(folder)

    return run


@pytest.fixture
def judge(capsys, folder):
    def run(*words):
        path = folder.with_name("results.jsonl")
        path.unlink(missing_ok=True)
        done = tool(capsys, "judge", folder, *words, "--results", path)
        done.records = read_records(path)
        return done

    return run


def calls_in(folder):
    return json.loads((folder / "manifest.json").read_bytes())["calls"]


def read(folder, array):
    if array is None or isinstance(array, list):
        return array and [read(folder, one) for one in array]
    flat = np.fromfile(folder / array["file"], np.uint8).view(array["dtype"])
    if "strides" not in array:
        return flat.reshape(array["shape"])
    return flat[array["offset"] + np.tensordot(array["strides"], np.indices(array["shape"]), 1)]


def store(folder, array, values):
    if isinstance(array, list):
        for one, own in zip(array, values, strict=True):
            store(folder, one, own)
    else:
        (folder / array["file"]).write_bytes(np.asarray(values).astype(array["dtype"]).tobytes())


def answer(folder, kernel, vjp=None, read=read):
    """A kernel returns its outputs by name, or just its one output. A VJP does so for gradients."""
    for call in calls_in(folder):
        inputs, cotangents = (
            {name: read(folder, array) for name, array in call.get(group, {}).items()}
            for group in ("inputs", "cotangents")
        )
        if call["check"] == "grad" and vjp is None:
            (folder / call["status"]).write_text("unsupported no backward pass")
            continue
        try:
            with np.errstate(all="ignore"):
                for group, function in (("outputs", kernel), ("gradients", vjp)):
                    if group in call:
                        given = cotangents.values() if function is vjp else ()
                        found = function(*given, **inputs, **call["attrs"])
                        for name, array in call[group].items():
                            store(folder, array, found[name] if isinstance(found, dict) else found)
        except (ValueError, IndexError) as error:
            (folder / call["status"]).write_text(f"error {error}")


def softmax(x, axis):
    wide = x.astype(float)
    powers = np.exp(wide - wide.max(axis, keepdims=True, initial=-np.inf))
    return (powers / powers.sum(axis, keepdims=True)).astype(x.dtype)


def softmax_vjp(g, x, axis):
    y = softmax(x.astype(float), axis)
    return (y * (g - (g * y).sum(axis, keepdims=True))).astype(x.dtype)


def failing(run):
    return {(r["case"], r["check"]): r["outcome"] for r in run.results if r.get("fails")}


@pytest.fixture
def answered(export, folder):
    output, _ = export(ORDINARY)
    answer(folder, softmax, softmax_vjp)
    return folder / output["outputs"]["out"]["file"], folder / output["status"]


def test_the_c_example(export, judge, folder):
    def run(source):
        folder.with_name("softmax.c").write_text(source)
        build = [
            "cc",
            "-O1",
            "-Wall",
            "-Werror",
            f"-I{EXAMPLES / 'exported'}",
            "softmax.c",
            "-o",
            "program",
            "-lm",
        ]
        subprocess.run(build, check=True)
        subprocess.run(["./program", folder], check=True)

    source = (EXAMPLES / "exported/softmax.c").read_text()
    export("softmax/float32", "softmax/float16/ordinary", "--max-elements=300")
    run(source)
    sound = judge("--strict", "--require=softmax/float32")
    assert sound.code == 0, sound.text
    passed = Counter(r["check"] for r in sound.results if r["outcome"] == "pass")
    assert passed["output"] > 100 and passed["grad"] > 50 and passed["raises"] > 0
    assert sound.outcomes(dtype="float16") == {"unsupported": 2}
    run(source.replace("g[i * step] - mean", "g[i * step]"))
    assert failing(judge(ORDINARY)) == {("ordinary", "grad"): "wrong"}


def test_the_verdicts_are_those_of_a_run(export, judge, folder):
    def unstable(x, *, axis):
        powers = np.exp(x)
        return powers / powers.sum(axis, keepdims=True)

    def vjp(g, x, *, axis):
        return softmax_vjp(g, x, axis)

    ids = {call["id"] for call in export("softmax/float32", NO_CROSSED, "--max-elements=600", "--seed=3")}
    answer(folder, unstable, vjp)
    run = judge()
    found = {"/".join(r[key] for key in ("op", "dtype", "case", "mode", "check")): r for r in run.results}
    direct = results(
        backend_with("softmax", unstable, vjp, max_elements=600), "softmax/float32/*/eager", seed=3
    )
    expected = {r.id: (r.outcome, r.severity) for r in direct if r.id in ids}
    assert {id: (found[id]["outcome"], found[id].get("severity", "")) for id in ids} == expected
    assert run.code == 1 and {"pass", "wrong"} <= set(run.outcomes())
    assert (run.records[0]["seed"], run.records[-1]["exit_code"]) == (3, 1)
    assert "no memory or repeat check" in run.text and f"Rerun:  optest judge {folder} softmax/" in run.text


def beside(path, text):
    path.with_suffix(".json").write_text(text)


DAMAGE = {
    "missing": (lambda out, status: out.unlink(), "is missing"),
    "ok without it": (lambda out, status: (out.unlink(), status.write_text("ok")), "is missing"),
    "empty": (lambda out, status: out.write_bytes(b""), "has 0 bytes"),
    "cut": (lambda out, status: out.write_bytes(out.read_bytes()[:-1]), "has 407 bytes"),
    "long": (lambda out, status: out.write_bytes(out.read_bytes() * 2), "has 816 bytes"),
    "folder": (lambda out, status: (out.unlink(), out.mkdir()), "not a plain file"),
    "link": (lambda out, status: out.symlink_to(out.rename(out.parents[2] / "far")), "not a plain file"),
    "status": (lambda out, status: status.write_text("unsuported"), "did you mean unsupported"),
    "empty status": (lambda out, status: status.write_text(""), "unknown status"),
    "old status": (lambda out, status: status.write_text("unsupported"), "says unsupported, beside"),
    "json": (lambda out, status: beside(out, '{"shape": [6,'), ".json"),
    "extent": (lambda out, status: beside(out, '{"shape": [-6, -17]}'), "whole numbers"),
    "huge": (lambda out, status: beside(out, f'{{"shape": [0, {10**30}]}}'), "no array has"),
    "key": (lambda out, status: beside(out, '{"shapes": [6, 17]}'), "did you mean shape"),
    "dtype": (lambda out, status: beside(out, '{"dtype": "object"}'), "unknown dtype"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_an_unusable_output_is_named_and_nothing_excuses_it(answered, judge, write, kind):
    damage, words = DAMAGE[kind]
    damage(*answered)
    known = write("known.yaml", "format: 2\nissues: [{reason: All of it., patterns: [softmax]}]")
    run = judge("--fail-on=critical", "--known", known)
    assert (run.code, failing(run)) == (1, {("ordinary", "output"): "fault"})
    assert words in run.text and answered[1].stem in run.text


@pytest.mark.parametrize(
    ("text", "outcome", "code"),
    [
        (b"unsupported: no such tile", "unsupported", 0),
        (b"\xef\xbb\xbfERROR no such tile\r\n", "error", 1),
        ("crash no such tile".encode("utf-16"), "crash", 1),
        (b"timeout\nno such\x1b tile", "timeout", 1),
    ],
)
def test_a_status_stands_for_the_outputs(answered, judge, text, outcome, code):
    answered[0].unlink()
    answered[1].write_bytes(text)
    run = judge()
    assert (run.code, run.outcomes(check="output")) == (code, {outcome: 1})
    assert "no such tile" in run.text
    assert judge("--require=softmax").code == 1
    assert judge("*/*/*/*/output").code == (code or 5)


def test_invalid_input_needs_an_answer_and_a_valid_twin(export, judge, folder):
    twin, invalid = export("softmax/float32/*/*/raises")[:2]
    only = invalid["id"]
    assert (twin["check"], invalid["check"]) == ("output", "raises")
    (folder / invalid["status"]).write_text("error bad axis")
    assert judge(only).outcomes() == {"inconclusive": 1}
    answer(folder, softmax)
    assert judge(only).outcomes() == {"pass": 1}
    (folder / invalid["status"]).unlink()
    assert judge(only).outcomes() == {"fault": 1}
    (folder / invalid["outputs"]["out"]["file"]).write_bytes(b"any")
    assert [r["symptom"] for r in judge(only).results] == ["accepted"]


def test_a_backend_can_state_its_own_shape_and_dtype(export, judge, folder):
    [call] = export("nonzero/float32/ordinary")
    [found] = call["outputs"].values()
    path, x = folder / found[0]["file"], read(folder, call["inputs"]["x"])
    answer(folder, lambda x: np.nonzero(x))
    assert judge().code == 0
    path.write_bytes(path.read_bytes()[:-8])
    beside(path, json.dumps({"shape": [found[0]["shape"][0] - 1]}))
    assert [r["symptom"] for r in judge().results] == ["shape"]
    path.write_bytes(np.nonzero(x)[0].astype(np.int32).tobytes())
    beside(path, '{"dtype": "int32"}')
    assert "--convention=nonzero:any_index_dtype" in judge().text
    assert judge("--convention=nonzero:any_index_dtype").code == 0


def test_a_new_export_keeps_outputs_and_never_takes_them_for_other_inputs(answered, export, judge, folder):
    def files(name):
        return {path: path.read_bytes() for path in folder.glob(name)}

    outputs, whole, own = files("outputs/*"), files("**/*.*"), folder / "inputs" / f"{'0' * 16}.bin"
    own.write_text("mine")
    export(ORDINARY, "--seed=1")
    assert files("outputs/*") == outputs and files("inputs/*").keys() & whole.keys() == set()
    assert judge().outcomes() == {"fault": 2}
    export(ORDINARY)
    assert files("**/*.*") == whole | {own: b"mine"}
    assert judge().outcomes() == {"pass": 2}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["softmax/int8"], "the dtypes are float16,"),
        (["sofmax"], "did you mean softmax"),
        (["tanh/float32/ordinary", "softmax/float32/none"], "nothing to export matches"),
        ([f"{ORDINARY}/eager/memory"], "only output, grad and raises"),
        (["softmax/float32/layout-stepped"], "--strided"),
        ([ORDINARY, "--max-elements=5"], "--max-elements"),
        (["qr/float32/ordinary/eager/grad"], "its cotangent depends"),
        ([ORDINARY, "--dim=columns.most=3"], "unknown limit"),
        ([ORDINARY, "--dim=columns"], "--dim takes"),
        ([ORDINARY, "--convention=softmax:finite"], "did you mean finite_only"),
        ([ORDINARY, "--feature=window"], "unknown opt-in feature"),
        ([ORDINARY, "--dtype=float"], "unknown dtype"),
        (["test_mine.py"], "not OpTest classes"),
    ],
)
def test_an_export_that_fails_leaves_the_last_one(answered, capsys, folder, words, cause):
    before = {path: path.read_bytes() for path in folder.glob("**/*.*")}
    run = tool(capsys, "export", *words, "-o", folder)
    assert run.code == 4 and cause in run.text
    assert {path: path.read_bytes() for path in folder.glob("**/*.*")} == before


def test_files_of_another_kind_are_replaced_only_by_force(capsys, export, folder, write):
    other = write("cases/manifest.json", '{"name": "an app"}')
    assert tool(capsys, "export", ORDINARY, "-o", folder).code == 4
    assert tool(capsys, "export", ORDINARY, "-o", other).code == 4
    assert "is not a manifest" in tool(capsys, "judge", folder).text
    assert other.read_text() == '{"name": "an app"}'
    export(ORDINARY, "--force")
    assert "one of this command's inputs" in tool(capsys, "judge", folder, "--results", other).text


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"axis": -1', '"axis": 0', "has been edited"),
        ('"format": 1', '"format": 2', "reads format 1, not 2"),
        ('"outputs/', '"outputs/../../', "not one of the folder's own files"),
        ('"inputs/', '"/', "not one of the folder's own files"),
        ("\n}", "", "cut short"),
    ],
)
def test_an_edited_manifest_is_refused(answered, judge, folder, old, new, cause):
    path = folder / "manifest.json"
    path.write_text(path.read_text().replace(old, new))
    run = judge()
    assert (run.code, run.records) == (4, []) and cause in run.text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_manifest_may_be_saved_again(answered, judge, folder, encoding):
    path = folder / "manifest.json"
    text = json.dumps(json.loads(path.read_text()), indent=1, sort_keys=True)
    path.write_text(text, encoding, newline="\r\n")
    assert judge().outcomes() == {"pass": 2}


def test_another_version_is_refused_until_it_is_exported_again(answered, export, judge, monkeypatch):
    monkeypatch.setitem(vars(optest), "__version__", "9.9")
    run = judge()
    assert run.code == 4 and "and this is 9.9" in run.text
    export(ORDINARY)
    assert judge().code == 0


@pytest.mark.parametrize("directory", ["inputs", "records"])
def test_a_changed_input_is_named(answered, export, judge, folder, directory):
    path = min((folder / directory).iterdir())
    path.write_bytes(path.read_bytes()[::-1])
    assert f"{path} has changed" in judge().text
    path.unlink()
    run = judge()
    assert run.code == 4 and f"{path} is missing" in run.text
    export(ORDINARY)
    assert judge().code == 0


def test_a_spec_is_loaded_only_from_the_command_line(export, judge, folder):
    folder.mkdir()
    spec, _ = (shutil.copy(EXAMPLES / f"scaled_tanh.{kind}", folder) for kind in ("yaml", "py"))
    export(spec, "scaled_tanh/float32/other-scales*", ORDINARY)
    answer(folder, lambda x, scale=None, axis=None: scale * np.tanh(x) if scale else softmax(x, axis))
    run = judge()
    assert run.code == 4 and "exported from the spec 'scaled_tanh.yaml'" in run.text
    assert judge("softmax").code == 0
    assert judge(spec).outcomes(op="scaled_tanh", check="output") == {"pass": 2}
    text = (folder / "scaled_tanh.yaml").read_text()
    (folder / "scaled_tanh.yaml").write_text(text.replace("[x]", "[y]").replace("{x:", "{y:"))
    run = judge(spec, "scaled_tanh")
    assert run.outcomes() == {"fault": 4} and "no longer makes the call" in run.text


def test_views_are_exported_on_request(export, judge, folder):
    def ignoring_strides(folder, array):
        return np.resize(np.fromfile(folder / array["file"], array["dtype"]), array["shape"])

    words = ["softmax/float32/layout*", "softmax/float32/crossed-rows=1-*", "--max-elements=600"]
    calls = export(*words, "--strided")
    assert any(call["inputs"]["x"].get("offset") for call in calls)
    assert any("strides" in call["cotangents"]["out"] for call in calls if "cotangents" in call)
    answer(folder, softmax, softmax_vjp)
    assert judge().code == 0
    answer(folder, softmax, softmax_vjp, ignoring_strides)
    assert failing(judge("*/*/layout-stepped"))["layout-stepped", "output"] == "wrong"
    assert "strides" not in json.dumps(export(*words[1:]))


def test_lists_and_their_gradients(export, judge, folder):
    def vjp(g, arrays, axis):
        return np.split(g, np.cumsum([x.shape[axis] for x in arrays])[:-1], axis)

    export("concat/bfloat16/ordinary")
    answer(folder, lambda arrays, axis: np.concatenate(arrays, axis), vjp)
    assert judge().outcomes() == {"pass": 2}


def test_optional_inputs_and_updates(export, judge, folder):
    def sgd(param, grad, velocity, lr, momentum, **_):
        step = grad if velocity is None else momentum * velocity + grad
        return {"new_param": param - lr * step, "new_velocity": step}

    whole, bare = export("sgd/float32/ordinary", "sgd/float32/ordinary-no-velocity")
    assert whole["outputs"]["new_velocity"]["updates"] == "velocity"
    assert bare["inputs"]["velocity"] is None and list(bare["outputs"]) == ["new_param"]
    answer(folder, sgd)
    assert judge().outcomes() == {"pass": 2}


@pytest.mark.parametrize("dtype", ["float8_e4m3fn", "float4_e2m1fn", "int4"])
def test_narrow_dtypes_take_a_byte_each(export, judge, folder, dtype):
    [call] = export(f"negative/{dtype}/ordinary/eager/output")
    answer(folder, lambda x: -x.astype(np.int8 if dtype == "int4" else float))
    assert read(folder, call["inputs"]["x"]).dtype == getattr(ml_dtypes, dtype)
    assert judge().outcomes() == {"pass": 1}
    answer(folder, lambda x: x)
    assert judge().outcomes() == {"wrong": 1}


def test_an_opt_in_feature_is_exported_only_by_name(export):
    words = ["add/float32/ordinary*/eager/output"]
    assert {tuple(call["attrs"]) for call in export(*words)} == {()}
    assert len({call["attrs"]["alpha"] for call in export(*words, "--feature=alpha")}) > 1


def test_a_random_ops_gradient_comes_with_its_draw(export, judge, folder):
    def dropout(x, p, seed, **_):
        return x * (np.random.default_rng(seed).random(x.shape) >= p) / (1 - p)

    export("dropout/float32/ordinary")
    answer(folder, dropout, lambda g, x, **attrs: dropout(g, **attrs))
    run = judge()
    assert run.outcomes() == {"pass": 2} and "distribution check" in run.text
    answer(folder, dropout, lambda g, x, seed, **attrs: dropout(g, seed=seed + 1, **attrs))
    assert failing(judge()) == {("ordinary", "grad"): "wrong"}


def test_declarations(export, judge, folder):
    def half_sums(x1, x2):
        products = (x1[..., None] * x2[..., None, :, :]).astype(np.float16)
        return np.cumsum(products, -2, np.float16)[..., -1, :]

    words = ["matmul/float32/ordinary/eager/output"]
    [call] = export(*words, "--dim=matmul:K.multiple_of=8,M=5")
    assert call["inputs"]["x1"]["shape"][-1] % 8 == 0 and call["inputs"]["x1"]["shape"][-2] == 5
    answer(folder, half_sums)
    assert [judge(*more).code for more in ([], ["--fail-on=critical"])] == [1, 0]
    assert judge("--precision=accumulator=float16,products=float16").code == 0
    assert "give it to `optest export`" in judge("--convention=int32_indices").text
    assert judge("--require=*/*/*/*/memory").code == 4
    [call] = export("take/float32/ordinary/eager/output", "--convention=int32_indices")
    assert call["inputs"]["indices"]["dtype"] == "int32"
    answer(folder, lambda x, indices, axis: np.take(x, indices, axis))
    assert judge().outcomes() == {"pass": 1}


def test_known_issues_can_be_drafted_and_applied(answered, capsys, judge, folder):
    answer(folder, softmax, lambda g, x, axis: g)
    assert judge().code == 1
    assert tool(capsys, "known", "results.jsonl", "-o", "known.yaml").code == 0
    run = judge("--known=known.yaml")
    assert run.code == 0 and any(r["known"] for r in run.results)
    assert judge("--convention=forward_only").outcomes() == {"pass": 1, "unsupported": 1}


def test_a_python_number_is_in_the_manifest(export):
    [call] = export("multiply/float32/broadcast-python-inf/eager/output", "--convention=python_scalars")
    assert call["inputs"]["x2"] == {"value": "inf"}


def test_without_a_reference_only_outputs_are_judged(export, judge, folder, write):
    cases = "cases: [{name: two, inputs: {x: [1, 2]}, outputs: {out: [2, 4]}}]"
    spec = write("twice.yaml", f"op: twice\ninputs: [x]\ndtypes: [float32]\ngrad: [x]\n{cases}")
    assert [call["check"] for call in export(spec)] == ["output"]
    answer(folder, lambda x: 2 * x)
    assert judge(spec).outcomes() == {"pass": 1, "inconclusive": 1}
