from typing import Any

import numpy as np

from ..axes import Array, Dims


def _labelling(targets: Array, input_lengths: Array, wanted: Array) -> dict[str, Any]:
    """Each target is cut to what its steps can emit, as two equal labels need a blank between them."""
    needed = np.cumsum(1 + (np.diff(targets, prepend=-1) == 0), axis=1)
    lengths = np.minimum(wanted, (needed <= input_lengths[:, None]).sum(axis=1))
    return {"targets": targets, "input_lengths": input_lengths, "target_lengths": lengths}


def ragged(rng: np.random.Generator, dims: Dims, *, blank: int, **_: Any) -> dict[str, Any]:
    """The last sequence fills the padding."""
    batch, steps, labels = dims["batch"], dims["steps"], dims["labels"]
    if batch * steps * labels > 2**19:
        raise ValueError("the reference holds every state of every step")
    targets = rng.integers(dims["classes"] - 1, size=(batch, labels))
    input_lengths, wanted = (
        rng.integers(steps // 2, steps, batch) + 1,
        rng.integers(labels // 2, labels + 1, batch),
    )
    input_lengths[-1], wanted[-1] = steps, labels
    return _labelling(targets + (targets >= blank), input_lengths, wanted)


def one_label(rng: np.random.Generator, dims: Dims, *, blank: int, **_: Any) -> dict[str, Any]:
    targets = np.full((dims["batch"], dims["labels"]), int(not blank))
    return _labelling(targets, np.full(dims["batch"], dims["steps"]), np.array(dims["labels"]))


def no_labels(rng: np.random.Generator, dims: Dims, **attrs: Any) -> dict[str, Any]:
    made = ragged(rng, dims, **attrs)
    made["target_lengths"][::2] = 0
    return made


def too_few_steps(rng: np.random.Generator, dims: Dims, **attrs: Any) -> dict[str, Any]:
    """No path emits the first target."""
    made = ragged(rng, dims, **attrs)
    made["input_lengths"][0], made["target_lengths"][0] = 1, dims["labels"]
    return made
