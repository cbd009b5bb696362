"""Users' own specs: how they are read, rejected and judged."""

import math

import numpy as np
import pytest
from harness import backend_with, failures, outcomes, results
from scipy import special

from optest.catalog import load_spec
from optest.catalog.documents import Document
from optest.errors import BadInput
from optest.probes import cases_of

FUNCTIONS = """
import numpy as np
from scipy import special

def square(x): return x * x
def square_vjp(g, x): return 2 * g * x
def bad_vjp(g, x): return 2.001 * g * x
def soft(x): return np.logaddexp(0, x)
def gelu(x): return x * special.ndtr(x)
def root(x): return np.sqrt(x)
def scan(x, *, axis): return np.cumsum(x, axis)
def scan_last(x): return np.cumsum(np.atleast_1d(x), -1).reshape(x.shape)
def product(x, *, axis): return np.prod(x, axis)
def ordered(x, *, axis): return np.sort(x, axis)
def broken(x): raise KeyError("oops")
"""
SQUARE = "op: squared\nreference: ./ops.py:square\nfamily: elementwise\ninputs: [x]\n"


@pytest.fixture
def spec(write):
    write("ops.py", FUNCTIONS)
    return lambda text: load_spec(write("spec.yaml", text))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1e-5", 1e-5),
        ("-.5", -0.5),
        ("-inf", -math.inf),
        ("-.inf", -math.inf),
        ("010", 10),
        ("None", None),
        ("none", "none"),
        ("no", "no"),
        ("1:2", "1:2"),
        ("1+2j", 1 + 2j),
        ("-2j", complex(0, -2)),
        ("(2, 3)", [2, 3]),
        ("'1e-5'", "1e-5"),
        ("{<<: {a: 1, b: 2}, b: 3}", {"a": 1, "b": 3}),
    ],
)
def test_yaml_means_what_was_typed(write, text, value):
    assert repr(Document.read(write("a.yaml", f"key: {text}")).data["key"]) == repr(value)


@pytest.mark.parametrize(
    ("lines", "line", "cause"),
    [
        ("dtypes: [flaot32]", 5, "unknown dtype 'flaot32'; did you mean float32"),
        ("accuracy: exakt", 5, "did you mean exact"),
        ("grad: [y]", 5, "unknown input 'y'"),
        ("inputs: [y]", 5, "the key 'inputs' appears twice"),
        ("vjp: ./ops.py:square_vpj", 5, "did you mean square_vjp"),
        ("vjp: ./absent.py:f", 5, "there is no file"),
        ("attrs: {scale: 2}", 2, "square must take 1 arguments by position and the attributes"),
        ("cases:\n  - name: a\n    inputs: {x: [[1, 2], [3]]}", 7, "its rows differ in length"),
        ("cases:\n  - name: a\n    inputs: {x: [one]}", 7, "'one' is not a number"),
        ("cases:\n  - name: a\n    inputs: {z: [1]}", 7, "unknown input 'z'"),
        ("cases:\n  - name: a\n    inputs: {x: {shap: [1]}}", 7, "did you mean shape"),
        ("cases:\n  - name: a\n    inputs: {x: {shape: [99999, 99999]}}", 7, "has over"),
        ("cases:\n  - {name: a, inputs: {x: 1}}\n  - {name: a, inputs: {x: 2}}", 7, "two cases are named"),
        ("dtypes: [int8]\ncases:\n  - {name: a, inputs: {x: 300}}", 7, "int8 cannot hold"),
        ("doc: [unclosed", 6, "not valid YAML"),
        ("doc: &a [*a]", 5, "with its aliases expanded"),
        ("doc: " + "[" * 200 + "]" * 200, 5, "nested over"),
    ],
)
def test_error_names_file_line_and_cause(spec, lines, line, cause):
    with pytest.raises(BadInput) as error:
        spec(f"{SQUARE}{lines}\n")
    assert any(f"spec.yaml:{line}: " in text and cause in text for text in str(error.value).splitlines())


def test_a_namesake_of_a_catalog_op_is_the_users_own(spec):
    op = spec(SQUARE.replace("op: squared", "op: exp"))
    assert op.displaces
    assert op.reference(3.0) == 9


def test_extends_keeps_the_reference_and_drops_the_probes(spec):
    op = spec(
        "op: matmul\nextends: matmul\n"
        "cases:\n  - {name: tile, inputs: {x1: {shape: [8, 8]}, x2: {shape: [8, 8]}}}"
    )
    assert [case.name for case in cases_of(op, "float32")] == ["tile"]
    assert outcomes(backend_with("matmul", np.matmul), "matmul/float32/*/eager/output", op) == {"pass": 1}
    assert outcomes(backend_with("matmul", np.multiply), "matmul/float32/*/eager/output", op) == {"wrong": 1}


