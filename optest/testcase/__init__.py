"""The OpTest class: Paddle's way to write an op's test, for any backend."""

import dataclasses
import inspect
import random
import unittest
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar

import numpy as np

from optest import dtypes as dtype_table
from optest.dtypes import Array
from optest.errors import BadInput, Fault, WeakTestWarning, unknown
from optest.ids import MODE_FLAGS, MODES, slug
from optest.model import Case, Op, Result, Tolerance, seeded
from optest.probes import draw
from optest.runner.plan import Planned, offered_modes, plan_case
from optest.runner.session import Session
from optest.runner.settings import Settings
from optest.runner.verdicts import raise_failures, weak_test_text, why_untested
from optest.testcase.hooks import watch_dead_hooks, why_no_check
from optest.testcase.slips import misspelt_attributes
from optest.testcase.translation import Translation
from optest.testcase.written_gradients import with_written_gradients


@dataclass
class Binding:
    """The backend and dtype that one run of a test method is for, and what it found."""

    checks: Session
    settings: Settings
    target: str
    dtype: str | None
    file: str
    results: list[Result] = field(default_factory=list)
    on_plan: Callable[[Op, Planned], None] | None = None
    """Told of each case, for `optest repro`."""


class OpTest(unittest.TestCase):
    """Set `op_type`, `inputs` and perhaps `attrs` and `outputs`, then call `check_output` or `check_grad`."""

    op_type: str = ""
    inputs: Mapping[str, Any] | None = None
    attrs: Mapping[str, Any] | None = None
    outputs: Mapping[str, Any] | None = None
    """May be left out when there is a reference."""
    reference: Any = None
    """The mathematics of an op outside the catalog: inputs by position, attributes by keyword."""
    dtypes: ClassVar[Iterable[Any] | None] = None
    """Each test method runs once for each of these, with `self.dtype` set."""
    dtype: Any = None

    _binding: Binding | None = None

    def random(
        self, shape: int | Sequence[int], low: float | None = None, high: float | None = None
    ) -> Array:
        """Values in `self.dtype`: of both signs by default, and whole numbers for an integer dtype."""
        size = (shape,) if isinstance(shape, int) else tuple(shape)
        dtype = dtype_table.named("float64" if self.dtype is None else self.dtype)
        if dtype.name == "uint16" and self._bound().dtype != "uint16":
            dtype = dtype_table.DTYPES["bfloat16"]
        rng = np.random.default_rng(np.random.randint(2**31))
        if (low is None and high is None) or dtype.kind == "bool":
            return draw.ordinary(rng, size, dtype)
        if low is None or high is None:
            raise TypeError("give both low and high, or neither")
        if dtype.integer:
            return draw.integers(rng, size, dtype, low, high)
        real, imaginary = rng.uniform(low, high, (2, *size))
        return dtype.cast(real + 1j * imaginary if dtype.kind == "complex" else real)

    def check_output(
        self,
        atol: float | None = None,
        no_check_set: Iterable[str] | None = None,
        *,
        rtol: float | None = None,
        equal_nan: bool = True,
        **flags: bool,
    ) -> None:
        """Checks the outputs in eager mode, and in each mode whose flag is set. NaN always matches NaN."""
        __tracebackhide__ = True

        def prepare(test: Translation) -> Case:
            unchecked = frozenset(test.op.outputs[p].name for p in test.output_positions(no_check_set or ()))
            return dataclasses.replace(test.case, unchecked=unchecked).allowing(
                outputs=_tolerance(atol, rtol)
            )

        self._check(("output", "infer", "repeat", "memory"), prepare, flags)

    def check_grad(
        self,
        inputs_to_check: Iterable[str] | str,
        output_names: Iterable[str] | str | None = None,
        no_grad_set: Iterable[str] | None = None,
        *,
        max_relative_error: float | None = None,
        atol: float | None = None,
        user_defined_grads: Sequence[Any] | None = None,
        user_defined_grad_outputs: Sequence[Any] | None = None,
        numeric_grad_delta: float | None = None,
        **flags: bool,
    ) -> None:
        """Checks gradients under a random cotangent. It picks its own steps, whatever the delta."""
        __tracebackhide__ = True

        def prepare(test: Translation) -> Case:
            asked, left_out = test.input_positions(inputs_to_check), test.input_positions(no_grad_set or ())
            wrt = tuple(sorted(set(asked) - set(left_out)))
            if not wrt or any(test.case.inputs[position] is None for position in wrt):
                raise Fault("check_grad needs inputs that are given, and are not in no_grad_set")
            ports = test.op.outputs
            used = test.output_positions(output_names) if output_names else range(len(ports))
            unchecked = frozenset(port.name for place, port in enumerate(ports) if place not in used)
            tolerance = _tolerance(atol, max_relative_error)
            case = dataclasses.replace(test.case, wrt=wrt, unchecked=unchecked).allowing(gradients=tolerance)
            gradients, cotangents = map(test.arrays, (user_defined_grads, user_defined_grad_outputs))
            return with_written_gradients(test.op, case, asked, used, gradients, cotangents)

        self._check(("grad",), prepare, flags)

    def run(self, result: Any = None) -> Any:
        if self._binding is None:
            # Under plain unittest there is no plugin, and the sweep runs here, on the numpy backend.
            for dtype in swept_dtypes(type(self)):
                test = type(self)(self._testMethodName)
                test._binding = _standalone(dtype)
                result = test.run(result)
            return result
        binding = self._binding
        if binding.dtype is not None:
            self.dtype = dtype_table.DTYPES[binding.dtype].numpy
        seed = int(seeded(binding.settings.seed, self._case_name(), binding.dtype).integers(2**32))
        np.random.seed(seed)
        random.seed(seed)
        self._calls: Counter[str] = Counter()
        self.addCleanup(self._conclude, watch_dead_hooks(self, OpTest))
        return super().run(result)

    def _callTestMethod(self, method: Callable[[], Any]) -> None:
        """unittest's own step, which returns only if the method neither failed nor skipped."""
        __tracebackhide__ = True
        super()._callTestMethod(method)  # type: ignore[misc]
        if not self._calls and (cause := why_no_check(self, OpTest)):
            self.fail(f"{self._case_name()} checks nothing: {cause}")

    def _bound(self) -> Binding:
        if self._binding is None:
            self._binding, self._calls = _standalone(None), Counter()
        return self._binding

    def _case_name(self) -> str:
        return case_name(type(self), self._testMethodName)

    def _conclude(self, dead_hooks: Callable[[], list[str]]) -> None:
        __tracebackhide__ = True
        weak = [f"{type(self).__name__}: {text}" for text in dead_hooks()]
        if weak and self._bound().settings.strict:
            self.fail(weak_test_text(weak))
        for text in weak:
            code = inspect.unwrap(getattr(self, self._testMethodName)).__code__
            warnings.warn_explicit(text, WeakTestWarning, code.co_filename, code.co_firstlineno)
        if self._calls and (reason := why_untested(self._bound().results)):
            self.skipTest(reason)

    def _check(
        self, kinds: tuple[str, ...], prepare: Callable[[Translation], Case], flags: Mapping[str, bool]
    ) -> None:
        __tracebackhide__ = True
        binding, settings = self._bound(), self._bound().settings
        self._calls[kinds[0]] += 1
        for flag in flags.keys() - MODE_FLAGS.keys():
            raise TypeError(unknown("keyword", flag, MODE_FLAGS))
        backends = binding.checks.declarations()
        backend = backends[binding.target]
        count = self._calls[kinds[0]]
        name = self._case_name() + (f"-{count}" if count > 1 else "")
        try:
            for slip in misspelt_attributes(self, OpTest):
                raise Fault(slip)
            registered = {op for declared in backends.values() for op in declared.ops}
            test = Translation(self, binding.dtype, name, settings.seed, binding.file, registered)
            case = prepare(test)
        except Fault as error:
            op, dtype = slug(str(self.op_type)) or "unknown", binding.dtype or "all"
            results = [
                Result(backend.name, op, dtype, name, "eager", kinds[0], "fault", None, True, str(error))
            ]
        else:
            on = {MODE_FLAGS[flag] for flag, value in flags.items() if value}
            off = {MODE_FLAGS[flag] for flag in flags} - on
            modes = [
                mode for mode in MODES if mode in on | ({"eager", *settings.named_modes(test.op.name)} - off)
            ]
            offered, omitted = offered_modes(test.op, modes, settings, backend)
            planned = plan_case(test.op, case, offered or modes, kinds, settings)
            planned = dataclasses.replace(planned, omitted=omitted)
            if binding.on_plan:
                binding.on_plan(test.op, planned)
            results = list(binding.checks.run(binding.target, test.op, [planned], [binding.file]))
        binding.results += results
        raise_failures(results, backend)


def case_name(cls: type, method: str) -> str:
    return slug(f"{cls.__module__}.{cls.__name__}.{method}")


def swept_dtypes(cls: type[OpTest]) -> tuple[str | None, ...]:
    try:
        return (dtype_table.expand(cls.dtypes) if cls.dtypes is not None else ()) or (None,)
    except ValueError as error:
        raise BadInput(f"{cls.__name__}.dtypes: {error}") from None


def _tolerance(atol: float | None, rtol: float | None) -> Tolerance | None:
    return None if atol is None and rtol is None else Tolerance(atol, rtol)


@cache
def _standalone_session() -> Session:
    return Session(Settings(isolate=False))


def _standalone(dtype: str | None) -> Binding:
    session = _standalone_session()
    return Binding(session, session.settings, "numpy", dtype, "")
