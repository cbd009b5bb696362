"""Fused layers, some of which are ONNX Runtime's own operators and not ONNX's."""

from typing import Any

from optest.backends.declining import only_if
from optest.backends.onnxruntime.graphs import node, nodes
from optest.backends.onnxruntime.table import op

_CONTRIB = "com.microsoft"

op("hardmax")(lambda x, *, axis: node("Hardmax", x, axis=axis))
op("threshold")(lambda x, *, threshold: node("ThresholdedRelu", x, alpha=threshold))
op("quick_gelu")(lambda x: node("QuickGelu", x, alpha=1.702, domain=_CONTRIB))
op("local_response_norm")(lambda x, **attrs: node("LRN", x, **attrs))


@op("addmm")
def addmm(c: Any, a: Any, b: Any, *, alpha: float, beta: float) -> Any:
    only_if(a.ndim == 2, "Gemm takes matrices")
    return node("Gemm", a, b, c, alpha=alpha, beta=beta)


@op("linear_activation")
def linear_activation(x: Any, weight: Any, bias: Any) -> Any:
    only_if(x.ndim == 2, "FusedGemm takes matrices")
    return node("FusedGemm", x, weight, bias, transB=1, activation="Relu", domain=_CONTRIB)


def _skip_norm(type: str, x: Any, residual: Any, weight: Any, *bias: Any, eps: float) -> Any:
    only_if(weight is not None, "it needs its weight")
    out, _, _, total = nodes(4, type, x, residual, weight, *bias, epsilon=eps, domain=_CONTRIB)
    return out, total


op("add_rms_norm")(
    lambda x, residual, weight, *, eps: _skip_norm(
        "SkipSimplifiedLayerNormalization", x, residual, weight, eps=eps
    )
)
op("add_layer_norm")(
    lambda x, residual, weight, bias, *, eps: _skip_norm(
        "SkipLayerNormalization", x, residual, weight, bias, eps=eps
    )
)


@op("gated_rms_norm")
def gated_rms_norm(x: Any, gate: Any, weight: Any, *, eps: float) -> Any:
    only_if(weight is not None, "it needs its weight")
    return node("GatedRMSNorm", x, weight, gate, activation="silu", epsilon=eps, domain=_CONTRIB)
