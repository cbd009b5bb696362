"""Paddle's op types, with their legacy slot and attribute names, as calls of catalog ops."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from optest import dtypes
from optest.backends.base import Unsupported
from optest.dtypes import Array
from optest.paddle_compat.description import Description

Attrs = Mapping[str, Any]
Inputs = Mapping[str, Array]

# The numbers by which Paddle's attributes name dtypes.
_DTYPE_CODES = {
    **dict(enumerate(("bool", "int16", "int32", "int64", "float16", "float32", "float64"))),
    **dict(enumerate(("uint8", "int8", "bfloat16", "complex64", "complex128"), 20)),
}


@dataclass(frozen=True)
class Mapped:
    op: str
    inputs: Inputs
    """By slot, in the order of the catalog op's inputs."""
    attrs: Attrs = field(default_factory=dict)
    outputs: tuple[str, ...] = ("Out",)
    """The slot of each of the catalog op's outputs."""
    shapes: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    """For the output slots that Paddle flattens."""


Rule = Callable[[Inputs, Attrs], Mapped]


def mapped(test: Description) -> Mapped:
    """Raises Unsupported where no catalog op means the same, and KeyError for a slot that is left out."""
    if test.op_type not in RULES:
        raise Unsupported(f"the op type {test.op_type} maps onto no catalog op")
    return RULES[test.op_type]({variable.slot: variable.array for variable in test.inputs}, test.attrs)


def _only(inputs: Inputs, *slots: str) -> Inputs:
    return {slot: inputs[slot] for slot in slots}


def _plain(op: str, *slots: str, output: str = "Out") -> Rule:
    return lambda inputs, attrs: Mapped(op, _only(inputs, *slots), outputs=(output,))


def _along_axis(op: str) -> Rule:
    return lambda inputs, attrs: Mapped(op, _only(inputs, "X"), {"axis": int(attrs.get("axis", -1))})


def _broadcasting(op: str) -> Rule:
    """`axis` says where the operand of lower rank begins, and NumPy aligns their ends."""

    def rule(inputs: Inputs, attrs: Attrs) -> Mapped:
        operands, axis = _only(inputs, "X", "Y"), attrs.get("axis", -1)
        rank = max(array.ndim for array in operands.values())

        def aligned(array: Array) -> Array:
            trailing = rank - axis - array.ndim if axis >= 0 and 0 < array.ndim < rank else 0
            return array.reshape(array.shape + (1,) * trailing if trailing >= 0 else array.shape[:trailing])

        return Mapped(op, {slot: aligned(array) for slot, array in operands.items()})

    return rule


def _axes(given: Any, x: Array, everything: bool = False) -> int | tuple[int, ...] | None:
    """In Paddle no axes means all of them."""
    axes = tuple(int(axis) for axis in np.ravel(given))
    if everything or not axes or not x.ndim:
        return None
    return axes[0] if len(axes) == 1 else axes


def _reduction(op: str, axis: str = "dim", keep: str = "keep_dim", default: Any = 0) -> Rule:
    def rule(inputs: Inputs, attrs: Attrs) -> Mapped:
        axes = _axes(attrs.get(axis, default), inputs["X"], attrs.get("reduce_all", False))
        own: dict[str, Any] = {"axis": axes, "keepdims": bool(attrs.get(keep, False))}
        if op in ("sum", "prod") and (given := attrs.get("out_dtype", -1)) != -1:
            own["dtype"] = _DTYPE_CODES[given] if type(given) is int else dtypes.named(given.name).name
        return Mapped(op, _only(inputs, "X"), own)

    return rule


def _nanmedian(inputs: Inputs, attrs: Attrs) -> Mapped:
    if attrs.get("mode", "avg") != "avg":
        raise Unsupported("the catalog's nanmedian averages the two middle values")
    return _reduction("nanmedian", "axis", "keepdim", ())(inputs, {"keepdim": True, **attrs})


def _position_of(op: str) -> Rule:
    def rule(inputs: Inputs, attrs: Attrs) -> Mapped:
        axis = _axes(attrs.get("axis", ()), inputs["X"], attrs.get("flatten", False))
        return Mapped(op, _only(inputs, "X"), {"axis": axis, "keepdims": bool(attrs.get("keepdims", False))})

    return rule


def _gelu(inputs: Inputs, attrs: Attrs) -> Mapped:
    return Mapped("gelu", _only(inputs, "X"), {"approximate": "tanh" if attrs.get("approximate") else "none"})


def _segment_pool(inputs: Inputs, attrs: Attrs) -> Mapped:
    kind = attrs.get("pooltype", "SUM").lower()
    if kind not in ("sum", "mean", "min", "max"):
        raise Unsupported(f"the pooltype {kind.upper()} maps onto no catalog op")
    ids = inputs["SegmentIds"].astype(np.int64).ravel()
    return Mapped(f"segment_{kind}", {"X": inputs["X"], "SegmentIds": ids})


