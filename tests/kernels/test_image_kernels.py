"""Resizing and pooling kernels, sound and with the faults that frameworks have."""

from collections import Counter

import numpy as np
import pytest
from harness import backend_with, outcomes, wide


def linear_resize(dense=False, loses_nan=False, recomputes_factor=False):
    def kernel(x, *, size, scale_factor, mode):
        y = np.nan_to_num(wide(x)) if loses_nan else wide(x)
        for axis, extent in enumerate(x.shape[2:], 2):
            count = size[axis - 2] if size else int(extent * scale_factor[axis - 2])
            step = extent / count if size or recomputes_factor else 1 / scale_factor[axis - 2]
            places = np.clip((np.arange(count) + 0.5) * step - 0.5, 0, extent - 1)
            y = np.swapaxes(y, axis, -1)
            if dense:
                y = y @ np.maximum(1 - np.abs(places - np.arange(extent)[:, None]), 0)
            else:
                low, share = places.astype(int), places % 1
                y = y[..., low] * (1 - share) + y[..., np.minimum(low + 1, extent - 1)] * share
            y = np.swapaxes(y, axis, -1)
        return y.astype(x.dtype)

    return backend_with("resize", kernel)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("fault", "case"),
    [
        ("dense", "special-values-nan"),
        ("dense", "special-values-inf"),
        ("loses_nan", "special-values-nan"),
        ("recomputes_factor", "ordinary-scale-factor-mode=linear"),
    ],
)
def test_a_faulty_resize_is_caught(fault, case, seed):
    check = f"resize/float32/{case}/eager/output"
    # Most samples of so small an image lie beside the NaN, where no result is defined.
    assert outcomes(linear_resize(), check, seed=seed).keys() <= {"pass", "inconclusive"}
    assert outcomes(linear_resize(**{fault: True}), check, seed=seed) == {"wrong": 1}


@pytest.mark.parametrize(("fault", "outcome"), [(None, "pass"), ("undilated", "wrong"), ("lower", "wrong")])
def test_same_padding_counts_the_dilation_and_leans_to_the_end(fault, outcome):
    def max_pool(x, *, kernel, same_padding, dilation):
        for axis, taps in enumerate(kernel, 2):
            x, span = np.swapaxes(x, axis, -1), dilation * (taps - 1) + 1
            covered = (-(-x.shape[-1] // taps) - 1) * taps + (taps if fault == "undilated" else span)
            needed = max(covered - x.shape[-1], 0)
            before = (needed + (fault == "lower")) // 2
            x = np.pad(x, [(0, 0)] * (x.ndim - 1) + [(before, needed - before)], constant_values=-np.inf)
            windows = np.lib.stride_tricks.sliding_window_view(x, span, -1)[..., ::taps, ::dilation]
            x = np.swapaxes(windows.max(-1), axis, -1)
        return x

    check = "max_pool/float32/ordinary-same_padding=true-dilation=2/eager/output"
    assert outcomes(backend_with("max_pool", max_pool), check) == {outcome: 1}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("offsets", "outcome"), [(np.int32, "pass"), (np.int16, "wrong")])
def test_a_pixels_offset_in_16_bits_is_caught(seed, offsets, outcome):
    def grid_sample(x, grid):
        height, width = x.shape[2:]
        places = ((wide(grid) + 1) * [width, height] - 1) / 2
        total = 0
        for corner in np.ndindex(2, 2):
            pixel = np.floor(places) + corner
            offset = (pixel @ [1, width]).astype(int).astype(offsets)
            total = total + wide(x).ravel()[offset] * (1 - np.abs(places - pixel)).prod(-1)
        return total[None].astype(x.dtype)

    check = "grid_sample/float16/long-axis-image/eager/output"
    assert outcomes(backend_with("grid_sample", grid_sample), check, seed=seed) == {outcome: 1}


def grid_sample_with_rounded_coordinates(reads_first_pixel=False):
    def kernel(x, grid):
        extents = np.array(x.shape[:1:-1])
        places = wide(((grid + grid.dtype.type(1)) * (extents / 2).astype(x.dtype)) - grid.dtype.type(0.5))
        total, batch = 0, np.arange(len(x))[:, None, None]
        for corner in np.ndindex(2, 2):
            pixel = np.floor(places) + corner
            inside = ((pixel >= 0) & (pixel < extents)).all(-1, keepdims=True)
            column, row = np.moveaxis(np.where(inside, pixel, 0).astype(int), -1, 0)
            taken, weight = (
                wide(x)[batch, :, row, column],
                (1 - np.abs(places - pixel)).prod(-1, keepdims=True),
            )
            total = total + (taken * inside if reads_first_pixel else np.where(inside, taken, 0)) * weight
        return np.moveaxis(total, -1, 1).astype(x.dtype)

    return backend_with("grid_sample", kernel)


@pytest.mark.parametrize("dtype", ["bfloat16", "float16", "float32"])
def test_a_nan_under_a_tap_that_rounding_adds_or_takes_away_raises_no_alarm(dtype):
    check = f"grid_sample/{dtype}/special-values-nan/eager/output"
    sound, faulty = (
        sum(
            (outcomes(grid_sample_with_rounded_coordinates(fault), check, seed=seed) for seed in seeds),
            Counter(),
        )
        for fault, seeds in ((False, range(12)), (True, range(3)))
    )
    assert set(sound) <= {"pass", "imprecise"}
    assert faulty["wrong"]
