import math
from typing import Any

import numpy as np

from ..axes import Dims, DType
from ..formats import range_of
from .quantisers import Made, Rng, block_scales, blocks_in, codes, scales


def _operands(rng: Rng, dims: Dims, dtype: DType) -> Made:
    return {
        "a": codes(rng, (dims["M"], dims["K"]), dtype.name),
        "b": codes(rng, (dims["K"], dims["N"]), dtype.name),
    }


def scaled_mm_inputs(rng: Rng, dims: Dims, *, per_row: bool, dtype: str, input_dtype: DType) -> Made:
    rows, columns = ((dims["M"], 1), (1, dims["N"])) if per_row else ((), ())
    usual = 2.0**-7 if input_dtype.kind == "i" else 0.25
    of_operands = {"scale_a": scales(rng, rows, usual), "scale_b": scales(rng, columns, usual)}
    return _operands(rng, dims, input_dtype) | of_operands


def block_scaled_mm_inputs(
    rng: Rng,
    dims: Dims,
    *,
    block_size: int,
    block_columns: int,
    scale_dtype: str,
    input_dtype: DType,
    **_: Any,
) -> Made:
    blocks = blocks_in(dims["K"], block_size)
    return _operands(rng, dims, input_dtype) | {
        "scale_a": block_scales(rng, (dims["M"], blocks), scale_dtype),
        "scale_b": block_scales(rng, (blocks, blocks_in(dims["N"], block_columns)), scale_dtype),
    }


def quantised_weight(rng: Rng, dims: Dims, *, group_size: int | None, weight_dtype: str) -> Made:
    groups, (low, high) = (dims["N"], blocks_in(dims["K"], group_size)), range_of(weight_dtype)
    return {
        "weight": codes(rng, (dims["N"], dims["K"]), weight_dtype),
        "scale": scales(rng, groups, 1 / (high - low)),
        "zero_point": np.round((low + high) / 2 + (high - low) * rng.uniform(-0.2, 0.2, groups)),
    }


def _zero_points(rng: Rng, dtype: DType, *names: str) -> Made:
    return {name: np.round(sum(range_of(dtype.name)) / 2 + rng.uniform(-20, 20)) for name in names}


def matmul_integer_inputs(rng: Rng, dims: Dims, *, input_dtype: DType) -> Made:
    return _operands(rng, dims, input_dtype) | _zero_points(rng, input_dtype, "zero_a", "zero_b")


def _images(rng: Rng, dims: Dims, groups: int, dtype: DType) -> Made:
    image = (dims["batch"], groups * dims["in_channels"], dims["height"], dims["width"])
    weight = (groups * dims["out_channels"], dims["in_channels"], dims["kernel_height"], dims["kernel_width"])
    return {"x": codes(rng, image, dtype.name), "weight": codes(rng, weight, dtype.name)}


def conv_integer_inputs(rng: Rng, dims: Dims, *, groups: int, input_dtype: DType, **_: Any) -> Made:
    return _images(rng, dims, groups, input_dtype) | _zero_points(rng, input_dtype, "zero_x", "zero_weight")


def _requantising(rng: Rng, first: str, second: str, terms: int, dtype: DType) -> Made:
    """Results spread over the range, and a few saturate."""
    one, other = scales(rng, (), 0.02), scales(rng, (), 0.02)
    result = one * other * 100 * math.sqrt(max(terms, 1)) * rng.uniform(0.7, 1.4)
    return {first: one, second: other, "scale_out": result} | _zero_points(rng, dtype, "zero_out")


def qlinear_matmul_inputs(rng: Rng, dims: Dims, *, input_dtype: DType) -> Made:
    made = matmul_integer_inputs(rng, dims, input_dtype=input_dtype)
    return made | _requantising(rng, "scale_a", "scale_b", dims["K"], input_dtype)


def qlinear_conv_inputs(rng: Rng, dims: Dims, *, groups: int, input_dtype: DType, **_: Any) -> Made:
    made = conv_integer_inputs(rng, dims, groups=groups, input_dtype=input_dtype)
    made["bias"] = rng.integers(-9999, 9999, len(made["weight"]))
    return made | _requantising(
        rng, "scale_x", "scale_weight", math.prod(made["weight"].shape[1:]), input_dtype
    )
