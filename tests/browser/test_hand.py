"""The first screen, and what a hand does on it, against the literal loop."""

import json
import re
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlencode, urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx

from benchmarks.driver import centre_of, chart_options, press, settle, type_into
from tabular import generate_houses
from tests.browser.pictures import assert_on_the_surface, assert_on_the_traces, numbers_in, overlay
from tests.loops import cost_of, literal_loop

SIZE, PRICE = generate_houses(12).frame[["size", "price"]].to_numpy().T
LINK = {"v": 2, "rows": 12, "features": '["size"]', "held_out": 0, "rate": 0.3, "iterations": 15}

PIXEL = """(plot, point) => [plot._fullLayout.xaxis, plot._fullLayout.yaxis].map((axis, i) =>
  plot.getBoundingClientRect()["xy"[i]] + axis._offset + axis.c2p(point[i]))"""
IN_VIEW = """(main) => [...main.querySelectorAll("button, input, select, a[href], summary")]
  .filter((node) => node.checkVisibility({ opacityProperty: true }))
  .filter((node) => node.getBoundingClientRect().top < innerHeight).length"""


def scaled(size):
    return np.column_stack([(size - size.mean()) / size.std(), np.ones(len(size))])


def end_of_descent(size, price, **options):
    """(w, b) in the data's own units."""
    w, b = literal_loop(scaled(size), price, 0.3, 15, **options)[0][-1]
    return w / size.std(), b - w * size.mean() / size.std()


@pytest.fixture
def open_with(visit, server):
    return lambda **more: visit(f"{server.url}/?{urlencode(LINK | more)}")


def setting(page, name):
    return json.loads(dict(parse_qsl(urlsplit(page.url).query)).get(name, "[]"))


def pixel(page, chart, *point):
    return page.locator(".rp-plot").nth(chart).evaluate(PIXEL, point)


def equation(page):
    return numbers_in(page.locator(".rp-formula"))


def shown_cost(page):
    return numbers_in(page.locator(".rp-figures"))[1]


@contextmanager
def dragging(page, start, end):
    page.mouse.move(*start)
    with page.expect_response(re.compile("/sheet")) as sheet:
        page.mouse.down()
    sheet.value.finished()
    page.mouse.move(*end, steps=3)
    page.wait_for_timeout(200)
    yield
    page.mouse.up()
    settle(page)


