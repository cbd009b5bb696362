from typing import Any

import numpy as np

from optest.backends.numpy.table import by_keyword, op, unbroadcast, vjp
from optest.dtypes import Array

op("matmul")(lambda x1, x2: x1 @ x2)


@vjp("matmul")
def matmul_vjp(g: Array, x1: Array, x2: Array) -> tuple[Array, Array]:
    left, right = np.atleast_2d(x1), x2 if x2.ndim > 1 else x2[:, None]
    g = g.reshape(*np.broadcast_shapes(left.shape[:-2], right.shape[:-2]), left.shape[-2], right.shape[-1])
    return (
        unbroadcast(g @ right.conj().mT, left.shape).reshape(x1.shape),
        unbroadcast(left.conj().mT @ g, right.shape).reshape(x2.shape),
    )


@op("matrix_rank")
def matrix_rank(x: Array, *, rtol: float | None, atol: float | None, hermitian: bool) -> Any:
    singular = np.linalg.svd(x, compute_uv=False, hermitian=hermitian)
    if rtol is None:
        rtol = 0 if atol else max(x.shape[-2:]) * float(np.finfo(x.dtype).eps)
    threshold = np.maximum(rtol * singular.max(axis=-1, keepdims=True, initial=0), atol or 0)
    return (singular > threshold).sum(axis=-1)


def _complex(result: Array) -> Array:
    """NumPy documents a real result where every eigenvalue is real."""
    return result.astype(np.result_type(result, np.complex64))


op("eig")(lambda x: tuple(map(_complex, np.linalg.eig(x))))
op("eigvals")(lambda x: _complex(np.linalg.eigvals(x)))
for _name in (
    *(
        "outer",
        "cross",
        "trace",
        "tensordot",
        "vecdot",
        "det",
        "slogdet",
        "inv",
        "pinv",
        "solve",
        "matrix_power",
    ),
    *("matrix_norm", "vector_norm", "cholesky", "eigh", "eigvalsh", "qr", "svd", "svdvals"),
):
    op(_name)(by_keyword(getattr(np.linalg, _name)))
for _name in (
    "fft",
    "ifft",
    "rfft",
    "irfft",
    "hfft",
    "ihfft",
    "fftn",
    "ifftn",
    "rfftn",
    "irfftn",
    "fftshift",
    "ifftshift",
):
    op(_name)(by_keyword(getattr(np.fft, _name)))
op("einsum")(lambda operands, *, equation: np.einsum(equation, *operands))
