"""The ways in which a backend may differ on every op. A spec can add more, as `variants`."""

FLUSHES_SUBNORMALS = "flushes_subnormals"
FINITE_ONLY = "finite_only"
CONTIGUOUS_ONLY = "contiguous_only"
INT32_INDICES = "int32_indices"
NARROW_INDICES = "narrow_indices"
PYTHON_SCALARS = "python_scalars"
KEEPS_INTEGER_DTYPE = "keeps_integer_dtype"
WIDENS_TO_INT64 = "widens_to_int64"
WIDENS_TO_INT32 = "widens_to_int32"
WIDENS_TO_FLOAT32 = "widens_to_float32"
UNDEFINED_OVERFLOW = "undefined_overflow"
EMPTY_AXIS_MEANS_ALL = "empty_axis_means_all"
FULL_GRADIENT_AT_TIES = "full_gradient_at_ties"
UNCHECKED_INDICES = "unchecked_indices"
OVERFLOWS_AT_EXTREMES = "overflows_at_extremes"

GENERAL = frozenset(
    {
        FLUSHES_SUBNORMALS,
        FINITE_ONLY,
        CONTIGUOUS_ONLY,
        INT32_INDICES,
        NARROW_INDICES,
        PYTHON_SCALARS,
        KEEPS_INTEGER_DTYPE,
        WIDENS_TO_INT64,
        WIDENS_TO_INT32,
        WIDENS_TO_FLOAT32,
        UNDEFINED_OVERFLOW,
        EMPTY_AXIS_MEANS_ALL,
        FULL_GRADIENT_AT_TIES,
        UNCHECKED_INDICES,
        OVERFLOWS_AT_EXTREMES,
    }
)
