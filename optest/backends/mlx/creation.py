"""Ops that make an array from attributes alone."""

import mlx.core as mx

from optest.backends.mlx.table import op


def _dtype(name: str) -> mx.Dtype:
    dtype: mx.Dtype = getattr(mx, name.replace("bool", "bool_"))
    return dtype


op("arange")(lambda *, start, stop, step, dtype: mx.arange(start, stop, step, _dtype(dtype)))
op("full")(lambda *, shape, fill_value, dtype: mx.full(shape, fill_value, _dtype(dtype)))
