"""What a case is there for. The engine decides by these, and a case's name is only a label."""

from enum import Flag, auto


class Trait(Flag):
    NONE = 0

    PLAIN = auto()
    """Ordinary values in a usual shape."""
    BASIC = auto()
    """The first plain case of an op, from which others are derived."""
    WRITTEN = auto()
    """An author wrote it."""

    ATTRIBUTE = auto()
    """An attribute has another value than its usual one."""
    PAIR = auto()
    """Two have."""
    SHAPE = auto()
    """Its shapes, layouts or choice of tensors differ from most cases', so it needs a graph of its own."""
    OTHER_AXIS = auto()
    """It works along an outer axis, or on the whole array."""
    PARTIAL = auto()
    """Only some gradients are asked for, or only some outputs have a cotangent."""
    LONG = auto()
    """An axis is long."""
    STALLS = auto()
    """So many terms meet that a sum in a half type stalls."""
    TAIL = auto()
    """Its length meets both a vector loop and its scalar tail."""
    CROSSED = auto()
    """A row of the covering array over sizes, layouts, values, attributes and optional inputs."""
    SAMPLE = auto()
    """A random op makes so many draws in it that a small bias shows."""
    PROMOTED = auto()
    """Its operands have two dtypes, and the case's is that of the result."""

    SPECIAL = auto()
    """Hard values that programs meet: zeros, ties, masks, NaN, infinity, large or small magnitudes."""
    EXTREME = auto()
    """Values at the ends of a dtype's range."""
    ORDER = auto()
    """Its values test how elements are compared."""
    BEND = auto()
    """A formula has a case of its own at its values, or an exponential overflows there."""
    NARROW_INDICES = auto()
    STRAY_INDEX = auto()
    """An index is out of range."""

    @classmethod
    def of_changes(cls, count: int) -> "Trait":
        """For a case that changes so many attributes."""
        return (cls.NONE, cls.ATTRIBUTE, cls.ATTRIBUTE | cls.PAIR)[min(count, 2)]

    def names(self) -> tuple[str, ...]:
        return tuple(name.lower() for name, trait in Trait.__members__.items() if trait and trait in self)
