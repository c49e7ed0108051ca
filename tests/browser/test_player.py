"""The player when things are out of the ordinary: odd names, a poor network, a small screen."""

import pytest
from playwright.sync_api import expect

from benchmarks.driver import chart_options, go_to, press, settle, upload

FLAT = "v=1&fit_view=predicted"  # WebGL is slow without a graphics card

# Plotly makes the text of a 3D chart by writing it on a canvas, a piece for each change of style.
RECORD_TEXT = """window.written = [];
  const real = CanvasRenderingContext2D.prototype.fillText;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
    written.push(text.replaceAll("\\u2060", "").trim());
    return real.call(this, text, ...rest);
  };"""


def test_a_chart_that_is_not_at_the_counters_step_says_so(visit, server):
    page = visit(f"{server.url}/?{FLAT}&first_steps=true&step=60")
    contours, lags = (
        page.get_by_role("region", name="Cost contours"),
        page.locator(".rp-lag:visible"),
    )
    expect(lags).to_have_count(0)
    press(page, "Step")
    expect(page.locator(".rp-counter")).to_have_text("step 61")
    expect(contours.get_by_text("Drawn up to step 60")).to_be_visible()
    expect(lags).to_have_count(1)
    chart_options(page, "Cost contours")
    page.get_by_label("first steps").uncheck()
    expect(lags).to_have_count(0)

    go_to(page, "Compare")  # where the scaled run ends long before the other
    expect(page.get_by_role("region", name="Scaled: z-score")).to_contain_text("Ended at step")
    expect(lags).to_have_count(1)


def test_names_are_written_as_they_are_on_the_3d_axes(visit, server):
    page = visit(server.url, RECORD_TEXT)
    for names in (["beds & baths", "<b>x</b>", "a < b"], ["&amp;", "a<br>b", "constructor"]):
        rows = [",".join(names), "21,3,400", "16,3,330", "24,4,369", "14,2,232", "30,5,540"]
        upload(page, "odd.csv", "\n".join(rows).encode())
        expect(page.locator(".rp-formula")).to_contain_text(names[0])
        settle(page)
        assert set(names) <= set(page.evaluate("written"))


@pytest.mark.parametrize("script", ["plotly.min.js", "overlay.js"])
def test_a_failed_fetch_is_tried_again(blank_page, server, script):
    page, refused = blank_page, []
    page.route(f"**/player/**/{script}", lambda route: refused.append(route.abort()), times=1)
    page.goto(f"{server.url}/?{FLAT}")
    expect(page.locator(".rp-plot .cartesianlayer")).to_have_count(3)
    expect(page.locator(".rp-unloaded")).to_have_count(0)
    assert refused


def test_when_every_fetch_fails_the_page_says_so_and_offers_another_try(blank_page, server):
    page = blank_page
    page.route("**/player/**", lambda route: route.fulfill(status=502))
    page.goto(f"{server.url}/?{FLAT}&step=7")
    expect(page.get_by_role("alert")).to_contain_text("The charts could not be loaded.")
    page.unroute("**/player/**")
    press(page, "Try again")
    expect(page.locator(".rp-counter")).to_have_text("step 7")
    expect(page.get_by_role("alert")).to_have_count(0)
    press(page, "Step")
    page.wait_for_url("**step=8**")


@pytest.mark.parametrize("path", ["data", "evaluate"])
def test_on_a_phone_a_tables_toolbar_is_clear_of_the_tabs(blank_page, server, path):
    page = blank_page
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{server.url}/{path}")
    settle(page)
    table = page.get_by_test_id("stDataFrame").first
    table.hover()
    toolbar = table.get_by_test_id("stElementToolbar")
    expect(toolbar).to_have_css("opacity", "1")
    toolbar.evaluate("(bar) => Promise.all(bar.getAnimations().map((slide) => slide.finished))")
    tabs = page.get_by_role("tablist").bounding_box()
    assert toolbar.bounding_box()["y"] >= tabs["y"] + tabs["height"]


def test_the_player_is_fetched_with_the_page_and_only_once(visit, server):
    fetched = "performance.getEntriesByType('resource').map((each) => each.name.split('/').pop())"
    names = visit(server.url).evaluate(fetched)
    assert names.index("plotly.min.js") < names.index("health") and names.count("player.js") == 1
    assert "plotly.min.js" not in visit(f"{server.url}/learn").evaluate(fetched)


@pytest.mark.parametrize("enter", ["", "\n"])
def test_a_click_straight_after_typing_takes_what_was_typed(visit, server, enter):
    page = visit(f"{server.url}/?v=2&fit_3d=false")
    for rate in ("0.011", "0.33"):
        page.get_by_label("α", exact=True).select_text()
        page.keyboard.type(rate + enter)
        page.get_by_role("button", name="Pin this run").click()
        settle(page)
    index = page.evaluate("JSON.parse(JSON.parse(sessionStorage['regression-playground']).index)")
    assert [pin["settings"]["rate"] for pin in index["pins"]] == ["0.011", "0.33"]
