"""The dtypes that are right for an output."""

from collections.abc import Sequence

from optest import dtypes
from optest.dtypes import Array, DType
from optest.model import Case, Op, Port, Trait
from optest.values import leaves, owners


def right_dtypes(op: Op, case: Case, port: Port, array: Array) -> tuple[str, ...]:
    """That of any input that follows the sweep, unless the spec fixes it or the result is of another kind."""
    kind = dtypes.of(array).kind
    if port.dtype_attr and case.attrs.get(port.dtype_attr) is not None:
        return (dtypes.named(case.attrs[port.dtype_attr]).name,)
    if port.updates and (updated := leaves([case.inputs[op.position(port.updates)]])):
        return (updated[0].dtype.name,)
    if port.dtype:
        return tuple(dtypes.DTYPES) if port.dtype == "any" else (port.dtype,)
    if kind not in ("floating", "complex"):
        return (array.dtype.name,)
    pairs = zip(leaves(case.inputs), owners(case.inputs), strict=True)
    swept = {dtypes.DTYPES[case.dtype], *(dtypes.of(x) for x, at in pairs if op.inputs[at].dtype is None)}
    swept = {dtypes.DTYPES[case.dtype]} if Trait.PROMOTED in case.traits else swept
    formats = sorted((dtype for dtype in swept if dtype.inexact), key=lambda dtype: (-dtype.eps, dtype.name))
    if not formats:
        # Each framework has its own default width for a fraction of integers.
        return ("float64", "float32") if kind == "floating" else ("complex128", "complex64")
    formats += [formats[0].accumulator] * port.may_widen
    return tuple(dict.fromkeys((own.real if kind == "floating" else own.complex).name for own in formats))


def narrowest(names: Sequence[str], case: Case) -> DType:
    """Where any dtype will do, the case's."""
    if names[0] == "index" or len(names) == len(dtypes.DTYPES):
        return dtypes.DTYPES[case.dtype]
    return max((dtypes.DTYPES[name] for name in names), key=lambda dtype: dtype.eps)
