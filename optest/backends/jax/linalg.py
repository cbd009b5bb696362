"""Products, functions of matrices and Fourier transforms."""

import jax.numpy as jnp
from jax import lax

from optest.backends.jax.table import op

# On accelerators the documented default is to round float32 operands to fewer bits.
op("matmul", dtypes=["all", "float8"])(
    lambda x1, x2, *, dtype: jnp.matmul(x1, x2, precision="highest", preferred_element_type=dtype)
)
op("matrix_rank")(lambda x, *, rtol, hermitian: jnp.linalg.matrix_rank(x, rtol=rtol, hermitian=hermitian))
op("vecdot")(lambda x1, x2, *, axis: jnp.vecdot(x1, x2, axis=axis, precision="highest"))
op("tensordot")(lambda x1, x2, *, axes: jnp.tensordot(x1, x2, axes, precision="highest"))
op("einsum")(lambda operands, *, equation: jnp.einsum(equation, *operands, precision="highest"))
op("outer")(jnp.linalg.outer)
op("cross")(jnp.linalg.cross)
op("trace")(jnp.linalg.trace)
op("det")(jnp.linalg.det)
op("slogdet")(jnp.linalg.slogdet)
op("inv")(jnp.linalg.inv)
op("pinv")(jnp.linalg.pinv)
op("solve")(jnp.linalg.solve)
op("matrix_power")(jnp.linalg.matrix_power)
op("matrix_norm")(jnp.linalg.matrix_norm)
op("cholesky")(jnp.linalg.cholesky)
# Its vectors have derivatives only on request.
op("eig")(lambda x: lax.linalg.eig(x, compute_left_eigenvectors=False, enable_eigvec_derivs=True))
op("eigvals")(jnp.linalg.eigvals)
op("eigh")(jnp.linalg.eigh)
op("eigvalsh")(jnp.linalg.eigvalsh)
op("qr")(jnp.linalg.qr)
op("svd")(jnp.linalg.svd)
op("svdvals")(jnp.linalg.svdvals)

op("fft")(jnp.fft.fft)
op("ifft")(jnp.fft.ifft)
op("rfft")(jnp.fft.rfft)
op("irfft")(jnp.fft.irfft)
op("hfft")(jnp.fft.hfft)
op("ihfft")(jnp.fft.ihfft)
op("fftn")(jnp.fft.fftn)
op("ifftn")(jnp.fft.ifftn)
op("rfftn")(jnp.fft.rfftn)
op("irfftn")(jnp.fft.irfftn)
