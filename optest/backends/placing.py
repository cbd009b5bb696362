"""A feed's arrays as a backend's tensors, and what a call has done to them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from optest.backends.base import Backend, Tensor, Unsupported
from optest.backends.storage import LAZY_ELEMENTS, Guarded, Watch, lazily_mapped, watch_of
from optest.dtypes import Array
from optest.model import Argument, Call, Feed, Misuse, View


@dataclass(frozen=True)
class Placed:
    argument: Argument
    tensor: Tensor
    stray: Watch = lambda: None


def placed(backend: Backend, call: Call, feed: Feed) -> list[Placed]:
    return [_placed(backend, call, argument) for argument in call.arguments(feed)]


def misuses(backend: Backend, call: Call, given: list[Placed]) -> Iterator[Misuse]:
    for one in given:
        name = one.argument.name
        what = f"the {name}" if name.startswith("cotangent") else f"its input {name}"
        if where := one.stray():
            what = f"its buffer for {name}" if one.argument.writable else what
            yield Misuse("overrun", name, f"The kernel wrote {where} {what}.")
        elif not one.argument.writable and not call.stretched and _has_changed(backend, call, one):
            yield Misuse("mutation", name, f"The kernel wrote to {what}.")


def _bits(backend: Backend, tensor: Tensor) -> bytes:
    return backend.to_numpy(tensor).tobytes()


def _has_changed(backend: Backend, call: Call, one: Placed) -> bool:
    after = _bits(backend, one.tensor)
    # An adapter may narrow or convert what it is given, so its own fresh tensor is the measure.
    return after != one.argument.array.tobytes() and after != _bits(
        backend, _placed(backend, call, one.argument).tensor
    )


def _placed(backend: Backend, call: Call, argument: Argument) -> Placed:
    array, view = argument.array, argument.view
    crossing = np.uint16 if backend.bfloat16 == "uint16" and array.dtype.name == "bfloat16" else array.dtype
    if not array.size:
        return Placed(argument, backend.to_tensor(np.array(array).view(crossing)))
    length = view.length(array.shape) if view else array.size
    if view and length > LAZY_ELEMENTS:
        return Placed(argument, _far_view(backend, array.view(crossing), view))
    guarded = Guarded.allocate(length, array.dtype, loud=call.watched)
    inside = guarded.inside if view else guarded.inside.reshape(array.shape)
    (view.of(inside, array.shape) if view else inside)[...] = array
    tensor, read = backend._within(guarded.whole.view(crossing), inside.view(crossing))
    if view:
        shape = (call.stretched, *array.shape[1:]) if call.stretched else array.shape
        tensor = backend.view(tensor, shape, view.strides, view.start(shape))
        # Whether an adapter's `as_strided` counts from a slice or from its storage is not ours to assume.
        if view.offset and backend._overrides("as_strided") and _bits(backend, tensor) != array.tobytes():
            raise Unsupported("its views have no offsets")
    return Placed(argument, tensor, watch_of(guarded, lambda: read().view(array.dtype), view, array.shape))


def _far_view(backend: Backend, array: Array, view: View) -> Tensor:
    trial = np.zeros(64, array.dtype)
    if not np.shares_memory(trial, backend.to_numpy(backend.to_tensor(trial))):
        raise Unsupported("its tensors would copy gigabytes of lazily mapped memory")
    try:
        storage = lazily_mapped(view.length(array.shape), array.dtype)
    except OSError as error:
        raise Unsupported(f"this machine maps no such range: {error.strerror}") from None
    view.of(storage, array.shape)[...] = array
    return backend.view(backend.to_tensor(storage), array.shape, view.strides, view.start(array.shape))
