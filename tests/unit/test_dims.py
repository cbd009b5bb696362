"""Named dimensions: in specs, in the plan, and as a kernel's limits."""

import itertools

import numpy as np
import pytest
from harness import backend_with, each_result, failures, first_failure, results, tool

import optest
from optest.catalog import catalog_op, load_spec
from optest.errors import BadInput
from optest.probes import cases_of
from optest.probes.crossing import recipes_of
from optest.probes.sizing import SIZES
from optest.report.unchecked import Unchecked
from optest.runner.adapter_checks import check_adapter

REFERENCES = """
import numpy as np

def add_scale(x, residual, weight):
    return (x + residual) * weight, x + residual

def pairs(x):
    return (x @ x.T).sum(-1)

def rows(table, ids):
    return table[ids]
"""
FUSED = """
op: add_scale
reference: ./references.py:add_scale
family: layer
inputs:
  x: {shape: [rows, hidden]}
  residual: {shape: [rows, hidden]}
  weight: {shape: [hidden], dtype: float32}
outputs: {out: {}, total: {updates: residual}}
dtypes: [float16]
cases:
  - {name: model, dims: {rows: 7, hidden: 96}}
"""


@pytest.fixture
def spec(write):
    write("references.py", REFERENCES)
    return lambda text: load_spec(write("spec.yaml", text))


def test_every_dimension_meets_every_size_and_every_pair_of_classes():
    recipes = recipes_of(catalog_op("matmul"))
    plain = [recipe.dims for recipe in recipes if recipe.only_sizes]
    for name in ("batch", "M", "K", "N"):
        met = {dims.get(name) for dims in plain}
        assert {0, 1, *itertools.chain(*list(SIZES.values())[:-1])} <= met
        assert met & set(SIZES["long"])
    for first, second in itertools.product(("under", "at", "over", "tiles"), repeat=2):
        assert any(dims["M"] in SIZES[first] and dims["N"] in SIZES[second] for dims in plain)
    for layout, name in itertools.product(("transposed", "sliced", "reversed", "unaligned"), "MKN"):
        assert any(recipe.layout == layout and recipe.dims[name] == 1 for recipe in recipes)


def test_the_deep_level_covers_triples():
    recipes = recipes_of(catalog_op("outer"), deep=True)
    for rows, columns in itertools.product((1, *map(SIZES.get, ("under", "at", "over"))), repeat=2):
        sizes = (r for r in recipes if np.isin(r.dims["rows"], rows) and np.isin(r.dims["columns"], columns))
        assert {"stepped", "reversed", "offset"} <= {recipe.layout for recipe in sizes}


def add_scale(x, residual, weight):
    if not x.shape == residual.shape == (len(x), *weight.shape):
        raise ValueError("the shapes do not match")
    total = x.astype(np.float32) + residual
    residual[...] = total
    return (total * weight).astype(x.dtype)


def test_probes_are_fitted_to_what_a_kernel_takes(spec):
    seen = set()

    def kernel(x, residual, weight):
        seen.add(x.shape[-1])
        return add_scale(x, residual, weight)

    limits = {"hidden": {"multiple_of": 8, "min": 8, "max": 512}}
    found = list(each_result(backend_with("add_scale", kernel, dims=limits), "add_scale", spec(FUSED)))
    assert not failures(found)
    assert {8, 24, 96, 136, 512} <= seen <= set(range(8, 513, 8))
    passed = {result.case for result in found if result.outcome == "pass"}
    assert {"ordinary", "model", "special-values-nan", "long-axis-4099"} <= passed


@pytest.mark.parametrize(("op", "dim"), [("tanh", "columns"), ("softmax", "columns"), ("rms_norm", "hidden")])
def test_a_catalog_ops_probes_are_fitted_too(op, dim):
    def kernel(x, *others, **attrs):
        widths.append(x.shape[-1])
        return x + 1

    widths = []
    found = results(
        backend_with(op, kernel, dims={dim: {"multiple_of": 16}}), f"{op}/float32/ordinary/*/output"
    )
    assert (found[0].outcome, widths[0] % 16) == ("wrong", 0)


