"""Every page and tab, before axe-core in both themes and by keyboard alone."""

import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from benchmarks.driver import ROOT, chart_options, go_to, press, settle, upload
from streamlit_app import PAGES
from tabular import load_model
from tests.browser.pictures import numbers_in
from tests.towns import town

AXE = ROOT / "node_modules/axe-core/axe.min.js"
# In Streamlit's own markup, which no option or style reaches: the rule, and where.
STREAMLITS_OWN = [
    # The drop zone is marked as presentation, yet has a label. Its button is sound.
    ("presentation-role-conflict", "[data-testid=stFileUploaderDropzone]"),
    # WCAG exempts a disabled control, but its label is not marked so that axe can tell.
    ("color-contrast", "[data-testid=stWidgetLabel][disabled] *"),
]
VIOLATIONS = """async (excused) => {
  const { violations } = await axe.run({ resultTypes: ["violations"], elementRef: true });
  return violations.flatMap(({ id, nodes }) => nodes
    .filter(({ element }) => !excused.some(([rule, at]) => rule === id && element.matches(at)))
    .map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
}"""

# Streamlit hides some inputs, and marks the focus on a box around them.
WATCH_FOCUS = """(area) => {
  const around = (node) => node.closest("[data-testid=stElementContainer]:not(:has(.rp-player))")
    ?? node.parentElement;
  const look = (node) => [around(node), ...around(node).querySelectorAll(":not(svg *)")]
    .filter((each) => each.checkVisibility({ opacityProperty: true }))
    .map((each) => getComputedStyle(each))
    .map((s) => [s.outlineStyle !== "none" && s.outline, s.boxShadow, s.borderColor, s.background])
    .join();
  // Streamlit leaves out of the order what other keys do, such as the rest of a row of tabs.
  const byOtherKeys = "[tabindex='-1']:not(.rp-player *), [data-variant] ~ [data-variant]";
  const controls = [...area.querySelectorAll("a[href], button, input, select, summary, [tabindex]")]
    .filter((node) => node.checkVisibility({ visibilityProperty: true }))
    .filter((node) => !node.matches(`:disabled, ${byOtherKeys}`));
  document.activeElement.blur();
  const name = (node) => node.outerHTML.slice(0, 200);
  const unfocused = new Map(controls.map((node) => [node, look(node)]));
  const faults = new Map(controls.map((node) => [node, `not reached: ${name(node)}`]));
  window.noteFocus = () => {
    const node = document.activeElement;
    if (!area.contains(node)) return false;
    const isSeen = node.matches("input") || node.checkVisibility({ opacityProperty: true });
    const isPainted = node.matches("canvas"); // a table draws a ring round its chosen cell
    if (isPainted || (isSeen && look(node) !== unfocused.get(node))) faults.delete(node);
    else faults.set(node, `no sign of focus: ${name(node)}`);
    return true;
  };
  window.focusFaults = () => [...faults.values()];
  area.tabIndex = -1;
  area.focus();
}"""
TOWARDS = """(node) => node.contains(document.activeElement) ? ""
  : node.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING
    ? "Shift+Tab" : "Tab"
"""


def views(page):
    """Open each page, and each of its tabs."""
    for name in map(str.title, PAGES):
        go_to(page, name)
        settle(page)
        yield name
        for label in page.get_by_role("tab").all_inner_texts()[1:]:
            page.get_by_role("tab", name=label, exact=True).click()
            settle(page)
            yield f"{name}, {label}"


def unfold(page):
    for summary in page.locator("details:not([open]) > summary:visible").element_handles():
        summary.evaluate("(summary) => summary.click()")
    settle(page)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing(blank_page, visit, server, sales_csv, theme):
    if not AXE.exists():
        pytest.skip("No axe-core. With Node, `npm install` fetches it.")
    blank_page.emulate_media(color_scheme=theme)
    page = visit(f"{server.url}/?v=2&fit_3d=false&hand=line&rate=fast", AXE.read_text("utf-8"))
    found = {}

    def check(view):
        found.update(dict.fromkeys(page.evaluate(VIOLATIONS, STREAMLITS_OWN), view))

    expect(page.get_by_test_id("stAlert")).to_be_visible()
    chart_options(page, "Learning curve")
    check("A warning, the hand's controls and a menu")
    upload(page, "empty.csv", b" ")
    expect(page.get_by_test_id("stAlertContentError")).to_be_visible()
    check("A refusal")
    upload(page, "sales.csv", sales_csv)
    expect(page.locator(".rp-formula")).to_contain_text("SalePrice")
    press(page, "Pin this run")
    for view in views(page):
        unfold(page)
        check(view)
    assert not found, "\n\n".join(f"{view}: {fault}" for fault, view in found.items())


