from typing import Any

import numpy as np

from ..axes import Array
from ..views import strided_places


def most_overlaps(x: Array, **attrs: Any) -> int:
    return int(np.bincount(strided_places(**attrs).ravel()).max(initial=1))
