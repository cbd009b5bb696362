"""A softmax that reads each row in blocks. It has a bug, which the test at the end of this file misses."""

import numpy as np
import scipy.special

import optest

BLOCK = 1024
backend = optest.Backend("mine", dtypes=["float32"])


@backend.op("softmax")
def softmax(x):
    if x.size == 0 or x.ndim == 0:
        raise optest.Unsupported("it takes rows with at least one element")
    peak, total = np.finfo(x.dtype).min, 0
    for start in range(0, x.shape[-1], BLOCK):
        block = x[..., start : start + BLOCK]
        peak = np.maximum(peak, block.max(-1, keepdims=True))
        # The bug: when the peak rises, the total so far must be scaled by exp(old peak - new peak).
        total = total + np.exp(block - peak).sum(-1, keepdims=True)
    return np.exp(x - peak) / total


if __name__ == "__main__":
    x = np.random.default_rng(0).standard_normal((64, 1024), np.float32)
    print("allclose:", np.allclose(softmax(x), scipy.special.softmax(x, -1)))
