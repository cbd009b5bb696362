from typing import Any

import numpy as np

from ..axes import Array, Axis, count, norm, total
from ..normalization import axes_from, offset_by


def layer_norm_length(x: Array, *_: Any, axis: int, **__: Any) -> int:
    return count(x, axes_from(x, axis))


def _deviation(x: Array, axis: Axis, eps: float, centred: bool = True) -> Any:
    return np.sqrt(total((x - centred * total(x, axis) / count(x, axis)) ** 2, axis) / count(x, axis) + eps)


def _statistics(x: Array, axis: Axis, eps: float) -> tuple[Any, Any]:
    """The deviation, and what a rounded mean adds to a gradient's terms, unseen in a slice of two."""
    deviation = _deviation(x, axis, eps)
    shift = np.abs(total(x, axis)) / count(x, axis) / deviation
    return deviation, np.nan_to_num(shift * _deviation(x, axis, 0) / deviation) / count(x, axis)


def _hidden_grads(g: Array, deviation: Any, rounding: Any, *parameters: Array | None) -> tuple[Any, ...]:
    """Terms of the size g·weight / deviation cancel in x's gradient, wholly so in a slice of one or two."""
    peak, weight = (
        np.abs(g).max(initial=0),
        1 if parameters[0] is None else np.abs(parameters[0]).max(initial=0),
    )
    sizes = (peak * (1 + np.max(rounding, initial=0)), peak)
    of_parameters = (None if given is None else size for given, size in zip(parameters, sizes, strict=False))
    return peak * weight / deviation * (1 + rounding), *of_parameters


def _group_statistics(x: Array, *, groups: int, eps: float) -> tuple[Any, ...]:
    grouped = x.reshape(len(x), groups, count(x, axes_from(x, 1)) // groups)
    statistics = _statistics(grouped, axes_from(grouped, -1), eps)
    return tuple(np.broadcast_to(one, grouped.shape).reshape(x.shape) for one in statistics)


def _batch_statistics(x: Array, *, training: bool, eps: float) -> tuple[Any, Any]:
    return _statistics(x, (0, *range(2, x.ndim)), eps) if training else (np.inf, 0)


def layer_norm_hidden_grad(
    g: Array, x: Array, *parameters: Array | None, axis: int, eps: float, **_: Any
) -> Any:
    return _hidden_grads(g, *_statistics(x, axes_from(x, axis), eps), *parameters)


def rms_norm_hidden_grad(
    g: Array, x: Array, weight: Array | None, *, axis: int, eps: float, weight_offset: float = 0.0, **_: Any
) -> Any:
    deviation = _deviation(x, axes_from(x, axis), eps, centred=False)
    return _hidden_grads(g, deviation, 0, offset_by(weight, weight_offset))


def instance_norm_hidden_grad(g: Array, x: Array, *parameters: Array | None, eps: float) -> Any:
    return group_norm_hidden_grad(g, x, *parameters, groups=x.shape[1], eps=eps)


def group_norm_hidden_grad(g: Array, x: Array, *parameters: Array | None, groups: int, eps: float) -> Any:
    deviation, rounding = _group_statistics(x, groups=groups, eps=eps)
    of_x, of_weight, of_bias = _hidden_grads(g, deviation, rounding, *parameters)
    # A mean that is rounded at the size of x shifts all of a sample's terms alike.
    spatial = tuple(range(2, x.ndim))
    shifted = total(g, spatial) * norm(x / deviation, spatial) / np.sqrt(count(x, spatial))
    return of_x, None if of_weight is None else of_weight + norm(shifted, 0).ravel(), of_bias


def batch_norm_hidden_grad(g: Array, x: Array, *others: Array | None, training: bool, eps: float) -> Any:
    deviation, rounding = _batch_statistics(x, training=training, eps=eps)
    of_x, of_weight, of_bias = _hidden_grads(g, deviation, rounding, *others[2:])
    # One rounded mean shifts all of a channel's terms alike.
    along = (0, *range(2, x.ndim))
    shift = np.abs(total(g, along) * total(x, along)) / count(x, along) / deviation
    return of_x, None if of_weight is None else of_weight + shift.ravel(), of_bias


def _hidden(x: Array, deviation: Any, weight: Array | None) -> Any:
    """The mean is rounded at the size of x and divided by the deviation, unseen in a slice of two."""
    return np.abs(x) * _hidden_grads(np.ones(()), deviation, 0, weight)[0]


def layer_norm_hidden(
    x: Array,
    weight: Array | None,
    bias: Array | None,
    *,
    axis: int,
    eps: float,
    return_statistics: bool = False,
) -> Any:
    of_out = _hidden(x, _deviation(x, axes_from(x, axis), eps), weight)
    return (of_out, 0, 0) if return_statistics else of_out


def instance_norm_hidden(x: Array, weight: Array | None, bias: Array | None, *, eps: float) -> Any:
    return group_norm_hidden(x, weight, bias, groups=x.shape[1], eps=eps)


def group_norm_hidden(x: Array, weight: Array | None, bias: Array | None, *, groups: int, eps: float) -> Any:
    return _hidden(x, _group_statistics(x, groups=groups, eps=eps)[0], weight)


def batch_norm_hidden(x: Array, *others: Array | None, training: bool, eps: float) -> Any:
    return _hidden(x, _batch_statistics(x, training=training, eps=eps)[0], others[2])