@pytest.mark.parametrize(
    ("written", "outcome"),
    [
        ("0.0121", "pass"),
        ("0.012", "pass"),
        ("0.012099999934434891", "pass"),
        ("0.0122", "fault"),
        ("0", "fault"),
    ],
)
def test_literal_outputs_are_checked_to_their_digits(spec, written, outcome):
    op = spec(f"{SQUARE}cases:\n  - {{name: a, inputs: {{x: [0.11]}}, outputs: {{out: [{written}]}}}}")
    assert outcomes(backend_with("squared", np.square), "squared/float16/a/eager", op) == {outcome: 1}


@pytest.mark.parametrize(
    ("expected", "tolerance", "outcome"),
    [("1.4142135", "", "pass"), ("1.414", "", "wrong"), ("1.414", ", atol: 1e-3", "pass")],
)
def test_without_a_reference_literal_outputs_judge(spec, expected, tolerance, outcome):
    op = spec(
        "op: root\ninputs: [x]\n"
        f"cases:\n  - {{name: a, inputs: {{x: 2}}, outputs: {{out: {expected}}}{tolerance}}}"
    )
    assert outcomes(backend_with("root", np.sqrt), "root/float32/a/eager", op) == {outcome: 1}


@pytest.mark.parametrize(("vjp", "outcome"), [("square_vjp", "pass"), ("bad_vjp", "fault")])
def test_a_specs_vjp_is_certified(spec, vjp, outcome):
    op = spec(f"{SQUARE}grad: [x]\nvjp: ./ops.py:{vjp}")
    backend = backend_with("squared", np.square, lambda g, x: 2 * g * x)
    assert outcomes(backend, "squared/float32/ordinary/eager/grad", op) == {outcome: 1}


def test_a_reference_that_raises_or_accepts_wrongly_is_a_fault(spec):
    backend = backend_with("squared", np.square)
    assert outcomes(backend, "squared/float32/*/eager", spec(SQUARE.replace(":square", ":broken"))) == {
        "fault": 1
    }
    op = spec(f"{SQUARE}cases:\n  - {{name: a, inputs: {{x: 1}}, raises: true}}")
    assert outcomes(backend, "squared/float32/a/eager", op) == {"fault": 1}


def unsort(g, x, *, axis):
    return np.take_along_axis(g, np.argsort(np.argsort(x, axis), axis), axis)


def reverse_scan(g, x, *, axis=-1):
    return np.flip(np.cumsum(np.flip(np.atleast_1d(g), axis), axis), axis).reshape(x.shape)


BARE_SPECS = {
    "soft": (
        "elementwise",
        lambda x: np.maximum(x, 0) + np.log(1 + np.exp(-abs(x))),
        lambda g, x: g * special.expit(x),
    ),
    "gelu": (
        "elementwise",
        lambda x: x / 2 * (1 + special.erf(x / math.sqrt(2))),
        lambda g, x: (
            g * ((1 + special.erf(x / math.sqrt(2))) / 2 + x * np.exp(-x * x / 2) / math.sqrt(2 * math.pi))
        ),
    ),
    "root": ("elementwise", np.sqrt, lambda g, x: g / 2 / np.sqrt(x)),
    "scan": ("along_axis", lambda x, *, axis: np.cumsum(x, axis), reverse_scan),
    "ordered": ("along_axis", lambda x, *, axis: np.sort(x, axis), unsort),
    "product": ("reduction", lambda x, *, axis: np.prod(x, axis), None),
}


@pytest.mark.parametrize("name", BARE_SPECS)
def test_a_spec_that_declares_nothing_spares_sound_kernels_and_catches_others(spec, name):
    family, kernel, vjp = BARE_SPECS[name]
    attrs = "" if family == "elementwise" else "attrs: {axis: -1}\n"
    op = spec(f"op: mine\nreference: ./ops.py:{name}\nfamily: {family}\ninputs: [x]\ngrad: [x]\n{attrs}")
    assert failures(results(backend_with("mine", kernel, vjp), "mine/float32/*/eager", op)) == []
    off = backend_with(
        "mine", lambda x, **a: kernel(x, **a) * 1.0002, vjp and (lambda *x, **a: vjp(*x, **a) * 1.0002)
    )
    assert outcomes(off, "mine/float32/ordinary/eager", op)["wrong"] == (2 if vjp else 1)


def test_a_wrong_family_does_not_mislead_the_gradient_oracle(spec):
    op = spec("op: mine\nreference: ./ops.py:scan_last\nfamily: elementwise\ninputs: [x]\ngrad: [x]")
    backend = backend_with("mine", lambda x: np.cumsum(x, -1), reverse_scan)
    assert outcomes(backend, "mine/float32/ordinary/eager/grad", op) == {"pass": 1}
