"""Ops on images and on boxes."""

from typing import Any

import paddle
from paddle.nn import functional
from paddle.vision import ops

from optest.backends.declining import only_if
from optest.backends.paddle.table import listed, op

op("pixel_unshuffle")(lambda x, *, factor: functional.pixel_unshuffle(x, factor))
op("nms")(lambda boxes, scores, *, iou_threshold: ops.nms(boxes, iou_threshold, scores))


@op("fold")
def fold(x: Any, *, output_size: Any, kernel: Any, stride: Any, padding: Any, dilation: Any) -> Any:
    only_if(len(output_size) == 2, "it takes only two spatial axes")
    return functional.fold(x, *map(listed, (output_size, kernel, stride, padding, dilation)))


@op("max_pool_with_indices", conventions={"any_index_dtype"})
def max_pool_with_indices(x: Any, *, kernel: Any, stride: Any, padding: Any, ceil_mode: bool) -> Any:
    pool = getattr(functional, f"max_pool{len(kernel)}d")
    return pool(x, listed(kernel), listed(stride), listed(padding), return_mask=True, ceil_mode=ceil_mode)


# It takes a count for each image, which cannot state an image out of range.
@op("roi_align", conventions={"undefined_indices"})
def roi_align(x: Any, boxes: Any, images: Any, *, sampling_ratio: int, **attrs: Any) -> Any:
    only_if(paddle.in_dynamic_mode(), "the count of each image's boxes comes from their values")
    numbers = images.tolist()
    only_if(numbers == sorted(numbers), "it takes the boxes of each image together")
    counts = paddle.to_tensor([numbers.count(image) for image in range(x.shape[0])], "int32")
    return ops.roi_align(x, boxes.astype(x.dtype), counts, sampling_ratio=sampling_ratio or -1, **attrs)
