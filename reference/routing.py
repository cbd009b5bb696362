"""The router of a mixture of experts: which experts each token picks, and the books kept on that."""

from typing import Any

import numpy as np
from scipy import special

from .activations import softmax, softmax_vjp
from .axes import Array, DType, eps_of, finfo, masked, total

SINGLE_EPS = 2.0**-23
# Kernels add some 1e-20 to a sum of scores before they divide by it, or do not.
_LEAST_SUM = 2.0**-30


def check_ids(ids: Array, experts: int) -> None:
    if ids.ndim != 2 or ((ids < 0) | (ids >= experts)).any():
        raise ValueError(f"expected a row of ids from 0 to {experts - 1} for each token")


def _are_distinct(ids: Array) -> bool:
    return bool((np.diff(np.sort(ids, axis=1), axis=1) > 0).all())


def check_choices(ids: Array, experts: int) -> None:
    """As a router gives them."""
    check_ids(ids, experts)
    if not _are_distinct(ids):
        raise ValueError("a token picks an expert twice")


def _best(scores: Array, k: int) -> Array:
    if scores.ndim != 2 or not 0 < k <= scores.shape[1]:
        raise ValueError("expected a row of at least k scores for each token")
    return np.argsort(-scores, axis=1, stable=True)[:, :k]


def _picked(scores: Array, ids: Array, renormalize: bool = False) -> Any:
    picked = np.take_along_axis(scores, ids, 1)
    return picked / total(picked, 1) if renormalize else picked


def _are_near(got: Array, right: Array, logits: Array, dtype: DType) -> bool:
    """Within the dtype's loose bound, and the rounding of a logit on its way into exp."""
    eps, arithmetic = eps_of(dtype), min(eps_of(dtype), SINGLE_EPS)
    reach = np.abs(logits).max(axis=1, keepdims=True, initial=0, where=np.abs(logits) < 2**10)
    share = 2.5 * eps + 8 * arithmetic * (np.sqrt(logits.shape[1]) + reach)
    return bool((np.abs(got - right) <= share * np.abs(right) + finfo(dtype).tiny).all())


def _other_choice(result: tuple[Array, Array], right_ids: Any, experts: int) -> Array | None:
    """The rows that have a result, unless the ids are the reference's, and so its verdict stands."""
    weights, ids = result
    if not weights.shape == ids.shape == right_ids.shape:
        return None
    rows: Array = ~np.ma.getmaskarray(right_ids)[:, 0]
    check_choices(ids[rows], experts)
    return None if np.array_equal(ids[rows], right_ids[rows]) else rows


def moe_topk_softmax(logits: Array, *, k: int, renormalize: bool) -> tuple[Any, Any]:
    """A row without a finite peak has no probabilities, and kernels route it in many ways."""
    ids, undefined = _best(logits, k), ~np.isfinite(logits.max(axis=1, keepdims=True))
    return masked(_picked(softmax(logits, axis=1), ids, renormalize), undefined), masked(ids, undefined)


def is_moe_topk_softmax(
    result: tuple[Array, Array], logits: Array, *, k: int, renormalize: bool, input_dtype: DType
) -> bool:
    """Experts whose probabilities are equal within rounding may change places."""
    right, right_ids = moe_topk_softmax(logits, k=k, renormalize=renormalize)
    if (rows := _other_choice(result, right_ids, logits.shape[1])) is None:
        return False
    weights, ids, logits, right = (np.asarray(array[rows]) for array in (*result, logits, right))
    scores = softmax(logits, axis=1)
    best = _picked(scores, np.asarray(right_ids[rows]))
    pairs = (_picked(scores, ids), best), (weights, _picked(scores, ids, renormalize))
    return all(_are_near(got, wanted, logits, input_dtype) for got, wanted in pairs)


def moe_topk_softmax_vjp(g: Any, logits: Array, *, k: int, renormalize: bool) -> Any:
    ids, spread = _best(logits, k), np.zeros_like(logits)
    np.put_along_axis(
        spread, ids, softmax_vjp(g[0], _picked(logits, ids), axis=1) if renormalize else g[0], 1
    )
    return spread if renormalize else softmax_vjp(spread, logits, axis=1)


