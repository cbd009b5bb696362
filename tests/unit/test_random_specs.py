"""A user's own random op, and the tests of uniformity that judge it."""

import math

import numpy as np
import pytest
from harness import backend_with, failures, first_failure, results, tool
from scipy import stats

from optest.authoring.audit import audit
from optest.catalog import load_spec
from optest.errors import BadInput
from optest.judge import statistics
from optest.judge.statistics import Sample, departure_in
from optest.runner.adapter_checks import check_adapter

FUNCTIONS = """
import numpy as np

def jitter(x, *, noise):
    return x - np.log(-np.log(noise(x.shape)))

def jitter_cdf(out, x):
    return np.exp(-np.exp(x - out))

def mirrored_cdf(out, x):
    return -np.expm1(-np.exp(out - x))

def plain(x):
    return x
"""
SPEC = """
op: jitter
reference: ./functions.py:jitter
cdf: ./functions.py:jitter_cdf
inputs: {x: {shape: [rows, columns]}}
dtypes: [float32]
"""


@pytest.fixture
def spec(write):
    write("functions.py", FUNCTIONS)
    return lambda text=SPEC: write("jitter.yaml", text)


def kernel(sign=1):
    def jitter(x, *, seed):
        return x + sign * np.random.default_rng(seed).gumbel(size=x.shape).astype(x.dtype)

    return backend_with("jitter", jitter)


def test_it_tells_a_sound_sampler_from_a_wrong_one(spec):
    op = load_spec(spec())
    assert check_adapter(kernel()._declaration(), [op]) == []
    found = [
        r for cases in ("ordinary", "sample", "special*") for r in results(kernel(), f"jitter/*/{cases}", op)
    ]
    assert not failures(found)
    # Its cdf gives NaN for an input of NaN, which is no fault of a kernel's.
    assert {r.outcome for r in found if "special" not in r.traits} == {"pass"}
    assert first_failure(kernel(-1), "jitter/*/ordinary", op).symptom == "distribution"


def test_its_audit_has_wrong_samplers(spec):
    found = audit(load_spec(spec()))
    assert not found.survivors
    assert found.caught["draws anew for the same seed"].endswith("/repeat")
    assert found.caught["draws the same for every seed"].endswith("/distribution")


def test_lint_holds_the_reference_to_the_cdf(spec, capsys):
    assert tool(capsys, "lint", spec()).code == 0
    assert (
        "do not follow the cdf" in tool(capsys, "lint", spec(SPEC.replace("jitter_cdf", "mirrored_cdf"))).text
    )
    written = SPEC + "cases: [{name: worked, inputs: {x: [[1]]}, outputs: {out: [[nan]]}}]"
    assert "cannot be drawn" in tool(capsys, "lint", spec(written)).text


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (SPEC.replace("py:jitter\n", "py:plain\n"), "takes the keyword `noise`"),
        (SPEC + "grad: [x]", "needs `replay: true`"),
        (SPEC.replace("cdf: ./functions.py:jitter_cdf", "replay: true"), "needs a `cdf`"),
        (SPEC + "property: ./functions.py:jitter_cdf", "cannot have `property`"),
    ],
)
def test_slips_in_its_spec_are_named(spec, text, complaint):
    with pytest.raises(BadInput, match=complaint):
        load_spec(spec(text))


def test_repro_says_why_a_draw_has_no_script(spec, write, capsys):
    adapter = write(
        "adapter.py", "import optest\nbackend = optest.Backend('b')\nbackend.op('jitter')(lambda x: x + 0)"
    )
    script = adapter.with_name("repro.py")
    done = tool(capsys, "repro", spec(), "jitter/float32/sample", "--backend", adapter, "-o", script)
    assert (done.code, "a verdict on a random draw" in done.text, script.exists()) == (4, True, False)


def test_false_alarms_keep_within_their_budget(monkeypatch):
    """At a budget that can be seen. Some doubt on every number must not add any."""
    monkeypatch.setattr(statistics, "FALSE_ALARM", 0.05)
    samples = np.random.default_rng(0).random((200, 3, 8, 25))
    assert sum(bool(departure_in(Sample(u, u))) for u in samples) <= 10
    assert not any(departure_in(Sample(np.floor(4 * u) / 4, np.ceil(4 * u) / 4)) for u in samples[:20])


def test_the_exponent_never_overstates_the_exact_binomial_tail():
    for ones in (700, 800, 1000):
        u = np.random.default_rng(0).permutation(
            np.r_[np.linspace(0, 0.5, ones), np.linspace(0.5, 1, 1000 - ones)]
        )
        sample = Sample(u[None], u[None])
        [(_, departure)] = statistics._frequencies(sample)
        exact = -stats.binom.logsf(ones - 1, 1000, 0.5)
        assert exact - math.log(1000) < departure.exponent < exact + 1e-6


def test_the_documented_bias_is_caught():
    rng = np.random.default_rng(0)
    for rate, bias in ((0.5, 0.009), (0.1, 0.006)):
        dropped, within = rng.random((2, 8, 256, 256))
        u = np.where(dropped < rate + bias, rate * within, rate + (1 - rate) * within)
        assert departure_in(Sample(u, u)).rule == "frequency"
