"""Ops on signals, and on sequences of labels."""

from typing import Any

import torch
from torch.nn import functional

from optest.backends.torch.table import op


@op("embedding_bag")
def embedding_bag(
    indices: Any, weight: Any, offsets: Any, scales: Any, *, mode: str, padding_index: Any
) -> Any:
    return functional.embedding_bag(
        indices, weight, offsets, mode=mode, per_sample_weights=scales, padding_idx=padding_index
    )


@op("stft")
def stft(x: Any, window: Any, *, n_fft: int, hop: int, window_length: int | None, **attrs: Any) -> Any:
    return torch.stft(x, n_fft, hop, window_length, window, return_complex=True, **attrs)


@op("ctc_loss")
def ctc_loss(logits: Any, targets: Any, input_lengths: Any, target_lengths: Any, **attrs: Any) -> Any:
    """It takes the result of `log_softmax`, and its gradient is right only through that."""
    return functional.ctc_loss(logits.log_softmax(-1), targets, input_lengths, target_lengths, **attrs)
