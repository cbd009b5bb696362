"""The standard's functions, with the dtypes and arguments that it requires of each."""

from types import ModuleType
from typing import Any

from optest.backends.base import Backend
from optest.backends.declining import only_if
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
# An earlier edition has no `eig` or `eigvals`, so its namespaces may give real eigenvalues as reals.
_FIRST_EDITION_WITH_EIG = "2025.12"


def register(backend: Backend, namespace: ModuleType) -> dict[str, tuple[str, Function]]:
    """Gives each op's function, and its dotted name within the namespace."""
    found = {}
    for dtypes, names in _FUNCTIONS.items():
        for dotted in names.split():
            extension, _, name = dotted.rpartition(".")
            home = getattr(namespace, extension, None) if extension else namespace
            if (function := getattr(home, name, None)) is not None:
                backend.op(name, dtypes=dtypes)(_kernel(namespace, name, function))
                found[name] = dotted, function
    return found


def _kernel(namespace: Any, name: str, function: Function) -> Function:
    """Each is as plain as its op allows, since `optest repro` writes it out."""

    def accumulating(x: Any, *, dtype: str | None, **attrs: Any) -> Any:
        return function(x, **_given(dtype=dtype and _dtype(namespace, dtype)), **attrs)

    def repeat(x: Any, *, repeats: Any, axis: int | None) -> Any:
        counts = namespace.asarray(repeats, device=x.device) if isinstance(repeats, tuple) else repeats
        return function(x, counts, axis=axis)

    def ordering(x: Any, *, descending: bool, **attrs: Any) -> Any:
        # A namespace that lacks the argument can still be checked ascending.
        return function(x, **_given(descending=descending or None), **attrs)

    def vecdot(x1: Any, x2: Any, *, axis: int) -> Any:
        only_if(axis < 0, "the standard counts that axis from the end")
        return function(x1, x2, axis=axis)

    own_forms: dict[str, Function] = {
        **dict.fromkeys(("cumulative_prod", "cumulative_sum", "prod", "sum", "trace"), accumulating),
        **dict.fromkeys(("argsort", "sort"), ordering),
        **dict.fromkeys(("broadcast_arrays", "meshgrid"), lambda arrays, **attrs: function(*arrays, **attrs)),
        "astype": lambda x, *, dtype: function(x, _dtype(namespace, dtype)),
        "diff": lambda x, prepend, append, **attrs: function(
            x, **_given(prepend=prepend, append=append), **attrs
        ),
        "matrix_power": lambda x, *, n: function(x, n),
        "matrix_rank": lambda x, *, rtol: function(x, rtol=rtol),
        "moveaxis": lambda x, *, source, destination: function(x, source, destination),
        "repeat": repeat,
        "tile": lambda x, *, repetitions: function(x, repetitions),
        "vecdot": vecdot,
    }
    if getattr(namespace, "__array_api_version__", _FIRST_EDITION_WITH_EIG) < _FIRST_EDITION_WITH_EIG:
        own_forms["eig"] = lambda x: tuple(_as_complex(namespace, part) for part in function(x))
        own_forms["eigvals"] = lambda x: _as_complex(namespace, function(x))
    return own_forms.get(name, lambda *inputs, **attrs: function(*inputs, **attrs))


def _dtype(namespace: Any, name: str) -> Any:
    info = getattr(namespace, "__array_namespace_info__", None)
    # A namespace may keep the name of a dtype that it would silently narrow.
    narrowed = info and name.endswith(("64", "128")) and name not in info().dtypes()
    only_if(hasattr(namespace, name) and not narrowed, f"it has no {name}")
    return getattr(namespace, name)


def _given(**arguments: Any) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if value is not None}


def _as_complex(namespace: Any, array: Any) -> Any:
    if not namespace.isdtype(array.dtype, "real floating"):
        return array
    single = array.dtype == namespace.float32
    return namespace.astype(array, namespace.complex64 if single else namespace.complex128)
