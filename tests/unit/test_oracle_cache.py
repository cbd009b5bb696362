"""What the cache on disk may reuse, and what it must not."""

import dataclasses
import time

import pytest

from optest.catalog import catalog_op
from optest.model import Expected
from optest.oracle import cache
from optest.probes import cases_of

OP = catalog_op("tanh")
CASE = cases_of(OP, "float32", level="quick")[0]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("OPTEST_CACHE", str(tmp_path))
    monkeypatch.setattr(cache, "_written", set())
    return tmp_path / "oracles"


def computes(op=OP, case=CASE, kind="grad", portable=True):
    calls = []

    def costly():
        started = time.thread_time()
        while time.thread_time() < started + 0.01:
            pass
        calls.append(1)
        return Expected((), oracle="costly", portable=portable)

    assert cache.cached(kind, op, case, costly).oracle == "costly"
    return bool(calls)


def test_only_the_same_question_is_answered_from_disk(folder):
    assert (computes(), computes()) == (True, False)
    assert computes(kind="output")
    assert computes(case=dataclasses.replace(CASE, seed=1))
    assert computes(case=dataclasses.replace(CASE, inputs=(CASE.inputs[0] * 2,)))
    assert computes(op=dataclasses.replace(OP, hidden_grad=7))
    assert computes(op=dataclasses.replace(OP, reference=catalog_op("exp").reference))


def test_a_users_function_or_a_backends_own_gradient_is_never_kept(folder):
    own = dataclasses.replace(OP, reference=lambda x: x)
    assert computes(own) and computes(own)
    assert computes(portable=False) and computes(portable=False)


def test_a_damaged_entry_is_computed_again(folder):
    computes()
    [entry] = folder.iterdir()
    entry.write_bytes(entry.read_bytes()[:-3])
    assert (computes(), computes()) == (True, False)


def test_it_is_bounded_and_drops_what_was_used_longest_ago(folder):
    for kind in ("old", "new"):
        computes(kind=kind)
        time.sleep(0.02)
    cache.prune(next(folder.iterdir()).stat().st_size)
    assert (computes(kind="new"), computes(kind="old")) == (False, True)


@pytest.mark.parametrize("setting", ["off", "/dev/null/unwritable"])
def test_it_can_be_off_or_unwritable(setting, monkeypatch):
    monkeypatch.setenv("OPTEST_CACHE", setting)
    assert computes() and computes()
