"""Kernels of our own on each framework's real machinery."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
import torch
from harness import backend_with, optest_run, outcomes, results

from optest import Backend, Graph, JaxBackend, TorchBackend
from optest.catalog import catalog_op
from optest.ids import Pattern
from optest.runner.plan import plan_op
from optest.runner.settings import Settings


def by_mode(backend, checks, check="output", **settings):
    return {r.mode: r.outcome for r in results(backend, f"{checks}/*/{check}", **settings)}


def on_torch(op, kernel):
    return backend_with(op, kernel, kind=TorchBackend)


def test_a_bare_torch_kernel_gets_autograd_and_every_mode():
    backend = on_torch("softmax", lambda x, *, axis: torch.log_softmax(x, axis).exp())
    found = results(backend, "softmax/float32/ordinary", modes=("eager", "graph", "dynamic", "prim"))
    assert {r.outcome for r in found} == {"pass"}
    executed = {(r.mode, r.check): " ".join(r.executed) for r in found}
    assert "aten._log_softmax." in executed["graph", "output"]
    assert "aten._log_softmax_backward_data" in executed["dynamic", "grad"]
    assert "prims." in executed["prim", "grad"]
    assert "softmax" not in executed["prim", "output"] + executed["prim", "grad"]


def test_torch_kernel_wrong_only_when_traced():
    backend = on_torch("exp", lambda x: torch.exp(x if type(x) is torch.Tensor else x * 1.001))
    assert by_mode(backend, "exp/float32/ordinary") == {
        "eager": "pass",
        "graph": "wrong",
        "dynamic": "wrong",
        "prim": "wrong",
    }


@torch.library.custom_op("optest_tests::exp", mutates_args=())
def custom_exp(x: torch.Tensor) -> torch.Tensor:
    return torch.from_numpy(np.exp(x.numpy()))


@torch.library.custom_op("optest_tests::misinferred_exp", mutates_args=())
def misinferred_exp(x: torch.Tensor) -> torch.Tensor:
    return torch.exp(x)


custom_exp.register_fake(torch.empty_like)
misinferred_exp.register_fake(lambda x: torch.empty_like(x, dtype=torch.float64))


def test_torch_kernel_wrong_only_when_decomposed(monkeypatch):
    backend = on_torch("exp", custom_exp)
    assert by_mode(backend, "exp/float32/ordinary")["prim"] == "unsupported"
    rule = torch.ops.optest_tests.exp.default
    monkeypatch.setitem(torch._decomp.decomposition_table, rule, lambda x: torch.exp2(x * 1.4427))
    assert by_mode(backend, "exp/float32/ordinary") == {
        "eager": "pass",
        "graph": "pass",
        "dynamic": "pass",
        "prim": "wrong",
    }


def test_a_wrong_inference_rule_is_caught():
    backend = on_torch("exp", misinferred_exp)
    assert by_mode(backend, "exp/float32/ordinary", "infer") == {"graph": "wrong", "dynamic": "wrong"}


@pytest.mark.parametrize(
    "kernel",
    [lambda x: torch.from_numpy(np.exp(x.numpy())), lambda x: torch.exp(x) if x.sum() < 1e9 else x],
    ids=["leaves torch", "branches on data"],
)
def test_a_kernel_that_cannot_be_captured_is_unsupported(kernel):
    found = by_mode(on_torch("exp", kernel), "exp/float32/ordinary")
    assert found == {"eager": "pass", "graph": "unsupported", "dynamic": "unsupported", "prim": "unsupported"}


@pytest.mark.parametrize("count", [lambda x: int(x.numel()), lambda x: x.shape[0] * int(x.shape[1])])
def test_a_graph_specialised_to_one_shape_is_not_dynamic(count):
    backend = on_torch("mean", lambda x: x.sum() / count(x))
    found = by_mode(backend, "mean/float32/ordinary")
    assert (found["graph"], found["dynamic"]) == ("pass", "unsupported")


@pytest.mark.parametrize(
    ("kind", "kernel"),
    [
        (TorchBackend, custom_exp),
        (TorchBackend, lambda x: torch.from_numpy(np.exp(x.numpy()))),
        (JaxBackend, lambda x: jnp.asarray(np.exp(x))),
        (JaxBackend, lambda x: jax.pure_callback(np.exp, jax.ShapeDtypeStruct(x.shape, x.dtype), x)),
    ],
)
def test_a_kernel_outside_autodiff_fails_unless_it_says_so(kind, kernel):
    assert by_mode(backend_with("exp", kernel, kind=kind), "exp/float32/ordinary", "grad")["eager"] == "error"
    found = results(backend_with("exp", kernel, kind=kind, grad=False), "exp/float32/ordinary")
    assert {r.outcome for r in found} <= {"pass", "unsupported"}
    assert {r.check for r in found} == {"output", "infer"}


def test_a_data_dependent_shape_is_no_error_in_prim_mode():
    backend = on_torch("count_nonzero", lambda x: torch.ones_like(x[x != 0], dtype=torch.int64).sum())
    assert by_mode(backend, "count_nonzero/float32/ordinary")["prim"] in ("pass", "unsupported")


def test_a_decomposition_that_is_quadratic_in_memory_is_not_run():
    def exp(x):
        # Only a trace meets the square, whose eager twin would fill the memory.
        return torch.exp(x if type(x) is torch.Tensor else (x[:, None] + 0 * x).amax(1))

    backend = on_torch("exp", exp)
    [result] = results(backend, "exp/float32/long-axis-70001/prim/output")
    assert (result.outcome, result.message) == (
        "unsupported",
        "its decomposition makes a tensor of 4,900,140,001 elements",
    )


def test_a_kernel_that_eager_mode_lacks_is_missing_even_if_a_graph_does_without_it():
    def exp(x):
        if type(x) is torch.Tensor or x.ndim == 2:
            raise NotImplementedError("\"exp_cpu\" not implemented for 'Float'")
        return torch.exp(x)

    assert outcomes(on_torch("exp", exp), "exp/float32/ordinary/graph/output") == {"unsupported": 1}


def test_layouts_reach_torch_as_real_strides():
    seen = []
    backend = on_torch("exp", lambda x: seen.append(x.stride()) or torch.exp(x))
    assert outcomes(backend, "exp/float32/layout-transposed/eager") == {"pass": 2}
    assert seen == [(1, 5), (1, 5)]


@pytest.mark.long
def test_inductor_runs_only_when_asked():
    backend = on_torch("exp", lambda x: torch.exp(x * 1.001 if torch.compiler.is_compiling() else x))
    assert "compiled" not in by_mode(backend, "exp/float32/vector-tail-17")
    assert outcomes(backend, "exp/float32/vector-tail-17/compiled") == {"wrong": 2}
    assert outcomes(on_torch("exp", torch.exp), "exp/float32/vector-tail-17/compiled") == {"pass": 2}


def test_jax_modes_and_its_conjugate_convention():
    backend = backend_with("multiply", lambda a, b: a * b, kind=JaxBackend)
    expected = {"eager": "pass", "graph": "pass", "dynamic": "pass"}
    assert by_mode(backend, "multiply/complex128/ordinary", "grad") == expected


def test_jax_kernel_wrong_only_with_unknown_dimensions():
    def mean(x):
        return x.sum() / (102 if jax.export.is_symbolic_dim(x.shape[0]) else x.size)

    found = results(backend_with("mean", mean, kind=JaxBackend), "mean/float32/ordinary/*/output")
    assert [(r.mode, "second shape" in r.message) for r in found if r.outcome == "wrong"] == [
        ("dynamic", True)
    ]


def test_jax_custom_gradient_is_checked():
    tanh = jax.custom_vjp(jnp.tanh)
    tanh.defvjp(lambda x: (jnp.tanh(x), jnp.tanh(x)), lambda y, g: (g * (1 - y),))
    backend = backend_with("tanh", tanh, kind=JaxBackend)
    assert outcomes(backend, "tanh/float32/ordinary/graph") == {"pass": 2, "wrong": 1}


def test_paddle_modes(write, tmp_path):
    write(
        "adapter.py",
        """
        import paddle
        from paddle.base import core
        from optest import PaddleBackend

        backend = PaddleBackend("mine")
        backend.op("softmax")(lambda x, *, axis: paddle.nn.functional.softmax(x, axis))
        backend.op("exp")(lambda x: paddle.exp(x if paddle.in_dynamic_mode() else x * 1.001))
        backend.op("tanh")(lambda x: paddle.tanh(x * 1.001 if core._is_bwd_prim_enabled() else x))
        backend.op("relu")(lambda x: paddle.to_tensor(x.numpy().clip(0)))
        """,
    )
    checks = [f"{op}/float32/ordinary" for op in ("exp", "relu", "softmax", "tanh")]
    run = optest_run(tmp_path, "--backend=adapter.py", "--deselect=*/*/*/*/grad2", *checks)
    found = {(r["op"], r["mode"], r["check"]): r for r in run.results}
    assert run.outcomes(op="softmax") == {"pass": 10}
    assert run.outcomes(op="relu") == {"pass": 1, "wrong": 1, "unsupported": 8}
    assert "pd_op.softmax_grad" in found["softmax", "dynamic", "grad"]["executed"]
    assert "pd_op.softmax" not in found["softmax", "prim", "output"]["executed"]
    assert {
        key[1] for key, r in found.items() if key[0] == "exp" and r["outcome"] == "pass" and key[2] != "infer"
    } == {"eager"}
    assert found["exp", "prim", "output"]["message"] == "nothing was decomposed"
    assert [key for key, r in found.items() if key[0] == "tanh" and r["outcome"] == "wrong"] == [
        ("tanh", "prim", "grad")
    ]


class Replaying(Backend):
    modes = ("eager", "graph", "prim")
    ops = ()

    def capture(self, mode, program):
        return [Graph(program.function, self.ops, undecomposed=self.ops)]


def test_a_mode_counts_only_with_its_proof():
    backend = backend_with("exp", np.exp, kind=Replaying)
    assert by_mode(backend, "exp/float32/ordinary")["graph"] == "unsupported"
    backend.ops = ("exp",)
    found = by_mode(backend, "exp/float32/ordinary")
    assert (found["graph"], found["prim"]) == ("pass", "unsupported")


class Forgetful(Backend):
    modes = ("eager", "graph")

    def capture(self, mode, program):
        return [Graph(lambda *tensors: [None], ["op"])]


@pytest.mark.parametrize("case", ["zeros_like/float32/ordinary", "negative/float32/empty-0x3"])
def test_a_missing_output_is_not_taken_for_zeros(case):
    found = by_mode(backend_with(case.partition("/")[0], np.zeros_like, kind=Forgetful), case)
    assert (found["eager"], found["graph"]) == ("pass", "wrong")


@pytest.mark.parametrize("other", ["add/float32/ordinary", "add/*/*/*/grad2", "add/*/*/compiled"])
def test_a_pattern_for_one_op_leaves_the_plan_of_another_alone(other):
    declaration = on_torch("sum", torch.sum)._declaration()

    def planned(*patterns):
        settings = Settings(select=tuple(map(Pattern.parse, patterns)))
        return {(p.case.name, p.checks) for p in plan_op(catalog_op("sum"), "float64", settings, declaration)}

    assert planned("sum", other) == planned("sum") != planned("sum/*/*")
    assert planned(other) == set()