def test_tab_reaches_every_control_and_shows_where_it_is(visit, server):
    page = visit(f"{server.url}/?v=2&fit_3d=false&hand=line")
    page.add_style_tag(content="* { transition: none !important }")
    found = []

    def check(area, view):
        page.mouse.move(0, 0)
        page.get_by_test_id(area).evaluate(WATCH_FOCUS)
        for _ in range(300):
            page.keyboard.press("Tab")
            if not page.evaluate("noteFocus()"):
                break
        found.extend(f"{view}: {fault}" for fault in page.evaluate("focusFaults()"))

    unfold(page)
    check("stHeader", "The pages")
    check("stSidebar", "The sidebar")
    for view in views(page):
        check("stMain", view)
    assert not found, "\n".join(found)


def tab_to(page, target):
    node = target.element_handle()
    for _ in range(100):
        if not (key := node.evaluate(TOWARDS)):
            return
        page.keyboard.press(key)
    raise AssertionError(f"Tab never reaches {target}.")


def test_the_keyboard_alone_leads_from_a_file_to_a_price(visit, server, tmp_path):
    page = visit(f"{server.url}/?v=2&fit_3d=false")

    def keys(role, name, *pressed):
        tab_to(page, page.get_by_role(role, name=re.compile(name)).first)
        for key in pressed:
            page.keyboard.press(key)
            settle(page)

    keys("slider", "Learning rate", "ArrowLeft")
    assert 0.1 < float(page.get_by_label("α", exact=True).input_value()) < 0.2
    keys("button", "^Reset$", "Enter", "Shift+Tab", "Space", "Space")
    expect(page.locator(".rp-counter")).to_have_text("step 2")
    keys("button", "Options: Fit", "Enter")
    keys("button", "Fill the window", "Enter")
    expect(page.locator(".rp-chart:visible")).to_have_count(1)
    keys("button", "Play", "Shift+Tab")  # which is a control behind the chart
    expect(page.locator(".rp-chart:visible")).to_have_count(3)

    town(400)[["area", "age", "price"]].to_csv(table := tmp_path / "town.csv", index=False)
    with page.expect_file_chooser() as chooser:
        keys("button", "Upload$", "Enter")
    chooser.value.set_files(table)
    expect(page.get_by_text("320 training rows")).to_be_visible()
    keys("combobox", "^Scaling", "ArrowDown", "ArrowUp", "ArrowUp", "Enter")
    expect(page).to_have_url(re.compile("scaling=mean"))
    keys("link", "Compare", "Enter")
    keys("checkbox", "Same α on both", "Space")
    expect(page.get_by_role("slider", name="Learning rate")).to_have_count(1)
    keys("link", "Data", "Enter")
    keys("tab", "Columns", "ArrowRight")
    expect(page).to_have_url(re.compile("data_tab=rows"))

    keys("link", "Improve", "Enter")
    keys("tab", "Automatic", "ArrowRight")
    tab_to(page, page.get_by_test_id("data-grid-canvas"))
    page.keyboard.press("Space")
    expect(page.get_by_text("price from 1 term")).to_be_visible()
    keys("tab", "Features", "ArrowLeft")
    keys("button", "Use this model", "Enter")
    expect(page.get_by_text("In use.")).to_be_visible()
    keys("link", "Evaluate", "Enter")
    keys("tab", "Overview", "End")
    with page.expect_download() as download:
        keys("button", "Model as JSON", "Enter")
    model = load_model(download.value.path())
    keys("link", "Predict", "Enter")
    for name, value in (("^area", "950"), ("^age", "7")):
        keys("textbox", name)
        page.keyboard.type(value + "\n")
        settle(page)
    price = model.predict(pd.DataFrame({"area": [950], "age": [7]}))
    assert numbers_in(page.get_by_test_id("stMetricValue")) == pytest.approx(price, rel=1e-3)
