"""The table of rules. A rule takes an ATen op's arguments, as its schema orders them, and returns a Use."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from optest.catalog import catalog_files
from optest.record.calls import Call


class NoSpec(Exception):
    """No case of a catalog op can stand for this call. The text says why."""


@dataclass(frozen=True)
class Use:
    """A call of a catalog op."""

    op: str
    inputs: tuple[Any, ...]
    attrs: Mapping[str, Any]
    dtype: str | None = None
    """By default, that which its inputs are promoted to."""
    omits: str | None = None
    """What the call does that the op does not."""


Rule = Callable[..., Use]
RULES: dict[str, Rule] = {}
COMPOSITES: set[str] = set()
"""Overloads that PyTorch runs as other ops. Where their rule declines, those parts are recorded."""
KEPT: dict[str, Sequence[int | str]] = {}
"""For each op, the positions or keywords of arguments that would not be valid if they were drawn again."""
_BOOKKEEPING = """_assert_async _assert_scalar _assert_tensor_metadata _has_compatible_shallow_copy_type
    _linalg_check_errors _local_scalar_dense _pin_memory _conj _neg_view alias detach detach_ empty empty_like
    empty_permuted empty_strided is_pinned is_same_size is_set_to lift_fresh lift_fresh_copy new_empty
    new_empty_strided record_stream resize_ resize_as_ set_ _fused_sdp_choice
    _efficientzerotensor _has_same_storage_numel"""
IGNORED = {f"aten.{name}" for name in _BOOKKEEPING.split()} | {
    f"profiler._record_function_{name}" for name in ("enter", "enter_new", "exit")
}
"""They compute nothing."""
NO_OP = "the catalog has no such op"


def use(op: str, /, *inputs: Any, swept: str | None = None, omits: str | None = None, **attrs: Any) -> Use:
    return Use(op, inputs, attrs, swept, omits)


def rule(names: str, composite: bool = False, keeps: Sequence[int | str] = ()) -> Callable[[Rule], Rule]:
    """For all overloads of these ops, in place too. A composite names the one overload that is watched."""

    def register(function: Rule) -> Rule:
        for overload in names.split():
            name = overload.partition(".")[0]
            RULES[name] = function
            COMPOSITES.update([overload] * composite)
            KEPT.update({f"aten.{name}{form}": keeps for form in ("", "_") if keeps})
        return function

    return register


def only_if(condition: object, what: str) -> None:
    if not condition:
        raise NoSpec(f"the catalog has no op for it {what}")


def one_or_each(values: Any) -> Any:
    """One number where every axis has the same, and None for none."""
    if not isinstance(values, tuple):
        return values
    return (values[0] if len(set(values)) == 1 else values) if values else None


def rule_name(call: Call) -> str:
    name = call.name.removeprefix("aten.")
    return name if name.endswith("__") else name.removesuffix("_")


def use_of(call: Call) -> Use:
    function = RULES.get(rule_name(call))
    if call.name == "torch.compile":
        raise NoSpec("its fused kernels are not seen; record with TORCH_COMPILE_DISABLE=1")
    if function is None:
        bare = re.sub(r"^_?(linalg_)?|_(ex|forward)$|2$", "", rule_name(call))
        raise NoSpec(f"the catalog has {bare}, but no rule records it" if bare in catalog_files() else NO_OP)
    if call.problem:
        raise NoSpec(call.problem)
    try:
        inspect.signature(function).bind(*call.args, **call.keywords)
    except TypeError:
        raise NoSpec("the catalog has no op for this overload") from None
    return function(*call.args, **call.keywords)
