"""The keys of a spec, and their types. Nested parts have schemas of their own."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, NonNegativeFloat, NonNegativeInt, PositiveInt

from optest import dtypes
from optest.catalog.documents import FormatOne, Strict
from optest.errors import unknown
from optest.model import Term

GENERATED_FAMILIES = ("indexing", "matrix", "layer")
FAMILIES = ("elementwise", "reduction", "along_axis", "matmul", "rearrange", *GENERATED_FAMILIES, "custom")
ACCURACIES = ("exact", "rounded", "elementwise", "conditioned")


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _one_of(what: str, valid: tuple[str, ...]) -> AfterValidator:
    def check(word: str) -> str:
        if word.lower() not in valid:
            raise ValueError(unknown(what, word, valid))
        return word.lower()

    return AfterValidator(check)


def _port_dtype(word: str) -> str:
    return word if word in ("index", "any") else dtypes.named(word).name


def _ports(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: {} if port is None else port for name, port in value.items()}
    names = _listed(value)
    if not all(isinstance(name, str) for name in names) or len(set(names)) < len(names):
        raise ValueError("expected a list of distinct names, or a mapping from each name to its options")
    return {name: {} for name in names}


def _not_empty(names: tuple[str, ...]) -> tuple[str, ...]:
    if not names:
        raise ValueError("the list is empty, so nothing would run")
    return names


def _term(given: Any) -> Term:
    words = [word.strip() for word in str(given).split("*")]
    if not all(word.isidentifier() or word.isdecimal() for word in words) or isinstance(given, bool):
        raise ValueError(f"{given!r} is not a name, a whole number, or a product such as 2*half")
    return tuple(int(word) if word.isdecimal() else word for word in words)


def _template(value: Any) -> tuple[Term, ...]:
    return tuple(map(_term, value if isinstance(value, tuple) else _listed(value)))


Names = Annotated[tuple[str, ...], BeforeValidator(_listed)]
DTypeNames = Annotated[Names, AfterValidator(dtypes.expand), AfterValidator(_not_empty)]
Ports = Annotated[dict[str, Any], BeforeValidator(_ports)]
Pair = tuple[float, float]


class PortSchema(Strict):
    optional: bool = False
    list: bool = False
    dtype: Annotated[str, AfterValidator(_port_dtype)] | None = None
    dtype_attr: str | None = None
    domain: Pair | None = None
    hermitian: bool = False
    shape: Annotated[tuple[Term, ...] | None, BeforeValidator(_template)] = None
    below: str | None = None
    updates: str | None = None
    only_with: str | None = None


class DimSchema(Strict):
    usual: PositiveInt | None = None
    multiple_of: PositiveInt | None = None
    min: NonNegativeInt | None = None
    max: PositiveInt | None = None
    optional: bool | None = None
    extra: bool | None = None
    follows: str | None = None


class AttrSchema(Strict):
    default: Any = None
    required: bool = False
    values: list[Any] | None = None
    usual: Any = None
    swept: bool = False


class DrawSchema(Strict):
    shape: Annotated[tuple[NonNegativeInt, ...], BeforeValidator(_listed)]
    uniform: Pair | None = None
    normal: tuple[float, NonNegativeFloat] | None = None
    integers: tuple[int, int] | None = None
    fill: int | float | None = None
    file: str | None = None
    within: Pair | None = None
    mixed: tuple[tuple[int | float, Annotated[float, Field(ge=0, le=1)]], ...] = ()
    strides: Annotated[tuple[int, ...] | None, BeforeValidator(_listed)] = None
    offset: NonNegativeInt = 0


class Tolerant(Strict):
    atol: NonNegativeFloat | None = None
    rtol: NonNegativeFloat | None = None


class CaseSchema(Tolerant):
    name: Annotated[str, BeforeValidator(lambda name: str(name) if isinstance(name, int | float) else name)]
    inputs: dict[str, Any] = Field(default_factory=dict)
    attrs: dict[str, Any] = Field(default_factory=dict)
    dims: dict[str, NonNegativeInt] | None = None
    scenario: str | None = None
    sweep: dict[str, Annotated[list[Any], Field(min_length=1)]] = Field(default_factory=dict)
    dtypes: DTypeNames | None = None
    outputs: dict[str, Any] | None = None
    raises: bool = False
    grad: Names | None = None


class SpecSchema(Tolerant):
    format: FormatOne = 1
    op: str | None = None
    extends: str | None = None
    doc: str = ""
    reference: str | None = None
    inputs: Ports | None = None
    outputs: Ports | None = None
    attrs: dict[str, Any] = Field(default_factory=dict)
    dtypes: DTypeNames | None = None
    grad: Names | None = None
    opt_in: Names = ()
    family: Annotated[str, _one_of("family", FAMILIES)] = "custom"
    generate: str | None = None
    dims: dict[str, Any] = Field(default_factory=dict)
    draw: str | None = None
    scenarios: dict[str, str] = Field(default_factory=dict)
    view: bool | None = None
    accuracy: Annotated[str, _one_of("accuracy", ACCURACIES)] = "conditioned"
    reduction_length: Any = None
    hidden: Any = None
    hidden_grad: Any = None
    vjp: str | None = None
    property: str | None = None
    cotangent: str | None = None
    cdf: str | None = None
    replay: bool = False
    ties: Literal["any", "even"] = "any"
    multiplies: bool | None = None
    variants: dict[str, str] = Field(default_factory=dict)
    alternatives: dict[str, str] = Field(default_factory=dict)
    cases: list[Any] = Field(default_factory=list)
    check_eager: bool | None = None
    check_dygraph: bool | None = None
    check_new_ir: bool | None = None
    check_pir: bool | None = None
    check_dynamic: bool | None = None
    check_prim: bool | None = None
    check_prim_pir: bool | None = None
    check_cinn: bool | None = None
