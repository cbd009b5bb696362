from fnmatch import fnmatchcase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from optest.errors import BadInput
from optest.ids import Pattern, attr_suffix

ID = ("softmax", "float16", "long-axis-70000", "graph", "grad")


@pytest.mark.parametrize(
    ("pattern", "matches"),
    [
        ("softmax", True),
        ("soft", False),
        ("*/float16", True),
        ("*/*/long-axis*", True),
        ("*/*/long-axis", False),
        ("*/*/*/graph/output", False),
        ("softmax*grad", False),
        ("s?ftmax", False),
        ("/".join(ID), True),
    ],
)
def test_matching(pattern, matches):
    assert Pattern.parse(pattern).matches(ID) is matches


@pytest.mark.parametrize("pattern", ["", "a//b", "a/*/c/*/*/f", "*/float31", "*/*/*/lazy"])
def test_malformed_pattern_is_refused(pattern):
    with pytest.raises(BadInput):
        Pattern.parse(pattern)


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("ab.+*", min_size=1, max_size=8), st.text("ab.+", max_size=8))
def test_a_star_is_the_only_wildcard(pattern, word):
    assert Pattern.parse(pattern).matches([word]) == fnmatchcase(word, pattern)


def test_attribute_values_need_no_quoting():
    attrs = {"scale": 0.25, "axis": (0, -1), "none": (), "flag": True, "mode": "a b/c", "tol": None}
    assert attr_suffix(attrs) == "-scale=0.25-axis=0,-1-none=empty-flag=true-mode=a-b-c-tol=none"
