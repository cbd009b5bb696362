"""Ops that move, sort or index elements."""

from typing import Any

import numpy as np

from optest.backends.declining import only_if
from optest.backends.onnxruntime.graphs import node, nodes
from optest.backends.onnxruntime.table import integers, like, op, plain

_FAR = np.iinfo(np.int64).max

op("broadcast_to")(lambda x, *, shape: node("Expand", x, integers(shape)))
op("expand_dims")(lambda x, *, axis: node("Unsqueeze", x, integers(axis)))
op("squeeze")(lambda x, *, axis: node("Squeeze", x, integers(axis)))
op("reshape")(lambda x, *, shape: node("Reshape", x, integers(shape), allowzero=int(0 in shape)))
op("permute_dims")(lambda x, *, axes: node("Transpose", x, perm=axes))
op("matrix_transpose")(lambda x: node("Transpose", x, perm=[*range(x.ndim - 2), x.ndim - 1, x.ndim - 2]))
op("tril")(lambda x, *, k: node("Trilu", x, np.int64(k), upper=0))
op("triu")(lambda x, *, k: node("Trilu", x, np.int64(k), upper=1))
op("pixel_shuffle")(lambda x, *, factor: node("DepthToSpace", x, blocksize=factor, mode="CRD"))

op("take")(lambda x, indices, *, axis: node("Gather", x, indices, axis=axis or 0))
op("embedding")(lambda indices, weight: node("Gather", weight, indices))
op("take_along_axis")(lambda x, indices, *, axis: node("GatherElements", x, indices, axis=axis))
op("gather_nd")(plain("GatherND"))
op("put_along_axis")(
    lambda x, indices, values, *, axis: node("ScatterElements", x, indices, values, axis=axis)
)
op("topk")(lambda x, *, k, axis, largest: nodes(2, "TopK", x, integers(k), axis=axis, largest=largest))
op("unique_values")(plain("Unique"))


@op("one_hot")
def one_hot(x: Any, *, num_classes: int) -> Any:
    only_if(x.ndim > 0, "ONNX requires labels of rank 1 or more")
    return node("OneHot", x, np.int64(num_classes), integers([0, 1]))


@op("unique")
def unique(x: Any, *, axis: int | None, **_: bool) -> Any:
    return nodes(4, "Unique", x, axis=axis)


@op("concat")
def concat(arrays: Any, *, axis: int | None) -> Any:
    only_if(axis is not None, "it needs an axis")
    return node("Concat", *arrays, axis=axis)


@op("split")
def split(x: Any, *, sections: Any, axis: int) -> Any:
    if isinstance(sections, int):
        return nodes(sections, "Split", x, axis=axis, num_outputs=sections)
    return nodes(len(sections), "Split", x, integers(sections), axis=axis)


@op("tile")
def tile(x: Any, *, repetitions: tuple[int, ...]) -> Any:
    only_if(len(repetitions) <= x.ndim, "it adds no axes")
    return node("Tile", x, integers([1] * (x.ndim - len(repetitions)) + list(repetitions)))


@op("slice")
def take_slice(x: Any, *, start: int | None, stop: int | None, step: int, axis: int) -> Any:
    first, last = (0, _FAR) if step > 0 else (-1, -_FAR)
    return node(
        "Slice",
        x,
        *map(integers, (first if start is None else start, last if stop is None else stop, axis, step)),
    )


@op("pad")
def pad(x: Any, *, widths: Any, mode: str, value: float) -> Any:
    return node(
        "Pad", x, integers(np.transpose(widths)), like(x, value), integers(range(-len(widths), 0)), mode=mode
    )


@op("scatter_reduce", conventions={"undefined_extreme_of_nan"})
def scatter_reduce(x: Any, index: Any, src: Any, *, axis: int, reduce: str) -> Any:
    reductions = {"sum": "add", "prod": "mul", "amax": "max", "amin": "min"}
    only_if(reduce in reductions, "it has no mean")
    return node("ScatterElements", x, index, src, axis=axis, reduction=reductions[reduce])


@op("nonzero")
def nonzero(x: Any) -> Any:
    only_if(x.ndim > 0, "ONNX defines a result for rank 0, which the array API rejects")
    places = node("NonZero", x)
    return [node("Gather", places, np.int64(axis)) for axis in range(x.ndim)]


@op("masked_select")
def masked_select(x: Any, mask: Any) -> Any:
    only_if(x.array.shape == mask.array.shape, "Compress does not broadcast")
    only_if(x.ndim > 0, "ONNX requires an input of rank 1 or more")
    return node("Compress", x, node("Reshape", mask, integers(-1)))
