"""Ops that make, move and index elements."""

from functools import partial
from typing import Any

import numpy as np

from optest.record.calls import Tensor
from optest.record.rules.table import Use, one_or_each, only_if, rule, use

_TO_THE_END = 2**63 - 1
_PADDING = {"replicate": "edge", "circular": "wrap"}


def _dtype_of(*numbers: Any) -> str:
    kinds = {type(number) for number in numbers}
    return "float32" if float in kinds else "bool" if kinds == {bool} else "int64"


def _full(shape: Any, value: Any, dtype: str) -> Use:
    if isinstance(value, Tensor):
        return use("broadcast_to", value, shape=shape, swept=dtype)
    return use("full", shape=shape, fill_value=value, swept=dtype)


@rule("arange")
def _arange(*numbers: Any, dtype: str | None, **_: Any) -> Use:
    start, stop, step = (0, *numbers, 1) if len(numbers) == 1 else (*numbers, 1)[:3]
    return use("arange", start=start, stop=stop, step=step, swept=dtype or _dtype_of(*numbers))


rule("full")(lambda shape, value, *, dtype, **_: _full(shape, value, dtype or _dtype_of(value)))
rule("scalar_tensor")(lambda value, *, dtype, **_: _full((), value, dtype or "float32"))
rule("zeros")(lambda shape, *, dtype, **_: _full(shape, 0, dtype or "float32"))
rule("ones")(lambda shape, *, dtype, **_: _full(shape, 1, dtype or "float32"))
rule("new_full")(lambda x, shape, value, *, dtype, **_: _full(shape, value, dtype or x.dtype))
rule("new_zeros")(lambda x, shape, *, dtype, **_: _full(shape, 0, dtype or x.dtype))
rule("new_ones")(lambda x, shape, *, dtype, **_: _full(shape, 1, dtype or x.dtype))
rule("fill")(lambda x, value: _full(x.shape, value, x.dtype))
rule("zero")(lambda x: _full(x.shape, 0, x.dtype))


def _like(op: str, x: Tensor, *, dtype: str | None, value: Any = None, **_: Any) -> Use:
    """Its input's values are not read, and may never have been written."""
    blank = Tensor(x.shape, dtype or x.dtype, x.strides, x.offset)
    return use(op, blank) if value is None else use(op, blank, fill_value=value)


rule("zeros_like")(partial(_like, "zeros_like"))
rule("ones_like")(partial(_like, "ones_like"))
rule("full_like")(lambda x, value, **options: _like("full_like", x, value=value, **options))


@rule("clone _to_copy")
def _converted(x: Tensor, *, dtype: str | None = None, **_: Any) -> Use:
    return use("copy", x) if dtype in (None, x.dtype) else use("astype", x, dtype=dtype)


@rule("copy")
def _copy(target: Tensor, source: Any, non_blocking: bool) -> Use:
    if not isinstance(source, Tensor) or source.size != target.size:
        return _full(target.shape, source, target.dtype)
    return _converted(source, dtype=target.dtype)


@rule("view _unsafe_view _reshape_alias")
def _view(x: Tensor, shape: Any, strides: Any = None) -> Use:
    only_if(isinstance(shape, tuple), "as a view in another dtype")
    return use("reshape", x, shape=shape)


@rule("transpose t")
def _transpose(x: Tensor, first: int = 0, second: int = -1) -> Use:
    axes = list(range(x.ndim))
    if axes:
        axes[first], axes[second] = axes[second], axes[first]
    return use("permute_dims", x, axes=tuple(axes))


@rule("expand")
def _expand(x: Tensor, shape: tuple[int, ...], **_: Any) -> Use:
    extents = (x.shape[axis - len(shape)] if n == -1 else n for axis, n in enumerate(shape))
    return use("broadcast_to", x, shape=tuple(extents))


