"""The backend that JAX's own ops register with, and what they share."""

from pathlib import Path

from optest import JaxBackend

backend = JaxBackend(
    "jax",
    conventions={
        "flushes_subnormals",
        "unchecked_indices",
        "narrow_indices",
        "overflows_at_extremes",
        "python_scalars",
    },
    known_issues=Path(__file__).with_name("known_issues.yaml"),
)
op = backend.op
