"""Ways in which a test that passes shows less than it seems to."""

from collections.abc import Iterator, Sequence

import numpy as np

from optest.errors import Fault
from optest.model import Case, Op, Run
from optest.oracle.literals import literal_complaint
from optest.oracle.outputs import expected_outputs
from optest.oracle.subject import Subject
from optest.oracle.truth import Truth
from optest.paddle_compat.description import Description, Variable
from optest.values import leaves

_ABOUT_SHAPE = ("shape", "size", "numel", "is_empty")


def of_inputs(test: Description) -> Iterator[str]:
    """A zero bias or a scatter into zeros is deliberate, so zeros count only where they decide the result."""
    if test.op_type.endswith("_like") or test.op_type in _ABOUT_SHAPE:
        return
    data = [v for v in test.inputs if v.array.dtype.name == test.dtype and v.array.size > 1]
    if any(v.array.any() for v in data):
        first_decides = data[0] is test.inputs[0] and not any(v.array.any() for v in test.outputs)
        data = data[:1] if first_decides and test.outputs else []
    if data and not any(v.array.any() for v in data):
        names = " and ".join(v.name for v in data)
        yield f"the input{'s' * (len(data) > 1)} {names} {'are' if len(data) > 1 else 'is'} all zeros"


def of_outputs(expected: Sequence[Variable], runs: Sequence[Run], unexpected: Sequence[str]) -> Iterator[str]:
    for at, variable in enumerate(expected if runs else ()):
        returned = dict.fromkeys(array.dtype.name for array in leaves(run.arrays[at] for run in runs))
        written = variable.array.dtype.name
        if not returned:
            yield f"the output {variable.name} is left unchecked: the op does not return it"
        # NumPy has no bfloat16, so float32 is the usual way to write one.
        for name in (
            name for name in returned if name != written and (name, written) != ("bfloat16", "float32")
        ):
            yield f"the output {variable.name} has the dtype {name}, and its expected value has {written}"
    for name in unexpected:
        yield f"the output {name} is left unchecked: python_api returns it, and `outputs` has no value for it"


def of_nan(expected: Sequence[Variable]) -> Iterator[str]:
    for variable in expected:
        if variable.inexact and np.isnan(variable.array).any():
            yield f"the expected {variable.name} holds NaN, although equal_nan is not set"


def of_written_values(op: Op, case: Case, truth: Truth | None = None) -> str | None:
    """How the case's written outputs differ from a function's, beyond what rounding its inputs explains."""
    try:
        subject = Subject(op, case, truth)
        return literal_complaint(subject, expected_outputs(subject))
    except Fault:
        return None
