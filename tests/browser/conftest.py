import pytest

from benchmarks import driver


@pytest.fixture(scope="package")
def browser():
    if not driver.CHROMIUM:
        pytest.skip("No chromium, chromium-browser or google-chrome on PATH.")
    with driver.chromium() as launched:
        yield launched


@pytest.fixture(scope="package")
def server(browser):
    with driver.serve() as running:
        yield running


@pytest.fixture
def visit(browser):
    """Open a page. The test fails if a script throws or anything is asked of another host."""
    pages, faults = [], []

    def open_page(url, script=""):
        page = driver.new_page(browser)
        pages.append(page)
        home = ("http://127.0.0.1:", "blob:", "data:")
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", lambda asked: asked.url.startswith(home) or faults.append(asked.url))
        page.add_init_script(script)
        page.goto(url)
        driver.settle(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not faults
