"""Mistakes in an adapter that show without running it."""

import inspect
from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from optest import conventions
from optest.catalog import catalog_files, catalog_op
from optest.errors import BadInput, unknown
from optest.model import Declaration, Op, Signature

# Above this, a name is more likely a slip than another op's or attribute's.
_SLIP = 0.8


def check_adapter(backend: Declaration, own_ops: Iterable[Op], selected: Iterable[str]) -> list[str]:
    """Raises BadInput for what cannot work, and returns what may be a slip.

    `own_ops` are the run's specs beside the catalog. Signatures are checked for the `selected` ops.
    """
    specs = {op.name: op for op in own_ops}
    _check_conventions(backend, specs)
    ops = [specs.get(name) or catalog_op(name) for name in sorted(backend.ops.keys() & set(selected))]
    functions = [(op, signature) for op in ops for signature in backend.ops[op.name].signatures]
    errors, slips = list[str](), list[str]()
    for op, signature in functions:
        (slips if signature.wrapped else errors).extend(_mismatch(op, signature))
        slips += _misspelt_attributes(op, signature)
    known = {*specs, *catalog_files()}
    for name in backend.orphan_vjps:
        errors.append(f"there is a VJP but no kernel for {name!r}" + _near(name, backend.ops))
    if errors:
        raise BadInput("\n".join(f"backend {backend.name}: {error}" for error in errors))
    for name in sorted(backend.ops.keys() - known):
        if near := _near(name, known - backend.ops.keys()):
            slips.append(f"{name!r} is not checked, as no spec of this run names it{near}")
    return [f"backend {backend.name}: {slip}" for slip in slips]


def usage(op: Op, backward: bool = False) -> str:
    """The parameters of an adapter's function for the op."""
    keywords = ["*", *op.attrs] if op.attrs else []
    return ", ".join([*(["cotangent"] * backward), *(port.name for port in op.inputs), *keywords])


def _near(word: str, valid: Iterable[str]) -> str:
    near = get_close_matches(word.lower(), list(valid), n=1, cutoff=_SLIP)
    return f"; did you mean {near[0]}?" if near else ""


def _mismatch(op: Op, function: Signature) -> Iterator[str]:
    count, parameters = len(op.inputs) + function.backward, function.parameters.parameters.values()
    named = {p.name for at, p in enumerate(parameters) if p.kind is p.KEYWORD_ONLY or at >= count}
    takes_all = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters)
    try:
        function.parameters.bind(
            *[None] * count, **{name: None for name in op.attrs if takes_all or name in named}
        )
    except TypeError as error:
        role = "VJP" if function.backward else "kernel"
        mismatch = f"takes {function.parameters}, and is called as ({usage(op, function.backward)})"
        yield f"{function.place}: the {role} of {op.name} {mismatch}: {error}"


def _misspelt_attributes(op: Op, function: Signature) -> Iterator[str]:
    parameters = function.parameters.parameters
    if not any(parameter.kind is inspect.Parameter.VAR_KEYWORD for parameter in parameters.values()):
        for name in list(parameters)[len(op.inputs) + function.backward :]:
            if name not in op.attrs and (near := _near(name, op.attrs.keys() - parameters.keys())):
                yield f"{function.place}: {op.name} has no attribute {name!r}{near}"


def _check_conventions(backend: Declaration, specs: dict[str, Op]) -> None:
    """A misspelt convention would silently do nothing."""

    def variants(name: str) -> Iterable[str]:
        return (specs.get(name) or catalog_op(name)).variants

    with_spec = [name for name in backend.ops if name in specs or name in catalog_files()]
    scopes = [(backend.conventions, [*specs, *catalog_files()])]
    scopes += [(backend.ops[name].conventions, [name]) for name in with_spec]
    for declared, ops in scopes:
        for convention in sorted(declared - conventions.GENERAL):
            valid = conventions.GENERAL.union(*map(variants, ops))
            if convention not in valid:
                raise BadInput(f"backend {backend.name}: {unknown('convention', convention, valid)}")
