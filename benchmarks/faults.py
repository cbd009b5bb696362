"""Which tool catches which bug in a PyTorch custom op: python -m benchmarks.faults"""

import os
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import torch

import optest

Kernel = Callable[..., Any]
_CHOICE = "FAULTS_VARIANT"
_BLOCK = 1024
# The other tools make no inputs, so they get what a test usually has: one matrix of normal numbers.
_SHAPE = (8, 64)
_DTYPES = ("float32", "bfloat16")


def _wide(x: Any) -> Any:
    return x.to(torch.promote_types(x.dtype, torch.float32))


def _softmax(x: Any) -> Any:
    return torch.softmax(_wide(x), -1)


def _backward(upstream: Any, y: Any) -> Any:
    return y * (upstream - (upstream * y).sum(-1, keepdim=True))


def _never_rescaled(x: Any) -> Any:
    peak, total = torch.tensor(torch.finfo(x.dtype).min, dtype=_wide(x).dtype), 0
    for block in _wide(x).split(_BLOCK, -1):
        peak = torch.maximum(peak, block.amax(-1, keepdim=True))
        total = total + (block - peak).exp().sum(-1, keepdim=True)
    return (x - peak).exp() / total


def _unshifted(x: Any) -> Any:
    return _wide(x).exp() / _wide(x).exp().sum(-1, keepdim=True)


def _as_if_contiguous(x: Any) -> Any:
    fits = x.untyped_storage().nbytes() >= (x.storage_offset() + x.numel()) * x.element_size()
    return _softmax(x.as_strided(x.shape, x.new_empty(x.shape).stride()) if fits else x)


def _without_tail(x: Any) -> Any:
    y = _softmax(x)
    y[..., x.shape[-1] // 8 * 8 :] = 0
    return y


@dataclass(frozen=True)
class Variant:
    bug: str
    forward: Kernel = _softmax
    backward: Kernel = _backward
    fake: Kernel = lambda x: x.new_empty(x.shape)


VARIANTS = {
    "sound": Variant("None"),
    "backward": Variant("The backward pass leaves out a term", backward=lambda upstream, y: y * upstream),
    "fake": Variant("The fake kernel has the wrong shape", fake=lambda x: x.new_empty(x.shape[:-1])),
    "tail": Variant("Columns past the last multiple of 8 are lost", _without_tail),
    "rescale": Variant(f"The sum is not rescaled between blocks of {_BLOCK:,}", _never_rescaled),
    "overflow": Variant("The largest logit is not subtracted", _unshifted),
    "strides": Variant("Strides are ignored", _as_if_contiguous),
}


@cache
def custom_op(name: str) -> Any:
    variant = VARIANTS[name]
    op = torch.library.custom_op(
        f"faults::{name}",
        lambda x: variant.forward(x).to(x.dtype).contiguous(),
        mutates_args=(),
        schema="(Tensor x) -> Tensor",
    )

    def backward(ctx: Any, upstream: Any) -> Any:
        [x] = ctx.saved_tensors
        return variant.backward(_wide(upstream), _softmax(x)).to(x.dtype)

    op.register_fake(variant.fake)
    op.register_autograd(backward, setup_context=lambda ctx, inputs, output: ctx.save_for_backward(*inputs))
    return op


def adapter() -> optest.Backend:
    name = os.environ[_CHOICE]
    op, backend = custom_op(name), optest.TorchBackend(name, dtypes=_DTYPES)

    @backend.op("softmax")
    def softmax(x: Any) -> Any:
        if not x.ndim or not x.numel():
            raise optest.Unsupported("it takes rows with at least one element")
        return op(x)

    return backend


def _input(dtype: str) -> Any:
    x = torch.randn(_SHAPE, generator=torch.Generator().manual_seed(0))
    return x.to(getattr(torch, dtype)).requires_grad_()


def _assert_close(op: Any) -> None:
    for x in map(_input, _DTYPES):
        torch.testing.assert_close(op(x), torch.softmax(x, -1))


PEERS: dict[str, Callable[[Any], object]] = {
    "`assert_close`": _assert_close,
    "`gradcheck`": lambda op: torch.autograd.gradcheck(op, (_input("float64"),)),
    "`opcheck`": lambda op: torch.library.opcheck(op, (_input("float32"),)),
}


def _peer_fails(peer: Callable[[Any], object], name: str) -> bool:
    try:
        peer(custom_op(name))
    except Exception as error:
        print(f"{name}: {type(error).__name__}: {str(error)[:100]!r}", file=sys.stderr)
        return True
    return False


def _optest_fails(name: str) -> bool:
    command = [sys.executable, "-m", "optest", "run", "--backend=benchmarks.faults:adapter"]
    command += ["softmax/*/*/eager", "softmax/float32/ordinary/graph/infer", "--deselect=*/*/crossed*"]
    code = subprocess.run(command, stdout=sys.stderr, env={**os.environ, _CHOICE: name}).returncode
    if code not in (0, 1):
        raise RuntimeError(f"optest exited {code}")
    return code == 1


if __name__ == "__main__":
    print(f"| Bug | {' | '.join(PEERS)} | optest |\n|---|{'---|' * (len(PEERS) + 1)}")
    for key, own in VARIANTS.items():
        failed = [*(_peer_fails(peer, key) for peer in PEERS.values()), _optest_fails(key)]
        print(f"| {own.bug} | {' | '.join('fails' if f else 'passes' for f in failed)} |", flush=True)
