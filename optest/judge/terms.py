"""What a result is judged under: the case at hand, and what the backend declared."""

from dataclasses import dataclass, replace

from optest import conventions, dtypes
from optest.dtypes import DType
from optest.model import UNDECLARED, Arithmetic, Case, Format, Op, Precision, Target, Tolerance
from optest.values import leaves


@dataclass(frozen=True)
class Terms:
    op: Op
    case: Case
    conventions: frozenset[str] = frozenset()
    max_ulp: float | None = None
    tolerance: Tolerance | None = None
    arithmetic: Arithmetic = UNDECLARED

    def conventional_dtypes(self, target: Target) -> dict[str, str]:
        """The other dtypes that a result may have, each with the convention that allows it."""
        swept = dtypes.DTYPES[self.case.dtype]
        if target.dtypes == ("index",):
            others = dict.fromkeys(dtypes.expand("integer"), conventions.ANY_INDEX_DTYPE)
            return others | (
                {"int32": conventions.INT32_INDICES} if conventions.INT32_INDICES in self.conventions else {}
            )
        others = {} if swept.inexact else {swept.name: conventions.KEEPS_INTEGER_DTYPE}
        if target.dtypes == ("uint64",):
            others["int64"] = conventions.WIDENS_TO_INT64
        if target.dtypes in (("int64",), ("uint64",)) and swept.name not in ("int64", "uint64"):
            narrow = target.dtypes[0].replace("64", "32")
            if conventions.WIDENS_TO_INT32 in self.conventions or narrow not in others:
                others[narrow] = conventions.WIDENS_TO_INT32
        if swept.half and target.dtypes[0] == swept.name and target.accuracy != "gradient":
            others["float32"] = conventions.WIDENS_TO_FLOAT32
        return others

    def right_dtypes(self, target: Target) -> list[str]:
        declared = (
            name for name, word in self.conventional_dtypes(target).items() if word in self.conventions
        )
        # Without a spec nothing says that a result is quantised, and no kernel's is by accident.
        unstated = target.values.dtype.kind == "f" and all(port.may_widen for port in self.op.outputs)
        quantised = (name for name in dtypes.QUANTISED if unstated and dtypes.DTYPES[name].inexact)
        return [*(name.replace("index", "int64") for name in target.dtypes), *declared, *quantised]

    def precision(self, target: Target, result: DType) -> Precision:
        """A result that a convention or a slip has widened is held to the format that it should have."""
        passed_through = [
            result,
            *(dtypes.DTYPES[n] for n in (self.case.policy.intermediates, *target.passes_through) if n),
        ]
        widened = self.conventional_dtypes(target).get(result.name) in self.conventions
        if (widened or result.name not in target.dtypes) and target.dtypes[0] in dtypes.DTYPES:
            passed_through.append(dtypes.DTYPES[target.dtypes[0]])
        if result.quantised:
            passed_through += [dtypes.DTYPES[self.case.dtype]]
        passed_through = [own for own in passed_through if own.inexact and not own.quantised] or [
            result.accumulator
        ]
        coarsest = max(passed_through, key=lambda dtype: dtype.eps)
        declared = self.arithmetic.below(coarsest.accumulator)
        if declared.products and self.op.family == "matmul" and self._holds_every_input(declared.products):
            declared = replace(declared, products=None)
        return Precision(result, coarsest, declared)

    def _holds_every_input(self, wider: Format) -> bool:
        """As TF32 holds the half types, and so takes nothing from their products."""
        formats = map(dtypes.of, leaves(self.case.inputs))
        return all(wider.eps <= own.eps and wider.largest > own.largest for own in formats)
