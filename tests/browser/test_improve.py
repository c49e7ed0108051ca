"""Improve in Chromium: the search as it runs, the table of features, and the report."""

import re
import sys

from playwright.sync_api import expect

from benchmarks.driver import go_to, press, serve, settle, streamlit_command, upload
from tests.towns import town

# The app, with a search that waits at the bends until it is let go.
HELD_BACK = """
import pathlib, runpy, time
from tabular.improving import search

def try_recipe(table, rows, recipe, earlier, real=search.try_recipe):
    while recipe.terms.bends and not pathlib.Path({go!r}).exists():
        time.sleep(0.05)
    return real(table, rows, recipe, earlier)

search.try_recipe = try_recipe
runpy.run_module("streamlit", run_name="__main__")
"""


def test_a_search_is_stopped_and_carried_on(visit, tmp_path):
    go = tmp_path / "go"
    with serve(
        [sys.executable, "-c", HELD_BACK.format(go=str(go)), *streamlit_command()[3:]]
    ) as server:
        page = visit(f"{server.url}/improve?v=2&source=three+houses&features=[%22size%22]")
        expect(page.get_by_text("too few to tell a good idea")).to_be_visible()
        upload(page, "town.csv", town(400).to_csv(index=False).encode())
        expect(page.get_by_text("Logs of skewed features").last).to_be_visible()
        page.get_by_test_id("stTabs").get_by_role("button", name="Stop").click()
        page.wait_for_timeout(1500)
        go.touch()
        expect(page.get_by_role("button", name="Carry on")).to_be_visible()
        expect(page.get_by_text("bumps on the map")).to_have_count(0)
        press(page, "Carry on")
        expect(page.get_by_text("bumps on the map")).to_be_visible()


def test_from_a_file_to_a_report_that_opens_offline(visit, server, tmp_path):
    page = visit(f"{server.url}/?v=2&fit_3d=false")
    upload(
        page,
        "town.csv",
        town(400).rename(columns={"age": "<b>age</b>"}).to_csv(index=False).encode(),
    )
    page.get_by_text("Improve it in one click").click()
    expect(page.get_by_role("button", name="Use this model")).to_be_visible()
    settle(page)
    press(page, "Use this model")
    expect(page.get_by_text("In use.")).to_be_visible()
    expect(page).to_have_url(re.compile("shrinkage="))
    settle(page)
    page.go_back()
    expect(page.get_by_role("button", name="Use this model")).to_be_visible()
    settle(page)
    page.go_forward()
    page.get_by_text("See what it learnt").click()
    page.get_by_role("tab", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Report").click()
    download.value.save_as(path := tmp_path / "report.html")
    page.context.set_offline(True)
    page.set_content(path.read_text(encoding="utf-8"))
    expect(page.locator("figure .cartesianlayer")).to_have_count(8)
    expect(page.locator("figure .xtitle", has_text="<b>age</b>")).to_have_count(1)


def test_a_feature_is_ticked_in_the_table(visit, server):
    page = visit(f"{server.url}/?v=2&fit_3d=false")
    go_to(page, "Improve")
    page.get_by_role("tab", name="Features").click()
    for terms in (3, 4):
        settle(page)
        box = page.get_by_test_id("stDataFrame").bounding_box()
        page.mouse.click(box["x"] + 30, box["y"] + 52, delay=100)
        expect(page.get_by_text(re.compile(f"price from {terms} terms"))).to_be_visible()


def test_the_table_keeps_the_keyboard_and_follows_back(visit, server):
    page = visit(f"{server.url}/improve?v=2&improve_tab=features")
    box = page.get_by_test_id("stDataFrame").bounding_box()
    page.mouse.click(box["x"] + 120, box["y"] + 52, delay=100)
    for keys, terms in ((["ArrowLeft", "Space"], 3), (["ArrowDown", "Space"], 2), (["Space"], 3)):
        for key in keys:
            page.keyboard.press(key, delay=150)
        expect(page.get_by_text(f"price from {terms} terms")).to_be_visible()
        settle(page)
    page.go_back()
    expect(page.get_by_text("price from 2 terms")).to_be_visible()
    ticks = page.get_by_test_id("stDataFrame").locator("td[id^=glide-cell-0-]")
    expect(ticks).to_have_text(["false", "false", "true", "true", "false", "false"])
