"""Whatever ends a run, the finished results are kept."""

import os
import re
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from harness import optest_run, read_records, running_in, tool, wait_for

from optest.errors import BadInput
from optest.report.results_file import ResultsFile

COMMAND = [sys.executable, "-m", "optest", "run", "--results=results.jsonl"]


def test_what_a_full_disk_refuses_goes_to_another_file(tmp_path):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (120_000, 120_000))

    done = subprocess.run(
        [*COMMAND, "isnan"],
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        preexec_fn=limit_files,
        capture_output=True,
        text=True,
    )
    text = done.stdout + done.stderr
    assert (done.returncode, "cannot write the results file results.jsonl" in text) == (4, True), text
    kept, rest = (
        read_records(tmp_path / "results.jsonl"),
        read_records(Path(re.search(r"are in (\S+)\.", text)[1])),
    )
    assert (kept[-1]["kind"], rest[0]["kind"], rest[-1]["kind"]) == ("result", "run", "stopped")
    finished = [record for record in kept + rest if record["kind"] == "result"]
    assert len(finished) == sum(rest[-1]["counts"]["numpy"].values())
    assert finished == optest_run(tmp_path, "isnan", crossed=True).results[: len(finished)]


def test_a_disk_that_is_full_from_the_start_is_an_error():
    with pytest.raises(BadInput, match="/dev/full: No space left on device"):
        ResultsFile("/dev/full", {})


@pytest.mark.long
def test_workers_end_with_a_killed_controller_and_its_file_says_so(write, tmp_path, capsys):
    write(
        "adapter.py",
        """
        import time
        import numpy as np
        import optest

        backend = optest.Backend("slow")
        backend.op("isnan")(lambda x: time.sleep(600 * (x.dtype == np.float32)) or np.isnan(x))
        """,
    )
    results = tmp_path / "results.jsonl"
    words = [*COMMAND, "--backend=adapter.py", "isnan/float16", "isnan/float32", "-n1"]
    with subprocess.Popen(words, cwd=tmp_path, stdout=subprocess.DEVNULL) as controller:
        try:
            assert wait_for(
                lambda: results.exists() and b"float16" in results.read_bytes().partition(b"\n")[2]
            )
        finally:
            controller.send_signal(signal.SIGKILL)
    assert wait_for(lambda: not running_in(tmp_path))
    assert {record.get("dtype") for record in read_records(results)[1:]} == {"float16"}
    assert "was cut short" in tool(capsys, "merge", results, "-o", tmp_path / "all.jsonl").text


def test_a_run_that_xdist_gives_up_is_not_whole(write, tmp_path):
    write("ops.py", "import os\n\ndef fatal(x):\n    os._exit(1)\n")
    write(
        "fatal.yaml",
        "op: fatal\nreference: ./ops.py:fatal\nfamily: elementwise\ninputs: [x]\ndtypes: floating\n",
    )
    run = optest_run(tmp_path, "fatal.yaml", "-n1", "--max-worker-restart=0")
    assert (run.code, run.records[-1]["kind"]) == (1, "stopped"), run.text
