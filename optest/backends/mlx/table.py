"""The backend that MLX's own ops register with."""

from pathlib import Path

from optest.backends.mlx import MlxBackend

backend = MlxBackend(
    "mlx",
    dtypes=("bool", "integer", "floating", "complex64"),
    # Its documents say that indexing checks no bounds, and that indices are uint32.
    conventions={"any_index_dtype", "overflows_at_extremes", "undefined_indices", "widens_to_int32"},
    known_issues=Path(__file__).with_name("known_issues.yaml"),
)
op = backend.op
