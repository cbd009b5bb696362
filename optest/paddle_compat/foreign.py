"""A test on another backend than Paddle: its op type becomes a catalog op, whose reference judges."""

import dataclasses
import math
from collections.abc import Callable, Sequence

from optest import dtypes
from optest.backends.base import Unsupported
from optest.catalog import catalog_op
from optest.errors import Fault
from optest.model import Case, Literal, Op, Tolerance
from optest.paddle_compat import tolerances, weaknesses
from optest.paddle_compat.checking import Checking, Checks
from optest.paddle_compat.description import positions
from optest.paddle_compat.messages import CheckInCatalog
from optest.paddle_compat.native_gradients import GradientRequest
from optest.paddle_compat.op_types import Mapped, mapped
from optest.probes.written import written_traits
from optest.runner.plan import plan_case

Check = Callable[[Checking, Checks], None]
Prepare = Callable[[Checking, Mapped, Op, Case], Case]


def outputs(no_check: Sequence[str], atol: float | None, rtol: float | None) -> Check:
    def prepare(checking: Checking, mapping: Mapped, op: Op, case: Case) -> Case:
        written = {v.slot: v.array for v in checking.test.outputs if v.slot not in no_check}
        for slot, shape in mapping.shapes.items():
            if slot in written and written[slot].size == math.prod(shape):
                written[slot] = written[slot].reshape(shape)
        slots = dict(zip((port.name for port in op.outputs), mapping.outputs, strict=True))
        unchecked = frozenset(name for name, slot in slots.items() if slot in no_check)
        own = tolerances.for_outputs(checking.test, [case.dtype], atol, rtol)
        tolerance = Tolerance(own.atol, own.rtol, widens=True, tolerated=own.tolerated)
        case = dataclasses.replace(case, unchecked=unchecked).allowing(outputs=tolerance)
        with_written = dataclasses.replace(case, literal=Literal(tuple(map(written.get, mapping.outputs))))
        for slot in written.keys() - set(mapping.outputs):
            checking.weak(f"the output {slot} is left unchecked: the catalog's {op.name} has no such output")
        if not checking.test.half:
            return with_written
        if complaint := weaknesses.of_written_values(op, with_written):
            checking.weak(f"the expected {checking.test.half} values are wrong: {complaint}")
        return case

    return lambda checking, checks: _in_catalog(checking, checks, prepare)


def gradients(asked: GradientRequest) -> Check:
    """`user_defined_grads` are left aside: they state Paddle's own choices, such as at ties."""

    def prepare(checking: Checking, mapping: Mapped, op: Op, case: Case) -> Case:
        held = checking.test.inputs
        slots = {held[at].slot for at in positions(held, asked.inputs, "input")}
        wrt = tuple(
            at for at, slot in enumerate(mapping.inputs) if slot in slots and at in op.grad_positions()
        )
        if not wrt:
            raise Unsupported(f"the catalog's {op.name} has no gradient for {', '.join(sorted(slots))}")
        tolerance = tolerances.for_random_cotangent(checking.test, asked.limit, asked.atol)
        return dataclasses.replace(case, wrt=wrt).allowing(gradients=tolerance)

    return lambda checking, checks: _in_catalog(checking, checks, prepare)


def customized(checking: Checking, checks: Checks) -> None:
    checking.declare(checking.selected(checks), "unsupported", "its own checker expects Paddle's outputs")


def _in_catalog(checking: Checking, checks: Checks, prepare: Prepare) -> None:
    settings = checking.run.request.settings
    try:
        mapping = mapped(checking.test)
        op, arrays = catalog_op(mapping.op), tuple(mapping.inputs.values())
        swept = [
            dtypes.of(array).name for array, port in zip(arrays, op.inputs, strict=True) if not port.dtype
        ]
        checking.op_name, checking.dtype = op.name, swept[0]
        if len(set(swept)) > 1 or swept[0] not in op.dtypes:
            raise Unsupported(f"the catalog's {op.name} does not take {' with '.join(dict.fromkeys(swept))}")
        attrs = op.defaults() | dict(mapping.attrs)
        case = Case(checking.case, swept[0], arrays, attrs, settings.seed, traits=written_traits(arrays))
        case = prepare(checking, mapping, op, case)
    except Unsupported as reason:
        checking.declare(checking.selected(checks), "unsupported", str(reason))
        return
    except KeyError as error:
        raise Fault(f"{checking.test.op_type} needs the input or attribute {error}") from None
    named = [(mode, check) for mode in settings.named_modes(op.name) for _, check in checks[:1]]
    wanted = checking.selected([*checks, *named])
    modes, kinds = (list(dict.fromkeys(check[part] for check in wanted)) for part in (0, 1))
    # A reference rejects invalid input as Paddle does, and a test may be waiting for that.
    checking.raised = [ValueError]
    checking.keep(checking.run.ask(CheckInCatalog(op.name, plan_case(op, case, modes, kinds, settings))))
