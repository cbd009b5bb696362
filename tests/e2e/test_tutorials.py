import os
import shutil

import pytest
from harness import EXAMPLES
from tutorials import commands_run


@pytest.mark.parametrize("name", ["tutorial-backend", "tutorial-spec"])
def test_tutorial(name, tmp_path):
    # ci/check-wheel points this at an installed wheel.
    assert commands_run(name, tmp_path, os.environ.get("OPTEST_BIN")) > 6


def test_readme(tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    # ci/check-wheel has built the package and installed it in a new environment.
    installing = ["python3 -m venv .venv && . .venv/bin/activate && pip install ."]
    assert commands_run("README", tmp_path, os.environ.get("OPTEST_BIN"), installing) == 3
