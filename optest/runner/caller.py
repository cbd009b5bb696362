"""One op on one backend, as the checks call it."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import numpy as np

from optest import conventions, gaps, progress
from optest.errors import Fault
from optest.model import BACKWARD, Call, Case, Declaration, Feed, Observed, Op
from optest.model.layout import LAYOUTS
from optest.oracle.cotangents import random_cotangents
from optest.oracle.expectations import Expectations
from optest.probes import cases_of
from optest.probes.resize import smaller_cases
from optest.probes.shapes import beyond_limits
from optest.runner.packing import packed, unpacked
from optest.runner.writing import has_room, with_writing
from optest.values import leaves, owners, with_leaves

Execute = Callable[[Call], Observed]
Cases = Callable[[Op, str, int, str], list[Case]]
_Kept = TypeVar("_Kept")

NO_BACKWARD = "no backward"
_ANY_SHAPE, _ALIGNED = (2, 3, 4, 5), 64
_OTHER_INPUTS_RUN = "This reads like a missing kernel, but the case {} runs in the same dtype."
_NO_BACKWARD = "No input has a gradient."


class Caller:
    def __init__(self, op: Op, backend: Declaration, execute: Execute, cases: Cases = cases_of) -> None:
        self.op, self.backend = backend.fitted(op), backend
        self.execute, self._cases = execute, cases
        self.declared = backend.conventions_of(op.name)
        self.deaths: list[tuple[Call, Observed]] = []
        """Every crash and hang, so that none is lost with a call that only served another."""
        self._witnesses: dict[tuple[str, str, bool], Case | None] = {}
        self._kept: dict[object, Any] = {}

    def kept(self, key: object, make: Callable[[], _Kept]) -> _Kept:
        """What has been learnt of this kernel, for its later cases."""
        if key not in self._kept:
            self._kept[key] = make()
        found: _Kept = self._kept[key]
        return found

    def refusal(self, dtype: str, mode: str, backward: bool = False) -> Observed | None:
        """What the backend never claimed."""
        support = self.backend.ops.get(self.op.name)
        if support is None:
            message, gap = f"the backend has no {self.op.name}", gaps.NO_OP
        elif dtype not in support.dtypes:
            message, gap = f"the backend has no {dtype} kernel", gaps.NO_DTYPE
        elif mode not in self.backend.modes:
            message, gap = f"the backend has no {mode} mode", ""
        elif backward and not support.grad:
            message, gap = "the backend offers no gradient for this op", gaps.NO_GRADIENT
        else:
            return None
        return Observed("unsupported", message=message, gap=gap)

    def ruled_out(self, case: Case) -> Observed | None:
        """By what the backend declares."""
        support, arrays = self.backend.ops.get(self.op.name), leaves(case.inputs)
        views = [(view, arrays[leaf].shape) for leaf, view in case.views.items()]
        views += [(LAYOUTS[case.result_layout].view(_ANY_SHAPE), _ANY_SHAPE)] if case.result_layout else []
        if support and support.max_elements and case.size * (case.stretched or 1) > support.max_elements:
            message, gap = (
                f"it has over {support.max_elements:,} elements",
                gaps.larger_than(support.max_elements),
            )
            return Observed("unsupported", message=message, gap=gap, optional=True)
        if dim := beyond_limits(self.op, case):
            message = f"the kernel does not take this extent of {dim}"
            return Observed("unsupported", message=message, gap=gaps.outside(dim), optional=True)
        if conventions.CONTIGUOUS_ONLY in self.declared and not all(
            v.is_contiguous(shape) for v, shape in views
        ):
            return Observed("unsupported", message="the backend takes only contiguous inputs")
        if conventions.ALIGNED_ONLY in self.declared and any(view.offset % _ALIGNED for view, _ in views):
            return Observed("unsupported", message="the backend takes only aligned inputs")
        if conventions.FINITE_ONLY in self.declared and not all(np.isfinite(array).all() for array in arrays):
            return Observed("unsupported", message="the backend takes only finite inputs")
        return None

    def ask(self, case: Case, call: Call) -> Observed:
        observed = self.send(call)
        # No backend claims any other derivative, or the dtype that an oracle asks for.
        if not observed.no_kernel or call.for_oracle or call.form or call.method not in ("", BACKWARD):
            return observed
        witness = self._witness(case, call.mode, bool(call.wrt))
        # A compiler may rewrite a small case so that it needs no kernel.
        if witness and self._witness(case, self.backend.modes[0], bool(call.wrt)):
            return _as_error(observed, _OTHER_INPUTS_RUN.format(witness.name))
        if not call.wrt or not self._witness(case, call.mode, False):
            return dataclasses.replace(observed, gap=gaps.NO_DTYPE)
        if call.mode != "eager" or self._differentiates_another_dtype(case):
            return dataclasses.replace(observed, gap=gaps.NO_BACKWARD_DTYPE)
        return dataclasses.replace(_as_error(observed, _NO_BACKWARD), cause=NO_BACKWARD)

    def send(self, call: Call) -> Observed:
        if refusal := self.refusal(call.dtype, call.mode, bool(call.wrt)):
            return refusal
        sent = self.as_sent(call)
        if call.check != "raises" and not has_room(self.op, dataclasses.replace(call, updates=sent.updates)):
            message = "the result does not fit the input that it would be written to"
            return Observed("unsupported", message=message, gap=gaps.NO_ROOM, optional=True)
        progress.step("kernel call")
        observed = self.execute(sent)
        if observed.gap in map(gaps.not_taken, self.op.opt_in):
            observed = dataclasses.replace(observed, optional=True)
        observed = unpacked(self.op, call, observed) if self.backend.ops[self.op.name].packed else observed
        if observed.status in ("crash", "timeout"):
            self.deaths.append((call, observed))
        return observed

    def as_sent(self, call: Call) -> Call:
        call = with_writing(self.op, self.backend, call)
        call = packed(call) if self.backend.ops[self.op.name].packed else call
        if conventions.INT32_INDICES not in self.declared:
            return call
        return dataclasses.replace(call, feeds=tuple(map(self._with_int32_indices, call.feeds)))

    def _with_int32_indices(self, feed: Feed) -> Feed:
        pairs = zip(leaves(feed.inputs), owners(feed.inputs), strict=True)
        arrays = [a.astype(np.int32) if self.op.inputs[at].dtype == "index" else a for a, at in pairs]
        return dataclasses.replace(feed, inputs=with_leaves(feed.inputs, arrays))

    def _witness(self, case: Case, mode: str, backward: bool) -> Case | None:
        """A case in the same dtype that runs, whether or not this run selects it."""
        key = (case.dtype, mode, backward)
        if key not in self._witnesses:
            self._witnesses[key] = self._first_that_runs(self._others(case), mode, backward)
        return self._witnesses[key]

    def _others(self, case: Case) -> Iterator[Case]:
        yield case
        yield from self._cases(self.op, case.dtype, case.seed, "standard") if self.op.probed else ()
        yield from () if self.op.probed else smaller_cases(self.op, case)

    def _differentiates_another_dtype(self, case: Case) -> bool:
        others = [d for d in ("float32", "float64") if d != case.dtype and d in self.op.dtypes]
        found = (
            c for d in others for c in cases_of(dataclasses.replace(self.op, probed=True), d, level="quick")
        )
        try:
            return self._first_that_runs(found, "eager", True) is not None
        except (Fault, KeyError):
            return False  # An op without probes has no case in another dtype.

    def _first_that_runs(self, cases: Iterable[Case], mode: str, backward: bool) -> Case | None:
        for case in filter(self._shows_a_kernel, cases):
            shape = Expectations(self.op, case, self.declared, self.send)
            cotangents = random_cotangents(shape.subject) if backward and self.op.reference else None
            if backward and not (case.wrt and leaves(cotangents or ())):
                continue
            kind = ("grad", BACKWARD) if backward else ()
            call = Call.of(self.op, case, mode, [Feed(case.inputs, cotangents)], shape.structure, *kind)
            if self.send(call).status == "ran":
                return case
        return None

    def _shows_a_kernel(self, case: Case) -> bool:
        """Frameworks answer for empty arrays and lone elements before they look for one."""
        sizes = [array.size for array in leaves(case.inputs)]
        plain = not (case.raises or case.contested or self.ruled_out(case))
        return plain and min(sizes, default=0) > 0 and max(sizes) > 1


def _as_error(observed: Observed, note: str) -> Observed:
    return dataclasses.replace(
        observed, status="error", message=f"{observed.message}\n{note}", no_kernel=False
    )
