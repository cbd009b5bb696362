from typing import Any

import numpy as np

from .. import indexing
from ..axes import Array
from .chain import added_at, like, numbered, of_copies


def take_vjp(g: Array, x: Array, indices: Array, *, axis: int | None) -> Any:
    return of_copies(indexing.take, g, x, indices, axis=axis)


def take_along_axis_vjp(g: Array, x: Array, indices: Array, *, axis: int) -> Any:
    return of_copies(np.take_along_axis, g, x, indices, axis)


def gather_nd_vjp(g: Array, x: Array, indices: Array) -> Any:
    return of_copies(indexing.gather_nd, g, x, indices)


def masked_select_vjp(g: Array, x: Array, mask: Array) -> Any:
    return of_copies(indexing.masked_select, g, x, mask)


def embedding_vjp(g: Array, indices: Array, weight: Array) -> Any:
    gradient = np.zeros_like(weight)
    np.add.at(gradient, indices, g)
    return gradient


def masked_fill_vjp(g: Array, x: Array, mask: Array, *, value: float) -> Any:
    return np.where(mask, 0, g)


def index_add_vjp(g: Array, x: Array, index: Array, source: Array, *, axis: int) -> Any:
    return g, np.take(g, index, axis)


def index_put_vjp(g: Array, x: Array, indices: list[Array], values: Array, *, accumulate: bool) -> Any:
    kept = g.copy()
    if not accumulate:
        kept[tuple(indices)] = 0
    return kept, like(values, g[tuple(indices)])


def put_along_axis_vjp(g: Array, x: Array, indices: Array, values: Array, *, axis: int) -> Any:
    kept = g.copy()
    np.put_along_axis(kept, indices, 0, axis)
    return kept, np.take_along_axis(g, indices, axis)


def scatter_reduce_vjp(
    g: Array, x: Array, index: Array, src: Array, *, axis: int, reduce: str, include_self: bool
) -> Any:
    """The elements of x and of src are terms alike, each with the place that it goes to."""
    targets = np.take_along_axis(numbered(x.shape), index, axis)
    own = include_self | (added_at(targets, 1, x.shape) == 0)
    places, terms = np.concat([numbered(x.shape)[own], targets], axis=None), np.append(x[own], src)

    def among_its_group(values: Any) -> Any:
        return added_at(places, values, (x.size,))[places - 1]

    if reduce == "prod":
        factors, products = np.where(terms == 0, 1, terms), np.ones(x.size)
        np.multiply.at(products, places - 1, factors)
        slopes = np.where(among_its_group(terms == 0) > (terms == 0), 0, products[places - 1] / factors)
    elif reduce in ("amax", "amin"):
        result = indexing.scatter_reduce(x, index, src, axis=axis, reduce=reduce, include_self=include_self)
        wins = terms == result.ravel()[places - 1]
        slopes = wins / among_its_group(wins)
    else:
        slopes = 1 / among_its_group(1) if reduce == "mean" else np.ones(())
    of_x, (of_own, of_src) = np.zeros_like(x), np.split(g.ravel()[places - 1] * slopes, [own.sum()])
    of_x[own] = of_own
    return of_x, of_src.reshape(src.shape)
