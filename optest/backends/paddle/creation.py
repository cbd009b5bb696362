"""Ops that make an array from attributes alone."""

import paddle

from optest.backends.paddle.table import listed, op

op("arange")(lambda *, start, stop, step, dtype: paddle.arange(start, stop, step, dtype))
op("full")(lambda *, shape, fill_value, dtype: paddle.full(listed(shape), fill_value, dtype))
