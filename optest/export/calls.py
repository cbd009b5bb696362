"""A Call as an entry of the manifest."""

import math
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import count
from typing import Any

import numpy as np

from optest.export.manifest import checksum
from optest.export.store import OUTPUTS, Json, Put, described
from optest.model import Argument, Call, Op
from optest.model.poison import poisoned
from optest.runner.writing import dtype_of_slot
from optest.values import NonTensor, leaves, map_leaves, with_leaves

# The groups of arrays that a backend writes, in the order of a Run's.
WRITTEN = ("gradients", "outputs")
_LONGEST_NAME = 40


def id_of(call: Call) -> str:
    return "/".join((call.op, call.dtype, call.case, call.mode, call.check))


def question_of(call: Call, features: Collection[str], put: Put) -> Json:
    """All that the backend is given. An opt-in name that it has not claimed is not there."""
    feed, (inputs, outputs) = call.feeds[0], call.ports
    arrays = (_stored(argument, put) for argument in call.arguments(feed))
    given = (
        {"value": _plain(value.value)} if isinstance(value, NonTensor) else value
        for value in with_leaves(feed.inputs, arrays)
    )

    def claimed(pairs: Iterable[tuple[str, Any]]) -> Json:
        return {name: value for name, value in pairs if name in features or name not in call.opt_in}

    question = {
        "attrs": claimed((name, _plain(value)) for name, value in call.attrs.items()),
        "inputs": claimed(zip(inputs, given, strict=True)),
    }
    if call.wrt:
        cotangents = with_leaves(feed.cotangents or (), arrays)[: call.main_outputs]
        question["cotangents"] = dict(zip(outputs, cotangents, strict=False))
    return question


def entry_of(op: Op, call: Call, features: Collection[str], narrow_indices: bool, put: Put) -> Json:
    """The names of its outputs follow from all the rest, so an answer to other inputs is never read."""
    entry: Json = {"id": id_of(call), "op": call.op, "dtype": call.dtype, "check": call.check}
    entry |= question_of(call, features, put)
    if call.wrt:
        wanted = map_leaves(_like, [call.feeds[0].inputs[at] for at in sorted(call.wrt)])  # type: ignore[arg-type]
        entry["gradients"] = dict(zip((op.inputs[at].name for at in sorted(call.wrt)), wanted, strict=True))
    if not call.wrt or call.with_outputs:
        entry["outputs"] = dict(_outputs(op, call, narrow_indices))
    label = re.sub(r"\W", "_", call.op, flags=re.ASCII)[:_LONGEST_NAME]
    stem = f"{OUTPUTS}/{label}-{checksum(entry)}"
    for number, array in zip(count(), written_by(op, entry)):
        array["file"] = f"{stem}.{number}.bin"
    return entry | {"status": f"{stem}.txt"}


def written_by(op: Op, entry: Json) -> list[Json]:
    """In the spec's order, which a JSON object need not keep."""
    ports = zip(WRITTEN, (op.inputs, op.outputs), strict=True)
    return leaves(entry.get(group, {}).get(port.name) for group, own in ports for port in own)


def _outputs(op: Op, call: Call, narrow_indices: bool) -> Iterator[tuple[str, Any]]:
    for port, slots in zip(op.outputs, call.slots, strict=True):
        arrays = [
            {"dtype": dtype_of_slot(op, call, port, slot, narrow_indices).name, "shape": list(slot.shape)}
            | ({"updates": port.updates} if port.updates else {})
            for slot in leaves([slots])
        ]
        if slots is not None:
            yield port.name, with_leaves([slots], arrays)[0]


def _like(array: Any) -> Json:
    return {"dtype": array.dtype.name, "shape": list(array.shape)}


def _stored(argument: Argument, put: Put) -> Json:
    array, view = argument.array, argument.view
    if view is None or not array.size:
        return described(array, put)
    storage = poisoned(view.length(array.shape), array.dtype)
    view.of(storage, array.shape)[...] = array
    layout = {"shape": list(array.shape), "strides": list(view.strides), "offset": view.start(array.shape)}
    return described(storage, put) | layout


def _plain(value: Any) -> Any:
    """As strict JSON."""
    value = value.tolist() if isinstance(value, np.generic | np.ndarray) else value
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    if isinstance(value, complex):
        value = {"real": value.real, "imag": value.imag}
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value
