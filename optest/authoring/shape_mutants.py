"""Wrong kernels with a bug of shape or layout. Thresholds are drawn, so that no probe can aim at one."""

import dataclasses
import itertools
import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from optest.authoring.mutants import Arrays, Mutant, reference_at
from optest.dtypes import Array
from optest.model import Case, Op, Recipe
from optest.model.poison import poisoned
from optest.probes.shapes import Dims, ranks_of, ranks_with
from optest.values import leaves, with_leaves

_TILES, _CORNERS = (8, 16, 32, 64, 128, 256, 512, 1024), (8, 16, 32, 64, 128)
_VECTORS, _GRIDS = (4, 8, 16, 32, 64, 128, 256), (256, 1024, 32_768, 65_535, 65_536)
_MISREAD = ("transposed", "stepped", "sliced")


def shape_mutants_of(op: Op, rng: np.random.Generator) -> Iterator[Mutant]:
    if not (op.probed and op.dims):
        return

    def pick(choices: Sequence[int]) -> int:
        return int(rng.choice(choices))

    def at(*sizes: Dims) -> tuple[Recipe, ...]:
        """In every rank, with the other dimensions as usual or narrow."""
        allowed = (dims for dims in sizes if all(op.extents(name).allows(n) for name, n in dims.items()))
        return tuple(
            Recipe(
                {
                    name: n if name in dims or max(dims.values()) < 5000 else op.extents(name).fitted(2)
                    for name, n in rank.items()
                }
            )
            for dims in allowed
            for rank in ranks_with(op, dims)[:1]
        )

    def past(extent: int, name: str | None = None) -> Callable[[Recipe], bool]:
        return lambda recipe: max(recipe.dims.get(one, 0) for one in ([name] if name else op.dims)) > extent

    names = list(op.dims)
    tile, axis = pick(_TILES), pick((-1, -2))
    yield Mutant(
        f"computes only the first {tile} {'columns' if axis == -1 else 'rows'}",
        _beyond({axis: tile}),
        reached_by=lambda recipe: math.prod(recipe.dims.values()) > tile,
        witnesses=at(*({name: tile + 1} for name in names)),
    )
    corner = pick(_CORNERS)
    yield Mutant(
        f"misses the tiles beyond {corner} in both of the last two axes",
        _beyond({-1: corner, -2: corner}),
        reached_by=lambda recipe: math.prod(recipe.dims.values()) > corner,
        witnesses=at(*(dict.fromkeys(two, corner + 1) for two in itertools.combinations(names, 2))),
    )
    aligned, width = names[pick(range(len(names)))], pick(_VECTORS)
    yield Mutant(
        f"breaks when {aligned} is a multiple of {width}",
        _beyond({}),
        reached_by=lambda recipe: (recipe.dims.get(aligned) or 1) % width == 0,
        witnesses=at({aligned: width}),
    )
    blocked, block = names[pick(range(len(names)))], pick(_TILES)
    yield Mutant(
        f"loses the last block of {block} along {blocked}",
        _misreading(blocked, lambda n: np.where(np.arange(n) < n - n % block, np.arange(n), -1)),
        reached_by=past(block, blocked),
        witnesses=at({blocked: 2 * block - 1}),
    )
    batch, grid = names[pick((0, names.index(next(iter(ranks_of(op)[0])))))], pick(_GRIDS)
    yield Mutant(
        f"wraps its index along {batch} at {grid}",
        _misreading(batch, lambda n: np.arange(n) % grid),
        reached_by=past(grid, batch),
        witnesses=at({batch: grid + 2}),
    )
    if not op.inputs:
        return
    leaf, layout = pick(range(sum(not port.optional for port in op.inputs) or 1)), _MISREAD[pick(range(3))]
    yield Mutant(
        f"ignores the strides of a {layout} {op.inputs[leaf].name}",
        _ignoring_strides(leaf),
        reached_by=lambda recipe: recipe.layout == layout,
        witnesses=(Recipe(ranks_of(op)[0], layout=layout),),
    )


def _beyond(starts: dict[int, int]) -> Callable[[Op, Case, Arrays], Arrays | None]:
    def garbled(right: Array) -> Array:
        if right.ndim < -min(starts, default=0):
            return right
        wrong, place = (
            np.array(right),
            tuple(slice(starts.get(axis - right.ndim), None) for axis in range(right.ndim)),
        )
        wrong[place] = wrong[place] == 0
        return wrong

    return lambda op, case, right: [garbled(array) for array in right]


def _misreading(dim: str, sources: Callable[[int], Array]) -> Callable[[Op, Case, Arrays], Arrays | None]:
    """`sources` gives the index that is read in place of each, or -1 for a zero."""

    def apply(op: Op, case: Case, right: Arrays) -> Arrays | None:
        assert case.recipe is not None
        arrays, extent = leaves(case.inputs), case.recipe.dims[dim]
        for leaf, array in enumerate(arrays):
            if extent in array.shape:
                axis, read = array.shape.index(extent), sources(extent)
                misread = np.moveaxis(np.take(array, read, axis), axis, 0)
                misread[read < 0] = 0
                arrays[leaf] = np.moveaxis(misread, 0, axis)
                return reference_at(op, dataclasses.replace(case, inputs=with_leaves(case.inputs, arrays)))
        return None

    return apply


def _ignoring_strides(leaf: int) -> Callable[[Op, Case, Arrays], Arrays | None]:
    def apply(op: Op, case: Case, right: Arrays) -> Arrays | None:
        arrays = leaves(case.inputs)
        if leaf not in case.views:
            return None
        array, view = arrays[leaf], case.views[leaf]
        storage = poisoned(view.length(array.shape), array.dtype)
        view.of(storage, array.shape)[...] = array
        arrays[leaf] = storage[: array.size].reshape(array.shape)
        return reference_at(op, dataclasses.replace(case, inputs=with_leaves(case.inputs, arrays)))

    return apply
