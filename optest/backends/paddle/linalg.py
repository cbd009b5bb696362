"""Products, functions of matrices and Fourier transforms."""

from typing import Any

import paddle

from optest.backends.declining import only_if
from optest.backends.paddle.table import KEEPS_DTYPE, listed, op


def _transform(function: Any) -> Any:
    return lambda x, *, n, axis, norm: function(x, n, axis, norm)


def _transform_over(function: Any) -> Any:
    return lambda x, *, s, axes, norm: function(x, listed(s), listed(axes), norm)


op("matmul", conventions={"undefined_overflow"})(paddle.matmul)
op("matrix_rank")(paddle.linalg.matrix_rank)
op("vecdot", conventions={"widens_like_sum"})(lambda x1, x2, *, axis: paddle.vecdot(x1, x2, axis))
op("tensordot", conventions={"undefined_overflow"})(
    lambda x1, x2, *, axes: paddle.tensordot(x1, x2, listed(axes))
)
op("outer")(paddle.outer)
op("trace", conventions=KEEPS_DTYPE)(lambda x, *, offset: paddle.trace(x, offset, -2, -1))

op("det")(paddle.linalg.det)
op("inv")(paddle.linalg.inv)
op("solve")(paddle.linalg.solve)
op("matrix_power")(lambda x, *, n: paddle.linalg.matrix_power(x, n))
op("matrix_norm")(lambda x, *, keepdims, ord: paddle.linalg.matrix_norm(x, ord, keepdim=keepdims))
op("cholesky")(lambda x, *, upper: paddle.linalg.cholesky(x, upper))
op("eig")(paddle.linalg.eig)
op("eigh")(paddle.linalg.eigh)
op("eigvalsh")(paddle.linalg.eigvalsh)
op("svd")(lambda x, *, full_matrices: paddle.linalg.svd(x, full_matrices))
op("svdvals")(paddle.linalg.svdvals)

op("fft")(_transform(paddle.fft.fft))
op("ifft")(_transform(paddle.fft.ifft))
op("rfft")(_transform(paddle.fft.rfft))
op("irfft")(_transform(paddle.fft.irfft))
op("hfft")(_transform(paddle.fft.hfft))
op("ihfft")(_transform(paddle.fft.ihfft))
op("fftn")(_transform_over(paddle.fft.fftn))
op("ifftn")(_transform_over(paddle.fft.ifftn))
op("rfftn")(_transform_over(paddle.fft.rfftn))
op("irfftn")(_transform_over(paddle.fft.irfftn))


@op("cross")
def cross(x1: Any, x2: Any, *, axis: int) -> Any:
    only_if(x1.shape == x2.shape, "it is documented to take equal shapes")
    return paddle.cross(x1, x2, axis)


@op("einsum")
def einsum(operands: Any, *, equation: str) -> Any:
    only_if(equation == equation.lower(), "it documents its letters as uncased")
    for letters in equation.partition("->")[0].replace("...", "").split(","):
        only_if(
            not 1 < len(set(letters)) < len(letters),
            "it documents diagonals as unimplemented, and takes none beside another axis",
        )
    return paddle.einsum(equation, *operands)


@op("qr")
def qr(x: Any, *, mode: str) -> Any:
    only_if(x.stop_gradient or 0 not in x.shape, "its documents promise no gradient, and here it raises")
    return paddle.linalg.qr(x, mode)


@op("pinv")
def pinv(x: Any, *, rtol: float | None) -> Any:
    only_if(not paddle.is_complex(x), "it is documented to take a complex matrix only as a Hermitian one")
    only_if(0 not in x.shape[-2:], "it is documented only for matrices with rows and columns")
    return paddle.linalg.pinv(x) if rtol is None else paddle.linalg.pinv(x, rtol)


@op("slogdet")
def slogdet(x: Any) -> Any:
    """Both results come stacked in one tensor, so a real logarithm shares the dtype of a complex sign."""
    stacked = paddle.linalg.slogdet(x)
    return stacked[0], paddle.real(stacked[1]) if paddle.is_complex(x) else stacked[1]


@op("eigvals")
def eigvals(x: Any) -> Any:
    only_if(x.stop_gradient, "it is documented to have no gradient")
    return paddle.linalg.eigvals(x)
