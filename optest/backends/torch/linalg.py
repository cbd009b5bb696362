"""Products, functions of matrices and Fourier transforms."""

from typing import Any

import torch

from optest.backends.declining import only_if
from optest.backends.torch.table import INEXACT, op


def _transform(function: Any) -> Any:
    return lambda x, *, n, axis, norm: function(x, n, axis, norm)


def _transform_over(function: Any) -> Any:
    return lambda x, *, s, axes, norm: function(x, s, axes, norm)


op("matmul")(torch.matmul)
op("vecdot", dtypes=INEXACT)(lambda x1, x2, *, axis: torch.linalg.vecdot(x1, x2, dim=axis))
op("tensordot")(lambda x1, x2, *, axes: torch.tensordot(x1, x2, axes))
op("outer")(torch.outer)
op("cross")(lambda x1, x2, *, axis: torch.linalg.cross(x1, x2, dim=axis))
op("einsum")(lambda operands, *, equation: torch.einsum(equation, *operands))

op("det")(torch.linalg.det)
op("slogdet")(torch.linalg.slogdet)
op("inv")(torch.linalg.inv)
op("pinv")(lambda x, *, rtol: torch.linalg.pinv(x, rtol=rtol))
op("solve")(torch.linalg.solve)
op("matrix_power")(lambda x, *, n: torch.linalg.matrix_power(x, n))
op("matrix_rank")(
    lambda x, *, atol, rtol, hermitian: torch.linalg.matrix_rank(x, atol=atol, rtol=rtol, hermitian=hermitian)
)
op("cholesky")(lambda x, *, upper: torch.linalg.cholesky(x, upper=upper))
op("eig")(torch.linalg.eig)
# PyTorch documents that non-finite input may crash its linear algebra, and here it does.
op("eigvals", conventions={"finite_only"})(torch.linalg.eigvals)
op("eigh")(torch.linalg.eigh)
op("eigvalsh")(torch.linalg.eigvalsh)
op("svd")(lambda x, *, full_matrices: torch.linalg.svd(x, full_matrices))
op("svdvals")(torch.linalg.svdvals)

op("fft")(_transform(torch.fft.fft))
op("ifft")(_transform(torch.fft.ifft))
op("rfft")(_transform(torch.fft.rfft))
op("irfft")(_transform(torch.fft.irfft))
op("hfft")(_transform(torch.fft.hfft))
op("ihfft")(_transform(torch.fft.ihfft))
op("fftn")(_transform_over(torch.fft.fftn))
op("ifftn")(_transform_over(torch.fft.ifftn))
op("rfftn")(_transform_over(torch.fft.rfftn))
op("irfftn")(_transform_over(torch.fft.irfftn))


@op("matrix_norm")
def matrix_norm(x: Any, *, keepdims: bool, ord: Any) -> Any:
    only_if(x.dtype.itemsize > 2 or ord not in ("nuc", 2, -2), "it has no singular values in half types")
    return torch.linalg.matrix_norm(x, ord, keepdim=keepdims)


@op("trace")
def trace(x: Any) -> Any:
    only_if(x.ndim == 2, "it takes one matrix")
    return torch.trace(x)


@op("qr")
def qr(x: Any, *, mode: str) -> Any:
    tall = mode == "complete" and x.shape[-2] > x.shape[-1]
    only_if(not (tall and x.requires_grad), "its documents give a complete QR of a tall matrix no gradient")
    return torch.linalg.qr(x, mode)
