"""Which catalog op each of PyTorch's calls is."""

from optest.record.rules import arrays, elementwise, layers, reductions
from optest.record.rules.table import COMPOSITES, IGNORED, KEPT, NO_OP, RULES, NoSpec, Use, rule_name, use_of

__all__ = [
    "COMPOSITES",
    "IGNORED",
    "KEPT",
    "NO_OP",
    "RULES",
    "NoSpec",
    "Use",
    "arrays",
    "elementwise",
    "layers",
    "reductions",
    "rule_name",
    "use_of",
]
