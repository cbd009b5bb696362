"""Holds the manual's generated pages to the code."""

import runpy

from harness import ROOT

_GENERATOR = runpy.run_path(str(ROOT / "ci/reference_pages.py"))
PAGES = _GENERATOR["PAGES"]


def assert_current(page):
    written = (ROOT / f"docs/{page}.md").read_text(encoding="utf-8").splitlines()
    assert written == _GENERATOR["text_of"](page).splitlines(), f"Run: python ci/reference_pages.py {page}"
