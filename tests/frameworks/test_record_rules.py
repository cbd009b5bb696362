"""Each rule of the recorder: the reference, on a call's real inputs, must give what PyTorch gave."""

import sys
from pathlib import Path

import numpy as np
import pytest

from optest import dtypes
from optest.catalog import load_spec
from optest.model import MOST_ELEMENTS
from optest.oracle.draws import interval_of
from optest.oracle.subject import Subject
from optest.probes.sweep import Sweep
from optest.probes.written import written_case
from optest.record import folder, program
from optest.record.calls import Tensor, calls_in
from optest.record.cases import Recorded, translated
from optest.record.rules import RULES, rule_name

PROGRAM = Path(__file__).parent.parent / "programs/every_call.py"


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """Each call with its case, as `optest run` would read that from the files."""
    scratch, specs = tmp_path_factory.mktemp("scratch"), tmp_path_factory.mktemp("specs")
    assert program.run([sys.executable, str(PROGRAM)], scratch, program.Options(real=True, results=True)) == 0
    by_op = {}
    for found in translated(calls_in(scratch), MOST_ELEMENTS):
        if isinstance(found, Recorded):
            by_op.setdefault(found.op.name, []).append(found)
    folder.write(specs, by_op, [])
    ops = {name: load_spec(specs / f"{name}.yaml") for name in by_op}
    return [
        (one.call, op, written_case(Sweep(op, dtypes.DTYPES[one.dtype]), written))
        for name, op in ops.items()
        for one, written in zip(by_op[name], op.cases, strict=True)
    ]


def flat(values):
    for value in values:
        yield from flat(value) if isinstance(value, tuple) else [value] * isinstance(value, Tensor)


def real_outputs(call):
    outputs = [y.values() if y.size else np.zeros(y.shape, y.dtype) for y in flat(call.outputs)]
    if call.name.startswith("optim."):
        return [outputs[0], *outputs[2:]]
    if rule_name(call) in ("lstm", "gru", "rnn_tanh", "rnn_relu"):
        batch_first = call.args[-1]
        return [outputs[0].swapaxes(0, batch_first), *(state[0] for state in outputs[1:])]
    return list(outputs[0].T) if call.name == "aten.nonzero" else outputs


def disagreement(call, op, case):
    subject, real = Subject(op, case), real_outputs(call)
    # SGD's first step makes its velocity, and does not update an argument.
    if len(real) < len(subject.arrays) - (call.name == "optim.sgd"):
        return f"{len(real)} outputs"
    for expected, undefined, right, got in zip(
        subject.arrays, subject.unspecified, subject.right_dtypes, real, strict=False
    ):
        if undefined.size and undefined.all():
            return "a result that the reference does not define"
        # A rule may add a batch axis.
        if expected.shape not in (got.shape, (1, *got.shape)):
            return f"the shape {got.shape}, not {expected.shape}"
        if got.dtype.name not in [name.replace("index", "int64") for name in right]:
            return f"{got.dtype}, not {right}"
        close = max(1e-5, 4 * dtypes.of(got).eps) if dtypes.of(got).inexact else 0
        wide = dtypes.widen(got).reshape(expected.shape)
        if op.cdf and interval_of(subject, [wide]).impossible.any():
            return "a draw that cannot be"
        if not op.cdf and not np.allclose(
            np.where(undefined, 0, 1.0 * wide), 1.0 * expected, close, close, equal_nan=True
        ):
            return f"{got}, not {expected}"
    return None


def test_every_rule_is_tried(recorded):
    assert RULES.keys() - {rule_name(call) for call, _, _ in recorded} == set()


def test_the_reference_gives_what_pytorch_gave(recorded):
    found = {
        f"{call.name} at {call.place} as {op.name}/{case.name}": disagreement(call, op, case)
        for call, op, case in recorded
    }
    assert {name: why for name, why in found.items() if why} == {}