def test_the_first_screen_is_mostly_picture(visit, server):
    page = visit(server.url)
    assert 12 < page.get_by_test_id("stMain").evaluate(IN_VIEW) <= 18
    boxes = [chart.bounding_box() for chart in page.locator(".rp-chart").all()]
    assert sum(box["width"] * box["height"] for box in boxes) >= 0.45 * 1366 * 768
    for part in (".rp-panels", ".rp-verdict", ".rp-equation", "text=Batches and cost"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.locator(".rp-formula var").all_inner_texts() == [
        "price",
        "size",
        "bedrooms",
        "floors",
        "age",
    ]
    rounded = equation(page)
    press(page, "Digits")
    assert rounded == [float(f"{value:.3g}") for value in equation(page)] != equation(page)


def test_the_run_plays_once_on_arrival(blank_page, open_with):
    play = blank_page.locator(".rp-play")
    assert open_with() and play.inner_text() == "Play"  # with reduced motion
    blank_page.emulate_media(reduced_motion="no-preference")
    assert open_with(step=3) and play.inner_text() == "Play"
    entries = open_with().evaluate("history.length")
    expect(play).to_have_text("Pause")
    expect(play).to_have_text("Play")
    expect(blank_page.locator(".rp-counter")).to_have_text("step 15")
    type_into(blank_page, "α", "0.2")
    settle(blank_page)
    assert play.inner_text() == "Play" and blank_page.evaluate("history.length") == entries + 1


@pytest.mark.parametrize("method", [{}, {"optimizer": "momentum", "batch_size": 5}])
def test_the_path_follows_the_ball_and_the_link_keeps_it(open_with, method):
    page = open_with(**method)
    contours = page.locator(".rp-chart").nth(1)
    with dragging(
        page, centre_of(page.get_by_label("Start of the descent")), pixel(page, 1, 200, 150)
    ):
        moving, ink = equation(page), overlay(contours)
    (_, w), (_, b) = setting(page, "start")
    start = [w * SIZE.std(), b + w * SIZE.mean()]
    assert start == approx([200, 150], abs=4)
    assert (
        moving
        == equation(page)
        == approx(end_of_descent(SIZE, PRICE, start=start, **method), rel=6e-3)
    )
    assert_on_the_traces(ink, contours)
    page.reload()
    settle(page)
    assert centre_of(page.get_by_label("Start of the descent")) == approx(
        pixel(page, 1, *start), abs=1
    )
    page.go_back()
    settle(page)
    assert equation(page) == approx(end_of_descent(SIZE, PRICE, **method), rel=6e-3)


def test_a_line_is_fitted_by_hand_and_descent_takes_over(open_with):
    page = open_with(errors="squares")
    press(page, "Fit by hand")
    settle(page)
    fit, left, right = page.locator(".rp-chart").nth(2), *page.get_by_label("end of the line").all()
    pivot, (x, _) = centre_of(left), centre_of(right)
    with dragging(page, centre_of(right), (x, pixel(page, 2, 0, 500)[1])):
        moving = shown_cost(page), page.locator(".rp-closeness").inner_text()
        inks = [overlay(chart) for chart in page.locator(".rp-chart").all()]
    assert_on_the_traces(inks[1], page.locator(".rp-chart").nth(1))
    assert_on_the_traces(inks[2], fit, filled=True)
    assert centre_of(left) == approx(pivot, abs=1)
    assert centre_of(right)[1] == approx(pixel(page, 2, 0, 500)[1], abs=1.5)
    (_, w), (_, b) = setting(page, "start")
    cost = cost_of(np.c_[SIZE, np.ones(12)], PRICE, np.array([w, b]))
    best = np.linalg.lstsq(scaled(SIZE), PRICE)[1][0] / 24
    assert moving == (approx(cost, rel=1e-5), page.locator(".rp-closeness").inner_text())
    assert numbers_in(page.locator(".rp-closeness")) == approx([cost, cost / best, best], rel=1e-3)
    corners = fit.locator(".rp-plot").evaluate(
        "({ data: [{ x, y }] }) => [0, 2].map((i) => [x[i], y[i]])"
    )
    near, far = (np.array(pixel(page, 2, *corner)) for corner in corners)
    assert abs(far - near)[0] == approx(abs(far - near)[1], rel=0.02)

    type_into(page, "Bias b, typed", "−20,5")
    page.get_by_role("slider", name="Weight of size").press("End")
    settle(page)
    steepest = float(page.get_by_role("slider", name="Weight of size").get_attribute("max"))
    assert dict(setting(page, "start")) == approx({"b": -20.5, "w:size": steepest})
    page.get_by_label("Speed").select_option(label="4×")
    press(page, "Play")
    expect(page.locator(".rp-counter")).to_have_text("step 15")
    start = [steepest * SIZE.std(), steepest * SIZE.mean() - 20.5]
    assert equation(page) == approx(end_of_descent(SIZE, PRICE, start=start), rel=6e-3)
    press(page, "Start from zero")
    expect(page).not_to_have_url(re.compile("start="))


def test_houses_are_moved_added_and_removed(open_with):
    page = open_with(hand="houses")
    with dragging(page, pixel(page, 2, SIZE[3], PRICE[3]), pixel(page, 2, 5000, 100)):
        moving = equation(page)
    page.mouse.click(*pixel(page, 2, 800, 700))
    settle(page)
    (move, row, moved), (add, _, added) = setting(page, "edits")
    assert (move, row, add) == ("move", 3, "add")
    (_, y), (_, x) = moved
    assert (x, y) == (approx(5000, abs=40), approx(100, abs=10))
    size, price = SIZE.copy(), PRICE.copy()
    size[3], price[3] = x, y
    assert moving == approx(end_of_descent(size, price), rel=0.02)
    both = np.append(size, added[1][1]), np.append(price, added[0][1])
    assert equation(page) == approx(end_of_descent(*both), rel=6e-3)
    expect(page.get_by_text("13 training rows, 0 held out · 2 edits by hand")).to_be_visible()

    page.keyboard.press("Delete")  # the one just added
    expect(page.get_by_text("3 edits by hand")).to_be_visible()
    settle(page)
    assert equation(page) == approx(end_of_descent(size, price), rel=6e-3)
    page.keyboard.press("Control+z")
    press(page, "Undo")  # both count, however quickly they come
    expect(page.get_by_text("1 edit by hand")).to_be_visible()
    press(page, "Put all back")
    settle(page)
    assert equation(page) == approx(end_of_descent(SIZE, PRICE), rel=6e-3)


def test_the_keyboard_does_it_all(open_with):
    page = open_with(hand="houses")
    page.get_by_role("slider", name="House").press("Home")
    house, smallest = page.get_by_label("Chosen house"), int(SIZE.argmin())
    x, y = pixel(page, 2, SIZE[smallest], PRICE[smallest])
    assert centre_of(house) == approx((x, y), abs=1)
    for key in ("Shift+ArrowUp", "ArrowRight"):
        house.press(key)
    expect(page).to_have_url(re.compile("edits="))
    settle(page)
    _, row, ((_, price), (_, size)) = setting(page, "edits")[-1]
    assert row == smallest and size > SIZE[smallest] and price > PRICE[smallest] + 40
    for name, count in (("Add", 13), ("Remove", 12)):
        page.get_by_role("button", name=name, exact=True).press("Enter")
        expect(page.get_by_text(f"{count} training rows")).to_be_visible()
        settle(page)
    page.get_by_label("Start of the descent").press("ArrowDown")
    expect(page).to_have_url(re.compile("start="))
    assert dict(setting(page, "start"))["b"] < 0


def test_a_finger_drags_the_ball(open_with):
    page = open_with()
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    path = np.linspace(
        centre_of(page.get_by_label("Start of the descent")), pixel(page, 1, 0, 300), 5
    )
    for kind, (x, y) in zip(["touchStart"] + ["touchMove"] * 4, path, strict=True):
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page).to_have_url(re.compile("start="))
    start = dict(setting(page, "start"))
    assert start["b"] + start.get("w:size", 0) * SIZE.mean() == approx(300, abs=4)


