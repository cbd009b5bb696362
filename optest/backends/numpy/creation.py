"""Ops that make an array from attributes alone."""

import numpy as np

from optest.backends.numpy.table import op

op("arange")(lambda *, start, stop, step, dtype: np.arange(start, stop, step, dtype=dtype))
op("full")(lambda *, shape, fill_value, dtype: np.full(shape, fill_value, dtype))
