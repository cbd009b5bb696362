from tutorials import commands_run


def test_tutorial(tmp_path):
    assert commands_run("tutorial-paddle", tmp_path) == 3