@rule("squeeze")
def _squeeze(x: Tensor, axes: Any = None) -> Use:
    """PyTorch passes over an axis that is longer than 1."""
    asked = range(x.ndim) if axes is None else axes if isinstance(axes, tuple) else [axes]
    gone = tuple(axis for axis in asked if x.ndim and x.shape[axis] == 1)
    return use("squeeze", x, axis=one_or_each(gone)) if gone else use("reshape", x, shape=x.shape)


@rule("split unsafe_split split_with_sizes unsafe_split_with_sizes")
def _split(x: Tensor, lengths: Any, axis: int) -> Use:
    if isinstance(lengths, int):
        whole, rest = divmod(x.shape[axis], lengths or 1)
        lengths = (*[lengths] * whole, rest) if rest or not whole else whole
    return use("split", x, sections=lengths, axis=axis)


@rule("cat")
def _cat(arrays: tuple[Tensor, ...], axis: int) -> Use:
    """PyTorch passes over an empty vector, whatever the others' rank."""
    return use("concat", [x for x in arrays if x.shape != (0,)] or list(arrays), axis=axis)


@rule("slice")
def _slice(x: Tensor, axis: int, start: int | None, stop: int | None, step: int) -> Use:
    return use(
        "slice", x, start=start or None, stop=None if stop == _TO_THE_END else stop, step=step, axis=axis
    )


@rule("pad", composite=True)
def _pad(x: Tensor, flat: tuple[int, ...], mode: str, value: float | None) -> Use:
    only_if(min(flat, default=0) >= 0, "with a negative width")
    widths = tuple(zip(flat[::2], flat[1::2], strict=True))[::-1]
    return use("pad", x, widths=widths, mode=_PADDING.get(mode, mode), value=value or 0)


@rule("diagonal")
def _diagonal(x: Tensor, offset: int, first: int, second: int) -> Use:
    only_if((first % x.ndim, second % x.ndim) == (x.ndim - 2, x.ndim - 1), "on other axes than the last two")
    return use("diagonal", x, offset=offset)


rule("constant_pad_nd")(lambda x, flat, value: _pad(x, flat, "constant", value))
rule("permute")(lambda x, axes: use("permute_dims", x, axes=tuple(axis % x.ndim for axis in axes)))
rule("unsqueeze")(lambda x, axis: use("expand_dims", x, axis=axis))
rule("select")(lambda x, axis, index: use("select", x, index=index, axis=axis))
rule("unbind")(lambda x, axis: use("unstack", x, axis=axis))
rule("stack")(lambda arrays, axis: use("stack", list(arrays), axis=axis))
rule("repeat")(lambda x, repetitions: use("tile", x, repetitions=repetitions))
rule("flip")(lambda x, axes: use("flip", x, axis=axes))
rule("roll")(lambda x, shift, axes: use("roll", x, shift=shift if axes else shift[0], axis=axes or None))
rule("tril")(lambda x, k: use("tril", x, k=k))
rule("triu")(lambda x, k: use("triu", x, k=k))
rule("unfold")(lambda x, axis, size, step: use("sliding_window_view", x, window=size, step=step, axis=axis))
rule("pixel_shuffle")(lambda x, factor: use("pixel_shuffle", x, factor=factor))
rule("pixel_unshuffle")(lambda x, factor: use("pixel_unshuffle", x, factor=factor))


@rule("embedding")
def _embedding(weight: Tensor, indices: Tensor, padding: int, by_frequency: bool, sparse: bool) -> Use:
    unusual = weight.grad and (padding >= 0 or by_frequency or sparse)
    omits = "what padding_idx, scale_grad_by_freq and sparse do to its gradient" if unusual else None
    return use("embedding", indices, weight, omits=omits)


def _same_but_for(x: Tensor, index: Tensor, axis: int) -> None:
    others = [
        (n, m) for at, (n, m) in enumerate(zip(x.shape, index.shape, strict=False)) if at != axis % x.ndim
    ]
    only_if(all(n == m for n, m in others), "with an index that is smaller than its input on other axes")


@rule("gather")
def _gather(x: Tensor, axis: int, index: Tensor, **_: Any) -> Use:
    _same_but_for(x, index, axis)
    return use("take_along_axis", x, index, axis=axis)


