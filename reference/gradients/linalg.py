import string
from typing import Any

import numpy as np

from ..axes import Array
from ..rearranging import diagonal
from .chain import added_at, like, numbered, of_copies


def outer_vjp(g: Array, x1: Array, x2: Array) -> Any:
    return g @ x2.conj(), x1.conj() @ g


def cross_vjp(g: Array, x1: Array, x2: Array, *, axis: int) -> Any:
    return like(x1, np.cross(x2.conj(), g, axis=axis)), like(x2, np.cross(g, x1.conj(), axis=axis))


def trace_vjp(g: Array, x: Array, *, offset: int, dtype: str | None) -> Any:
    return of_copies(diagonal, g[..., None], x, offset=offset)


def tensordot_vjp(g: Array, x1: Array, x2: Array, *, axes: Any) -> Any:
    pairs = (range(-axes, 0), range(axes)) if isinstance(axes, int) else map(np.atleast_1d, axes)
    first, second = list(range(x1.ndim)), list(range(x1.ndim, x1.ndim + x2.ndim))
    for left, right in zip(*pairs, strict=True):
        second[right] = first[left]
    kept = [a for a in first + second if (a in first) != (a in second)]
    return (
        np.einsum(g, kept, x2.conj(), second, first, optimize=True),
        np.einsum(g, kept, x1.conj(), first, second, optimize=True),
    )


def _spelt_out(equation: str, operands: list[Array]) -> tuple[list[str], str]:
    """The subscripts of each operand and of the result, with letters in place of the dots."""
    left, arrow, result = equation.replace(" ", "").partition("->")
    terms = left.split(",")
    ranks = [x.ndim - len(term.replace("...", "")) for term, x in zip(terms, operands, strict=True)]
    dots = "".join(letter for letter in string.ascii_letters if letter not in equation)[: max(ranks)]
    if not arrow:
        result = "..." + "".join(sorted(c for c in left if c.isalpha() and left.count(c) == 1))
    spelt = [term.replace("...", dots[len(dots) - rank :]) for term, rank in zip(terms, ranks, strict=True)]
    return spelt, result.replace("...", dots)


def einsum_vjp(g: Array, operands: list[Array], *, equation: str) -> Any:
    """Ones stand in for an operand, to keep the letters that it alone has. A repeated one is a diagonal."""
    (terms, result), gradients = _spelt_out(equation, operands), []
    for at, (term, x) in enumerate(zip(terms, operands, strict=True)):
        letters = "".join(dict.fromkeys(term))
        factors = [np.ones(x.shape) if other == at else y.conj() for other, y in enumerate(operands)]
        gradient = np.einsum(f"{','.join([result, *terms])}->{letters}", g, *factors)
        gradients.append(added_at(np.einsum(f"{term}->{letters}", numbered(x.shape)), gradient, x.shape))
    return gradients
