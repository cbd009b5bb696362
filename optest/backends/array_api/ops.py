"""The standard's functions, with the dtypes and arguments that it requires of each."""

from types import ModuleType
from typing import Any

from optest.backends.base import Backend, Unsupported
from optest.model import Function

_NUMERIC, _INEXACT, _REAL = (
    ("integer", "floating", "complex"),
    ("floating", "complex"),
    ("integer", "floating"),
)
# An op is checked in those of its spec's dtypes that are listed here.
_FUNCTIONS = {
    ("all",): """all any astype bitwise_and bitwise_invert bitwise_left_shift bitwise_or
        bitwise_right_shift bitwise_xor broadcast_arrays broadcast_to concat count_nonzero equal
        expand_dims flip full_like logical_and logical_not logical_or logical_xor
        matrix_transpose moveaxis nonzero not_equal ones_like permute_dims repeat reshape roll
        squeeze stack take take_along_axis tile tril triu unique_all unique_counts unique_inverse
        unique_values unstack where zeros_like linalg.diagonal""",
    _NUMERIC: """abs add conj cumulative_prod cumulative_sum diff isfinite isinf isnan matmul
        meshgrid multiply negative positive pow prod real round sign square subtract sum tensordot
        linalg.cross linalg.outer linalg.trace""",
    ("integer",): "isin",
    _REAL: """argmax argmin argsort ceil clip floor floor_divide greater greater_equal less
        less_equal max maximum min minimum remainder searchsorted sort trunc""",
    _INEXACT: """acos acosh asin asinh atan atanh cos cosh divide exp expm1 imag log log10 log1p
        log2 mean reciprocal sin sinh sqrt tan tanh vecdot linalg.cholesky linalg.det linalg.eig
        linalg.eigh linalg.eigvals linalg.eigvalsh linalg.inv linalg.matrix_norm linalg.matrix_power
        linalg.matrix_rank linalg.pinv linalg.qr linalg.slogdet linalg.solve linalg.svd linalg.svdvals
        linalg.vector_norm fft.fft fft.fftn fft.hfft fft.ifft fft.ifftn fft.ihfft fft.irfft
        fft.irfftn fft.rfft fft.rfftn""",
    ("floating",): "atan2 copysign hypot logaddexp nextafter signbit std var fft.fftshift fft.ifftshift",
}
# The standard takes these attributes by position, and these ops' lists one array at a time.
_BY_POSITION = {
    "astype": ("dtype",),
    "matrix_power": ("n",),
    "moveaxis": ("source", "destination"),
    "repeat": ("repeats",),
    "tile": ("repetitions",),
}
_UNPACKED = ("broadcast_arrays", "meshgrid")
# An earlier edition has no `eig` or `eigvals`, so its namespaces may give real eigenvalues as reals.
_FIRST_EDITION_WITH_EIG = "2025.12"


def register(backend: Backend, namespace: ModuleType) -> None:
    for dtypes, names in _FUNCTIONS.items():
        for extension, _, name in (dotted.rpartition(".") for dotted in names.split()):
            home = getattr(namespace, extension, None) if extension else namespace
            if hasattr(home, name):
                backend.op(name, dtypes=dtypes)(_kernel(namespace, name, getattr(home, name)))


def _kernel(namespace: Any, name: str, function: Function) -> Function:
    def kernel(*inputs: Any, **attrs: Any) -> Any:
        if attrs.get("dtype") is not None:
            if not hasattr(namespace, attrs["dtype"]):
                raise Unsupported(f"it has no {attrs['dtype']}")
            attrs["dtype"] = getattr(namespace, attrs["dtype"])
        if isinstance(attrs.get("repeats"), tuple):
            attrs["repeats"] = namespace.asarray(attrs["repeats"], device=inputs[0].device)
        if name == "vecdot" and attrs["axis"] >= 0:
            raise Unsupported("the standard counts that axis from the end")
        if attrs.get("descending") is False:  # A namespace that lacks it can still be checked ascending.
            del attrs["descending"]
        positional = [attrs.pop(key) for key in _BY_POSITION.get(name, ())]
        return function(*(inputs[0] if name in _UNPACKED else inputs), *positional, **attrs)

    edition = getattr(namespace, "__array_api_version__", _FIRST_EDITION_WITH_EIG)
    if edition < _FIRST_EDITION_WITH_EIG and name == "eig":
        return lambda x: tuple(_as_complex(namespace, part) for part in function(x))
    if edition < _FIRST_EDITION_WITH_EIG and name == "eigvals":
        return lambda x: _as_complex(namespace, function(x))
    # These two have inputs or attributes that the standard takes otherwise, or not at all.
    if name == "diff":
        return lambda x, prepend, append, **attrs: function(
            x, **_given(prepend=prepend, append=append), **attrs
        )
    return (lambda x, *, rtol: function(x, rtol=rtol)) if name == "matrix_rank" else kernel


def _given(**arrays: Any) -> dict[str, Any]:
    return {name: array for name, array in arrays.items() if array is not None}


def _as_complex(namespace: Any, array: Any) -> Any:
    if not namespace.isdtype(array.dtype, "real floating"):
        return array
    single = array.dtype == namespace.float32
    return namespace.astype(array, namespace.complex64 if single else namespace.complex128)
