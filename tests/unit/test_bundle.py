import io
import zipfile

import numpy as np
import pytest

from optest import bundle
from optest.catalog import catalog_op
from optest.oracle.gradients import expected_gradients
from optest.oracle.outputs import expected_outputs
from optest.oracle.subject import Subject
from optest.probes import cases_of


def stored(record):
    bundle.write(file := io.BytesIO(), record)
    return file.getvalue()


def same(first, second):
    if isinstance(first, np.ndarray):
        return (first.dtype, first.shape, first.tobytes()) == (second.dtype, second.shape, second.tobytes())
    if isinstance(first, tuple | list):
        return type(first) is type(second) and len(first) == len(second) and all(map(same, first, second))
    if hasattr(first, "__dataclass_fields__"):
        return same(vars(first), vars(second))
    if isinstance(first, dict):
        return same(list(first.items()), list(second.items()))
    return type(first) is type(second) and (first == second or (first != first and second != second))


@pytest.mark.parametrize(
    ("name", "dtype"), [("max", "bfloat16"), ("concat", "complex64"), ("vector_norm", "float32")]
)
def test_cases_and_their_expectations_come_back_whole(name, dtype):
    op = catalog_op(name)
    cases = cases_of(op, dtype)
    for case in [*cases[:: len(cases) // 12], *(case for case in cases if case.name == "zero-dim")]:
        subject = None if case.raises else Subject(op, case)
        with np.errstate(all="ignore"):
            record = (
                case,
                subject and expected_outputs(subject),
                subject and case.wrt and expected_gradients(subject),
            )
        assert same(record, bundle.read(io.BytesIO(stored(record))))


def test_it_holds_json_and_arrays_alone():
    assert zipfile.ZipFile(io.BytesIO(stored((np.ones(2), np.inf)))).namelist() == ["bundle.json", "0.npy"]


def test_damage_is_noticed():
    content = stored(np.full(100, 7, np.uint8))
    for damaged in (content[:-30], content.replace(b"\7" * 50, b"\6" * 50), b""):
        with pytest.raises(bundle.Unreadable):
            bundle.read(io.BytesIO(damaged))
