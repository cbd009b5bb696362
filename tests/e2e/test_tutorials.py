import os

import pytest
from tutorials import commands_run


@pytest.mark.parametrize("name", ["tutorial-backend", "tutorial-spec"])
def test_tutorial(name, tmp_path):
    # ci/check-wheel points this at an installed wheel.
    assert commands_run(name, tmp_path, os.environ.get("OPTEST_BIN")) > 6
