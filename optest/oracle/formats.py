"""The dtypes that are right for an output."""

from collections.abc import Sequence

from optest import dtypes
from optest.dtypes import DType
from optest.model import Case, Op, Port, Trait
from optest.values import leaves, owners


def right_dtypes(op: Op, case: Case, port: Port, given: DType) -> tuple[str, ...]:
    """That of any input that follows the sweep, unless the spec fixes it or the reference's is unlike it."""
    kind = given.kind
    if port.dtype_attr and case.attrs.get(port.dtype_attr) is not None:
        return (dtypes.named(case.attrs[port.dtype_attr]).name,)
    if port.updates and (updated := leaves([case.inputs[op.position(port.updates)]])):
        return (updated[0].dtype.name,)
    if port.dtype:
        return tuple(dtypes.DTYPES) if port.dtype == "any" else (port.dtype,)
    if given.quantised or not given.inexact:
        # A reference gets each 4-bit integer as a byte.
        return (
            {("int8", "int4"): "int4", ("uint8", "uint4"): "uint4"}.get((given.name, case.dtype), given.name),
        )
    pairs = zip(leaves(case.inputs), owners(case.inputs), strict=True)
    swept = {dtypes.DTYPES[case.dtype], *(dtypes.of(x) for x, at in pairs if op.inputs[at].dtype is None)}
    swept = {dtypes.DTYPES[case.dtype]} if Trait.PROMOTED in case.traits else swept
    formats = sorted((dtype for dtype in swept if dtype.inexact), key=lambda dtype: (-dtype.eps, dtype.name))
    if not formats:
        # Each framework has its own default width for a fraction of integers.
        return ("float64", "float32") if kind == "floating" else ("complex128", "complex64")
    if port.may_widen and kind == "floating":
        from_quantised = ["floating"] * any(own.quantised for own in formats)
        formats += [formats[0].accumulator, *map(dtypes.named, dtypes.expand(from_quantised))]
    else:
        formats += [formats[0].accumulator] * port.may_widen
    return tuple(dict.fromkeys((own.real if kind == "floating" else own.complex).name for own in formats))


def narrowest(names: Sequence[str], case: Case) -> DType:
    """Where any dtype will do, the case's."""
    if names[0] == "index" or len(names) == len(dtypes.DTYPES):
        return dtypes.DTYPES[case.dtype]
    return max((dtypes.DTYPES[name] for name in names), key=lambda dtype: (not dtype.quantised, dtype.eps))
