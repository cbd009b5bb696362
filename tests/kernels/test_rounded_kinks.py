"""Half-type kernels that round an intermediate across a kink, and faulty ones that must not hide there."""

import ml_dtypes
import numpy as np
import pytest
import torch
from harness import wide

import optest

HALF_TYPES = [np.float16, ml_dtypes.bfloat16]


def largest_row_sum(x):
    return np.abs(x).sum(-1).max()


def check_largest_row_sum(x, picked):
    def vjp(g, x):
        rows = picked(np.abs(wide(x)).sum(-1).astype(x.dtype))
        return (wide(g) * rows[:, None] * np.sign(wide(x))).astype(x.dtype)

    def kernel(x):
        return largest_row_sum(wide(x)).astype(x.dtype)

    return optest.check(kernel, largest_row_sum, x, vjp=vjp)["grad"]


def nearly_tied_rows(dtype, length):
    """The second sum passes the first by a last bit of one term, and the third is a tenth smaller."""
    row = np.tile([1.25, -1.5, 1.75, -1.0], length // 4)
    x = np.stack([row, row[::-1], 0.9 * row])
    x[1, 0] -= float(ml_dtypes.finfo(dtype).eps)
    return x.astype(dtype)


def shared(sums):
    return (sums == sums.max()) / (sums == sums.max()).sum()


@pytest.mark.parametrize("dtype", HALF_TYPES)
@pytest.mark.parametrize("length", [4, 256])
def test_sums_that_round_to_a_tie_may_be_taken_for_one(dtype, length):
    x = nearly_tied_rows(dtype, length)
    assert check_largest_row_sum(x, lambda sums: np.array([0, 1, 0])) == "pass"
    assert check_largest_row_sum(x, shared) == "imprecise"
    assert check_largest_row_sum(x, lambda sums: np.eye(3)[sums.argmax()]) == "imprecise"


@pytest.mark.parametrize("dtype", HALF_TYPES)
@pytest.mark.parametrize("rows", [[0, 0, 1], [0, 3, 0]], ids=["a sum far off", "too large a share"])
def test_a_rounded_tie_excuses_nothing_else(dtype, rows):
    with pytest.raises(AssertionError, match="wrong"):
        check_largest_row_sum(nearly_tied_rows(dtype, 4), lambda sums: np.array(rows))


def test_single_precision_has_no_such_excuse():
    x = nearly_tied_rows(ml_dtypes.bfloat16, 4).astype(np.float32)
    with pytest.raises(AssertionError, match="wrong"):
        check_largest_row_sum(x, lambda sums: np.array([0.5, 0.5, 0]))


def hinge(x, weight, bias):
    return np.maximum(x @ weight + bias, 0)


def hinge_inputs(rows, width):
    rng = np.random.default_rng(0)
    x, weight, bias = (
        torch.tensor(rng.uniform(-1, 1, shape)).bfloat16() for shape in ((rows, width), (width, 8), (8,))
    )
    # In the first row the bias cancels the rounded product, and leaves the exact one's last bits.
    bias[:4] = -(x.double() @ weight.double()).bfloat16()[0, :4]
    return x, weight, bias


@pytest.mark.parametrize(("rows", "width"), [(4, 6), (96, 128)], ids=["differenced", "certified"])
def test_a_rounded_product_may_fall_on_the_other_side_of_a_hinge(rows, width):
    def composite(x, weight, bias):
        return torch.relu((x.double() @ weight.double()).to(x.dtype) + bias)

    def without_a_mask(x, weight, bias):
        z = (x.double() @ weight.double()).to(x.dtype) + bias
        return torch.relu(z) if x.dtype == torch.float64 else z + (torch.relu(z) - z).detach()

    inputs = hinge_inputs(rows, width)
    assert optest.check(composite, hinge, *inputs)["grad"] == "imprecise"
    with pytest.raises(AssertionError, match="grad_"):
        optest.check(without_a_mask, hinge, *inputs)


def test_a_steep_smooth_gradient_gains_no_room():
    x = np.linspace(1, 2, 33).astype(ml_dtypes.bfloat16)

    def vjp(g, x):
        return (1.25 * wide(g) * 4 * wide(x) ** 3).astype(x.dtype)

    with pytest.raises(AssertionError, match="grad_x"):
        optest.check(lambda x: (wide(x) ** 4).astype(x.dtype), lambda x: x**4, x, vjp=vjp)
