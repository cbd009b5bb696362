from reference_pages import assert_current


def test_the_support_page_is_current():
    assert_current("support")
