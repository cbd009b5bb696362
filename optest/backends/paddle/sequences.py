"""Ops on signals, and on sequences of labels."""

from typing import Any

import paddle
from paddle.nn import functional

from optest.backends.paddle.table import op


@op("stft")
def stft(x: Any, window: Any, *, n_fft: int, hop: int, window_length: int | None, **attrs: Any) -> Any:
    return paddle.signal.stft(x, n_fft, hop, window_length, window, **attrs)


@op("ctc_loss")
def ctc_loss(logits: Any, targets: Any, input_lengths: Any, target_lengths: Any, **attrs: Any) -> Any:
    return functional.ctc_loss(logits, targets.astype("int32"), input_lengths, target_lengths, **attrs)
