"""Paddle's `OpTest`, as its files call and override it. Parameters keep Paddle's names and order."""

import dataclasses
import random
import unittest
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar

import numpy as np
from paddle.base import core

from optest import dtypes
from optest.errors import Fault
from optest.paddle_compat import foreign, keywords, places, raw_access, tolerances, weaknesses
from optest.paddle_compat.checking import Checking, Checks, TestRun
from optest.paddle_compat.description import Description, describe, leading_dtype, variables
from optest.paddle_compat.native_gradients import GradientCheck, GradientRequest
from optest.paddle_compat.native_outputs import OutputCheck
from optest.paddle_compat.routes import Options

_NUMPY_SEED, _PYTHON_SEED = 123, 124


class Replayed(Exception):
    """Ends a replayed test where it would need the op's results."""


def set_use_system_allocator(value: bool | None = None) -> bool:
    before = bool(core.globals()["FLAGS_use_system_allocator"])
    core.globals()["FLAGS_use_system_allocator"] = before if value is None else value
    return before


class OpTest(unittest.TestCase):
    op_type: str
    dtype: Any = None
    outputs: Any = None
    is_calc_ref = call_once = check_prim = check_prim_pir = check_pir_onednn = False

    _optest_seed: ClassVar[int] = 0
    _optest_run: ClassVar[TestRun]
    """On the class, as a test may make further instances of its own."""

    @classmethod
    def setUpClass(cls) -> None:
        cls.outputs = cls.outputs or {}
        cls.addClassCleanup(np.random.set_state, np.random.get_state())
        cls.addClassCleanup(random.setstate, random.getstate())
        np.random.seed((_NUMPY_SEED + OpTest._optest_seed) % 2**32)
        random.seed(_PYTHON_SEED + OpTest._optest_seed)
        # Without Paddle's pool, a kernel that reads out of bounds is likelier to show it.
        cls.addClassCleanup(set_use_system_allocator, set_use_system_allocator(True))
        getattr(core, "_clear_prim_vjp_skip_default_ops", lambda: None)()

    def check_output(
        self,
        atol: float | None = None,
        rtol: float | None = None,
        no_check_set: Iterable[str] | None = None,
        equal_nan: bool = False,
        *more: Any,
        **flags: Any,
    ) -> None:
        flags |= keywords.by_position(keywords.OUTPUT_FLAGS, more)
        for place in self._optest_places():
            self.check_output_with_place(place, atol, rtol, no_check_set, equal_nan, **flags)

    def check_output_with_place(
        self,
        place: Any,
        atol: float | None = 0,
        rtol: float | None = None,
        no_check_set: Iterable[str] | None = None,
        equal_nan: bool = False,
        *more: Any,
        **flags: Any,
    ) -> None:
        flags |= keywords.by_position(keywords.PLACED_OUTPUT_FLAGS, more)
        no_check = [no_check_set] if isinstance(no_check_set, str) else list(no_check_set or ())

        def on_paddle(checking: Checking, checks: Checks) -> None:
            decomposed = tolerances.for_decomposition(self, "fw_comp", checking.dtype)
            OutputCheck(checking, place, self._optest_options(flags), no_check).run(
                checks, atol, rtol, decomposed
            )

        with self._optest_checking("output") as checking:
            if checking:
                expected = [v for v in checking.test.outputs if v.slot not in no_check and not equal_nan]
                checking.run.weaknesses += weaknesses.of_nan(expected)
                elsewhere = foreign.outputs(no_check, atol, rtol)
                keywords.dispatch(checking, "output", place, flags, on_paddle, elsewhere)

    def check_grad(
        self,
        inputs_to_check: Sequence[str],
        output_names: Sequence[str] | str,
        no_grad_set: Iterable[str] | None = None,
        numeric_grad_delta: float | None = None,
        in_place: bool = False,
        max_relative_error: float | None = None,
        user_defined_grads: Any = None,
        user_defined_grad_outputs: Any = None,
        *more: Any,
        **flags: Any,
    ) -> None:
        flags |= keywords.by_position(keywords.GRAD_FLAGS, more)
        self._check_grad_helper()
        named = (inputs_to_check, output_names, no_grad_set, numeric_grad_delta, in_place, max_relative_error)
        for place in self._optest_places():
            self.check_grad_with_place(place, *named, user_defined_grads, user_defined_grad_outputs, **flags)

    def check_grad_with_place(
        self,
        place: Any,
        inputs_to_check: Sequence[str],
        output_names: Sequence[str] | str,
        no_grad_set: Iterable[str] | None = None,
        numeric_grad_delta: float | None = None,
        in_place: bool = False,
        max_relative_error: float | None = None,
        user_defined_grads: Any = None,
        user_defined_grad_outputs: Any = None,
        *more: Any,
        **flags: Any,
    ) -> None:
        """The oracle picks its own steps and sets every input anew, whatever the delta and `in_place`."""
        flags |= keywords.by_position(keywords.PLACED_GRAD_FLAGS, more)
        asked = GradientRequest(
            inputs_to_check,
            output_names,
            max_relative_error,
            flags.pop("atol", None),
            user_defined_grads,
            user_defined_grad_outputs,
            flags.pop("numeric_place", None),
        )

        def on_paddle(checking: Checking, checks: Checks) -> None:
            options = dataclasses.replace(self._optest_options(flags), no_grad=frozenset(no_grad_set or ()))
            decomposed = tolerances.for_decomposition(self, "rev_comp", checking.dtype)
            GradientCheck(checking, place, options, asked).run(checks, decomposed)

        with self._optest_checking("grad") as checking:
            if checking:
                keywords.dispatch(checking, "grad", place, flags, on_paddle, foreign.gradients(asked))

    def check_output_customized(
        self, checker: Callable[[Any], None], custom_place: Any = None, check_pir: bool = False
    ) -> None:
        chosen = [place for place in self._optest_places() if place is not None or custom_place is None]
        for place in chosen + [custom_place] * (custom_place is not None):
            self.check_output_with_place_customized(checker, place, check_pir)

    def check_output_with_place_customized(
        self, checker: Callable[[Any], None], place: Any, check_pir: bool = False
    ) -> None:
        def on_paddle(checking: Checking, checks: Checks) -> None:
            raw_access.check_with(checker, checking, place, checks, self.calc_output)

        with self._optest_checking("output") as checking:
            if checking:
                flags = {"check_pir": check_pir, "check_symbol_infer": False}
                keywords.dispatch(checking, "output", place, flags, on_paddle, foreign.customized)

    def check_inplace_output_with_place(
        self, place: Any, no_check_set: Any = None, inplace_atol: Any = None
    ) -> None:
        with self._optest_checking("output") as checking:
            if checking:
                keywords.report_not_honoured(checking, "output", "inplace_atol")

    def calc_output(self, place: Any) -> list[Any]:
        return self._calc_output(place)[0]

    def _calc_output(
        self, place: Any, parallel: bool = False, no_check_set: Iterable[str] | None = None, **_: Any
    ) -> tuple[list[Any], list[str]]:
        names = getattr(self, "fetch_list", None)
        tensors, names, built = raw_access.outputs(
            self._optest_description(), place, names, no_check_set or ()
        )
        self.op, self.program = built.op, built.program
        return tensors, names

    def _get_gradient(
        self,
        input_to_check: Iterable[str],
        place: Any,
        output_names: Sequence[str] | str,
        no_grad_set: Iterable[str] | None,
        user_defined_grad_outputs: Any = None,
        **_: Any,
    ) -> list[Any]:
        test, no_grad = self._optest_description(), frozenset(no_grad_set or ())
        return raw_access.gradients(
            test, place, input_to_check, output_names, no_grad, user_defined_grad_outputs
        )

    def _assert_is_close(
        self,
        numeric_grads: Sequence[Any],
        analytic_grads: Sequence[Any],
        names: Iterable[str],
        max_relative_error: float,
        msg_prefix: str,
        atol: float | None = None,
    ) -> None:
        with self._optest_checking("grad") as checking:
            if checking:
                tolerance = tolerances.for_written_gradients(checking.test, max_relative_error, atol)
                raw_access.compare(checking, numeric_grads, analytic_grads, names, tolerance, msg_prefix)

    def _get_places(self) -> list[Any]:
        float16 = _is(self.dtype, "float16")
        return places.default_places(self.op_type, float16, getattr(self, "_cpu_only", False))

    def _check_grad_helper(self) -> None:
        if self.is_float16_op() or self.is_bfloat16_op():
            self.dtype = self.output_dtype = np.float16 if self.is_float16_op() else np.uint16
        else:
            self.infer_dtype_from_inputs_outputs(getattr(self, "inputs", None), self.outputs)

    def infer_dtype_from_inputs_outputs(self, inputs: Any, outputs: Any) -> None:
        for attribute, given in (("dtype", inputs), ("output_dtype", outputs)):
            try:
                name = leading_dtype(variables(given))
            except Fault:
                continue  # The check itself reports it.
            if name:
                setattr(
                    self, attribute, np.dtype("uint16") if name == "bfloat16" else dtypes.DTYPES[name].numpy
                )

    def is_float16_op(self) -> bool:
        return self._optest_declares("float16", "float16")

    def is_bfloat16_op(self) -> bool:
        return self._optest_declares("uint16", "bfloat16")

    def is_mkldnn_op(self) -> bool:
        return any(map(self._optest_setting, ("use_mkldnn", "use_onednn")))

    is_onednn_op = is_mkldnn_op

    def is_xpu_op(self) -> bool:
        return bool(self._optest_setting("use_xpu"))

    def try_call_once(self, data_type: Any) -> None:
        if not self.call_once:
            self.call_once, self.dtype = True, data_type

    @staticmethod
    def np_dtype_to_base_dtype(input: Any) -> Any:
        return input

    np_value_to_base_value = np_dtype_to_fluid_dtype = np_dtype_to_base_dtype

    def _optest_declares(self, held_as: str, name: str) -> bool:
        held = any(_is(getattr(self, attribute, None), held_as) for attribute in ("dtype", "output_dtype"))
        return held or name in map(self._optest_setting, ("mkldnn_data_type", "onednn_data_type"))

    def _optest_setting(self, name: str) -> Any:
        return getattr(self, name, None) or (getattr(self, "attrs", None) or {}).get(name)

    def _optest_places(self) -> list[Any]:
        """None stands for no place at all. Another backend has a device of its own."""
        return (self._get_places() or [None]) if OpTest._optest_run.native else [core.CPUPlace()]

    def _optest_options(self, flags: Mapping[str, Any]) -> Options:
        one_op_only = getattr(self, "use_custom_device", False) or (
            self.is_bfloat16_op() and self.is_mkldnn_op()
        )
        return Options(
            dygraph=bool(flags.get("check_dygraph", True) and not one_op_only),
            pir=bool(flags.get("check_pir") or flags.get("check_new_ir")),
            pir_onednn=bool(flags.get("check_pir_onednn")),
        )

    def _optest_description(self) -> Description:
        if OpTest._optest_run.replaying:
            raise Replayed
        self._check_grad_helper()
        return describe(self)

    @contextmanager
    def _optest_checking(self, kind: str) -> Iterator[Checking | None]:
        """Yields None when there is nothing to check, and fails the test by what was found."""
        __tracebackhide__ = True
        run = OpTest._optest_run
        if run.replaying:
            yield None
            return
        case, fault = run.next_case(kind), None
        try:
            test = self._optest_description()
        except Fault as error:
            test, fault = Description(str(getattr(self, "op_type", "")), (), (), {}), error
        checking = Checking(run, test, case)
        try:
            yield None if fault else checking
        except Fault as error:
            fault = error
        if fault:
            checking.declare([("eager", kind)], "fault", str(fault))
        if any(result.tested for result in checking.results):
            run.zero_inputs.append(list(weaknesses.of_inputs(test)))
        checking.raise_failures()


def _is(given: Any, name: str) -> bool:
    try:
        return given is not None and np.dtype(given).name == name
    except TypeError:
        return False