def test_an_output_that_updates_an_input_must_be_written_there(spec):
    def returns_it(x, residual, weight):
        return ((x + residual.astype(np.float32)) * weight).astype(x.dtype), x + residual

    assert first_failure(backend_with("add_scale", returns_it), "add_scale", spec(FUSED)).tensor == "total"


def test_a_cap_on_size_leaves_cases_out_and_the_summary_says_so():
    def kernel(x):
        assert x.size <= 1000
        return np.tanh(x)

    found, summary = results(backend_with("tanh", kernel, max_elements=1000), "tanh/float32"), Unchecked()
    for result in found:
        summary.note(result)
    assert not failures(found)
    assert "under-test: cases of over 1,000 elements were left out for tanh" in summary.lines()


def test_a_dimension_whose_cost_is_its_square_stays_short(spec):
    op = spec("{op: pairs, reference: './references.py:pairs', inputs: {x: {shape: [points, depth]}}}")
    longest = {name: max(recipe.dims[name] for recipe in recipes_of(op)) for name in op.dims}
    assert 128 < longest["points"] < 1000 < 65_536 < longest["depth"]


def test_an_index_stays_below_its_dimension(spec):
    inputs = "{table: {shape: [entries, 2*half]}, ids: {shape: [tokens], dtype: index, below: entries}}"
    op = spec(f"{{op: rows, reference: './references.py:rows', family: indexing, inputs: {inputs}}}")
    assert not failures(results(backend_with("rows", lambda table, ids: table[ids]), "rows/float32", op))
    wraps = backend_with("rows", lambda table, ids: table[ids.astype(np.int16)])
    assert first_failure(wraps, "rows/float32/crossed*", op).outcome == "wrong"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("{rows: 7,", "{row: 7,", "unknown dimension 'row'; did you mean rows?"),
        ("updates: residual", "updates: residue", "did you mean residual?"),
        ("{shape: [hidden], dtype: float32}", "{dtype: float32}", "'weight' needs a `shape`"),
        ("[hidden], dtype: float32", "[hidden], dtype: index", "name the dimension that it indexes"),
        ("[hidden], dtype", "[hidden/2], dtype", "not a name, a whole number, or a product"),
        ("hidden: 96", "hidden: 96000000", "--max-elements raises the limit"),
        ("dtypes:", "dims: {hidden: {min: 9, max: 8}}\ndtypes:", "no extent meets"),
    ],
)
def test_a_slip_in_a_spec_is_named(spec, old, new, words):
    with pytest.raises(BadInput, match=r"spec\.yaml:\d+") as raised:
        spec(FUSED.replace(old, new))
    assert words in str(raised.value)


def test_a_slip_in_an_adapter_is_named():
    with pytest.raises(ValueError, match="did you mean multiple_of"):
        optest.Backend("mine").op("tanh", dims={"columns": {"multiple": 8}})
    for options, words in (
        ({"dims": {"cols": 8}}, "did you mean columns"),
        ({"in_place": "y"}, "unknown input"),
    ):
        with pytest.raises(BadInput, match=words):
            check_adapter(backend_with("tanh", np.tanh, **options)._declaration(), [catalog_op("tanh")])


def test_show_prints_the_dimensions(capsys):
    assert "x1[batch, M, K]; x2[batch, K, N]" in tool(capsys, "show", "matmul").text


def test_a_written_case_can_be_drawn_by_a_scenario(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("extends: scaled_dot_product_attention\ncases: [{name: one, scenario: sinks}]")
    [case] = cases_of(load_spec(path), "float32")
    assert case.inputs[-1].shape == (case.inputs[0].shape[1],)
    path.write_text(path.read_text().replace("sinks", "sink"))
    with pytest.raises(BadInput, match="unknown scenario 'sink'"):
        load_spec(path)
