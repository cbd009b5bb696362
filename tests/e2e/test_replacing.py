"""No command writes over a file that it did not write."""

import pytest
from harness import command, result, tool, write_results

ADAPTER = """
import numpy as np
import optest

backend = optest.Backend("mine", dtypes=["float32"])
backend.op("tanh")(np.sin)
"""
ONE = "tanh/float32/ordinary/eager/output"
WRITERS = {
    "run": ("run", ONE, "--results"),
    "junit": ("run", ONE, "--junitxml"),
    "page": ("report", "old.jsonl", "-o"),
    "markdown": ("report", "old.jsonl", "--markdown", "-o"),
    "merge": ("merge", "old.jsonl", "-o"),
    "repro": ("repro", "--backend=adapter.py", "--shrink=0", ONE, "-o"),
}


@pytest.fixture
def folder(tmp_path, write):
    write("adapter.py", ADAPTER)
    write_results(tmp_path / "old.jsonl", [result(ONE)])
    return tmp_path


@pytest.mark.parametrize("writer", WRITERS)
def test_a_command_replaces_only_its_own_kind_of_file(folder, write, writer):
    mine = write("mine.txt", "op: mine\n")
    refused = command(folder, *WRITERS[writer], "mine.txt")
    assert (refused.code, mine.read_text()) == (4, "op: mine\n")
    assert "mine.txt is there already" in refused.text
    assert "--force" in refused.text
    assert command(folder, *WRITERS[writer], "mine.txt", "--force").code == 0
    assert "op: mine" not in mine.read_text()
    assert command(folder, *WRITERS[writer], "mine.txt").code == 0


def test_an_edited_script_is_kept(folder):
    assert command(folder, *WRITERS["repro"], "repro.py").code == 0
    script = folder / "repro.py"
    for edited in (f"import pdb\n{script.read_text()}", f"{script.read_text()}print(1)\n"):
        script.write_text(edited)
        assert command(folder, *WRITERS["repro"][:-1]).code == 4
        assert script.read_text() == edited


def test_an_input_is_kept_under_any_name(folder, capsys):
    (folder / "link.jsonl").hardlink_to(folder / "old.jsonl")
    refused = tool(capsys, "merge", folder / "old.jsonl", "-o", folder / "link.jsonl")
    assert refused.code == 4
    assert "one of this command's inputs" in refused.text


@pytest.mark.parametrize(
    "words",
    [("tanhh",), ("tanhh", "-n2"), ("tanh", "--collect-only"), ("tanh", "--deselect=tanh")],
    ids=" ".join,
)
def test_a_run_that_checks_nothing_keeps_the_earlier_results(folder, words):
    before = (folder / "old.jsonl").read_bytes()
    command(folder, "run", "--results=old.jsonl", *words)
    assert (folder / "old.jsonl").read_bytes() == before


def test_an_empty_file_holds_nothing_to_lose(folder, capsys):
    (folder / "summary.md").touch()
    assert tool(capsys, "report", folder / "old.jsonl", "-o", folder / "summary.md").code == 0
    assert "no failing checks" in (folder / "summary.md").read_text()
