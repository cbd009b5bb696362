"""References against the onnx package: its node test cases, and its reference evaluator on our probes."""

import warnings
from collections import defaultdict

import numpy as np
import pytest
from onnx import helper
from onnx.backend.test.case.node import collect_testcases
from onnx.reference import ReferenceEvaluator
from onnx.reference.ops import op_max_pool

from optest import Unsupported, dtypes
from optest.backends.binding import Binding
from optest.backends.onnxruntime.graphs import Input, Model
from optest.backends.onnxruntime.ops import backend
from optest.catalog import catalog_files, catalog_op
from optest.catalog.cases import frozen
from optest.model import Call, Case, Feed
from optest.oracle.subject import Subject
from optest.probes import cases_of
from optest.values import leaves

pytestmark = pytest.mark.xdist_group("onnx")


class Differs(Exception):
    """The node's attributes ask for something that the catalog's op does not offer."""


def needs(condition):
    if not condition:
        raise Differs


def plain(name, **renamed):
    """`renamed` gives the node's name and default for each of the op's attributes."""
    return lambda inputs, attrs: (
        name,
        inputs,
        {ours: attrs.get(*theirs) for ours, theirs in renamed.items()},
    )


def reduction(name, **fixed):
    def call(inputs, attrs):
        axis = frozen(inputs[1].tolist()) if len(inputs) > 1 else ()
        needs(inputs[0].size)
        axis = axis or (() if attrs.get("noop_with_empty_axes") else None)
        return name, inputs[:1], {"axis": axis, "keepdims": bool(attrs.get("keepdims", 1)), **fixed}

    return call


def arg(name):
    def call(inputs, attrs):
        needs(not attrs.get("select_last_index"))
        return name, inputs, {"axis": attrs.get("axis", 0), "keepdims": bool(attrs.get("keepdims", 1))}

    return call


def window(name, **more):
    def call(inputs, attrs):
        rank = inputs[0].ndim - 2
        pads = attrs.get("pads", (0,) * 2 * rank)
        needs(pads[:rank] == pads[rank:] and "output_shape" not in attrs)
        same = attrs.get("auto_pad") == "SAME_UPPER" and name != "conv_transpose"
        needs(same or "auto_pad" not in attrs)
        needs(name != "avg_pool" or set(attrs.get("dilations", (1,))) == {1})
        found = {"stride": attrs.get("strides", 1), "padding": pads[:rank]}
        found |= {"same_padding": True} if same else {}
        found |= {} if name == "avg_pool" else {"dilation": attrs.get("dilations", 1)}
        return name, inputs, found | {ours: attrs.get(*theirs) for ours, theirs in more.items()}

    return call


def loss(name):
    return plain(name, reduction=("reduction", "mean"), ignore_index=("ignore_index", -100))


def listed(name, **renamed):
    return lambda inputs, attrs: plain(name, **renamed)([inputs], attrs)


def with_constant(name, attr):
    return lambda inputs, attrs: (name, inputs[:1], {attr: frozen(inputs[1].tolist())})


def scatter(inputs, attrs):
    axis, reduce = attrs.get("axis", 0), attrs.get("reduction")
    needs(np.delete(inputs[0].shape, axis).tolist() == np.delete(inputs[1].shape, axis).tolist())
    needs(reduce != "mean" or inputs[0].dtype.kind == "f")
    if reduce is None:
        return "put_along_axis", inputs, {"axis": axis}
    names = {"add": "sum", "mul": "prod", "max": "amax", "min": "amin"}
    return "scatter_reduce", inputs, {"axis": axis, "reduce": names.get(reduce, reduce)}


def grid_sample(inputs, attrs):
    needs(inputs[0].ndim == 4 and attrs.get("mode") != "cubic")
    return "grid_sample", inputs, attrs


def resize(inputs, attrs):
    needs(attrs.keys() == {"mode"} and attrs["mode"] != "nearest")
    target = frozen(inputs[1].tolist()[2:])
    return "resize", inputs[:1], {"scale_factor" if inputs[1].dtype.kind == "f" else "size": target, **attrs}


def only(condition, call):
    def checked(inputs, attrs):
        needs(condition(inputs, attrs))
        return call(inputs, attrs)

    return checked


def binary(name):
    return only(lambda inputs, _: len(inputs) == 2 and inputs[0].dtype == inputs[1].dtype, plain(name))


SAME_NAME = """Abs Acos Acosh Asin Asinh Atan Atanh Ceil Cos Cosh Det Erf Exp Floor HardSwish IsNaN Log
    MatMul Mish Reciprocal Relu Round Sigmoid Sign Sin Sinh Softplus Softsign Sqrt Tan Tanh Where"""
