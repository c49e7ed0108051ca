from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from benchmarks import driver

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")  # no longer, since Playwright's event loop keeps others out
def browser():
    if not driver.CHROMIUM:
        pytest.skip("No chromium, chromium-browser or google-chrome on PATH.")
    with driver.chromium() as launched:
        yield launched


@pytest.fixture(scope="package")
def server():
    with driver.serve() as running:
        yield running


@contextmanager
def watched_page(browser, **options):
    """The test fails if a script throws or anything is asked of another host."""
    home, faults = ("http://127.0.0.1:", "blob:", "data:"), []
    with driver.new_page(browser, **options) as page:
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", lambda asked: asked.url.startswith(home) or faults.append(asked.url))
        yield page
    assert not faults


@pytest.fixture
def blank_page(browser):
    with watched_page(browser) as page:
        yield page


@pytest.fixture(scope="module")
def shared_page(browser):
    with watched_page(browser) as page:
        yield page


@pytest.fixture
def visit(blank_page):
    def open_page(url, script=""):
        blank_page.add_init_script(script)
        blank_page.goto(url)
        driver.settle(blank_page)
        return blank_page

    return open_page
