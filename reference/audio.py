"""Spectra of the frames of a signal."""

from typing import Any

import numpy as np

from .axes import Array, masked


def _framed(
    x: Array,
    window: Array | None,
    *,
    n_fft: int,
    window_length: int | None,
    hop: int,
    center: bool,
    pad_mode: str,
    normalized: bool,
) -> tuple[Array, Array, Array]:
    """The frames, the window padded and scaled for them, and their places in x, or -1 for a zero."""
    margin, length = n_fft // 2 * center, window_length or n_fft
    window = np.ones(length) if window is None else window
    if x.ndim not in (1, 2) or window.shape != (length,) or not 0 < length <= n_fft:
        raise ValueError("expected a signal or a batch of them, and a window that fits a frame")
    if x.shape[-1] <= (margin if pad_mode == "reflect" else 0):
        raise ValueError("the signal is empty, or too short to reflect")
    padded = np.pad(np.arange(1, x.shape[-1] + 1), margin, "reflect" if pad_mode == "reflect" else "constant")
    places = np.lib.stride_tricks.sliding_window_view(padded - 1, n_fft)[::hop]
    spare = n_fft - len(window)
    whole = np.pad(window, (spare // 2, spare - spare // 2)) * n_fft ** (-0.5 * normalized)
    return np.where(places < 0, 0, x[..., places]), whole, places


def stft(x: Array, window: Array | None, *, onesided: bool, **attrs: Any) -> Any:
    """How a NaN or an infinity spreads over its frames depends on the algorithm."""
    frames, whole, _ = _framed(x, window, **attrs)
    spectra = (np.fft.rfft if onesided else np.fft.fft)(frames * whole)
    return masked(spectra.mT, ~np.isfinite(frames * whole).all(axis=-1)[..., None, :])


def stft_vjp(
    g: Array, x: Array, window: Array | None, *, onesided: bool, **attrs: Any
) -> tuple[Array, Array | None]:
    frames, whole, places = _framed(x, window, **attrs)
    of_frames = np.fft.ifft(g.mT, len(whole), norm="forward").real
    of_padded = np.zeros((*x.shape[:-1], x.shape[-1] + 1))
    framed: Any = (..., places)
    np.add.at(of_padded, framed, of_frames * whole)
    if window is None:
        return of_padded[..., :-1], None
    of_whole = (of_frames * frames).reshape(-1, len(whole)).sum(axis=0)
    start = (len(whole) - len(window)) // 2
    return of_padded[..., :-1], of_whole[start : start + len(window)] * len(whole) ** (
        -0.5 * attrs["normalized"]
    )
