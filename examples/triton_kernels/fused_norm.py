"""A residual add and an RMS norm in one pass over each row, as a language model does between its layers."""

import torch
import triton
import triton.language as tl

MOST_HIDDEN = 16384  # A row must fit one program's registers.


@triton.jit
def _fused_add_norm(x, residual, row_stride, column_stride, weight, out, hidden, eps, BLOCK: tl.constexpr):
    row, columns = tl.program_id(0).to(tl.int64), tl.arange(0, BLOCK).to(tl.int64)
    inside = columns < hidden
    x += row * hidden + columns
    residual += row * row_stride + columns * column_stride

    total = tl.load(x, inside, other=0).to(tl.float32) + tl.load(residual, inside, other=0).to(tl.float32)
    tl.store(residual, total, inside)

    normed = total * tl.rsqrt(tl.sum(total * total) / hidden + eps)
    gain = tl.load(weight + columns, inside).to(tl.float32)
    tl.store(out + row * hidden + columns, normed * gain, inside)


def fused_add_norm(x: torch.Tensor, residual: torch.Tensor, weight: torch.Tensor, *,
                   eps: float) -> torch.Tensor:
    """Leaves x + residual in `residual`, and returns its norm."""
    if x.ndim != 2 or residual.shape != x.shape or weight.shape != x.shape[1:]:
        raise ValueError("expected x and residual of shape (rows, hidden), and weight of shape (hidden,)")
    rows, hidden = x.shape
    out = x.new_empty(rows, hidden)
    if out.numel():
        block = triton.next_power_of_2(hidden)
        # The residual keeps its own strides, because a contiguous copy would take the update in its place.
        _fused_add_norm[(rows,)](x.contiguous(), residual, *residual.stride(), weight.contiguous(), out,
                                 hidden, eps, BLOCK=block, num_warps=4 if block < 4096 else 16)
    return out
