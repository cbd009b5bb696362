from typing import Any

import numpy as np

from ..activations import silu
from ..axes import Array, norm
from ..state_space import Selective, as_one_step, by_channel, by_head, scan_of, scanned, ssd_chunk_scan_vjp
from .linear_attention import CHUNK


def taps(x: Array, weight: Array, *_: Any, **__: Any) -> int:
    return int(weight.shape[1] + 1)


def steps(a: Array, *_: Any) -> int:
    return int(a.shape[1])


def _sizes(decay: Array, drive: Array, first: Array | None) -> Array:
    """Of all the terms that a state sums, as a scan may add them in any order."""
    return np.sqrt(scanned(decay**2, drive**2, None if first is None else first**2))


def recurrence_hidden(a: Array, b: Array, state: Array | None) -> Array:
    return _sizes(a.swapaxes(0, 1), b.swapaxes(0, 1), state)[1:].swapaxes(0, 1)


def scan_terms(x: Array, delta: Array, a: Array, *_: Any, **__: Any) -> int:
    return int(a.shape[1] + (x.shape[2] if x.ndim > 2 else 1))


def ssd_terms(x: Array, delta: Array, a: Array, b: Array, *_: Any, **__: Any) -> int:
    return int(x.shape[1] + b.shape[3])


def scan_hidden(*inputs: Any, delta_softplus: bool) -> tuple[Array, Array]:
    given = Selective(*inputs)
    scan = scan_of(given, delta_softplus)
    sizes = _sizes(scan.decay, scan.step * np.moveaxis(given.x, -1, 0)[..., None] * scan.b, given.state)
    read = np.moveaxis(norm(sizes[1:] * scan.c, -1, False), 0, -1)
    return read if given.z is None else read * silu(given.z), sizes[-1]


def update_hidden(*inputs: Any, delta_softplus: bool) -> tuple[Array, Array]:
    out, state = scan_hidden(*as_one_step(*inputs), delta_softplus=delta_softplus)
    return out[..., 0], state


def ssd_hidden(*inputs: Any, delta_softplus: bool) -> tuple[Array, Array]:
    return by_head(*scan_hidden(*by_channel(*inputs), delta_softplus=delta_softplus), inputs[0])


def ssd_hidden_grad(g: tuple[Array, Array], *inputs: Any, delta_softplus: bool) -> tuple[Any, ...]:
    """An exponent's gradient is a running sum of the outputs' terms less those of x, which mostly cancel."""
    given = Selective(*inputs)
    terms = norm(given.x * ssd_chunk_scan_vjp(g, *inputs, delta_softplus=delta_softplus).x, (1, 3), False)
    count, step = given.x.shape[1], np.abs(given.delta).max(initial=0) + 1
    of_exponent = terms * (min(CHUNK, count) / max(count, 1)) ** 0.5
    summed = norm(of_exponent, 0, False) * count**0.5
    sizes = {"delta": of_exponent[:, None] * given.a, "a": summed * step, "delta_bias": summed * given.a}
    return tuple(sizes.get(name, np.zeros(())) for name, x in given._asdict().items() if x is not None)
