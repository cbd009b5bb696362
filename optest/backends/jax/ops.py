"""JAX's own ops, under the catalog's names."""

from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp

from optest import JaxBackend

backend = JaxBackend(
    "jax", conventions={"flushes_subnormals"}, known_issues=Path(__file__).with_name("known_issues.yaml")
)
op = backend.op


def _segment(function: Any) -> Any:
    return lambda data, ids, *, num_segments: function(data, ids, num_segments, indices_are_sorted=True)


op("add")(jnp.add)
op("subtract")(jnp.subtract)
op("multiply")(jnp.multiply)
# XLA divides by a broadcast operand through its reciprocal, which rounds twice.
op("divide", max_ulp=1.5)(jnp.divide)
op("maximum")(jnp.maximum)
op("minimum")(jnp.minimum)
op("abs")(jnp.abs)
op("floor")(jnp.floor)
op("ceil")(jnp.ceil)
op("square")(jnp.square)
op("sqrt")(jnp.sqrt)
op("log")(jnp.log)
op("sin")(jnp.sin)
op("cos")(jnp.cos)
op("exp")(jnp.exp)
op("log1p")(jnp.log1p)
op("tanh")(jnp.tanh)
op("isfinite")(jnp.isfinite)
op("isinf")(jnp.isinf)
op("isnan")(jnp.isnan)

op("relu")(jax.nn.relu)
op("sigmoid")(jax.nn.sigmoid)
op("gelu")(lambda x, *, approximate: jax.nn.gelu(x, approximate == "tanh"))
op("softmax")(jax.nn.softmax)
op("log_softmax")(jax.nn.log_softmax)

op("sum")(jnp.sum)
op("prod")(jnp.prod)
op("mean")(jnp.mean)
op("nansum")(jnp.nansum)
op("nanmean")(jnp.nanmean)
op("var")(jnp.var)
op("logsumexp")(jax.nn.logsumexp)
op("all")(jnp.all)
op("any")(jnp.any)
op("count_nonzero")(jnp.count_nonzero)

op("max")(jnp.max)
op("min")(jnp.min)
op("amax")(jnp.amax)
op("amin")(jnp.amin)
op("argmax")(jnp.argmax)
op("argmin")(jnp.argmin)
op("median")(jnp.median)
op("nanmedian")(jnp.nanmedian)

op("segment_sum")(_segment(jax.ops.segment_sum))
op("segment_min")(_segment(jax.ops.segment_min))
op("segment_max")(_segment(jax.ops.segment_max))

op("unique")(jnp.unique)
op("one_hot")(jax.nn.one_hot)

# On accelerators the documented default is to round float32 operands to fewer bits.
op("matmul")(lambda x1, x2: jnp.matmul(x1, x2, precision="highest"))
op("matrix_rank")(lambda x, *, rtol, hermitian: jnp.linalg.matrix_rank(x, rtol=rtol, hermitian=hermitian))
