"""The parts of a state-space layer: a short causal convolution, and scans of a state that decays."""

from typing import Any, NamedTuple

import numpy as np

from .activations import sigmoid, silu
from .axes import Array, masked
from .linear_attention import cotangents, in_finite_heads


def _silu_slope(x: Array) -> Any:
    return sigmoid(x) * (1 + x * sigmoid(-x))


def _check_shapes(*pairs: tuple[Array | None, tuple[int, ...]]) -> None:
    for array, shape in pairs:
        if array is not None and array.shape != shape:
            raise ValueError(f"expected the shape {shape}, not {array.shape}")


def convolved(x: Array, weight: Array, bias: Array | None, state: Array | None) -> tuple[Array, Array]:
    """The sums before any activation, and the state followed by x."""
    (batch, channels, steps), (_, taps) = x.shape, weight.shape
    before = batch, channels, taps - 1
    _check_shapes((weight, (channels, taps)), (bias, (channels,)), (state, before))
    history = np.concatenate([np.zeros(before) if state is None else state, x], axis=-1)
    sums = sum(weight[:, tap, None] * history[..., tap : tap + steps] for tap in range(taps))
    return np.asarray(sums if bias is None else sums + bias[:, None]), history


def causal_conv1d(
    x: Array, weight: Array, bias: Array | None, state: Array | None, *, activation: str | None
) -> tuple[Any, Array]:
    """A kernel may skip an absent state or multiply by zeros, which differ under an infinite weight."""
    sums, history = convolved(x, weight, bias, state)
    unsure = ~np.isfinite(weight).all(axis=1, keepdims=True) & (state is None)
    activations: dict[str | None, Any] = {None: np.asarray, "silu": silu}
    return masked(activations[activation](sums), unsure), history[..., x.shape[-1] :]


def causal_conv1d_vjp(
    g: tuple[Array, Array], x: Array, weight: Array, bias: Array | None, state: Array | None, **attrs: Any
) -> tuple[Array | None, ...]:
    (sums, history), steps, taps = convolved(x, weight, bias, state), x.shape[-1], weight.shape[1]
    of_out, of_state = cotangents(g, x, history[..., steps:])
    of_sums = of_out * _silu_slope(sums) if attrs["activation"] else of_out
    of_history, of_weight = np.concatenate([np.zeros(x.shape), of_state], axis=-1), np.empty(weight.shape)
    for tap in range(taps):
        of_history[..., tap : tap + steps] += weight[:, tap, None] * of_sums
        of_weight[:, tap] = np.vecdot(of_sums, history[..., tap : tap + steps]).sum(axis=0)
    return (
        of_history[..., taps - 1 :],
        of_weight,
        None if bias is None else of_sums.sum(axis=(0, 2)),
        None if state is None else of_history[..., : taps - 1],
    )


def scanned(decay: Array, drive: Array, first: Array | None) -> Array:
    """Along the first axis: the first state, and after each step decay·state + drive."""
    states = np.concatenate([np.zeros((1, *drive.shape[1:])) if first is None else first[None], drive])
    for step, factor in enumerate(decay):
        states[step + 1] += factor * states[step]
    return states


def scanned_back(decay: Array, of_states: Array, of_last: Array | None) -> tuple[Array, Array]:
    """The gradients of the drives and of the first state."""
    later = np.concatenate([decay, np.ones((1, *decay.shape[1:]))])[::-1]
    drives = np.concatenate([np.zeros((1, *of_states.shape[1:])), of_states])[::-1]
    totals = scanned(later, drives, of_last)[:0:-1]
    return totals[1:], totals[0]


def linear_recurrence(a: Array, b: Array, state: Array | None) -> Any:
    """A parallel scan multiplies an infinity by a product that may have underflowed."""
    batch, _, channels = a.shape
    _check_shapes((b, a.shape), (state, (batch, channels)))
    out = scanned(a.swapaxes(0, 1), b.swapaxes(0, 1), state)[1:].swapaxes(0, 1)
    # A kernel may skip an absent state, or multiply the first decay by its zero.
    return masked(out, np.isinf(out) | (~np.isfinite(a[:, :1]) & (state is None)))