BINARY = """Add:add Sub:subtract Mul:multiply Pow:pow Max:maximum Min:minimum Equal:equal Less:less
    Greater:greater LessOrEqual:less_equal GreaterOrEqual:greater_equal And:logical_and Or:logical_or
    Xor:logical_xor BitwiseAnd:bitwise_and BitwiseOr:bitwise_or BitwiseXor:bitwise_xor"""
EPS = ("epsilon", 1e-5)
TOP = {"axis": ("axis", -1), "largest": ("largest", True)}
POOL = {"kernel": ("kernel_shape",), "ceil_mode": ("ceil_mode", False)}
NODES = {
    **{node: plain(node.lower()) for node in SAME_NAME.split()},
    **{pair.split(":")[0]: binary(pair.split(":")[1]) for pair in BINARY.split()},
    **{
        f"Reduce{name}": reduction(name.lower())
        for name in ("Sum", "Prod", "Mean", "Max", "Min", "LogSumExp")
    },
    **{f"ReduceL{order}": reduction("vector_norm", ord=order) for order in (1, 2)},
    "Neg": plain("negative"),
    "Not": plain("logical_not"),
    "BitwiseNot": plain("bitwise_invert"),
    "Div": lambda inputs, _: ("divide" if inputs[0].dtype.kind == "f" else "trunc_divide", inputs, {}),
    "Mod": lambda inputs, attrs: ("fmod" if attrs.get("fmod") else "remainder", inputs, {}),
    "BitShift": lambda inputs, attrs: (f"bitwise_{attrs['direction'].lower()}_shift", inputs, {}),
    "Elu": plain("elu", alpha=("alpha", 1)),
    "Celu": plain("celu", alpha=("alpha", 1)),
    "Selu": only(lambda _, attrs: not attrs, plain("selu")),
    "LeakyRelu": plain("leaky_relu", negative_slope=("alpha", 0.01)),
    "Gelu": plain("gelu", approximate=("approximate", "none")),
    "Shrink": lambda inputs, attrs: (
        "softshrink" if attrs.get("bias") else "hardshrink",
        inputs,
        {"lambd": 1.5},
    ),
    "Softmax": plain("softmax", axis=("axis", -1)),
    "LogSoftmax": plain("log_softmax", axis=("axis", -1)),
    "ArgMax": arg("argmax"),
    "ArgMin": arg("argmin"),
    "CumSum": only(lambda _, attrs: not attrs, with_constant("cumulative_sum", "axis")),
    "TopK": lambda inputs, attrs: plain("topk", k=("k", inputs[1].item()), **TOP)(inputs[:1], attrs),
    "Concat": listed("concat", axis=("axis",)),
    "Einsum": listed("einsum", equation=("equation",)),
    "Tile": with_constant("tile", "repetitions"),
    "Squeeze": with_constant("squeeze", "axis"),
    "Unsqueeze": with_constant("expand_dims", "axis"),
    "Transpose": only(lambda _, attrs: attrs, plain("permute_dims", axes=("perm",))),
    "Trilu": lambda inputs, attrs: (
        "triu" if attrs.get("upper", 1) else "tril",
        inputs[:1],
        {"k": sum(inputs[1:])},
    ),
    "Gather": only(lambda inputs, _: inputs[1].ndim == 1, plain("take", axis=("axis", 0))),
    "GatherElements": plain("take_along_axis", axis=("axis", 0)),
    "GatherND": only(lambda _, attrs: not attrs, plain("gather_nd")),
    "ScatterElements": scatter,
    "DepthToSpace": only(
        lambda _, attrs: attrs["mode"] == "CRD", plain("pixel_shuffle", factor=("blocksize",))
    ),
    "Conv": window("conv", groups=("group", 1)),
    "ConvTranspose": window("conv_transpose", groups=("group", 1), output_padding=("output_padding", 0)),
    "MaxPool": only(lambda inputs, _: inputs[0].dtype.kind == "f", window("max_pool", **POOL)),
    "AveragePool": window("avg_pool", **POOL, count_include_pad=("count_include_pad", False)),
    "LayerNormalization": plain("layer_norm", axis=("axis", -1), eps=EPS),
    "RMSNormalization": plain("rms_norm", axis=("axis", -1), eps=EPS),
    "InstanceNormalization": plain("instance_norm", eps=EPS),
    "GroupNormalization": plain("group_norm", groups=("num_groups",), eps=EPS),
    "GridSample": grid_sample,
    "Resize": resize,
    "NegativeLogLikelihoodLoss": loss("nll_loss"),
    "SoftmaxCrossEntropyLoss": loss("cross_entropy"),
}


def subject_of(op, case):
    with np.errstate(all="ignore"):
        return Subject(op, case)


