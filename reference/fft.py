"""Discrete Fourier transforms. How a NaN or an infinity spreads over a transform depends on its algorithm."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .axes import Array, Axis, masked

Extents = tuple[int, ...] | None


def _along(transform: Callable[..., Any], x: Array, n: int | None, axis: int, norm: str) -> Any:
    if not x.shape[axis]:
        raise ValueError("there is nothing to transform")
    return masked(transform(x, n, axis, norm), ~np.isfinite(x).all(axis, keepdims=True))


def _over(transform: Callable[..., Any], x: Array, s: Extents, axes: Extents, norm: str) -> Any:
    if (s is not None and axes is None) or x.ndim == 0:
        raise ValueError("lengths need their axes")
    return masked(transform(x, s, axes, norm), ~np.isfinite(x).all(axes, keepdims=True))


def fftshift(x: Array, *, axes: Axis) -> Any:
    return np.fft.fftshift(x, axes)


def ifftshift(x: Array, *, axes: Axis) -> Any:
    return np.fft.ifftshift(x, axes)


def fft(x: Array, *, n: int | None, axis: int, norm: str) -> Any:
    return _along(np.fft.fft, x, n, axis, norm)


def ifft(x: Array, *, n: int | None, axis: int, norm: str) -> Any:
    return _along(np.fft.ifft, x, n, axis, norm)


def rfft(x: Array, *, n: int | None, axis: int, norm: str) -> Any:
    return _along(np.fft.rfft, x, n, axis, norm)


def irfft(x: Array, *, n: int | None, axis: int, norm: str) -> Any:
    return _along(np.fft.irfft, x, n, axis, norm)


def hfft(x: Array, *, n: int | None, axis: int, norm: str) -> Any:
    return _along(np.fft.hfft, x, n, axis, norm)


def ihfft(x: Array, *, n: int | None, axis: int, norm: str) -> Any:
    return _along(np.fft.ihfft, x, n, axis, norm)


def fftn(x: Array, *, s: Extents, axes: Extents, norm: str) -> Any:
    return _over(np.fft.fftn, x, s, axes, norm)


def ifftn(x: Array, *, s: Extents, axes: Extents, norm: str) -> Any:
    return _over(np.fft.ifftn, x, s, axes, norm)


def rfftn(x: Array, *, s: Extents, axes: Extents, norm: str) -> Any:
    return _over(np.fft.rfftn, x, s, axes, norm)


def irfftn(x: Array, *, s: Extents, axes: Extents, norm: str) -> Any:
    return _over(np.fft.irfftn, x, s, axes, norm)
