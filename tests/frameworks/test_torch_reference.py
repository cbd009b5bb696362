import numpy as np
import pytest
import torch
from harness import optest_run, pytest_run

import optest

SWISH = """
    import optest, torch

    @optest.torch_reference
    def swish(x, *, beta=1.0):
        return x * torch.sigmoid(beta * x)

    def backend_for(name, detach):
        made = optest.TorchBackend(name, dtypes=["float32"])
        made.op("swish")(lambda x, *, beta: x * torch.sigmoid(beta * (x.detach() if detach else x)))
        return made

    sound, faulty = backend_for("sound", False), backend_for("faulty", True)

    class TestSwish(optest.OpTest):
        op_type, attrs, inputs = "swish", {"beta": 2.0}, {"X": torch.linspace(-2, 2, 9).numpy()}
        reference = swish

        def test(self):
            self.check_output()
            self.check_grad(["X"])

    class TestMethod(TestSwish):
        @optest.torch_reference
        def reference(self, x, *, beta):
            return swish(x, beta=beta)
"""
SPEC = """
    op: swish
    reference: ./test_swish.py:swish
    family: elementwise
    inputs: [x]
    attrs: {beta: 1.0}
    grad: [x]
    dtypes: [float32]
"""
BACKENDS = ("test_swish.py:sound", "test_swish.py:faulty")


def test_in_a_spec(write, tmp_path):
    write("test_swish.py", SWISH)
    write(
        "swish.yaml",
        SPEC,
    )
    run = optest_run(
        tmp_path,
        "swish.yaml",
        "--select=*/*/ordinary/eager",
        "--select=*/*/long*/eager/grad",
        *(f"--backend={b}" for b in BACKENDS),
    )
    assert run.outcomes(backend="sound").keys() == {"pass"}
    assert run.outcomes(backend="faulty", check="grad").keys() == {"wrong"}
    assert any("certifying the reference's" in result.get("oracle", "") for result in run.results)


def test_in_a_class(write, tmp_path):
    write("test_swish.py", SWISH)
    run = pytest_run(tmp_path, *(f"--optest-backend={backend}" for backend in BACKENDS))
    assert (run.outcomes(backend="sound"), run.outcomes(backend="faulty")) == (
        {"pass": 4},
        {"pass": 2, "wrong": 2},
    )


def test_its_autograd_is_not_taken_on_trust():
    def detached(x):
        return x * x.detach()

    x = torch.linspace(1, 2, 5000)
    assert optest.check(torch.square, optest.torch_reference(detached), x)["grad"] == "pass"
    with pytest.raises(AssertionError, match=r"0\.5 times the right one"):
        optest.check(detached, optest.torch_reference(detached), x)


def test_indices_lists_and_several_outputs():
    def picked(xs, index):
        return torch.cat(xs)[index], xs[0].argmax()

    xs = [torch.linspace(0, 1, 3000), torch.linspace(2, 3, 3000)]
    found = optest.check(picked, optest.torch_reference(picked), xs, torch.arange(0, 6000, 2))
    assert found == {"output": "pass", "grad": "pass"}


def test_a_reference_that_narrows_is_named():
    with pytest.raises(AssertionError, match=r"it returned torch\.float32"):
        optest.check(np.exp, optest.torch_reference(lambda x: x.float().exp()), np.float32([1, 2]))
