"""The app in a real Chromium."""

import io
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from pytest import approx

from benchmarks.driver import (
    ROOT,
    choose,
    go_to,
    press,
    serve,
    settle,
    streamlit_command,
    type_into,
    upload,
)

HOUSES = np.array([[2104, 3, 400], [1600, 3, 330], [2400, 4, 369], [1416, 2, 232], [3000, 4, 540]])
HEADERLESS = "\n".join(",".join(map(str, row)) for row in HOUSES).encode()
PICTURES = "() => [...document.querySelectorAll('.rp-chart > canvas')].map((c) => c.toDataURL())"
VIEW = """() => {
  const [curve, , fit] = document.querySelectorAll('.rp-plot');
  const { eye } = fit._fullLayout.scene._scene.getCamera();
  return [...curve._fullLayout.xaxis.range, eye.x, eye.y, eye.z];
}"""


def drag(page, locator, start, end, release=True):
    box = locator.bounding_box()
    for index, (x, y) in enumerate((start, end)):
        page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"], steps=4)
        if not index:
            page.mouse.down()
    if release:
        page.mouse.up()


def test_upload_drag_play_and_compare(visit, server):
    page = visit(server.url)
    verdict, figures = page.locator(".rp-verdict"), page.locator(".rp-figures")
    expect(verdict).to_contain_text("Converged")
    expect(page.locator(".rp-equation")).to_be_in_viewport(ratio=1)

    upload(page, "houses.txt", HEADERLESS)
    expect(page.locator(".rp-formula")).to_contain_text("·x2")
    page.get_by_label("until converged").check()
    expect(verdict).to_contain_text("Converged")
    press(page, "Digits")
    formula = page.locator(".rp-formula").inner_text().replace("−", "-").replace("\xa0", "")
    shown = [float(value) for value in re.findall(r"-?\d+\.\d+", formula)]
    exact = np.linalg.lstsq(np.column_stack([HOUSES[:, :2], np.ones(5)]), HOUSES[:, 2])[0]
    assert shown == approx(exact, rel=1e-3)

    type_into(page, "Iterations", "30")
    settle(page)
    slider = page.get_by_role("slider", name="Learning rate")
    drag(page, slider, (0.7, 0.5), (0.4, 0.5), release=False)
    expect(page.get_by_text("as suggested")).to_be_hidden()
    slow = page.evaluate(PICTURES)
    drag_box = slider.bounding_box()
    page.mouse.move(drag_box["x"] + 0.97 * drag_box["width"], drag_box["y"] + 10)
    expect(verdict).to_contain_text("Diverging")  # with the button still down
    assert all(a != b for a, b in zip(slow, page.evaluate(PICTURES), strict=True))
    page.mouse.up()
    settle(page)
    assert not re.search(r"NaN|∞|Infinity", page.inner_text("body"))

    type_into(page, "α", "9.9e-7")
    expect(page).to_have_url(re.compile(r"rate=9\.9e-07"))
    page.get_by_role("button", name="Suggested").click()
    expect(page.get_by_label("α", exact=True)).to_have_value("0.2")
    for name, step in (("Reset", 0), ("Step", 1), ("Step", 2), ("Back", 1)):
        press(page, name)
        expect(figures).to_contain_text(f"step {step} ·")
    press(page, "Play")
    expect(figures).to_contain_text("step 30 ·")

    page.get_by_text("Polynomial terms").click()
    type_into(page, "Degree of x1", "2")
    expect(page.locator(".rp-formula")).to_contain_text(re.compile(r"x1(\^2|²)"))
    go_to(page, "Compare")
    expect(
        page.get_by_text(re.compile("With scaling, descent takes .* instead of"))
    ).to_be_visible()
    page.get_by_label("Same α on both").check()
    expect(page.get_by_role("slider", name="Learning rate")).to_have_count(1)
    go_to(page, "Train")
    expect(page.locator(".rp-formula")).to_contain_text(re.compile(r"x1(\^2|²)"))


def test_camera_and_zoom_survive_playback_and_a_new_rate(visit, server):
    page = visit(server.url)
    type_into(page, "α", "0.1")  # a redraw first: the camera must survive more than the first one
    settle(page)
    opening, charts = page.evaluate(VIEW), page.locator(".rp-chart")
    drag(page, charts.nth(0), (0.3, 0.3), (0.7, 0.7))
    drag(page, charts.nth(2), (0.5, 0.5), (0.7, 0.55))
    page.wait_for_timeout(500)
    moved = page.evaluate(VIEW)
    assert moved[:2] != approx(opening[:2]) and moved[2:] != approx(opening[2:])
    press(page, "Play")
    page.wait_for_timeout(600)
    press(page, "Pause")
    type_into(page, "α", "0.05")
    expect(page.locator(".rp-verdict")).to_contain_text("Not there yet")
    settle(page)
    assert page.evaluate(VIEW) == approx(moved, abs=1e-3)
    assert not page.locator(".rp-moving").count()  # paused charts are real traces
    charts.nth(0).dblclick()
    page.wait_for_timeout(500)
    assert page.evaluate(VIEW)[:2] == approx(opening[:2])


