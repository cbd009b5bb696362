import jax
import jax.numpy as jnp
import numpy as np
import pytest
import torch
from harness import backend_with, outcomes, results

import optest


def torch_tanh(factor):
    class Tanh(torch.autograd.Function):
        @staticmethod
        def forward(context, x):
            context.y = torch.tanh(x)
            return context.y.clone()

        @staticmethod
        def backward(context, g):
            return g * (1 - context.y**2)

    if factor is not None:
        Tanh.jvp = staticmethod(lambda context, tangent: factor * tangent * (1 - context.y**2))
    return lambda x: Tanh.apply(x)


def jax_tanh(factor):
    if factor is None:
        function = jax.custom_vjp(jnp.tanh)
        function.defvjp(lambda x: (jnp.tanh(x),) * 2, lambda y, g: (g * (1 - y**2),))
    else:
        function = jax.custom_jvp(jnp.tanh)
        function.defjvps(lambda tangent, y, x: factor * tangent * (1 - y**2))
    return lambda x: function(x)


@pytest.mark.parametrize(("tanh", "kind"), [(torch_tanh, "TorchBackend"), (jax_tanh, "JaxBackend")])
@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
@pytest.mark.parametrize(
    ("factor", "right"), [(1, "pass"), (1.25, "wrong"), (0, "wrong"), (None, "unsupported")]
)
def test_a_forward_rule(tanh, kind, dtype, factor, right):
    found = results(
        backend_with("tanh", tanh(factor), kind=getattr(optest, kind)), f"tanh/{dtype}/ordinary/eager"
    )
    [jvp] = [result for result in found if result.check == "jvp"]
    assert (jvp.outcome, jvp.optional) == (right, factor is None)


def test_ties_and_outputs_without_a_tangent_raise_no_alarm():
    from optest.backends.torch.ops import backend

    for op in ("max", "topk", "sort", "multiply"):
        assert outcomes(backend, f"{op}/*/ordinary/eager/jvp").keys() - {"unsupported"} == {"pass"}


def test_a_backend_without_forward_mode_gets_no_rows():
    backend = backend_with("exp", np.exp, lambda g, x: g * np.exp(x))
    assert {result.check for result in results(backend, "exp/float32/ordinary")} == {"output", "grad"}


def test_in_one_call():
    x = torch.linspace(-2, 2, 9)
    assert optest.check(torch_tanh(1), np.tanh, x, jvp=True) == {
        "output": "pass",
        "grad": "pass",
        "jvp": "pass",
    }
    with pytest.raises(AssertionError, match="tangent_of_out"):
        optest.check(torch_tanh(1.001), np.tanh, x, jvp=True)
