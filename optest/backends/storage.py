"""A call's arrays in memory, between guard bands that show a stray read or write."""

import mmap
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.model import View
from optest.model.poison import poison

_BAND_BYTES, _ALIGNMENT = 2048, 64
# Beyond this a storage is mapped lazily, so that only the pages under its view exist.
LAZY_ELEMENTS = 2**30


@cache
def _band(dtype: np.dtype[Any], loud: bool) -> Array:
    """A comparison skips a NaN, so a `loud` band holds both ends of the range in its place."""
    own, count = dtypes.named(dtype), _BAND_BYTES // dtype.itemsize
    ends = np.array([own.largest, own.lowest], dtype)
    return np.resize(ends if loud else poison(dtype), count)


@dataclass(frozen=True)
class Guarded:
    whole: Array
    band: Array

    @classmethod
    def allocate(cls, length: int, dtype: np.dtype[Any], loud: bool = False) -> "Guarded":
        """Its inside is poisoned too, and as aligned as a framework's own allocation."""
        band = _band(dtype, loud)
        size = length * dtype.itemsize + 2 * _BAND_BYTES
        raw = np.ndarray(size + _ALIGNMENT, np.uint8)
        start = -raw.__array_interface__["data"][0] % _ALIGNMENT
        whole = raw[start : start + size].view(dtype)
        whole[: len(band)], whole[len(band) : -len(band)], whole[-len(band) :] = band, poison(dtype), band
        return cls(whole, band)

    @property
    def inside(self) -> Array:
        return self.whole[len(self.band) : -len(self.band)]

    def breach(self, now: Array) -> str | None:
        """Where a write has left the inside, given what the whole holds now."""
        band, count = self.band.tobytes(), len(self.band)
        if now[-count:].tobytes() != band:
            return "past the end of"
        return "before the start of" if now[:count].tobytes() != band else None


Watch = Callable[[], str | None]
"""Says where a write has strayed to, if one has."""


def watch_of(guarded: Guarded, read: Callable[[], Array], view: View | None, shape: tuple[int, ...]) -> Watch:
    def stray() -> str | None:
        now = read()
        if (breach := guarded.breach(now)) or view is None:
            return breach
        gaps = np.array(Guarded(now, guarded.band).inside)
        view.of(gaps, shape)[...] = poison(gaps.dtype)
        return (
            None if gaps.tobytes() == poison(gaps.dtype).tobytes() * gaps.size else "between the elements of"
        )

    return stray


def lazily_mapped(length: int, dtype: np.dtype[Any]) -> Array:
    size = length * dtype.itemsize
    if sys.platform == "linux" and hasattr(mmap, "MAP_PRIVATE"):
        # Python names this flag only from 3.13 on. Without it Linux may refuse more than its memory.
        no_reserve = getattr(mmap, "MAP_NORESERVE", 0x4000)
        memory = mmap.mmap(-1, size, mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS | no_reserve)
    else:
        memory = mmap.mmap(-1, size)
    return np.frombuffer(memory, np.uint8).view(dtype)