def test_names_and_cells_stay_text(visit, server):
    names = ["price ($) and tax ($)", "<img src=x>:red[**b**] :smile:", "![i](/x) www.a.bc $y$"]
    frame = pd.DataFrame(HOUSES[:, ::-1], columns=names).assign(kind=["<i>a</i>"] * 3 + ["`b`"] * 2)
    page = visit(server.url)
    upload(page, "odd.csv", frame.to_csv(index=False).encode())
    expect(page.locator(".rp-formula")).to_contain_text(names[1])
    for name in ("Data", "Evaluate", "Predict"):
        go_to(page, name)
        settle(page)
        main = page.get_by_test_id("stMain")
        assert not main.locator("img, .katex, code, a[href*='a.bc'], em").count()
    expect(page.get_by_role("radio", name="Exact fit")).to_be_checked()  # though the page changed
    assert all(name in main.inner_text().replace("\u2060", "") for name in names)


def test_an_analyst_scores_a_file(visit, server, sales, sales_csv):
    page = visit(f"{server.url}/predict")
    upload(page, "sales.csv", sales_csv)
    expect(page.get_by_text("Predicted SalePrice")).to_be_visible()
    page.get_by_role("tab", name="A file of houses").click()
    expect(page.get_by_text("Houses to price")).to_be_visible()
    upload(page, "new.csv", sales.drop(columns="SalePrice").to_csv(index=False).encode(), "stTabs")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download with predictions").click()
    scored = pd.read_csv(io.BytesIO(download.value.path().read_bytes()))
    assert list(scored["Id"]) == list(sales["Id"])
    assert (scored["predicted SalePrice"] - sales["SalePrice"]).abs().median() < 10


def test_a_link_opens_any_page_on_a_fresh_server_and_back_undoes(visit):
    with serve([*streamlit_command(), "--server.baseUrlPath", "class"]) as fresh:
        page = visit(f"{fresh.url}/class/compare?v=1&scaling=minmax")
        expect(page.get_by_text("Scaled: min-max")).to_be_visible()
        choose(page, "Scaling", "Z-score")
        expect(page.get_by_text("Scaled: z-score")).to_be_visible()
        page.go_back()
        expect(page.get_by_text("Scaled: min-max")).to_be_visible()
        page.reload()
        expect(page.get_by_text("Scaled: min-max")).to_be_visible()


def test_without_webgl_the_flat_views_work(visit, server):
    no_webgl = """const real = HTMLCanvasElement.prototype.getContext;
      HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
        return kind.includes('webgl') ? null : real.call(this, kind, ...rest);
      };"""
    page = visit(server.url, no_webgl)
    expect(page.get_by_text("This browser has no WebGL")).to_be_visible()
    expect(page.locator(".rp-plot .cartesianlayer .scatterlayer")).to_have_count(3)


def test_the_installed_command_opens_a_file(visit, sales_csv, tmp_path):
    if not (command := os.environ.get("INSTALLED_COMMAND")):
        pytest.skip("Set INSTALLED_COMMAND to an installed regression-playground.")
    assert re.match(
        r"regression-playground \d", subprocess.check_output([command, "--version"], text=True)
    )
    library = (
        "from importlib.util import find_spec\n"
        "from regression_playground import core, tabular\n"
        "from regression_playground.core import least_squares\n"
        "import sys; assert 'streamlit' not in sys.modules\n"
        "assert tabular.InputError is core.InputError\n"
        "taken = [*map(find_spec, ['core', 'ui', 'tabular', 'playground', 'pages'])]\n"
        "print(least_squares([1, 2], [3, 5]).w, taken)"
    )
    python = Path(command).with_name("python")
    printed = subprocess.check_output([python, "-c", library], text=True, cwd=tmp_path)
    assert printed.strip() == "[2.] [None, None, None, None, None]"
    (tmp_path / "sales.csv").write_bytes(sales_csv)
    model = ROOT / "tests/tabular/model_v1.json"
    priced = subprocess.check_output([command, "predict", model, "sales.csv"], cwd=tmp_path)
    assert pd.read_csv(io.BytesIO(priced))["predicted SalePrice"].count() == 120
    with serve([command, "sales.csv"], tmp_path) as installed:
        page = visit(installed.url)
        expect(page.locator(".rp-formula")).to_contain_text("SalePrice =")
        expect(page.locator(".rp-play")).to_have_css("background-color", "rgb(17, 112, 184)")
        choose(page, "Data", "King County sales")
        expect(page.get_by_text("17,290 training rows")).to_be_visible()
