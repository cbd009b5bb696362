import functools

import pytest
from harness import pytest_run

from optest import OpTest
from optest.testcase.hooks import watch_dead_hooks


def decorated(method):
    @functools.wraps(method)
    def wrapper(self):
        return method(self)

    return wrapper


def configure(test):
    test.init_place()


class Base(OpTest):
    __test__ = False

    @decorated
    def setUp(self):
        self.init_dtype()
        getattr(self, "init_" + self.kind)()
        configure(self)

    kind = "shape"

    def init_dtype(self):
        self.dtype = "float32"

    def init_shape(self):
        self.shape = (2,)

    def init_place(self):
        self.place = "cpu"

    def for_subclasses(self):
        self.extra = 1

    def runTest(self):
        pass


class Misspelt(Base):
    def init_type(self):
        self.dtype = "float16"


class Extends(Base):
    def setUp(self):
        super().setUp()
        self.for_subclasses()

    def init_dtype(self):
        self.dtype = "float64"


class Bypasses(Base):
    def setUp(self):
        self.inputs = {}

    def init_dtype(self):
        self.dtype = "float64"


class Empty(Base):
    def if_enable_cinn(self):
        pass


@pytest.mark.parametrize(
    ("cls", "warnings"),
    [
        (Base, []),
        (Extends, []),
        (Empty, []),
        (Misspelt, ["`init_type` is never called; did you mean `init_dtype`?"]),
        (Bypasses, ["`init_dtype` is never called"]),
    ],
)
def test_only_hooks_that_nothing_calls_are_named(cls, warnings):
    test = cls()
    dead = watch_dead_hooks(test, OpTest)
    test.setUp()
    assert dead() == warnings


def test_optests_own_class_warns_and_fails_when_strict(tmp_path, write):
    write(
        "test_hook.py",
        """
        from optest import OpTest

        class Exp(OpTest):
            op_type = "exp"

            def setUp(self):
                self.inputs = {"x": self.random(3)}

            def teardown(self):
                self.inputs = None

            def test(self):
                self.check_output()
        """,
    )
    for options, code in (([], 0), (["--optest-strict"], 1)):
        run = pytest_run(tmp_path, *options)
        assert (run.code, "Exp: `teardown` is never called; did you mean `tearDown`?" in run.text) == (
            code,
            True,
        )
