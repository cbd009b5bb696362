"""Workers behind a real sshd on loopback."""

import os
import shutil
import socket
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from harness import optest_run, wait_for

SSHD = shutil.which("sshd", path=f"{os.defpath}:/usr/sbin")
pytestmark = pytest.mark.skipif(not SSHD, reason="OpenSSH's server is not installed")

ADAPTER = """
import os, signal
from pathlib import Path
import numpy as np
import optest
import psutil

assert "SSH_CONNECTION" in os.environ, "only the workers have this device"
backend = optest.Backend("far", known_issues=Path(__file__).with_name("known.yaml"))

def xdist_worker():
    return psutil.Process().parent().ppid()

@backend.op("isnan", dtypes=["floating", "int32"])
def isnan(x):
    if x.ndim == 0 and x.dtype == np.float32 and not Path("killed").exists():
        {kill}
    return np.isnan(x) ^ (x.dtype == np.int32)
"""
KILL = "Path('killed').touch(); os.kill(xdist_worker(), signal.SIGKILL)"
KNOWN = "issues: [{pattern: isnan/int32, reason: It says that every integer is NaN.}]"


@dataclass
class Server:
    process: subprocess.Popen
    client_config: Path

    def workers(self, count, folder):
        spec = f"ssh=box//ssh_config={self.client_config}//python={sys.executable}//chdir={folder}"
        return "--tx", f"{count}*{spec}"


@pytest.fixture
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ssh")
    for name in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / name], check=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (folder / "known_hosts").write_text(f"[127.0.0.1]:{port} {(folder / 'host.pub').read_text()}")
    (folder / "server").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {folder}/host\nAuthorizedKeysFile {folder}/user.pub\n"
        "StrictModes no\nPasswordAuthentication no\nKbdInteractiveAuthentication no\n"
        "UsePAM yes\nPidFile none\n"
    )
    (folder / "client").write_text(
        f"Host box\nHostName 127.0.0.1\nPort {port}\nIdentityFile {folder}/user\nIdentitiesOnly yes\n"
        f"IdentityAgent none\nUserKnownHostsFile {folder}/known_hosts\nBatchMode yes\n"
    )
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)  # As root it will not start without this.
    log = folder / "log"
    with subprocess.Popen([SSHD, "-D", "-E", log, "-f", folder / "server"]) as process:
        try:
            assert wait_for(
                lambda: process.poll() is not None or (log.exists() and "listening" in log.read_text())
            )
            assert process.poll() is None, log.read_text()
            yield Server(process, folder / "client")
        finally:
            process.terminate()


def project(write, kill="pass"):
    """The controller's copy and the workers', in different places."""
    for side in ("here", "there"):
        write(f"{side}/adapter.py", ADAPTER.format(kill=kill))
        write(f"{side}/known.yaml", KNOWN)
        spec = write(f"{side}/specs/mine.yaml", "extends: isnan\ncases: [{name: mine, inputs: {x: [1, 2]}}]")
    return spec.parents[2] / "here", spec.parents[1]


def test_results_are_gathered_although_a_worker_is_killed(server, write):
    here, there = project(write, KILL)
    run = optest_run(here, "--backend=adapter.py", "isnan", "--mode=eager", *server.workers(2, there))
    assert (there / "killed").exists()
    assert run.code == 0, run.text
    assert (run.records[0]["backends"][0]["name"], run.records[-1]["kind"]) == ("far", "end")
    killed, spared = (run.outcomes(dtype=dtype, check="output") for dtype in ("float32", "float64"))
    assert killed == spared == {"pass": spared.total()}
    assert len({(r["dtype"], r["case"], r["check"]) for r in run.results}) == len(run.results)
    assert "every integer is NaN" in run.text
    assert "stale" not in run.text
    assert not {"pytest", "_pytest", "results.jsonl"} & {path.name for path in there.iterdir()}


def test_a_path_names_the_workers_own_copy(server, write):
    here, there = project(write)
    run = optest_run(here, "--backend=adapter.py", str(here / "specs"), *server.workers(1, there))
    assert run.code == 0, run.text
    assert {r["case"] for r in run.results} == {"mine"}
    assert run.outcomes(dtype="float32", mode="eager") == {"pass": 1}


def test_a_backend_that_a_host_lacks_is_named_with_the_host(server, write):
    here, there = project(write)
    (there / "adapter.py").write_text("import no_such_runtime\n")
    run = optest_run(here, "--backend=adapter.py", "isnan", *server.workers(1, there))
    assert run.code == 4, run.text
    assert "on box: backend adapter.py failed to load" in run.text


def test_a_host_without_optest_is_not_tried_for_ever(server, tmp_path):
    flag, spec = server.workers(1, tmp_path)
    run = optest_run(tmp_path, "isnan", flag, f"{spec}//env:PYTEST_ADDOPTS=-pno:optest")
    assert run.code == 4, run.text
    assert "workers on box die as they start" in run.text


def test_a_host_that_goes_down_leaves_the_finished_results(server, write):
    here, there = project(write, f"os.kill({server.process.pid}, signal.SIGKILL); {KILL}")
    words = ("--backend=adapter.py", "isnan", "--mode=eager", *server.workers(1, there))
    run = optest_run(here, *words)
    assert (run.code, run.records[-1]["kind"]) == (4, "stopped"), run.text
    assert run.outcomes(dtype="float16")["pass"]
    again = optest_run(here, *words)
    assert again.code == 4
    for text in (run.text, again.text):
        assert "a worker did not start" in text
        assert "INTERNALERROR" not in text
