import pytest
from reference_pages import PAGES, assert_current


@pytest.mark.parametrize("page", sorted(PAGES.keys() - {"support"}))
def test_a_generated_page_is_current(page):
    assert_current(page)
