"""What one of Paddle's files, or one of its tests, can do to the others."""

from harness import paddle_run, without_fork

HEADER = """
    import ctypes, os, time, unittest
    import numpy as np
    import paddle
    from op_test import OpTest

    class Base(OpTest):
        def check(self, api):
            self.op_type, self.python_api = "abs", api
            self.inputs, self.outputs = {"X": -np.ones(3)}, {"Out": np.ones(3)}
            self.check_output()
"""


def test_global_state_does_not_reach_the_next_file(tmp_path, write):
    write(
        "test_a.py",
        HEADER
        + """
    paddle.set_default_dtype("float64")
    paddle.set_flags({"FLAGS_check_nan_inf": True})
    OpTest._get_places = lambda self: []
    os.environ["LEFT_BEHIND"] = "1"

    class Meddles(Base):
        def test(self):
            paddle.enable_static()
            self.check(paddle.abs)
    """,
    )
    write(
        "test_b.py",
        HEADER
        + """
    class Fresh(Base):
        def test(self):
            assert paddle.in_dynamic_mode() and paddle.get_default_dtype() == "float32"
            assert "LEFT_BEHIND" not in os.environ
            assert not any(paddle.get_flags("FLAGS_check_nan_inf").values())
            self.check(paddle.abs)
    """,
    )
    write(
        "test_c.py",
        """
        import os, unittest
        os.environ["FLAGS_check_nan_inf"] = "1"
        import paddle
        from utils import own

        class Flagged(unittest.TestCase):
            def test(self):
                assert own and all(paddle.get_flags("FLAGS_check_nan_inf").values())
        """,
    )
    write("utils.py", "own = True")
    write("test_d.py", "from test_b import Fresh as Imported\ndef test_loose(): pass")
    write("test_e.py", "import op_test\nimport no_such_neighbour")
    write("test_f.py", "import sys\ndef test(tmp_path):\n    assert 'paddle' not in sys.modules")
    run = paddle_run(tmp_path)
    assert {name: item[0] for name, item in run.items.items()} == {
        "test_a.Meddles::test": "skipped",
        "test_b.Fresh::test": "passed",
        "test_c.Flagged::test": "passed",
        "test_d.Imported::test": "passed",
        "test_d::test_loose": "skipped",
        "test_e::import": "failed",
        "test_f::test": "passed",
    }
    assert "no_such_neighbour" in run.items["test_e::import"][1]


def test_a_crash_or_a_hang_costs_one_test(tmp_path, write):
    write(
        "test_fatal.py",
        HEADER
        + """
    class Fatal(Base):
        def test_a_segfault(self):
            self.check(lambda x: ctypes.string_at(0))

        def test_b(self):
            self.check(paddle.abs)

        def test_c_exit_outside_a_check(self):
            ctypes.CDLL(None).exit(0)

        def test_d_hang(self):
            self.check(lambda x: time.sleep(600))

        def test_e_known(self):
            self.check(lambda x: os.abort())

        def test_f(self):
            print("from the child")
            self.check(paddle.abs)
    """,
    )
    write("test_import.py", "import op_test, os\nos.abort()")
    write("known.yaml", "issues: [{pattern: 'abs/*/*test_e_known', reason: It aborts.}]")
    run = paddle_run(tmp_path, "--optest-timeout=5", "--optest-known=known.yaml", "-rP")
    assert [(r["case"].rpartition("test_")[2], r["outcome"], r["known"]) for r in run.results] == [
        ("a_segfault", "crash", None),
        ("b", "pass", None),
        ("c_exit_outside_a_check", "crash", None),
        ("d_hang", "timeout", None),
        ("e_known", "crash", "It aborts."),
        ("f", "pass", None),
    ]
    assert "SIGSEGV" in run.results[0]["message"]
    assert "test_fatal.py" in run.results[0]["stack"]
    assert "SIGABRT" in run.items["test_import::import"][1]
    assert (run.code, len(run.having("failed")), "from the child" in run.text) == (1, 4, True)

    alone = paddle_run(tmp_path, "test_fatal.py::Fatal::test_f")
    assert (alone.code, alone.outcomes()) == (0, {"pass": 1})


def test_without_fork_a_crash_still_costs_one_test(tmp_path, write):
    write(
        "test_fatal.py",
        HEADER
        + """
    class Fatal(Base):
        def test_a_segfault(self):
            self.check(lambda x: ctypes.string_at(0))

        def test_b(self):
            print("has fork:", hasattr(os, "fork"))
            self.check(paddle.abs)
    """,
    )
    run = paddle_run(tmp_path, "-rP", env=without_fork())
    assert [result["outcome"] for result in run.results] == ["crash", "pass"], run.text
    assert "test_fatal.py" in run.results[0]["stack"]
    assert "has fork: False" in run.text
