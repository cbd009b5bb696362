"""A float8 matrix product with a scale for each tensor, or for each row and column."""

import torch
import triton
import triton.language as tl

TILE, TILE_DEPTH = 64, 64


@triton.jit
def _scaled_mm(a, b, scale_a, scale_b, bias, out, M, N, K, a_row, a_depth, b_depth, b_column,
               TILE: tl.constexpr, TILE_DEPTH: tl.constexpr):
    across = tl.cdiv(N, TILE)
    rows = (tl.program_id(0) // across).to(tl.int64) * TILE + tl.arange(0, TILE)[:, None]
    columns = (tl.program_id(0) % across).to(tl.int64) * TILE + tl.arange(0, TILE)[None, :]

    total = tl.zeros((TILE, TILE), tl.float32)
    for start in range(0, K, TILE_DEPTH):
        depths = start + tl.arange(0, TILE_DEPTH).to(tl.int64)
        left = tl.load(a + rows * a_row + depths[None, :] * a_depth,
                       (rows < M) & (depths[None, :] < K), other=0.0)
        right = tl.load(b + depths[:, None] * b_depth + columns * b_column,
                        (depths[:, None] < K) & (columns < N), other=0.0)
        total = tl.dot(left, right, total)

    total *= tl.load(scale_a + rows, rows < M) * tl.load(scale_b + columns, columns < N)
    if bias is not None:
        total += tl.load(bias + columns, columns < N).to(tl.float32)
    tl.store(out + rows * N + columns, total, (rows < M) & (columns < N))


def scaled_mm(a: torch.Tensor, b: torch.Tensor, scale_a: torch.Tensor, scale_b: torch.Tensor,
              bias: torch.Tensor | None, *, per_row: bool, dtype: str) -> torch.Tensor:
    (rows, depth), columns = a.shape, b.shape[1]
    out = a.new_empty(rows, columns, dtype=getattr(torch, dtype))
    if out.numel():
        scales = scale_a.expand(rows, 1).contiguous(), scale_b.expand(1, columns).contiguous()
        tiles = triton.cdiv(rows, TILE) * triton.cdiv(columns, TILE)
        _scaled_mm[(tiles,)](a, b, *scales, None if bias is None else bias.contiguous(), out,
                             rows, columns, depth, *a.stride(), *b.stride(), TILE=TILE, TILE_DEPTH=TILE_DEPTH)
    return out
