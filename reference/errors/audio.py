from typing import Any

from ..axes import Array


def frame_terms(x: Array, window: Array | None, *, n_fft: int, **_: Any) -> int:
    return n_fft
