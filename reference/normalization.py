from typing import Any

import numpy as np

from .axes import Array, Axis, DType, count, masked, norm, summed_to, total


def _mean(x: Array, axis: Axis) -> Any:
    return total(x / count(x, axis), axis)


def _root_mean_square(x: Array, axis: Axis, eps: float) -> Any:
    if not count(x, axis):
        raise ValueError("there is nothing to normalise by")
    return np.hypot(norm(x, axis) / np.sqrt(count(x, axis)), np.sqrt(eps))


def _over_rms(x: Array, axis: Axis, eps: float) -> Any:
    return x / _root_mean_square(x, axis, eps)


def _standardised(x: Array, axis: Axis, eps: float) -> Any:
    return _over_rms(x - _mean(x, axis), axis, eps)


def _affine(
    y: Array, weight: Array | None, bias: Array | None, shape: tuple[int, ...], trailing: int = 0
) -> Any:
    """A kernel may fold the weight into a scale and a shift, which differs when that is infinite."""
    scale, shift = (
        np.full(shape, usual) if given is None else given for given, usual in ((weight, 1), (bias, 0))
    )
    if not scale.shape == shift.shape == shape:
        raise ValueError(f"expected a weight and a bias of shape {shape}")
    scale, shift = (array.reshape(*shape, *[1] * trailing) for array in (scale, shift))
    return masked(y * scale + shift, np.isinf(scale))


def axes_from(x: Array, axis: int) -> tuple[int, ...]:
    return tuple(range(np.lib.array_utils.normalize_axis_index(axis, x.ndim), x.ndim))


def layer_norm(
    x: Array,
    weight: Array | None,
    bias: Array | None,
    *,
    axis: int,
    eps: float,
    return_statistics: bool = False,
) -> Any:
    along = axes_from(x, axis)
    mean = _mean(x, along)
    deviation = _root_mean_square(x - mean, along, eps)
    out = _affine((x - mean) / deviation, weight, bias, x.shape[axis:])
    # An online mean turns an infinity into NaN, and a plain sum does not.
    return (out, masked(mean, np.isinf(mean)), 1 / deviation) if return_statistics else out


def _normalising_vjp(
    g: Array, x: Array, along: Axis, eps: float, centred: bool = True
) -> tuple[Array, Array]:
    """The gradient of x, and the normalised x."""
    x = x - _mean(x, along) if centred else x
    deviation = _root_mean_square(x, along, eps)
    y = x / deviation
    return (g - centred * _mean(g, along) - y * _mean(g * y, along)) / deviation, y


def _weighted(g: Array, weight: Array | None, trailing: int = 0) -> Any:
    return g if weight is None else g * weight.reshape(*weight.shape, *[1] * trailing)


def _affine_vjp(g: Array, y: Array, weight: Array | None, bias: Array | None, trailing: int = 0) -> list[Any]:
    return [
        None if given is None else summed_to(terms, (*given.shape, *[1] * trailing)).reshape(given.shape)
        for given, terms in ((weight, g * y), (bias, g))
    ]


def layer_norm_vjp(
    g: Array, x: Array, weight: Array | None, bias: Array | None, *, axis: int, eps: float, **_: Any
) -> Any:
    of_x, y = _normalising_vjp(_weighted(g, weight), x, axes_from(x, axis), eps)
    return of_x, *_affine_vjp(g, y, weight, bias)


def offset_by(weight: Array | None, offset: float) -> Any:
    return None if weight is None else weight + offset


def rms_norm_vjp(
    g: Array, x: Array, weight: Array | None, *, axis: int, eps: float, weight_offset: float = 0.0, **_: Any
) -> Any:
    weight = offset_by(weight, weight_offset)
    of_x, y = _normalising_vjp(_weighted(g, weight), x, axes_from(x, axis), eps, centred=False)
    return of_x, _affine_vjp(g, y, weight, None)[0]


def group_norm_vjp(
    g: Array, x: Array, weight: Array | None, bias: Array | None, *, groups: int, eps: float
) -> Any:
    grouped = (len(x), groups, count(x, axes_from(x, 1)) // groups)
    of_x, y = _normalising_vjp(_weighted(g, weight, x.ndim - 2).reshape(grouped), x.reshape(grouped), -1, eps)
    return of_x.reshape(x.shape), *_affine_vjp(g, y.reshape(x.shape), weight, bias, x.ndim - 2)


def instance_norm_vjp(g: Array, x: Array, weight: Array | None, bias: Array | None, *, eps: float) -> Any:
    return group_norm_vjp(g, x, weight, bias, groups=x.shape[1], eps=eps)


def batch_norm_vjp(g: Array, x: Array, *others: Any, training: bool, eps: float) -> Any:
    (mean, variance, weight, bias), trailing = others, x.ndim - 2
    if training:
        of_x, y = _normalising_vjp(_weighted(g, weight, trailing), x, (0, *range(2, x.ndim)), eps)
    else:
        of_x = _weighted(_weighted(g, weight, trailing), 1 / np.sqrt(variance + eps), trailing)
        y = batch_norm(x, mean, variance, None, None, training=False, eps=eps)
    return of_x, *_affine_vjp(g, y, weight, bias, trailing)


def rms_norm(
    x: Array,
    weight: Array | None,
    *,
    axis: int,
    eps: float,
    weight_offset: float = 0.0,
    weight_dtype: str | None = None,
    input_dtype: DType | None = None,
) -> Any:
    if weight_dtype and input_dtype is not None and np.dtype(weight_dtype).itemsize <= input_dtype.itemsize:
        raise ValueError("a weight has a dtype of its own only to be wider than x")
    normalised = _over_rms(x, axes_from(x, axis), eps)
    return _affine(normalised, offset_by(weight, weight_offset), None, x.shape[axis:])


def group_norm(x: Array, weight: Array | None, bias: Array | None, *, groups: int, eps: float) -> Any:
    if x.shape[1] % groups:
        raise ValueError("the groups do not divide the channels")
    grouped = x.reshape(len(x), groups, count(x, axes_from(x, 1)) // groups)
    return _affine(_standardised(grouped, -1, eps).reshape(x.shape), weight, bias, x.shape[1:2], x.ndim - 2)


def instance_norm(x: Array, weight: Array | None, bias: Array | None, *, eps: float) -> Any:
    return group_norm(x, weight, bias, groups=x.shape[1], eps=eps)


def batch_norm(
    x: Array,
    mean: Array | None,
    variance: Array | None,
    weight: Array | None,
    bias: Array | None,
    *,
    training: bool,
    eps: float,
) -> Any:
    if training:
        y = _standardised(x, (0, *range(2, x.ndim)), eps)
        return _affine(y, weight, bias, x.shape[1:2], x.ndim - 2)
    if (
        mean is None
        or variance is None
        or not mean.shape == variance.shape == x.shape[1:2]
        or (variance < 0).any()
    ):
        raise ValueError("expected a mean and a variance for each channel")
    centre, spread = (array.reshape(-1, *[1] * (x.ndim - 2)) for array in (mean, np.sqrt(variance + eps)))
    return _affine((x - centre) / spread, weight, bias, x.shape[1:2], x.ndim - 2)
