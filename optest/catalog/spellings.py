"""What PyTorch, ONNX, NumPy and Paddle call the catalog's ops and attributes."""

import re
from collections.abc import Iterable

# The catalog's name, and then the others, in lower case and without underscores.
_OPS = """
    abs absolute fabs; acos arccos; acosh arccosh; asin arcsin; asinh arcsinh; atan arctan; atan2 arctan2
    atanh arctanh; astype cast to; clip clamp; conj conjugate; divide div truedivide; floor_divide floordiv
    multiply mul; subtract sub; negative neg; positive pos; pow power; remainder mod; reciprocal recip
    round rint around; trunc fix; sign sgn; equal eq; not_equal ne; greater gt; less lt
    greater_equal ge greaterorequal; less_equal le lessorequal; logical_and and; logical_or or
    logical_not not; logical_xor xor; bitwise_invert bitwisenot invert; bitwise_left_shift leftshift
    bitwise_right_shift rightshift; sum reducesum; mean reducemean average; prod reduceprod; max reducemax
    min reducemin; all reduceall; any reduceany; logsumexp reducelogsumexp; vector_norm norm reducel2
    cumulative_sum cumsum; cumulative_prod cumprod; cumulative_max cummax; cumulative_min cummin
    matmul mm bmm dot matmulv2; linear gemm dense; inv inverse; pinv pinverse; concat cat concatenate
    permute_dims permute transpose; matrix_transpose mt; moveaxis movedim; expand_dims unsqueeze
    broadcast_to expand; broadcast_arrays broadcasttensors; unstack unbind; reshape view
    repeat repeatinterleave; triu trilu; pixel_shuffle depthtospace; take indexselect
    take_along_axis gather gatherelements takealongdim; put_along_axis scatter scatterelements
    index_put scatternd; silu swish; sigmoid expit logistic; lgamma gammaln; digamma psi
    conv conv1d conv2d conv3d convolution; conv_transpose convtranspose1d convtranspose2d conv2dtranspose
    max_pool maxpool1d maxpool2d maxpool3d; avg_pool averagepool avgpool1d avgpool2d avgpool3d
    adaptive_avg_pool adaptiveavgpool1d adaptiveavgpool2d; adaptive_max_pool adaptivemaxpool2d
    batch_norm batchnormalization; layer_norm layernormalization; group_norm groupnormalization
    instance_norm instancenormalization; rms_norm rmsnormalization; resize interpolate upsample
    scaled_dot_product_attention sdpa attention; rotary_embedding rope; unfold im2col
    cross_entropy softmaxcrossentropyloss crossentropyloss; nll_loss negativeloglikelihoodloss
    binary_cross_entropy bce bceloss; mse_loss mse; fft dft
"""
_ATTRIBUTES = """
    axis dim dims axes; axes dim dims axis perm; keepdims keepdim; eps epsilon; correction ddof unbiased
    negative_slope slope alpha; kernel kernelsize kernelshape; stride strides; padding pad pads; ord p
    dilation dilations; groups group; is_causal causal; shift shifts; repetitions reps dims;
    widths pad padwidth
    offset diagonal k; shape size newshape; min amin; max amax; factor upscalefactor blocksize; scale smscale
"""


def _table(text: str) -> dict[str, list[str]]:
    rows = (row.split() for row in re.split(r"[;\n]", text))
    return {row[0]: row[1:] for row in rows if row}


def _bare(word: str) -> str:
    """Without a namespace, as in `aten::mul` or `np.cumsum`."""
    return re.split(r"[.:]", word)[-1].replace("_", "").lower()


def _spelt(word: str, names: Iterable[str], others: dict[str, list[str]]) -> str | None:
    bare = _bare(word)
    return next((name for name in sorted(names) if bare in (_bare(name), *others.get(name, ()))), None)


def op_spelt(word: str, names: Iterable[str]) -> str | None:
    """The one of these ops that `word` is another name of."""
    return _spelt(word, names, _OP_SPELLINGS)


def attribute_spelt(word: str, names: Iterable[str]) -> str | None:
    return _spelt(word, names, _ATTRIBUTE_SPELLINGS)


_OP_SPELLINGS, _ATTRIBUTE_SPELLINGS = _table(_OPS), _table(_ATTRIBUTES)