def _ranked_groups(logits: Array, bias: Array, groups: int) -> tuple[Array, Array]:
    """The biased scores by group, and the sum of each group's best two."""
    if logits.ndim != 2 or bias.shape != logits.shape[1:] or len(bias) % groups or len(bias) < 2 * groups:
        raise ValueError("expected a bias for each expert, and equal groups of at least two")
    biased = (special.expit(logits) + bias).reshape(len(logits), groups, len(bias) // groups)
    return biased, np.sort(biased, axis=2)[..., -2:].sum(axis=2)


def _chosen(best: Array, count: int) -> Array:
    chosen = np.zeros((len(best), count), bool)
    np.put_along_axis(chosen, best, True, 1)
    return chosen


def moe_grouped_topk(
    logits: Array, bias: Array, *, k: int, groups: int, kept_groups: int, renormalize: bool, scale: float
) -> tuple[Any, Any]:
    biased, merits = _ranked_groups(logits, bias, groups)
    if k > kept_groups * biased.shape[2]:
        raise ValueError("the kept groups have fewer than k experts")
    kept = _chosen(_best(merits, kept_groups), groups)
    ids = _best(np.where(kept[..., None], biased, -np.inf).reshape(logits.shape), k)
    scores = special.expit(logits)
    undefined = ~np.isfinite(merits).all(axis=1, keepdims=True)
    undefined |= renormalize & (total(_picked(scores, ids), 1) < _LEAST_SUM)
    return masked(scale * _picked(scores, ids, renormalize), undefined), masked(ids, undefined)


def _could_be_picked(ids: Array, biased: Array, merits: Array, kept_groups: int, slack: Any) -> bool:
    """Whether some choice of the best groups has these as its best experts."""
    tokens, groups, members = biased.shape
    ranked = np.pad(-np.sort(-merits, axis=1), [(0, 0), (0, 1)], constant_values=-np.inf)
    needed = (merits > ranked[:, [kept_groups]] + 2 * slack) | _chosen(ids // members, groups)
    flat = biased.reshape(tokens, groups * members)
    passed_over = np.where(_chosen(ids, groups * members), -np.inf, flat).reshape(biased.shape).max(axis=2)
    allowed = merits >= ranked[:, [kept_groups - 1]] - 2 * slack
    allowed &= passed_over <= _picked(flat, ids).min(axis=1, keepdims=True) + slack
    counts_fit = (needed.sum(axis=1) <= kept_groups) & (allowed.sum(axis=1) >= kept_groups)
    return bool(counts_fit.all() and allowed[needed].all())


def is_moe_grouped_topk(
    result: tuple[Array, Array], logits: Array, bias: Array, *, input_dtype: DType, **attrs: Any
) -> bool:
    """A token's experts may come in any order, and scores that are equal within rounding are tied."""
    if (rows := _other_choice(result, moe_grouped_topk(logits, bias, **attrs)[1], len(bias))) is None:
        return False
    weights, ids, logits = (array[rows] for array in (*result, logits))
    biased, merits = _ranked_groups(logits, bias, attrs["groups"])
    slack = 2 * eps_of(input_dtype) * (1 + np.abs(bias).max())
    scores = special.expit(logits)
    defined = total(_picked(scores, ids), 1) >= _LEAST_SUM * attrs["renormalize"]
    right = np.where(defined, attrs["scale"] * _picked(scores, ids, attrs["renormalize"]), weights)
    picked_well = _could_be_picked(ids, biased, merits, attrs["kept_groups"], slack)
    return picked_well and _are_near(weights, right, logits, input_dtype)


def moe_align_block_size(ids: Array, *, num_experts: int, block_size: int) -> tuple[Array, Array]:
    check_ids(ids, num_experts)
    flat = ids.ravel()
    sizes = np.bincount(flat, minlength=num_experts)
    blocks = -(-sizes // block_size)
    padding = blocks * block_size - sizes
    order = np.argsort(flat, stable=True)
    slots = np.full(blocks.sum() * block_size, flat.size, ids.dtype)
    slots[np.arange(flat.size) + (np.cumsum(padding) - padding)[flat[order]]] = order
    return slots, np.repeat(np.arange(num_experts, dtype=ids.dtype), blocks)


def is_moe_align_block_size(result: tuple[Array, Array], ids: Array, **attrs: int) -> bool:
    """An expert's slots may come in any order, before its padding."""
    (slots, experts), (right, right_experts) = result, moe_align_block_size(ids, **attrs)
    owners = np.repeat(right_experts, attrs["block_size"])
    return (
        np.array_equal(experts, right_experts)
        and np.array_equal(slots == ids.size, right == ids.size)
        and np.array_equal(slots[np.lexsort((slots, owners))], right)
    )


def _loads(probabilities: Array, ids: Array) -> Any:
    tokens, experts = probabilities.shape
    check_choices(ids, experts)
    if len(ids) != tokens or not tokens:
        raise ValueError("expected a row of ids for each token, and at least one token")
    return experts * np.bincount(ids.ravel(), minlength=experts) / tokens


def moe_aux_loss(probabilities: Array, ids: Array) -> Any:
    """A kernel may skip an idle expert or multiply by its load of 0, which differ beside a NaN."""
    loads = _loads(probabilities, ids)
    loss = total(loads * total(probabilities, 0, False), None, False) / len(ids)
    return masked(loss, not np.isfinite(probabilities[:, loads == 0]).all())


def moe_aux_loss_vjp(g: Array, probabilities: Array, ids: Array) -> Any:
    return np.broadcast_to(g * _loads(probabilities, ids) / len(ids), probabilities.shape)
