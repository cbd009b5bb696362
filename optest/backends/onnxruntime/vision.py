"""Ops on images and on boxes."""

from typing import Any

import numpy as np
from onnx import helper

from optest.backends.onnxruntime.graphs import node
from optest.backends.onnxruntime.table import integers, op


@op("fold")
def fold(x: Any, *, output_size: Any, kernel: Any, stride: Any, padding: Any, dilation: Any) -> Any:
    strides, pads, gaps = (
        np.broadcast_to(value, len(kernel)).tolist() for value in (stride, padding, dilation)
    )
    return node(
        "Col2Im", x, integers(output_size), integers(kernel), strides=strides, pads=pads * 2, dilations=gaps
    )


@op("roi_align")
def roi_align(x: Any, boxes: Any, images: Any, *, output_size: Any, aligned: bool, **attrs: Any) -> Any:
    return node(
        "RoiAlign",
        x,
        node("Cast", boxes, to=helper.np_dtype_to_tensor_dtype(x.dtype)),
        images,
        output_height=output_size[0],
        output_width=output_size[1],
        coordinate_transformation_mode="half_pixel" if aligned else "output_half_pixel",
        **attrs,
    )


@op("nms")
def nms(boxes: Any, scores: Any, *, iou_threshold: float) -> Any:
    """As one image and one class. Each row of its result names those, and then the box."""
    batched = node("Unsqueeze", boxes, integers(0)), node("Unsqueeze", scores, integers((0, 1)))
    kept = node("NonMaxSuppression", *batched, integers(2**31 - 1), np.array([iou_threshold], np.float32))
    return node("Gather", kept, np.int64(2), axis=1)
