"""Mistakes in an adapter that show without running it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from difflib import get_close_matches

from optest import conventions
from optest.catalog import catalog_files, catalog_op
from optest.catalog.spellings import attribute_spelt, op_spelt
from optest.errors import BadInput, unknown
from optest.model import Declaration, Op, Signature
from optest.model.noise import SEED

# Above this, a name is more likely a slip than another op's or attribute's.
_SLIP = 0.8


def check_adapter(backend: Declaration, ops: Iterable[Op], in_classes: Collection[str] = ()) -> list[str]:
    """Raises BadInput for what cannot work or would go unchecked, and returns what may be a slip.

    `ops` are the specs of the run, and `in_classes` the ops that its OpTest classes may name.
    """
    specs = {op.name: op for op in ops if not (backend.built_in and op.displaces)}
    _check_conventions(backend, specs)
    errors, slips = list[str](), list[str]()
    for op in (specs[name] for name in sorted(backend.ops.keys() & specs.keys())):
        signatures = backend.ops[op.name].signatures
        for signature in signatures:
            (slips if signature.wrapped else errors).extend(_mismatch(op, signature))
            for text, certain in _unfilled_parameters(op, signature):
                (errors if certain and not signature.wrapped else slips).append(text)
        errors += _left_out_of_vjp(op, signatures)
        errors += _unknown_names(op, backend)
    if backend.dims:
        own = (
            specs.get(name) or catalog_op(name)
            for name in backend.ops
            if name in specs or name in catalog_files()
        )
        dims = {dim.lower() for op in own for dim in op.dims}
        slips += [f"dims: {unknown('dimension', name, dims)}" for name in sorted(backend.dims.keys() - dims)]
    for name in backend.orphan_vjps:
        errors.append(f"there is a VJP but no kernel for {name!r}" + _hint(_near(name, backend.ops)))
    known, strangers = {*specs, *catalog_files()}, []
    for name in sorted(backend.ops.keys() - known - set(in_classes)):
        if meant := op_spelt(name, known):
            # Its author takes the op for checked, and this run would leave it out.
            unchecked = meant in specs and meant not in backend.ops
            text = f"no spec is named {name!r}; the catalog calls that op {meant}"
            (errors if unchecked else slips).append(text)
        elif near := _near(name, known - backend.ops.keys()):
            slips.append(f"{name!r} is not checked, as no spec of this run names it{_hint(near)}")
        else:
            strangers.append(repr(name))
    if errors:
        raise BadInput("\n".join(f"backend {backend.name}: {error}" for error in errors))
    slips += [f"no spec of this run names {', '.join(strangers)}, so nothing checks that"] * bool(strangers)
    return [f"backend {backend.name}: {slip}" for slip in slips]


def usage(op: Op, backward: bool = False) -> str:
    """The parameters of an adapter's function for the op."""
    keywords = [name for name in _keywords(op) if name not in op.opt_in]
    return ", ".join([*(["cotangent"] * backward), *op.positional(), *["*"] * bool(keywords), *keywords])


def _keywords(op: Op) -> list[str]:
    return [*op.attrs, *[SEED] * bool(op.cdf)]


def _near(word: str, valid: Iterable[str]) -> str | None:
    return next(iter(get_close_matches(word.lower(), list(valid), n=1, cutoff=_SLIP)), None)


def _hint(word: str | None) -> str:
    return f"; did you mean {word}?" if word else ""


def _role(op: Op, function: Signature) -> str:
    return f"{function.place}: the {'VJP' if function.backward else 'kernel'} of {op.name}"


def _taken(op: Op, function: Signature) -> set[str]:
    offered = (*_keywords(op), *op.opt_in)
    return {name for name in offered if function.takes(name, len(op.positional()), op.opt_in)}


def _mismatch(op: Op, function: Signature) -> Iterator[str]:
    try:
        function.parameters.bind(
            *[None] * (len(op.positional()) + function.backward), **dict.fromkeys(_taken(op, function))
        )
    except TypeError as error:
        mismatch = f"takes {function.parameters}, and is called as ({usage(op, function.backward)})"
        yield f"{_role(op, function)} {mismatch}: {error}"


def _unfilled_parameters(op: Op, function: Signature) -> Iterator[tuple[str, bool]]:
    """Each keeps its default in every case. It is certainly a slip if it stands for an attribute."""
    offered = {*_keywords(op), *op.opt_in}
    untaken = offered - _taken(op, function)
    for name in sorted((function.keywords(len(op.positional())) or set()) - offered):
        meant = attribute_spelt(name, untaken) or _near(name, untaken)
        if meant or not (function.from_library or name.startswith("_")):
            hint = _hint(meant or " or ".join(sorted(untaken)))
            # The kernel may be older than an opt-in name, and must then go on running.
            certain = bool(meant) and meant not in op.opt_in
            yield f"{_role(op, function)} has a parameter {name!r} that no attribute fills{hint}", certain


def _unknown_names(op: Op, backend: Declaration) -> Iterator[str]:
    support, inputs = backend.ops[op.name], [port.name for port in op.inputs]
    for name in sorted(support.dims.keys() - {dim.lower() for dim in op.dims}):
        yield f"dims of {op.name}: {unknown('dimension', name, op.dims)}"
    for writing in (support.writing, *support.forms.values()):
        if writing.in_place and writing.in_place not in inputs:
            yield f"in_place of {op.name}: {unknown('input', writing.in_place, inputs)}"


def _left_out_of_vjp(op: Op, signatures: Sequence[Signature]) -> Iterator[str]:
    if [signature.backward for signature in signatures] == [False, True]:
        kernel, vjp = signatures
        # A VJP may keep its kernel's draw, and then has no use for the seed.
        for name in sorted(_taken(op, kernel) & op.attrs.keys() - _taken(op, vjp)):
            yield f"{_role(op, vjp)} does not take {name}, which its kernel takes"


def _check_conventions(backend: Declaration, specs: dict[str, Op]) -> None:
    """A misspelt convention would silently do nothing."""

    def variants(name: str) -> Iterable[str]:
        return (specs.get(name) or catalog_op(name)).conventions()

    with_spec = [name for name in backend.ops if name in specs or name in catalog_files()]
    scopes = [(backend.conventions, [*specs, *catalog_files()])]
    scopes += [(backend.ops[name].conventions, [name]) for name in with_spec]
    for declared, ops in scopes:
        for convention in sorted(declared - conventions.GENERAL):
            valid = conventions.GENERAL.union(*map(variants, ops))
            if convention not in valid:
                raise BadInput(f"backend {backend.name}: {unknown('convention', convention, valid)}")
