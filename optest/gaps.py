"""Why something was not checked. The summary follows each of these with the ops that it holds for."""

NO_OP = "no kernel for"
NO_SPEC = "no catalog op for"
PARTLY_RECORDED = "the recording leaves out some calls, or a part of each, of"
NO_DTYPE = "no kernel in some dtypes for"
NO_BACKWARD_DTYPE = "no gradient in some dtypes for"
NO_GRADIENT = "no gradient for"
NOTHING_TO_CHECK = "no derivative exists for"
"""The summary leaves this one out."""
ENOUGH_FAILURES = "so many crossed gradients failed that the rest were left out for"
NO_ROOM = "results that do not fit the input that they replace were left out for"
NO_SEED = "the same draw was not asked of a kernel without `seed`, for"
CONTESTED = "input that only some frameworks take is rejected by"


def not_taken(attribute: str) -> str:
    return f"{attribute} not taken by"


def no_verdict(inputs: str) -> str:
    return f"no verdict on {inputs} for"


def declined(reason: str) -> str:
    """Without the particulars that follow a colon."""
    return f'"{reason.partition(": ")[0].rstrip(".")}" for'


def outside(dim: str) -> str:
    return f"extents of {dim} that it does not take were left out for"


def larger_than(elements: int) -> str:
    return f"cases of over {elements:,} elements were left out for"
