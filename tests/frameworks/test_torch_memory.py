"""Kernels on PyTorch: how they are registered with `torch.library`, and what they do to its memory."""

import pytest
import torch
from harness import backend_with, each_result, failures, first_failure, results

from optest import TorchBackend


def registered(bug):
    @torch.library.custom_op(f"optest_tests::silu_{bug}", mutates_args=())
    def silu(x: torch.Tensor) -> torch.Tensor:
        return torch.nn.functional.silu(x).contiguous()

    def backward(context, g):
        [x] = context.saved_tensors
        if bug == "untraceable":
            x.data_ptr()
        return g * x.sigmoid() * (1 + x * (1 - x.sigmoid()))

    if bug != "no_fake":
        silu.register_fake(torch.empty_like if bug == "strides" else lambda x: x.new_empty(x.shape))
    if bug != "no_autograd":
        silu.register_autograd(
            backward, setup_context=lambda ctx, inputs, output: ctx.save_for_backward(*inputs)
        )
    return backend_with("silu", lambda x: silu(x), kind=TorchBackend)


@pytest.mark.parametrize(
    ("bug", "case", "words"),
    [
        ("strides", "layout-transposed", "its fake kernel"),
        ("no_fake", "ordinary", "no fake impl"),
        ("no_autograd", "ordinary", "no autograd formula"),
        ("untraceable", "ordinary", "tracing it"),
    ],
)
def test_a_wrong_registration_fails(bug, case, words):
    found = first_failure(registered(bug), f"silu/float32/{case}/graph/infer")
    assert (found.symptom, words in found.message) == ("registration", True)


def test_a_right_registration_passes():
    backend = registered("none")
    for case in ("ordinary", "layout-transposed"):
        assert [result.outcome for result in results(backend, f"silu/float32/{case}/graph/infer")] == ["pass"]


def test_a_storage_offset_reaches_the_kernel():
    backend = backend_with("tanh", lambda x: x.as_strided(x.shape, x.stride(), 0).tanh(), kind=TorchBackend)
    assert first_failure(backend, "tanh/float32/crossed*layout=offset/eager/output").outcome == "wrong"


def test_what_a_kernel_allocates_is_poisoned_and_keeps_its_strides():
    def all_but_the_last(x):
        y = torch.empty_like(x)
        assert (y.stride(), y.storage_offset()) == (x.stride(), 0)
        y[:-1] = x[:-1].tanh()
        return y

    backend = backend_with("tanh", all_but_the_last, kind=TorchBackend, grad=False)
    assert first_failure(backend, "tanh/float32/ordinary/eager/memory").symptom == "unwritten"
    assert "new_empty" not in vars(torch.Tensor)


def test_an_in_place_kernel_is_differentiated_and_captured():
    found = results(
        backend_with("tanh", torch.tanh_, kind=TorchBackend, in_place="x"), "tanh/float32/ordinary"
    )
    assert not failures(found)
    assert {("eager", "grad"), ("graph", "output")} <= {
        (r.mode, r.check) for r in found if r.outcome == "pass"
    }


@pytest.mark.parametrize("target", ["torch", "paddle"])
def test_a_framework_checks_its_own_forms(target, monkeypatch):
    backend = __import__(f"optest.backends.{target}.ops", fromlist=["backend"]).backend
    forms, routes = backend._table.forms["exp"], set()
    for form, (_, writing) in list(forms.items()):
        with monkeypatch.context() as patch:
            patch.setitem(forms, form, (lambda x, out=None: None, writing))
            routes |= {result.route for result in each_result(backend, "exp/float32/ordinary/eager/output")}
    assert routes == {"in-place form", "out= form"}