def assert_agrees(subject, theirs, where):
    """ONNX's figures are in the input's dtype, and float32 inside some operators."""
    for ours, undefined, got in zip(subject.arrays, subject.unspecified, theirs, strict=False):
        got = np.asarray(got)
        assert got.shape == ours.shape, where
        rtol = 2e-2 if got.dtype.itemsize == 2 else 2e-4
        ours = ours if got.dtype.kind == "f" and got.itemsize > 1 else ours.astype(got.dtype)
        np.testing.assert_allclose(got[~undefined], ours[~undefined], rtol, rtol / 10, err_msg=where)


@pytest.fixture(scope="module")
def node_cases():
    by_type = defaultdict(list)
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        for case in collect_testcases(None):
            if len(case.model.graph.node) == 1 and "expanded" not in case.name:
                by_type[case.model.graph.node[0].op_type].append(case)
    return by_type


@pytest.mark.parametrize("node_type", NODES)
def test_node_cases(node_type, node_cases):
    compared = 0
    for example in node_cases[node_type]:
        [(inputs, outputs)] = example.data_sets
        if not all(isinstance(a, np.ndarray | np.generic) and a.dtype.kind in "biuf" for a in inputs):
            continue
        values = {a.name: helper.get_attribute_value(a) for a in example.model.graph.node[0].attribute}
        attrs = {
            name: value.decode() if isinstance(value, bytes) else frozen(value)
            for name, value in values.items()
        }
        try:
            name, arrays, ours = NODES[node_type](list(map(np.asarray, inputs)), attrs)
            needs(name not in ("max_pool", "avg_pool") or max(ours["padding"]) * 2 <= min(ours["kernel"]))
        except Differs:
            continue
        op = catalog_op(name)
        arrays = (*arrays, *[None] * (len(op.inputs) - len(arrays)))
        case = Case(example.name, dtypes.of(leaves(arrays)[0]).name, arrays, op.defaults() | ours)
        subject = subject_of(op, case)
        # Of tied elements any may be indexed, so only the values are compared there.
        assert_agrees(subject, outputs[: 1 if op.property and name == "topk" else None], example.name)
        compared += 1
    assert compared


class MaxPool(op_max_pool.MaxPool):
    """The evaluator's general max pool. Its shortcut for a stride of 1 pads in two dimensions alone."""

    op_domain = ""

    def _run(self, x, **attrs):
        return self._max_pool(x, **attrs)


def has_negative_same_padding(pool):
    """ONNX's formula allows that, where the windows stop short of an axis's end."""
    sizes, taps = np.array(pool.inputs[0].shape[2:]), np.array(pool.attrs["kernel"])
    unread = (sizes - 1) % (pool.attrs["stride"] or taps) - (taps - 1) * pool.attrs.get("dilation", 1)
    return pool.attrs["same_padding"] and (unread > 0).any()


# Random and quantised ops are held to other sources in files of their own.
EVALUATED = [
    name
    for name in backend._declaration().ops
    if catalog_files()[name].parent.name not in ("random", "quantisation")
]


@pytest.mark.parametrize("name", EVALUATED)
def test_reference_evaluator_on_ordinary_probes(name):
    op, offered = catalog_op(name), backend._declaration().ops[name].dtypes
    dtype = next(d for d in ("float32", "int32", "bool", "complex64") if d in op.dtypes and d in offered)
    compared = 0
    for case in cases_of(op, dtype):
        if not case.name.startswith(("ordinary", "worked", "rank", "broadcast")) or case.has_hard_values:
            continue
        # The evaluator raises on the first, and on the second counts what the node cases do not.
        if (name == "conv_transpose" and case.attrs["groups"] > 1) or (
            name == "avg_pool" and case.attrs["ceil_mode"]
        ):
            continue
        # There the evaluator raises or crops the front, and the runtime crops the end.
        if name in ("avg_pool", "max_pool") and has_negative_same_padding(case):
            continue
        # The evaluator's RNN has no ReLU, and its cast to a scale rounds up and drops the sign.
        if (name, case.attrs.get("activation")) == ("rnn", "relu") or case.attrs.get(
            "dtype"
        ) == "float8_e8m0fnu":
            continue
        subject = subject_of(op, case)
        try:
            binding = Binding(backend, Call.of(op, case, "eager", (Feed(case.inputs),), subject.outputs))
            outputs = binding.forward(*map(Input, leaves(case.inputs)))
        except Unsupported:
            continue
        model = Model(outputs)
        if any(made.domain for made in model.proto.graph.node):
            pytest.skip("the evaluator has only ONNX's own operators")
        evaluator = ReferenceEvaluator(model.proto, new_ops=[MaxPool])
        with np.errstate(all="ignore"):
            theirs = evaluator.run(None, {n: x.fed for x, n in model.inputs.items()})
        theirs = [output.read(y) for output, y in zip(outputs, theirs, strict=True)]
        if name == "unique":
            theirs = [np.reshape(y, ours.shape) for y, ours in zip(theirs, subject.arrays, strict=True)]
        assert_agrees(subject, theirs, case.name)
        compared += 1
    assert compared
