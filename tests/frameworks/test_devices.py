"""Workers share out devices and cores, and a lost device costs one check."""

import os

import pytest
from harness import ROOT, optest_run

from optest.runner.known import read_known_issues

ADAPTER = """
import os
from pathlib import Path
import numpy as np
import optest

class Chips(optest.Backend):
    poisoned = False

    def devices(self, kind):
        return [f"{{kind}}:{{index}}" for index in range(3)]

    def to_tensor(self, array):
        if self.poisoned:
            raise RuntimeError("an illegal memory access was encountered")
        return array

backend = Chips("chips")

@backend.op("isnan")
def isnan(x):
    {body}
    return np.isnan(x)
"""


@pytest.mark.parametrize(("device", "used"), [("chip", "chip:0 chip:1"), ("chip:2,chip:0", "chip:0 chip:2")])
def test_each_worker_has_its_own_device_and_share_of_the_cores(write, tmp_path, device, used):
    note = "os.environ['PYTEST_XDIST_WORKER'], backend.device, os.environ['OMP_NUM_THREADS']"
    write("adapter.py", ADAPTER.format(body=f"Path(' '.join(['seen', {note}])).touch(); x = x + np.nan"))
    bare = {name: value for name, value in os.environ.items() if name != "OMP_NUM_THREADS"}
    run = optest_run(
        tmp_path, "--backend=adapter.py", "isnan/*/ordinary/eager", f"--device={device}", "-n2", env=bare
    )
    _, workers, devices, threads = zip(*(path.name.split() for path in tmp_path.glob("seen *")), strict=True)
    assert (sorted(workers), sorted(devices)) == (["gw0", "gw1"], used.split())
    assert set(threads) == {str(max(1, len(os.sched_getaffinity(0)) // 2))}
    assert {r["device"] for r in run.results} == set(devices)
    assert all(f"--device {r['device']} " in r["rerun"] for r in run.results)


def test_jax_workers_share_out_its_devices(tmp_path):
    several = os.environ | {"XLA_FLAGS": "--xla_force_host_platform_device_count=2"}
    run = optest_run(
        tmp_path, "--backend=jax", "isnan/float*/ordinary/eager", "--device=cpu", "-n2", env=several
    )
    assert run.code == 0, run.text
    assert {r["device"] for r in run.results} == {"cpu:0", "cpu:1"}


@pytest.mark.parametrize(
    ("body", "failing"),
    [
        ("backend.poisoned |= x.ndim == 0; backend.to_tensor(x)", ["zero-dim"]),
        # The fault shows only at the next call.
        ("backend.poisoned |= x.ndim == 0", ["empty-0x3"]),
    ],
)
def test_a_lost_device_restarts_the_process(write, tmp_path, body, failing):
    write("adapter.py", ADAPTER.format(body=body))
    run = optest_run(tmp_path, "--backend=adapter.py", "isnan/float32/*/eager/output")
    assert [r["case"] for r in run.results if r["outcome"] != "pass"] == failing
    assert run.outcomes()["crash"] == 1
    assert run.outcomes()["pass"] > 20


REJECTING = """
import numpy as np
import optest

backend = optest.Backend("chips")

@backend.op("take")
def take(x, indices, *, axis):
    if indices.max() > x.size:
        raise RuntimeError("CUDA error: {}")
    return np.take(x, indices, axis)
"""


@pytest.mark.parametrize(
    ("words", "outcome"),
    [("an illegal memory access was encountered", "crash"), ("device-side assert triggered", "pass")],
)
def test_a_stray_read_does_not_count_as_rejecting_an_index(write, tmp_path, words, outcome):
    write("adapter.py", REJECTING.format(words))
    assert optest_run(tmp_path, "--backend=adapter.py", "take/float32/invalid-index*").outcomes() == {
        outcome: 1
    }


def test_known_issues_of_a_cpu_excuse_nothing_on_another_device(write, tmp_path):
    write("adapter.py", ADAPTER.format(body="x = x + np.nan"))
    write("known.yaml", "device: cpu\nissues: [{pattern: isnan, reason: Seen on a CPU.}]")
    words = ("--backend=adapter.py", "--known=known.yaml", "isnan/float32/ordinary")
    assert (optest_run(tmp_path, *words).code, optest_run(tmp_path, *words, "--device=chip:1").code) == (0, 1)


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("optest/backends/*/known_issues.yaml")), ids=lambda p: p.parent.name
)
def test_every_shipped_known_issue_is_for_the_cpu(path):
    assert {issue.device for issue in read_known_issues(str(path))} == {"cpu"}


def test_onnxruntime_does_not_fall_back_to_the_cpu(tmp_path):
    run = optest_run(tmp_path, "--backend=onnxruntime", "--device=azure", "exp/float32/ordinary")
    assert set(run.outcomes()) == {"unsupported"}, run.text
