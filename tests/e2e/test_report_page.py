"""The HTML report, in Chromium."""

import math
import shutil

import pytest
from harness import backend_with, result, results, write_results
from playwright.sync_api import sync_playwright

from optest.cli import main
from optest.dtypes import DTYPES
from optest.ids import MODES

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = [
    pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH"),
    pytest.mark.xdist_group("browser"),
]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def open_report(browser, tmp_path):
    page, troubles = browser.new_page(), []
    page.on("pageerror", troubles.append)
    page.on("console", lambda message: troubles.append(message.text))
    page.on("request", lambda request: request.url.endswith("report.html") or troubles.append(request.url))

    def open_(found):
        main(["report", str(write_results(tmp_path / "r.jsonl", found)), "-o", str(tmp_path / "report.html")])
        page.goto((tmp_path / "report.html").as_uri())
        return page

    yield open_
    page.close()
    assert troubles == []


def rows(page):
    return page.locator("tbody th").all_inner_texts()


def test_from_the_matrix_to_a_failure_and_its_plot(open_report):
    [wrong] = results(backend_with("exp", lambda x: x.copy()), "exp/float32/ordinary/eager/output")
    failing = result(
        wrong.id, "wrong", message=wrong.message, samples=wrong.samples, rerun=f"optest run {wrong.id}"
    )
    page = open_report(
        [
            failing,
            result("exp/float64/ordinary/eager/output"),
            result("sum/float16/long-axis/eager/output", "crash", known="It is listed."),
            result("tanh/float32/ordinary/eager/output"),
            result("tanh/float32/ordinary/prim/output", "unsupported", message="no prim mode"),
            result("relu/float32/ordinary/eager/output", backend="other"),
        ]
    )
    assert rows(page) == ["exp", "sum", "tanh"]
    page.wait_for_selector("svg .bound")
    assert page.locator("svg circle.beyond").count() == sum(point[3] for point in wrong.samples[1]) > 10
    assert f"optest run {wrong.id}" in page.inner_text("#details")
    page.click("button.known")
    page.wait_for_selector("text=Known: It is listed.")
    page.select_option("#show", "failing")
    assert rows(page) == ["exp"]
    page.select_option("#show", "all")
    page.select_option("#dtype", "float32")
    page.fill("#op", "TA")
    assert rows(page) == ["tanh"]
    page.click("#modes >> text=prim")
    page.click("button.untested")
    assert "no prim mode" in page.inner_text("#details")
    page.fill("#op", "")
    page.click("#backends >> text=other")
    assert rows(page) == ["relu"]


def test_names_and_messages_stay_text(open_report):
    markup = "<b>bold<!--<script> @SCRIPT@ $&"
    points = ((math.nan, math.inf, 0.0, True), (-1.7e308, 0.0, 0.0, False), (5e-324, 1.7e308, 1e-300, True))
    fields = dict.fromkeys(("backend", "known", "rerun", "stack"), markup) | {
        "message": "</script><b>shut</b>"
    }
    page = open_report([result("/".join([markup] * 5), "wrong", samples=(markup, points), **fields)])
    page.click("button.known")
    page.wait_for_selector("svg")
    assert (rows(page), page.locator("b").count(), page.locator("script").count()) == ([markup], 0, 2)
    assert "</script><b>shut</b>" in page.inner_text("#details")
    assert "NaN" not in "".join(
        page.locator("circle").evaluate_all(
            "all => all.map(c => c.getAttribute('cx') + c.getAttribute('cy'))"
        )
    )


def test_a_large_run_draws_only_what_is_shown(open_report):
    ids = [
        f"op{n}/{dtype}/ordinary/{mode}/output" for n in range(260) for dtype in DTYPES for mode in MODES[:2]
    ]
    found = [result(id, backend=f"b{n}") for n in range(5) for id in ids]
    page = open_report(
        [*found, *(result(f"op7/bool/case{n}/eager/grad", "wrong", backend="b3") for n in range(120))]
    )
    assert (page.locator("td button").count(), page.locator("details").count()) == (260 * len(DTYPES), 50)
    page.click("text=Show more")
    assert page.locator("details").count() == 100


def test_an_empty_run_says_so(open_report):
    assert "no results" in open_report([]).inner_text("#totals")
