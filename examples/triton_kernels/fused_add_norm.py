import numpy as np


def fused_add_norm(x, residual, weight, *, eps):
    if not x.shape == residual.shape == (len(x), *weight.shape):
        raise ValueError("the shapes do not match")
    total = x + residual
    return total / np.sqrt(np.mean(total**2, axis=-1, keepdims=True) + eps) * weight, total
