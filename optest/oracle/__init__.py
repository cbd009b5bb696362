"""A case to what is expected of it: outputs, gradients, and the scales that bound their errors."""

from optest.oracle.cotangents import fitted, random_cotangents
from optest.oracle.gradients import GradientOracle, expected_gradients
from optest.oracle.literals import (
    check_literal_outputs,
    literal_complaint,
    literal_expectation,
    literal_gradients,
)
from optest.oracle.outputs import expected_outputs, narrow_outputs, without_overflows
from optest.oracle.second_order import expected_second_gradients, random_directions
from optest.oracle.shortcuts import NotADerivative, much_the_same
from optest.oracle.subject import Subject

__all__ = [
    "GradientOracle",
    "NotADerivative",
    "Subject",
    "check_literal_outputs",
    "expected_gradients",
    "expected_outputs",
    "expected_second_gradients",
    "fitted",
    "literal_complaint",
    "literal_expectation",
    "literal_gradients",
    "much_the_same",
    "narrow_outputs",
    "random_cotangents",
    "random_directions",
    "without_overflows",
]
