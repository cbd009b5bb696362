"""`user_defined_grads` and `user_defined_grad_outputs`, as a case's own cotangents and gradients."""

import dataclasses
from collections.abc import Sequence

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.errors import Fault
from optest.model import Case, Op
from optest.oracle.formats import right_dtypes
from optest.oracle.literals import literal_expectation
from optest.oracle.subject import Subject
from optest.values import Value, leaves, owners, with_leaves


def with_written_gradients(
    op: Op,
    case: Case,
    asked: Sequence[int],
    used: Sequence[int],
    gradients: Sequence[Array] | None,
    cotangents: Sequence[Array] | None,
) -> Case:
    """As in Paddle, gradients without cotangents are those of the average of the outputs' means."""
    if (gradients is None and cotangents is None) or not dtypes.DTYPES[case.dtype].inexact:
        return case
    outputs = Subject(op, case).outputs if op.reference else literal_expectation(op, case).outputs
    arrays, positions = leaves(outputs), owners(outputs)
    chosen = [
        leaf for p in used for leaf, at in enumerate(positions) if at == p and dtypes.of(arrays[leaf]).inexact
    ]
    # The mean's own 1/size would underflow in float16, so there the whole loss is scaled up.
    underflows = cotangents is None and case.dtype == "float16"
    scale = len(chosen) * max((arrays[leaf].size for leaf in chosen), default=1) if underflows else 1
    if cotangents is None:
        weights = [
            np.full(arrays[leaf].shape, scale / len(chosen) / max(arrays[leaf].size, 1)) for leaf in chosen
        ]
    else:
        weights = list(cotangents)
    if [w.shape for w in weights] != [arrays[leaf].shape for leaf in chosen]:
        raise Fault("user_defined_grad_outputs needs one array for each output, of that output's shape")

    dense = []
    for leaf, (array, at) in enumerate(zip(arrays, positions, strict=True)):
        name = right_dtypes(op, case, op.outputs[at], dtypes.of(dtypes.widen(array)))[0]
        weight = weights[chosen.index(leaf)] if leaf in chosen else np.zeros(array.shape)
        dense.append(dtypes.DTYPES.get(name, dtypes.of(array)).cast(weight))
    structured: tuple[Value, ...] = tuple(
        value if any(dtypes.of(array).inexact for array in leaves([value])) else None
        for value in with_leaves(outputs, dense)
    )
    if gradients is None:
        return dataclasses.replace(case, cotangents=structured)

    order = [leaf for p in asked for leaf, at in enumerate(owners(case.inputs)) if at == p]
    wanted = [leaf for leaf in order if owners(case.inputs)[leaf] in case.wrt]
    written = list(gradients)
    if len(written) not in (len(order), len(wanted)):
        raise Fault(f"user_defined_grads has {len(written)} arrays, for {len(wanted)} inputs to check")
    by_leaf = dict(zip(order if len(written) == len(order) else wanted, written, strict=True))
    for leaf in wanted:
        if by_leaf[leaf].shape != leaves(case.inputs)[leaf].shape:
            raise Fault(
                f"a gradient in user_defined_grads has the shape {by_leaf[leaf].shape}, unlike its input"
            )
    tolerance = case.policy.written_gradients or case.policy.gradients
    if tolerance and tolerance.atol:
        tolerance = dataclasses.replace(
            tolerance, atol=tolerance.atol * scale, atol_below=tolerance.atol_below * scale
        )
    literal = tuple(dtypes.widen(by_leaf[leaf]) * scale for leaf in sorted(wanted))
    case = dataclasses.replace(case, cotangents=structured, literal_grads=literal)
    return case.allowing(written_gradients=tolerance)
