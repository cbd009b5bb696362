"""For tests that take the op's results and compare them in their own way."""

import dataclasses
import traceback
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from optest import dtypes
from optest.backends.paddle import bits
from optest.dtypes import Array
from optest.errors import describe
from optest.judge import Terms, judge_run
from optest.model import Case, Feed, Observed, Op, Port, Run, Tolerance
from optest.oracle.gradients import expected_gradients
from optest.oracle.literals import literal_gradients
from optest.oracle.subject import Subject
from optest.oracle.truth import Truth
from optest.paddle_compat.checking import Checking, Checks
from optest.paddle_compat.description import Description, from_bits, positions, variables
from optest.paddle_compat.one_op import DirectOps, OneOpProgram
from optest.paddle_compat.routes import Options, Routes
from optest.paddle_compat.state import for_checking
from optest.values import leaves


def outputs(
    test: Description, place: Any, names: Sequence[str] | None, no_check: Iterable[str]
) -> tuple[list[Any], list[str], OneOpProgram]:
    """The one-op program's tensors, their names, and the program."""
    with for_checking(place):
        program = OneOpProgram(test, place)
        written = [v.name for v in test.outputs if v.slot in program.output_slots and v.slot not in no_check]
        fetched = list(names or written or program.op.output_arg_names)
        return program.by_executor([variable.array for variable in test.inputs], fetched), fetched, program


def gradients(
    test: Description,
    place: Any,
    wrt: Iterable[str],
    output_names: Sequence[str] | str,
    no_grad: frozenset[str],
    given: Any,
) -> list[Any]:
    """The one-op program's, for the given cotangents or else for the average of the outputs' means."""
    names = [test.outputs[at].name for at in positions(test.outputs, output_names, "output")]
    arrays = [variable.array for variable in test.inputs]
    with for_checking(place):
        program = OneOpProgram(test, place)
        if given is None:
            weights = _mean_cotangents(program.direct()(arrays, names))
        else:
            weights = [from_bits(array) for array in (given if isinstance(given, list) else [given])]
        found = program.gradients(arrays, dict(zip(names, weights, strict=True)), list(wrt), no_grad)
    return [None if array is None else bits(array) for array in found]


def numeric_gradient(
    place: Any, operator: Any, inputs: Any, wrt: str, output_names: Sequence[str] | str
) -> Array:
    """The oracle's gradient of the mean loss, through an operator that the test made itself."""
    held = [variable for variable in variables(inputs) if variable.name in operator.input_vars()]
    names = [output_names] if isinstance(output_names, str) else list(output_names)
    [at], direct = positions(held, wrt, "input"), DirectOps([operator], held, place)
    wide = [dtypes.widen(variable.array) for variable in held]
    try:
        arrays, results = wide, direct(wide, names)
    except Exception:
        # Paddle's exceptions do not tell a missing float64 kernel from a float32 input that must stay one.
        arrays = [v.array.astype(np.float32) if dtypes.of(v.array).half else v.array for v in held]
        results = direct(arrays, names)

    def forward(*point: Array) -> tuple[Array, ...]:
        return tuple(direct([np.asarray(p, a.dtype) for p, a in zip(point, arrays, strict=True)], names))

    ports = tuple(Port(variable.name) for variable in held)
    op = Op(operator.type(), ports, tuple(map(Port, names)), probed=False, reduction_length=1)
    dtype = dtypes.of(held[at].array)
    case = Case(wrt, dtype.name, tuple(arrays), {}, wrt=(at,), cotangents=tuple(_mean_cotangents(results)))
    with np.errstate(all="ignore"):
        subject = Subject(op, case, Truth(forward, "operator", dtypes.of(arrays[at]).eps, is_kernel=True))
        [target] = expected_gradients(subject).targets
    assert target is not None
    return (dtypes.DTYPES["float32"] if dtype.name == "bfloat16" else dtype).cast(target.values)


def _mean_cotangents(results: Sequence[Array]) -> list[Array]:
    return [np.full(y.shape, 1 / (len(results) * max(y.size, 1)), y.dtype) for y in results]


def check_with(
    checker: Callable[[Any], None],
    checking: Checking,
    place: Any,
    checks: Checks,
    calc_output: Callable[[Any], Sequence[Any]],
) -> None:
    """The test's own checker judges. It gets the outputs shortest first, as in Paddle."""
    test = checking.test
    routes = Routes(test, place, range(len(test.outputs)), Options(pir=True))
    checking.raised = routes.raised
    feed = Feed(tuple(variable.array for variable in test.inputs))
    for check in checks:
        checking.begin(*check)
        if check[0] == "eager" and routes.registered:
            observed = routes.guarded(
                lambda: Observed("ran", (Run(tuple(map(from_bits, calc_output(place)))),))
            )
        else:
            observed = routes.observe(check[0], feed)
        if observed.status != "ran":
            checking.stopped([check], observed)
            continue
        arrays = sorted(map(bits, leaves(observed.runs[-1].arrays)), key=lambda array: array.shape[:1])
        try:
            checker(arrays)
        except AssertionError as error:
            frames = "".join(traceback.format_tb(error.__traceback__, 3)[1:]).rstrip()
            checking.declare([check], "wrong", f"The test's checker failed: {describe(error)}\n{frames}")
        else:
            checking.declare([check], "pass", "")


def compare(
    checking: Checking,
    right: Sequence[Any],
    got: Sequence[Any],
    names: Iterable[str],
    tolerance: Tolerance,
    prefix: str,
) -> None:
    """Two sets of gradients that the test worked out itself."""
    triples = [(name, from_bits(a), from_bits(b)) for name, a, b in zip(names, right, got, strict=False)]
    inputs = tuple(array for _, _, array in triples)
    op = Op(checking.op_name, tuple(Port(name) for name, _, _ in triples))
    case = Case(checking.case, checking.dtype, inputs, {}, wrt=tuple(range(len(inputs)))).allowing(
        gradients=tolerance
    )
    case = dataclasses.replace(case, literal_grads=tuple(array for _, array, _ in triples))
    with np.errstate(all="ignore"):
        verdict = judge_run(Run(inputs), literal_gradients(op, case, (), None), Terms(op, case))
    message = f"{prefix}: {verdict.message}" if verdict.message else ""
    checking.declare(checking.selected([("eager", "grad")]), verdict.outcome, message)
