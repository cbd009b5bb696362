from typing import Any

import numpy as np

from ..axes import Array


def longest_segment(data: Array, segment_ids: Array, **_: Any) -> int:
    return int(np.bincount(segment_ids).max(initial=1))
