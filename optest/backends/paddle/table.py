"""The backend that Paddle's own ops register with, and what they share."""

from pathlib import Path
from typing import Any

from optest import PaddleBackend

backend = PaddleBackend(
    "paddle",
    conventions={"empty_axis_means_all", "narrow_indices", "overflows_at_extremes", "python_scalars"},
    known_issues=Path(__file__).with_name("known_issues.yaml"),
)
op = backend.op
KEEPS_DTYPE = {"keeps_integer_dtype"}
FULL_GRADIENT = {"full_gradient_at_ties"}


def listed(value: Any) -> Any:
    return [listed(item) for item in value] if isinstance(value, tuple) else value
