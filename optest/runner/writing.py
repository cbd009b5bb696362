"""A call, as a kernel that writes its results into buffers or inputs must get it."""

from dataclasses import replace

from optest import conventions, dtypes
from optest.model import Call, Case, Declaration, Op, Port, Slot, Writing
from optest.model.poison import poisoned
from optest.oracle.formats import right_dtypes
from optest.values import leaves, owners, with_leaves


def with_writing(op: Op, backend: Declaration, call: Call) -> Call:
    support = backend.ops[op.name]
    writing = support.forms[call.form] if call.form else support.writing
    updates = _updates(op, writing, call) if backend.mutable else {}
    if not writing.out or (call.wrt and support.has_vjp and not call.with_outputs):
        return replace(call, updates=updates) if updates else call
    slots = [None if place in updates else slot for place, slot in enumerate(call.slots)]
    narrow = conventions.INT32_INDICES in backend.conventions_of(op.name)
    buffers = with_leaves(
        slots,
        (
            poisoned(slot.shape, dtype_of_slot(op, call, op.outputs[place], slot, narrow).numpy)
            for slot, place in zip(leaves(slots), owners(slots), strict=True)
        ),
    )
    return replace(call, updates=updates, feeds=tuple(replace(feed, buffers=buffers) for feed in call.feeds))


def has_room(op: Op, call: Call) -> bool:
    """Each input that is written to has its result's shape and dtype, and an element for each of its own."""
    inputs = call.feeds[0].inputs
    for place, position in call.updates.items():
        mine = [leaf for leaf, at in enumerate(owners(inputs)) if at == position]
        slots = leaves([call.slots[place]])
        if len(mine) != len(slots):
            return False
        for leaf, slot in zip(mine, slots, strict=True):
            array, view = leaves(inputs)[leaf], call.views.get(leaf)
            right = _right_dtypes(op, call, op.outputs[place], slot)
            if (
                array.shape != slot.shape
                or array.dtype.name not in right
                or (view and view.overlaps(array.shape))
            ):
                return False
    return True


def _updates(op: Op, writing: Writing, call: Call) -> dict[int, int]:
    updated = {place: port.updates for place, port in enumerate(op.outputs) if port.updates}
    if writing.in_place and writing.in_place not in updated.values():
        updated[next(place for place in range(len(op.outputs)) if place not in updated)] = writing.in_place
    return {place: op.position(name) for place, name in updated.items() if call.returned[place]}


def _right_dtypes(op: Op, call: Call, port: Port, slot: Slot) -> tuple[str, ...]:
    case = Case("", call.dtype, call.feeds[0].inputs, call.attrs)
    return right_dtypes(op, case, port, dtypes.DTYPES[slot.dtype])


def dtype_of_slot(op: Op, call: Call, port: Port, slot: Slot, narrow_indices: bool = False) -> dtypes.DType:
    names = _right_dtypes(op, call, port, slot)
    if names == ("index",):
        return dtypes.DTYPES["int32" if narrow_indices else "int64"]
    alike = call.dtype in names and dtypes.DTYPES[call.dtype].kind == dtypes.DTYPES[slot.dtype].kind
    return dtypes.DTYPES[call.dtype if alike else slot.dtype if port.dtype == "any" else names[0]]
