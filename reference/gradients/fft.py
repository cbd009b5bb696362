"""A transform's adjoint is the opposite transform under the opposite normalisation."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..axes import Array, Axis
from ..fft import Extents

_OPPOSITE: dict[str, Any] = {"backward": "forward", "ortho": "ortho", "forward": "backward"}


def _fitted(gradient: Array, x: Array) -> Any:
    """Undoes cutting or padding the input to the transform's lengths."""
    result = np.zeros_like(x)
    shared = tuple(slice(min(pair)) for pair in zip(x.shape, gradient.shape, strict=True))
    result[shared] = gradient[shared] if np.iscomplexobj(x) else gradient[shared].real
    return result


def _all(x: Array, axes: Extents) -> Sequence[int]:
    return range(x.ndim) if axes is None else axes


def fftshift_vjp(g: Array, x: Array, *, axes: Axis) -> Any:
    return np.fft.ifftshift(g, axes)


def ifftshift_vjp(g: Array, x: Array, *, axes: Axis) -> Any:
    return np.fft.fftshift(g, axes)


def fftn_vjp(g: Array, x: Array, *, s: Extents, axes: Extents, norm: str) -> Any:
    return _fitted(np.fft.ifftn(g, axes=axes, norm=_OPPOSITE[norm]), x)


def ifftn_vjp(g: Array, x: Array, *, s: Extents, axes: Extents, norm: str) -> Any:
    return _fitted(np.fft.fftn(g, axes=axes, norm=_OPPOSITE[norm]), x)


def rfftn_vjp(g: Array, x: Array, *, s: Extents, axes: Extents, norm: str) -> Any:
    """The half that is left out has a cotangent of zero."""
    along = _all(x, axes)
    lengths = s or [x.shape[a] for a in along]
    return _fitted(np.fft.ifftn(g, lengths, along, _OPPOSITE[norm]), x)


def irfftn_vjp(g: Array, x: Array, *, s: Extents, axes: Extents, norm: str) -> Any:
    """A frequency counts twice if its mirror image is another one."""
    along = _all(x, axes)
    half = np.fft.rfftn(g, axes=along, norm=_OPPOSITE[norm])
    np.moveaxis(half, along[-1], 0)[1 : (g.shape[along[-1]] + 1) // 2] *= 2
    return _fitted(half, x)


def fft_vjp(g: Array, x: Array, *, n: int | None, axis: int, norm: str) -> Any:
    return fftn_vjp(g, x, s=None, axes=(axis,), norm=norm)


def ifft_vjp(g: Array, x: Array, *, n: int | None, axis: int, norm: str) -> Any:
    return ifftn_vjp(g, x, s=None, axes=(axis,), norm=norm)


def rfft_vjp(g: Array, x: Array, *, n: int | None, axis: int, norm: str) -> Any:
    return rfftn_vjp(g, x, s=(n,) if n else None, axes=(axis,), norm=norm)


def irfft_vjp(g: Array, x: Array, *, n: int | None, axis: int, norm: str) -> Any:
    return irfftn_vjp(g, x, s=None, axes=(axis,), norm=norm)


def hfft_vjp(g: Array, x: Array, *, n: int | None, axis: int, norm: str) -> Any:
    return irfft_vjp(g, x, n=n, axis=axis, norm=_OPPOSITE[norm]).conj()


def ihfft_vjp(g: Array, x: Array, *, n: int | None, axis: int, norm: str) -> Any:
    return rfft_vjp(g.conj(), x, n=n, axis=axis, norm=_OPPOSITE[norm])
