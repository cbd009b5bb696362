from collections.abc import Callable
from typing import Any

import numpy as np

from ..axes import Array
from ..views import masked_scatter, select, select_scatter, slice_scatter
from .chain import added_at, numbered, of_copies


def _of_both(write: Callable[[Array, Array], Array], g: Array, x: Array, source: Array) -> Any:
    """The source's places are numbered after those of x."""
    places = write(numbered(x.shape), numbered(source.shape) + x.size)
    of_x, of_source = np.split(added_at(places, g, (x.size + source.size,)), [x.size])
    return of_x.reshape(x.shape), of_source.reshape(source.shape)


def select_vjp(g: Array, x: Array, **attrs: Any) -> Any:
    return of_copies(select, g, x, **attrs)


def select_scatter_vjp(g: Array, x: Array, source: Array, **attrs: Any) -> Any:
    return _of_both(lambda old, new: select_scatter(old, new, **attrs), g, x, source)


def slice_scatter_vjp(g: Array, x: Array, source: Array, **attrs: Any) -> Any:
    return _of_both(lambda old, new: slice_scatter(old, new, **attrs), g, x, source)


def masked_scatter_vjp(g: Array, x: Array, mask: Array, source: Array) -> Any:
    return _of_both(lambda old, new: masked_scatter(old, mask, new), g, x, source)
