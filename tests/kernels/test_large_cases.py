"""Cases of a model's size take a few calls of the reference, and are judged no less sharply."""

from dataclasses import replace

import numpy as np
import pytest
from harness import backend_with, wide
from ml_dtypes import bfloat16

from optest import progress
from optest.backends.execution import Executor
from optest.catalog import catalog_op
from optest.model import Case
from optest.runner.caller import Caller
from optest.runner.pipeline import run_case
from optest.runner.plan import Planned

RNG = np.random.default_rng(0)
INPUTS = RNG.normal(size=(12, 4096)).astype(bfloat16), RNG.uniform(0.5, 2, 4096).astype(bfloat16)


@pytest.fixture(autouse=True)
def sooner(monkeypatch):
    monkeypatch.setattr("optest.oracle.large._LARGE", 2**15)


def normalised(x):
    inverse = 1 / np.sqrt(np.square(x.astype(np.float32)).mean(-1, keepdims=True) + 1e-5)
    return x.astype(np.float32) * inverse, inverse


def rms_norm(x, weight):
    return (normalised(x)[0] * weight.astype(np.float32)).astype(x.dtype)


def backward(mean_term=1, spoil=lambda of_x, of_weight: None):
    def vjp(g, x, weight):
        (y, inverse), scaled = normalised(x), wide(g) * wide(weight)
        of_x = (scaled - mean_term * y * (scaled * y).mean(-1, keepdims=True)) * inverse
        spoil(of_x, of_weight := (wide(g) * y).sum(0))
        return of_x.astype(x.dtype), of_weight.astype(x.dtype)

    return vjp


def verdict(check, kernel=rms_norm, vjp=None, has_vjp=True, strict=False):
    op, calls = catalog_op("rms_norm"), []

    def reference(*inputs, **attrs):
        calls.append(1)
        return catalog_op("rms_norm").reference(*inputs, **attrs)

    op = replace(op, reference=reference, vjp=op.vjp if has_vjp else None, source="counted")
    backend = backend_with("rms_norm", kernel, vjp, dtypes=["bfloat16"])
    case = Case("model", "bfloat16", INPUTS, op.defaults(), wrt=(0, 1))
    caller = Caller(op, backend._declaration(), Executor(backend).run)
    [result] = run_case(caller, Planned(case, (("eager", check),)), strict, contrast=False)
    return result.outcome, len(calls)


def test_a_sound_kernel_takes_few_calls():
    assert verdict("output") == ("pass", 1)
    assert verdict("grad", vjp=backward()) == ("pass", 2)
    outcome, calls = verdict("grad", vjp=backward(), has_vjp=False)
    assert (outcome, calls < 60) == ("pass", True)


def test_a_kernel_that_rounds_on_the_way_is_imprecise_with_either_oracle():
    def kernel(x, weight):
        return normalised(x)[0].astype(x.dtype) * weight

    assert verdict("output", kernel) == ("imprecise", 1)
    assert verdict("output", kernel, strict=True)[0] == "imprecise"


def test_one_wrong_output_is_found():
    def kernel(x, weight):
        y = rms_norm(x, weight)
        y[10, 4000] += bfloat16(0.25)
        return y

    assert verdict("output", kernel)[0] == "wrong"


FAULTS = {
    "no mean term": backward(mean_term=0),
    "one element of x": backward(spoil=lambda of_x, _: of_x.put(30_001, of_x.flat[30_001] + 2)),
    "one element of the weight": backward(spoil=lambda _, of_weight: of_weight.put(77, of_weight[77] + 4)),
}


@pytest.mark.parametrize("has_vjp", [True, False])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_gradient_is_found(fault, has_vjp):
    assert verdict("grad", vjp=FAULTS[fault], has_vjp=has_vjp)[0] == "wrong"


def test_a_slow_check_says_what_it_is_doing(monkeypatch):
    monkeypatch.setattr(progress, "_FIRST_SECONDS", 0)
    progress.listen((lines := []).append)
    try:
        verdict("output")
    finally:
        progress.listen(None)
    assert lines[0].startswith("optest: rms_norm/bfloat16/model/eager/output has taken")