def linear_recurrence_vjp(g: Array, a: Array, b: Array, state: Array | None) -> tuple[Array | None, ...]:
    earlier = scanned(a.swapaxes(0, 1), b.swapaxes(0, 1), state)[:-1]
    of_b, of_state = scanned_back(a.swapaxes(0, 1), g.swapaxes(0, 1), None)
    return (of_b * earlier).swapaxes(0, 1), of_b.swapaxes(0, 1), None if state is None else of_state


class Selective(NamedTuple):
    """The inputs of a selective scan."""

    x: Array
    delta: Array
    a: Array
    b: Array
    c: Array
    d: Array | None
    z: Array | None
    delta_bias: Array | None
    state: Array | None


class Scan(NamedTuple):
    """Its stages, as (steps, batch, channels, states) or as x."""

    shifted: Array
    step: Array
    decay: Array
    b: Array
    c: Array
    states: Array
    ungated: Array


def _steps_first(x: Array) -> Array:
    return np.moveaxis(x, -1, 0)[..., None]


def scan_of(given: Selective, delta_softplus: bool) -> Scan:
    x, delta, a, b, c, d, z, delta_bias, state = given
    (batch, channels, steps), (_, groups, size, _) = x.shape, b.shape
    _check_shapes((delta, x.shape), (z, x.shape), (d, (channels,)), (delta_bias, (channels,)))
    _check_shapes((b, (batch, groups, size, steps)), (c, b.shape), (state, (batch, channels, size)))
    _check_shapes((a, (channels, size)), (a, (channels // groups * groups, size)))
    shifted = delta if delta_bias is None else delta + delta_bias[:, None]
    step = _steps_first(np.logaddexp(0, shifted) if delta_softplus else shifted)
    b, c = (np.repeat(np.moveaxis(grouped, -1, 0), channels // groups, axis=2) for grouped in (b, c))
    decay = np.exp(step * a)
    states = scanned(decay, step * _steps_first(x) * b, state)
    read = np.moveaxis(np.vecdot(states[1:], c), 0, -1)
    return Scan(shifted, step, decay, b, c, states, read if d is None else read + d[:, None] * x)


def _results(given: Selective, delta_softplus: bool) -> tuple[Array, Array]:
    if not delta_softplus and (given.delta < 0).any():
        raise ValueError("a step back in time makes the state grow without bound")
    scan = scan_of(given, delta_softplus)
    return scan.ungated if given.z is None else scan.ungated * silu(given.z), scan.states[-1]


def selective_scan(*inputs: Any, delta_softplus: bool) -> tuple[Any, Any]:
    """A parallel scan multiplies an infinity by a product that may have underflowed."""
    out, state = _results(Selective(*inputs), delta_softplus)
    return masked(out, np.isinf(out)), masked(state, np.isinf(state))


def selective_scan_vjp(g: tuple[Array, Array], *inputs: Any, delta_softplus: bool) -> Selective:
    x, _, a, b, _, d, z, delta_bias, state = given = Selective(*inputs)
    scan = scan_of(given, delta_softplus)
    of_out, of_last = cotangents(g, x, scan.states[0])
    of_read = of_out if z is None else of_out * silu(z)
    of_drive, of_state = scanned_back(scan.decay, _steps_first(of_read) * scan.c, of_last)
    of_exponent, of_product = of_drive * scan.states[:-1] * scan.decay, np.vecdot(of_drive, scan.b)
    of_step = np.moveaxis(np.vecdot(of_exponent, a), 0, -1) + np.moveaxis(of_product, 0, -1) * x
    of_delta = of_step * sigmoid(scan.shifted) if delta_softplus else of_step

    def over_groups(gradient: Array) -> Array:
        grouped = gradient.reshape(*gradient.shape[:2], b.shape[1], len(a) // b.shape[1], b.shape[2])
        return np.asarray(np.moveaxis(grouped.sum(axis=3), 0, -1))

    return Selective(
        np.moveaxis(of_product * scan.step[..., 0], 0, -1) + (0 if d is None else of_read * d[:, None]),
        of_delta,
        (of_exponent * scan.step).sum(axis=(0, 1)),
        over_groups(of_drive * scan.step * _steps_first(x)),
        over_groups(_steps_first(of_read) * scan.states[1:]),
        None if d is None else (of_read * x).sum(axis=(0, 2)),
        None if z is None else of_out * scan.ungated * _silu_slope(z),
        None if delta_bias is None else of_delta.sum(axis=(0, 2)),
        None if state is None else of_state,
    )


def as_one_step(*inputs: Any) -> Selective:
    given = Selective(*inputs)
    stepwise = {name: getattr(given, name) for name in ("x", "delta", "b", "c", "z")}
    return given._replace(**{name: x[..., None] for name, x in stepwise.items() if x is not None})


def selective_state_update(*inputs: Any, delta_softplus: bool) -> tuple[Array, Array]:
    out, state = _results(as_one_step(*inputs), delta_softplus)
    return out[..., 0], state


def by_channel(*inputs: Any) -> Selective:
    """Heads as channels that share their delta, a, d and delta_bias."""
    x, delta, a, b, c, d, z, delta_bias, state = Selective(*inputs)
    batch, steps, heads, depth = x.shape
    _check_shapes(
        (z, x.shape), (a, (heads // b.shape[2] * b.shape[2],)), (state, (batch, heads, depth, b.shape[3]))
    )

    def shared(array: Any) -> Any:
        return None if array is None else np.repeat(array, depth, axis=-1)

    def flat(array: Any) -> Any:
        return None if array is None else array.reshape(batch, steps, heads * depth).mT

    return Selective(
        flat(x),
        shared(delta).mT,
        np.repeat(shared(a)[:, None], b.shape[3], axis=1),
        np.moveaxis(b, 1, -1),
        np.moveaxis(c, 1, -1),
        shared(d),
        flat(z),
        shared(delta_bias),
        None if state is None else state.reshape(batch, heads * depth, b.shape[3]),
    )


def by_head(out: Array, state: Array, x: Array) -> tuple[Array, Array]:
    return out.mT.reshape(x.shape), state.reshape(len(x), *x.shape[2:], state.shape[-1])


def ssd_chunk_scan(*inputs: Any, delta_softplus: bool) -> tuple[Any, Any]:
    given = Selective(*inputs)
    out, state = by_head(*_results(by_channel(*inputs), delta_softplus), given.x)
    b, c = (np.repeat(x, len(given.a) // x.shape[2], axis=2) for x in (given.b, given.c))
    return in_finite_heads(out, state, given.x, given.delta, b, c)


def ssd_chunk_scan_vjp(g: tuple[Array, Array], *inputs: Any, delta_softplus: bool) -> Selective:
    x, size = inputs[0], inputs[3].shape[3]
    batch, steps, heads, depth = x.shape
    of_out, of_state = cotangents(g, x, np.empty((batch, heads, depth, size)))
    flat = of_out.reshape(batch, steps, heads * depth).mT, of_state.reshape(batch, heads * depth, size)
    of = selective_scan_vjp(flat, *by_channel(*inputs), delta_softplus=delta_softplus)

    def shared(gradient: Any) -> Any:
        return None if gradient is None else gradient.reshape(*gradient.shape[:-1], heads, depth).sum(axis=-1)

    return Selective(
        of.x.mT.reshape(x.shape),
        shared(of.delta.mT),
        shared(of.a.sum(axis=1)),
        np.moveaxis(of.b, -1, 1),
        np.moveaxis(of.c, -1, 1),
        shared(of.d),
        None if of.z is None else of.z.mT.reshape(x.shape),
        shared(of.delta_bias),
        None if of.state is None else of.state.reshape(of_state.shape),
    )