@rule("scatter_reduce")
def _scatter_reduce(x: Tensor, axis: int, index: Tensor, source: Any, reduce: Any, **attrs: Any) -> Use:
    _same_but_for(x, index, axis)
    if not isinstance(source, Tensor):
        source = Tensor(index.shape, x.dtype, low=source, high=source)
    only_if(source.shape == index.shape, "with more values than indices")
    if reduce is None:
        return use("put_along_axis", x, index, source, axis=axis)
    return use("scatter_reduce", x, index, source, axis=axis, reduce=reduce, **attrs)


@rule("scatter")
def _scatter(x: Tensor, axis: int, index: Tensor, source: Any, *, reduce: str = "") -> Use:
    return _scatter_reduce(x, axis, index, source, {"add": "sum", "multiply": "prod"}.get(reduce))


@rule("index")
def _index(x: Tensor, indices: tuple[Tensor | None, ...]) -> Use:
    given = [(axis, index) for axis, index in enumerate(indices) if index is not None]
    axis, index = given[0]
    if any(index.dtype == "bool" for _, index in given):
        only_if(len(indices) == 1 and index.shape == x.shape, "with a mask over only some axes")
        return use("masked_select", x, index)
    if len(given) == 1 and index.ndim == 1:
        return use("take", x, index, axis=axis)
    only_if(len(given) == len(indices), "with a slice before an index")
    return use("gather_nd", x, _stacked([index for _, index in given]))


def _stacked(indices: list[Tensor]) -> Tensor:
    """As coordinates on a last axis, in a range that every indexed axis has."""
    shape = (*np.broadcast_shapes(*(index.shape for index in indices)), len(indices))
    kept = all(index.kept for index in indices)
    array = np.stack(np.broadcast_arrays(*(index.values() for index in indices)), -1) if kept else None
    low = max(min(index.low, 0) for index in indices)
    return Tensor(shape, "int64", low=low, high=min(max(index.high, 0) for index in indices), array=array)


@rule("index_put _index_put_impl")
def _index_put(x: Tensor, indices: Any, values: Any, accumulate: bool, unsafe: bool = False) -> Use:
    only_if(all(indices), "with a slice before an index")
    if all(index.dtype != "bool" for index in indices):
        return use("index_put", x, list(indices), values, accumulate=accumulate, swept=x.dtype)
    only_if(len(indices) == 1 and indices[0].shape == x.shape and not accumulate, "with such a mask")
    return _masked_fill(x, indices[0], values)


@rule("masked_fill")
def _masked_fill(x: Tensor, mask: Tensor, value: Any) -> Use:
    if not isinstance(value, Tensor):
        return use("masked_fill", x, mask, value=value)
    only_if(value.ndim == 0, "with a mask and several values")
    return use("where", mask, value, x, swept=x.dtype)


@rule("index_add")
def _index_add(x: Tensor, axis: int, index: Tensor, source: Tensor, *, alpha: Any) -> Use:
    only_if(alpha == 1, "with alpha")
    return use("index_add", x, index, source, axis=axis)


@rule("one_hot", composite=True)
def _one_hot(x: Tensor, classes: int) -> Use:
    only_if(classes > 0, "without a number of classes")
    return use("one_hot", x, num_classes=classes)


rule("scatter_add")(lambda x, axis, index, source: _scatter_reduce(x, axis, index, source, "sum"))
rule("index_select")(lambda x, axis, index: use("take", x, index.with_batch(1), axis=axis))
rule("masked_select")(partial(use, "masked_select"))
rule("masked_scatter", keeps=[1])(partial(use, "masked_scatter"))
rule("select_scatter")(
    lambda x, source, axis, index: use("select_scatter", x, source, index=index, axis=axis)
)
rule("slice_scatter")(
    lambda x, source, axis, start, stop, step: use(
        "slice_scatter", x, source, start=start, stop=stop, step=step, axis=axis
    )
)
rule("nonzero")(partial(use, "nonzero"))
