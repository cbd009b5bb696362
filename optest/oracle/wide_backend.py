"""The backend under test in float64: a VJP to certify, and a truth for an op that has no reference."""

import dataclasses
from collections.abc import Callable
from typing import Any

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.model import BACKWARD, Call, Case, Feed, Observed, Op
from optest.oracle.subject import Subject
from optest.oracle.truth import NoTruth, Truth
from optest.values import Value, leaves, map_leaves, owners, with_leaves

_FLOAT64 = dtypes.DTYPES["float64"]


@dataclasses.dataclass(frozen=True)
class WideBackend:
    op: Op
    case: Case
    structure: tuple[Value, ...]
    ask: Callable[[Call], Observed]

    def subject(self, op: Op, case: Case) -> Subject:
        """Its forward as the truth."""
        arrays = self._outputs(map_leaves(dtypes.widen, case.inputs))
        returned = [dtypes.of(array).real for array in arrays or ()]
        narrowest = max([_FLOAT64, *returned], key=lambda dtype: dtype.eps)
        if arrays is None or (narrowest != _FLOAT64 and not case.policy.narrow_truth):
            raise NoTruth("there is no reference, and the backend has no float64 kernel to differentiate")
        subject = Subject(
            op, case, Truth(self._forward, f"backend's {narrowest.name} forward", narrowest.eps, True)
        )
        first, second = subject.vector, subject.join([dtypes.widen(array) for array in arrays])
        # Threads may sum in another order each time.
        if not np.allclose(first, second, 0, narrowest.eps**0.5 * dtypes.rms(first), equal_nan=True):
            raise NoTruth("there is no reference, and the backend's forward gives another result each time")
        return subject

    def vjp(self, inputs: tuple[Value, ...], cotangents: tuple[Value, ...]) -> dict[int, Array] | None:
        observed = self._run(Feed(inputs, cotangents), "grad", BACKWARD)
        wanted = [leaf for leaf, position in enumerate(owners(inputs)) if position in self.case.wrt]
        if observed.status != "ran" or len(observed.runs[0].arrays) != len(wanted):
            return None
        return {
            leaf: np.zeros_like(leaves(inputs)[leaf]) if gradient is None else dtypes.widen(gradient)
            for leaf, gradient in zip(wanted, observed.runs[0].arrays, strict=True)
        }

    def _run(self, feed: Feed, check: str = "output", method: str = "") -> Observed:
        dtype = "complex128" if dtypes.DTYPES[self.case.dtype].kind == "complex" else "float64"
        call = Call.of(self.op, self.case, "eager", [feed], self.structure, check, method)
        return self.ask(
            dataclasses.replace(call, dtype=dtype, views={}, result_layout="", stretched=0, for_oracle=True)
        )

    def _outputs(self, inputs: tuple[Value, ...]) -> list[Array] | None:
        observed = self._run(Feed(inputs))
        arrays = leaves(observed.runs[0].arrays) if observed.status == "ran" else []
        return arrays if len(arrays) == len(leaves(self.structure)) else None

    def _forward(self, *inputs: Value, **_: Any) -> Any:
        arrays = self._outputs(inputs)
        if arrays is None:
            raise NoTruth("the backend's forward did not run")
        outputs = with_leaves(self.structure, arrays)
        return outputs[0] if len(outputs) == 1 else outputs
