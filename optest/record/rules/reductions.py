"""Reductions, scans, sorting, products and linear algebra."""

from functools import partial
from typing import Any

from optest.record.calls import Tensor
from optest.record.rules.table import Use, one_or_each, only_if, rule, use

_INDICES = "the indices that it returns"


def _axes(x: Tensor, axes: Any) -> Any:
    """PyTorch takes no axes for all of them, and an axis of a 0-d tensor for none."""
    return one_or_each(axes) if x.ndim else None


def _reduced(op: str, x: Tensor, axes: Any = None, keepdims: bool = False, *, dtype: Any = None) -> Use:
    omits = _INDICES if op in ("max", "min") and axes is not None else None
    return use(op, x, axis=_axes(x, axes), keepdims=keepdims, swept=dtype, omits=omits)


def _accumulated(op: str, x: Tensor, axes: Any = None, keepdims: bool = False, *, dtype: Any = None) -> Use:
    return use(op, x, axis=_axes(x, axes), keepdims=keepdims, dtype=dtype)


def _spread(op: str, x: Tensor, axes: Any, *, correction: Any, keepdim: bool) -> Use:
    return use(
        op, x, axis=_axes(x, axes), keepdims=keepdim, correction=1 if correction is None else correction
    )


for _name in ("mean", "nansum", "amax", "amin", "argmax", "argmin", "max", "min", "all", "any", "logsumexp"):
    rule(_name)(partial(_reduced, _name))
for _name in ("sum", "prod"):
    rule(_name)(partial(_accumulated, _name))
for _name in ("var", "std"):
    rule(_name)(partial(_spread, _name))
rule("count_nonzero")(partial(_reduced, "count_nonzero"))


@rule("linalg_vector_norm norm")
def _norm(x: Tensor, order: Any = 2, axes: Any = None, keepdims: bool = False, dtype: Any = None) -> Use:
    return use("vector_norm", x, axis=_axes(x, axes), keepdims=keepdims, ord=order, swept=dtype)


@rule("cumsum")
def _cumsum(x: Tensor, axis: int, *, dtype: Any) -> Use:
    return use("cumulative_sum", x, axis=axis, dtype=dtype, swept="int64" if x.dtype == "bool" else None)


def _softmax(op: str, x: Tensor, axis: int, widened: Any) -> Use:
    return use(op, x, axis=axis, swept="float32" if widened is True else widened or None)


rule("_softmax _safe_softmax")(partial(_softmax, "softmax"))
rule("_log_softmax")(partial(_softmax, "log_softmax"))
rule("cumprod")(lambda x, axis, *, dtype: use("cumulative_prod", x, axis=axis, dtype=dtype))
rule("cummax")(lambda x, axis: use("cumulative_max", x, axis=axis, omits=_INDICES))
rule("cummin")(lambda x, axis: use("cumulative_min", x, axis=axis, omits=_INDICES))
rule("logcumsumexp")(lambda x, axis: use("logcumsumexp", x, axis=axis))
rule("topk")(lambda x, k, axis, largest, ordered: use("topk", x, k=k, axis=axis, largest=largest))
rule("sort")(
    lambda x, dim, descending, stable=None: use("sort", x, axis=dim, descending=descending, omits=_INDICES)
)
rule("bincount")(lambda x, weights, least: use("bincount", x, weights, minlength=least))
rule("isin")(lambda x, among, *, invert, **_: use("isin", x, among, invert=invert))


@rule("searchsorted", keeps=[0])
def _searchsorted(x: Tensor, values: Any, *, right: bool, side: Any, sorter: Any, **_: Any) -> Use:
    only_if(sorter is None, "with a sorter")
    return use("searchsorted", x, values, side=side or ("right" if right else "left"))


rule("matmul", composite=True)(partial(use, "matmul"))
rule("mm bmm mv dot")(partial(use, "matmul"))
rule("addmm baddbmm")(lambda c, a, b, *, beta, alpha: use("addmm", c, a, b, alpha=alpha, beta=beta))
rule("outer", composite=True)(partial(use, "outer"))
rule("einsum", composite=True)(
    lambda equation, operands, **_: use("einsum", list(operands), equation=equation.replace(" ", ""))
)
rule("linalg_cross")(lambda x, y, *, dim: use("cross", x, y, axis=dim))
rule("bilinear", composite=True)(partial(use, "bilinear"))
rule("trace")(partial(use, "trace"))
rule("linalg_inv", composite=True, keeps=[0])(partial(use, "inv"))
rule("linalg_svdvals", composite=True)(lambda x, **_: use("svdvals", x))
rule("linalg_det", composite=True, keeps=[0])(partial(use, "det"))
rule("linalg_cholesky", composite=True, keeps=[0])(lambda x, *, upper: use("cholesky", x, upper=upper))


@rule("linalg_solve", composite=True, keeps=[0])
def _solve(x: Tensor, y: Tensor, *, left: bool) -> Use:
    only_if(left and (y.ndim == 1 or y.shape != x.shape[:-1]), "from the right, or with a stack of vectors")
    return use("solve", x, y)


def _transform(op: str, x: Tensor, n: int | None, axis: int, norm: str | None) -> Use:
    as_complex = {"float32": "complex64", "float64": "complex128"}.get(x.dtype) if op != "rfft" else None
    return use(op, x, n=n, axis=axis, norm=norm or "backward", swept=as_complex)


for _name in ("fft", "ifft", "rfft", "irfft"):
    rule(f"fft_{_name}", composite=True)(partial(_transform, _name))
