"""The ranges of quantised dtypes, and rounding into them."""

from functools import cache
from importlib import import_module
from typing import Any

import numpy as np

from .axes import masked


@cache
def range_of(dtype: str) -> tuple[float, float]:
    library = import_module("numpy" if hasattr(np, dtype) else "ml_dtypes")
    limits = (library.finfo if "float" in dtype else library.iinfo)(np.dtype(dtype))
    return float(limits.min), float(limits.max)


def rounded_to(values: Any, dtype: str, undefined: Any = False, saturate: bool = True) -> Any:
    """To the nearest, with ties to even. NaN has no result in a dtype without one."""
    low, high = range_of(dtype)
    values = np.clip(values, low, high) if saturate or "int" in dtype else values
    if "float8" not in dtype:
        undefined = undefined | np.isnan(values)
    values = np.where(undefined, 0, np.rint(values) if "int" in dtype else values)
    return masked(values.astype(dtype), undefined)
