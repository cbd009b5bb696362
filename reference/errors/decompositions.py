from typing import Any

import numpy as np

from ..axes import Array
from ..decompositions import svdvals
from ..matrices import peak


def cholesky_hidden(x: Array, *, upper: bool) -> Any:
    return np.sqrt(peak(x))


def spectrum_hidden(x: Array) -> Any:
    """Each eigenvalue or singular value is only as accurate as the largest."""
    return svdvals(x)[..., :1]


def qr_hidden_grad(g: tuple[Array, Array], x: Array, **_: Any) -> Any:
    """The backward pass multiplies by R and then solves with it, which loses its condition number."""
    singular = np.asarray(svdvals(x))[..., None]
    return peak(g[1]) * singular[..., :1, :] / singular[..., -1:, :] if x.size else 0