def test_the_cut_and_the_batch_are_painted_as_they_are_drawn(open_with):
    page = open_with(cost_view="cut", batch_size=4)
    charts, (x, y) = (
        page.locator(".rp-chart").all()[1:],
        centre_of(page.get_by_label("Iteration", exact=True)),
    )
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 150, y)
    inks = [overlay(chart) for chart in charts]
    page.mouse.up()
    settle(page)
    for ink, chart in zip(inks, charts, strict=True):
        assert_on_the_traces(ink, chart)


def test_the_path_is_painted_on_the_bowl_where_webgl_draws_it(open_with):
    page = open_with(cost_view="bowl", rate=0.05)
    chart, (x, y) = (
        page.locator(".rp-chart").nth(1),
        centre_of(page.get_by_label("Iteration", exact=True)),
    )
    page.wait_for_timeout(500)
    page.mouse.move(x, y)
    page.mouse.down()
    ink = overlay(chart)
    page.mouse.up()
    settle(page)
    page.wait_for_timeout(500)
    assert_on_the_surface(ink, chart, least=100, overlap=0.6)


def test_one_click_stops_at_the_lowest_held_out_cost(visit, server):
    page = visit(f"{server.url}/?lesson=16")
    (step,) = numbers_in(page.get_by_role("button", name="Stop here"), "title")
    press(page, "Stop here")
    expect(page.locator(".rp-counter")).to_have_text(f"step {step:,.0f}")
    settle(page)
    assert setting(page, "iterations") == step
    expect(page.get_by_role("button", name="Stop here")).to_be_hidden()


def test_a_chart_fills_the_window_and_the_player_still_drives_it(open_with):
    page = open_with()
    chart_options(page, "Learning curve")
    press(page, "Fill the window")
    chart = page.locator(".rp-chart:visible")
    expect(chart.locator(".xtick text").first).to_have_css("font-size", re.compile(r"^2\d"))
    assert chart.bounding_box()["width"] > 1300 and chart.bounding_box()["height"] > 500
    press(page, "Back")
    settle(page)
    assert chart.locator(".rp-plot").evaluate("(plot) => plot.data[2].x[0]") == 14
    page.keyboard.press("Escape")
    expect(page.locator(".rp-chart:visible")).to_have_count(3)


def test_a_sheet_goes_only_to_its_own_tab(open_with, server):
    page = open_with()
    with page.expect_request(re.compile("/sheet")) as asked:
        page.mouse.move(*centre_of(page.get_by_label("Start of the descent")))
        page.mouse.down()
    url, own = asked.value.url, {"X-Tab": asked.value.headers["x-tab"]}
    assert page.request.get(url, headers=own).status == 200
    assert page.request.get(url).status == 404
    assert page.request.get(url + "0", headers=own).status == 409