def _distinct(op: str, **outputs: str) -> Rule:
    """`outputs` gives the slot that each flag turns on."""

    def rule(inputs: Inputs, attrs: Attrs) -> Mapped:
        if op == "unique" and not attrs.get("is_sorted"):
            raise Unsupported("without is_sorted, Paddle's unique keeps the order of first appearance")
        flags = {flag: bool(attrs.get(flag)) for flag in outputs}
        slots = (slot if flags[flag] else "" for flag, slot in outputs.items())
        own = {**flags, "axis": _axes(attrs.get("axis", ()), inputs["X"])}
        return Mapped(
            op,
            _only(inputs, "X"),
            own,
            ("Out", *slots),
            {"Index": inputs["X"].shape} if own["axis"] is None else {},
        )

    return rule


def _one_hot(inputs: Inputs, attrs: Attrs) -> Mapped:
    depth = int(inputs["depth_tensor"].item() if "depth_tensor" in inputs else attrs["depth"])
    if attrs.get("allow_out_of_range"):
        raise Unsupported("the catalog's one_hot takes no label out of range")
    return Mapped("one_hot", _only(inputs, "X"), {"num_classes": depth})


def _matmul(*transposes: str) -> Rule:
    def rule(inputs: Inputs, attrs: Attrs) -> Mapped:
        if attrs.get("alpha", 1) != 1 or attrs.get("head_number", 1) != 1:
            raise Unsupported("the catalog's matmul has no alpha and no head_number")
        operands = {
            slot: np.ascontiguousarray(array.mT) if attrs.get(flag) and array.ndim > 1 else array
            for (slot, array), flag in zip(_only(inputs, "X", "Y").items(), transposes, strict=True)
        }
        return Mapped("matmul", operands)

    return rule


def _matrix_rank(inputs: Inputs, attrs: Attrs) -> Mapped:
    own: dict[str, Any] = {"hermitian": bool(attrs.get("hermitian"))}
    if own["hermitian"] and not np.array_equal(inputs["X"], inputs["X"].conj().mT):
        raise Unsupported("the catalog's matrix_rank does not define `hermitian` for other matrices")
    if "TolTensor" in inputs:
        if len(tolerances := np.unique(inputs["TolTensor"])) > 1:
            raise Unsupported("the catalog's matrix_rank takes one tolerance for all matrices")
        own["atol"] = float(tolerances[0])
    elif not attrs.get("use_default_tol", True):
        own["atol"] = float(attrs.get("tol", 0))
    return Mapped("matrix_rank", _only(inputs, "X"), own)


_SAME_NAME = (
    "abs",
    "ceil",
    "cos",
    "exp",
    "floor",
    "is_empty",
    "log",
    "log1p",
    "relu",
    "sigmoid",
    "sin",
    "sqrt",
    "square",
    "tanh",
)
_BINARY = {
    "add": "add",
    "sub": "subtract",
    "mul": "multiply",
    "div": "divide",
    "max": "maximum",
    "min": "minimum",
}
_REDUCTIONS = ("sum", "mean", "prod", "max", "min", "amax", "amin", "all", "any")

RULES: dict[str, Rule] = {
    **{op: _plain(op, "X") for op in _SAME_NAME},
    **{f"{op}_v2": _plain(op, "X") for op in ("isfinite", "isinf", "isnan")},
    **{f"elementwise_{short}": _broadcasting(op) for short, op in _BINARY.items()},
    **{f"reduce_{op}": _reduction(op) for op in _REDUCTIONS},
    "grad_add": _plain("add", "X", "Y"),
    "gelu": _gelu,
    "softmax": _along_axis("softmax"),
    "log_softmax": _along_axis("log_softmax"),
    "mean": _plain("mean", "X"),
    "logsumexp": _reduction("logsumexp", "axis", "keepdim"),
    "nanmedian": _nanmedian,
    "arg_max": _position_of("argmax"),
    "arg_min": _position_of("argmin"),
    "reduce_as": _plain("reduce_as", "x", "target", output="out"),
    "segment_pool": _segment_pool,
    "unique": _distinct("unique", return_index="Indices", return_inverse="Index", return_counts="Counts"),
    "unique_consecutive": _distinct("unique_consecutive", return_inverse="Index", return_counts="Counts"),
    "one_hot_v2": _one_hot,
    "matmul": _matmul("transpose_X", "transpose_Y"),
    "matmul_v2": _matmul("trans_x", "trans_y"),
    "bmm": _plain("matmul", "X", "Y"),
    "mv": _plain("matmul", "X", "Vec"),
    "matrix_rank": _matrix_rank,
}
