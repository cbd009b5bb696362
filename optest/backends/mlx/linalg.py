from typing import Any

import mlx.core as mx

from optest.backends.declining import only_if
from optest.backends.mlx.table import op

_LAPACK = ("float32", "float64")

op("matmul", dtypes=("floating", "complex64"))(mx.matmul)
op("outer")(mx.outer)
op("vecdot")(lambda x1, x2, *, axis: mx.vecdot(x1, x2, axis=axis))
op("trace")(lambda x, *, offset: mx.trace(x, offset, -2, -1))
op("einsum", dtypes=("floating", "complex64"))(lambda operands, *, equation: mx.einsum(equation, *operands))

# It has no derivatives of these.
op("inv", dtypes=_LAPACK, grad=False)(mx.linalg.inv)
op("det", dtypes=_LAPACK, grad=False)(mx.linalg.det)
op("slogdet", dtypes=_LAPACK, grad=False)(mx.linalg.slogdet)
op("solve", dtypes=_LAPACK, grad=False)(mx.linalg.solve)
op("pinv", dtypes=_LAPACK, grad=False)(mx.linalg.pinv)
op("eigh", dtypes=_LAPACK, grad=False)(mx.linalg.eigh)
op("eigvalsh", dtypes=_LAPACK, grad=False)(mx.linalg.eigvalsh)
op("svd", dtypes=_LAPACK, grad=False)(mx.linalg.svd)
op("cholesky", dtypes=_LAPACK, grad=False)(lambda x, *, upper: mx.linalg.cholesky(x, upper))

op("fft", dtypes=("float32", "complex64"))(lambda x, *, n, axis, norm: mx.fft.fft(x, n, axis, norm=norm))
op("ifft", dtypes=("float32", "complex64"))(lambda x, *, n, axis, norm: mx.fft.ifft(x, n, axis, norm=norm))
op("rfft", dtypes=("float32", "complex64"))(lambda x, *, n, axis, norm: mx.fft.rfft(x, n, axis, norm=norm))
op("irfft", dtypes=("float32", "complex64"))(lambda x, *, n, axis, norm: mx.fft.irfft(x, n, axis, norm=norm))
op("fftn", dtypes=("float32", "complex64"))(lambda x, *, s, axes, norm: mx.fft.fftn(x, s, axes, norm=norm))
op("ifftn", dtypes=("float32", "complex64"))(lambda x, *, s, axes, norm: mx.fft.ifftn(x, s, axes, norm=norm))
op("rfftn", dtypes=("float32", "complex64"))(lambda x, *, s, axes, norm: mx.fft.rfftn(x, s, axes, norm=norm))
op("irfftn", dtypes=("float32", "complex64"))(
    lambda x, *, s, axes, norm: mx.fft.irfftn(x, s, axes, norm=norm)
)


@op("cross")
def cross(x1: Any, x2: Any, *, axis: int) -> Any:
    only_if(2 not in (x1.shape[axis], x2.shape[axis]), "it is documented to take vectors of two as well")
    return mx.linalg.cross(x1, x2, axis)


@op("hadamard_transform")
def hadamard_transform(x: Any, *, order: int, scale: float | None) -> Any:
    blocks = x.reshape(*x.shape[:-1], x.shape[-1] // order, order)
    return mx.hadamard_transform(blocks, scale).reshape(x.shape)
