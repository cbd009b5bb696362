"""The experts of a mixture: their products, and the moving of tokens to them and back."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from .axes import Array, DType
from .fused_products import gated_mlp_vjp, in_any_order, unmasked_mlp
from .routing import check_choices, check_ids


def slots_by_expert(ids: Array) -> Iterator[tuple[int, Array, Array]]:
    """Each expert that is picked, with the tokens that pick it and the slots in which they do."""
    for expert in np.unique(ids):
        tokens, slots = np.nonzero(ids == expert)
        yield int(expert), tokens, slots


def _ranges(x: Array, weight: Array, group_sizes: Array) -> list[slice]:
    if x.ndim != 2 or weight.ndim != 3 or weight.shape[:2] != (*group_sizes.shape, x.shape[1]):
        raise ValueError("expected a size and a matrix for each group")
    if (group_sizes < 0).any() or group_sizes.sum() != len(x):
        raise ValueError("the sizes of the groups must add up to the rows")
    return [slice(end - size, end) for size, end in zip(group_sizes, np.cumsum(group_sizes), strict=True)]


def grouped_matmul(x: Array, weight: Array, group_sizes: Array) -> Any:
    out = np.zeros((len(x), weight.shape[-1]))
    for group, rows in enumerate(_ranges(x, weight, group_sizes)):
        out[rows] = x[rows] @ weight[group]
    return out


def grouped_matmul_vjp(g: Array, x: Array, weight: Array, group_sizes: Array) -> Any:
    of_weight = np.array([x[rows].T @ g[rows] for rows in _ranges(x, weight, group_sizes)])
    return grouped_matmul(g, weight.mT, group_sizes), of_weight.reshape(weight.shape)


def gather_matmul(x: Array, weight: Array, ids: Array, bias: Array | None) -> Any:
    experts, depth, width = weight.shape
    check_ids(ids, experts)
    if x.shape != (len(ids), depth) or (bias is not None and bias.shape != (experts, width)):
        raise ValueError("expected a row of ids for each token, and a matrix and a bias for each expert")
    out = np.zeros((*ids.shape, width))
    for expert, tokens, slots in slots_by_expert(ids):
        out[tokens, slots] = x[tokens] @ weight[expert]
    return out if bias is None else out + bias[ids]


def gather_matmul_vjp(g: Array, x: Array, weight: Array, ids: Array, bias: Array | None) -> Any:
    by_slot, of_weight = np.zeros((*ids.shape, x.shape[1])), np.zeros_like(weight)
    of_bias = np.zeros(weight.shape[::2])
    for expert, tokens, slots in slots_by_expert(ids):
        own = g[tokens, slots]
        by_slot[tokens, slots] = own @ weight[expert].T
        of_weight[expert], of_bias[expert] = x[tokens].T @ own, own.sum(axis=0)
    return by_slot.sum(axis=1), of_weight, None if bias is None else of_bias


def expert_layers(gate_up: Array, down: Array, expert: int) -> tuple[Array, Array, Array]:
    gate, up = np.split(gate_up[expert], 2)
    return gate, up, down[expert]


def fused_moe(
    x: Array, gate_up: Array, down: Array, ids: Array, weights: Array, *, activation: str, input_dtype: DType
) -> Any:
    experts, hidden, inner = down.shape
    check_choices(ids, experts)
    if (x.shape, gate_up.shape, weights.shape) != (
        (len(ids), hidden),
        (experts, 2 * inner, hidden),
        ids.shape,
    ):
        raise ValueError("expected a weight for each id, and gate, up and down matrices for each expert")
    out = np.zeros_like(x)
    for expert, tokens, slots in slots_by_expert(ids):
        own = unmasked_mlp(x[tokens], *expert_layers(gate_up, down, expert), activation)
        out[tokens] += weights[tokens, slots, None] * own
    return in_any_order(out, input_dtype, x, gate_up, down, weights)


def fused_moe_vjp(
    g: Array, x: Array, gate_up: Array, down: Array, ids: Array, weights: Array, *, activation: str
) -> Any:
    of_x, of_gate_up, of_down, of_weights = map(np.zeros_like, (x, gate_up, down, weights))
    for expert, tokens, slots in slots_by_expert(ids):
        layers, share = expert_layers(gate_up, down, expert), weights[tokens, slots, None]
        own = gated_mlp_vjp(g[tokens] * share, x[tokens], *layers, activation=activation)
        of_x[tokens] += own[0]
        of_gate_up[expert], of_down[expert] = np.concatenate(own[1:3]), own[3]
        of_weights[tokens, slots] = (g[tokens] * unmasked_mlp(x[tokens], *layers, activation)).sum(axis=1)
    return of_x, of_gate_up, of_down, of_weights


def _is_permutation(places: Array) -> bool:
    return np.array_equal(np.sort(places, axis=None), np.arange(places.size))


def moe_permute(x: Array, ids: Array, *, num_experts: int) -> tuple[Array, Array, Array]:
    check_choices(ids, num_experts)
    if x.ndim != 2 or len(x) != len(ids):
        raise ValueError("expected a row of ids for each token")
    order = np.argsort(ids, axis=None, stable=True)
    sizes = np.bincount(ids.ravel(), minlength=num_experts)
    return x[order // max(ids.shape[1], 1)], np.argsort(order).reshape(ids.shape), sizes


def is_moe_permute(result: tuple[Array, ...], x: Array, ids: Array, *, num_experts: int) -> bool:
    """An expert's tokens may come in any order, as they do from atomic counters."""
    rows, places, sizes = result
    right_rows, right_places, right_sizes = moe_permute(x, ids, num_experts=num_experts)
    return (
        rows.shape == right_rows.shape
        and _is_permutation(places)
        and np.array_equal(np.sort(ids, axis=None)[places], ids)
        and np.array_equal(rows[places], right_rows[right_places], equal_nan=True)
        and np.array_equal(sizes, right_sizes)
    )


def moe_permute_vjp(g: Any, x: Array, ids: Array, *, num_experts: int) -> Any:
    return g[0][moe_permute(x, ids, num_experts=num_experts)[1]].sum(axis=1)


def permuted_cotangent(g: Any, result: tuple[Array, ...], x: Array, ids: Array, *, num_experts: int) -> Any:
    """Each slot's cotangent goes to the row that the kernel chose for it."""
    moved, places = np.array(g[0]), result[1]
    if _is_permutation(places):
        moved[places] = g[0][moe_permute(x, ids, num_experts=num_experts)[1]]
    return moved, None, None


def moe_unpermute(rows: Array, places: Array, weights: Array | None) -> Any:
    weights = np.ones(places.shape) if weights is None else weights
    if rows.ndim != 2 or places.ndim != 2 or weights.shape != places.shape:
        raise ValueError("expected a place and a weight for each slot of each token")
    if len(rows) != places.size or not _is_permutation(places):
        raise ValueError("the places must name each row once")
    return (weights[..., None] * rows[places]).sum(axis=1)


def moe_unpermute_vjp(g: Array, rows: Array, places: Array, weights: Array | None) -> Any:
    of_rows = np.zeros_like(rows)
    of_rows[places] = g[:, None] * (1 if weights is None else weights[..., None])
    return of_rows, None if weights is None else (g[:, None] * rows[places]).sum(axis=-1)
