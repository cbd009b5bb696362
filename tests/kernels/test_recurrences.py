"""Chunked and parallel kernels of recurrences, which share no step with the references' loops."""

import numpy as np
import pytest
from harness import backend_with, failures, first_failure, results
from scipy import linalg, special


def single(*arrays):
    return [None if x is None else x.astype(np.float32) for x in arrays]


def chunked_delta_rule(chunk=64, carries=True, divides=False, decays_recall=True, rounds=False):
    """The writes of a chunk solve one triangular system. `rounds` gives each product half-type factors."""

    def kernel(query, key, value, log_decay, beta, state, *, scale):
        def cut(x):
            return x.astype(value.dtype).astype(np.float32) if rounds else x

        q, k, v, g, b = (x.swapaxes(1, 2) for x in single(query, key, value, log_decay, beta))
        q, k = (np.repeat(x, v.shape[1] // max(x.shape[1], 1), axis=1) for x in (q, k))
        s = np.zeros((*v.shape[:2], k.shape[-1], v.shape[-1]), np.float32) if state is None else state.copy()
        out = np.empty_like(v)
        for start in range(0, v.shape[2] * bool(v.size), chunk):
            part = np.s_[:, :, start : start + chunk]
            s, total = s * (carries or not start), np.cumsum(g[part], axis=-1)[..., None]
            between = np.exp(total) / np.exp(total.mT) if divides else np.exp(np.minimum(total - total.mT, 0))
            recalled = k[part] @ cut(s) * (np.exp(total) if decays_recall else 1)
            system = b[part][..., None] * (k[part] @ k[part].mT) * between
            wanted = b[part][..., None] * (v[part] - recalled)
            written = cut(linalg.solve_triangular(system, wanted, 0, True, True, check_finite=False))
            out[part] = (
                q[part] @ cut(s) * np.exp(total) + cut(np.tril(q[part] @ k[part].mT * between)) @ written
            )
            s = s * np.exp(total[:, :, -1:]) + cut(k[part] * between[:, :, -1, :, None]).mT @ written
        return (out.swapaxes(1, 2) * (scale or k.shape[-1] ** -0.5)).astype(value.dtype), s

    return kernel


def parallel_scan(chunk=32, carries=True, skips_gate=False):
    """Doubling within each chunk."""

    def kernel(x, delta, a, b, c, d, z, delta_bias, state, *, delta_softplus):
        u, step, b, c, z = single(x, delta, b, c, z)
        step = step if delta_bias is None else step + delta_bias[:, None]
        step = (np.logaddexp(0, step) if delta_softplus else step)[:, :, None]
        b, c = (np.repeat(y, len(a) // y.shape[1], axis=1) for y in (b, c))
        factors, sums = np.exp(step * a[..., None]), step * u[:, :, None] * b
        h = np.zeros(sums.shape[:3], np.float32) if state is None else state.copy()
        for start in range(0, x.shape[-1], chunk):
            f, s = factors[..., start : start + chunk], sums[..., start : start + chunk]
            for gap in 2 ** np.arange(chunk.bit_length() - 1):
                s[..., gap:] += f[..., gap:] * s[..., :-gap]
                f[..., gap:] *= f[..., :-gap].copy()
            s += f * h[..., None] * (carries or not start)
            h = s[..., -1].copy()
        read, skip = (sums * c).sum(axis=2), 0 if d is None else d[:, None] * u
        gate = 1 if z is None else z * special.expit(z)
        return (read * gate + skip * (1 if skips_gate else gate)).astype(x.dtype), h

    return kernel


def shifting_conv(keeps_state=True):
    """One step at a time, as in decoding."""

    def kernel(x, weight, bias, state, *, activation):
        window = np.zeros((len(x), *weight.shape), x.dtype)
        window[..., 1:] = 0 if state is None else state
        out = np.empty(x.shape, np.float32)
        for step in range(x.shape[-1]):
            window = np.concatenate([window[..., 1:], x[..., step, None]], axis=-1)
            out[..., step] = np.vecdot(*single(window, weight)) + (0 if bias is None else single(bias)[0])
        if not keeps_state:
            window[..., : max(window.shape[-1] - x.shape[-1], 0)] = 0
        return (out * special.expit(out) if activation else out).astype(x.dtype), window[..., 1:].copy()

    return kernel


FAULTY = {
    "a state lost between chunks": (
        "gated_delta_rule/bfloat16/ordinary-chunks",
        chunked_delta_rule(carries=False),
    ),
    "a quotient of decays": ("gated_delta_rule/float32/forgetful", chunked_delta_rule(divides=True)),
    "a recall before the decay": (
        "gated_delta_rule/bfloat16/ordinary",
        chunked_delta_rule(decays_recall=False),
    ),
    "a scan's lost carry": ("selective_scan/bfloat16/vector-tail-67", parallel_scan(carries=False)),
    "a skip that is not gated": ("selective_scan/bfloat16/ordinary", parallel_scan(skips_gate=True)),
    "a short input that clears the state": ("causal_conv1d/bfloat16/vector-tail-1", shifting_conv(False)),
}
SOUND = {
    "gated_delta_rule/float32": (chunked_delta_rule(), None),
    "gated_delta_rule/float16": (chunked_delta_rule(16), None),
    "gated_delta_rule/bfloat16": (chunked_delta_rule(rounds=True), {"intermediates": "bfloat16"}),
    "selective_scan/float32": (parallel_scan(), None),
    "selective_scan/bfloat16": (parallel_scan(4), None),
    "causal_conv1d/float16": (shifting_conv(), None),
}


@pytest.mark.parametrize("fault", FAULTY)
def test_faulty_kernel_is_caught(fault):
    pattern, kernel = FAULTY[fault]
    backend = backend_with(pattern.partition("/")[0], kernel)
    assert first_failure(backend, f"{pattern}/eager/output").outcome == "wrong"


@pytest.mark.parametrize("pattern", SOUND)
def test_sound_kernel_passes(pattern):
    kernel, precision = SOUND[pattern]
    backend = backend_with(pattern.partition("/")[0], kernel, precision=precision)
    found = results(backend, f"{pattern}/ordinary*/eager/output", strict=True)
    assert not failures(found)
    assert {result.outcome for result in found} == {"pass"}
