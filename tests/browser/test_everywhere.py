"""The main journey and the dragging: in Firefox, by touch on a phone, and behind nginx."""

import io
import json
from urllib.parse import parse_qsl, urlencode

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import tabular
from benchmarks.driver import settle
from tests.browser import proxy, visitors
from tests.browser.conftest import watched_page
from tests.browser.test_hand import LINK, PIXEL, PRICE, SIZE, end_of_descent, scaled
from tests.loops import cost_of, literal_loop
from tests.towns import town

PHONE = {
    "viewport": {"width": 390, "height": 844},
    "has_touch": True,
    "is_mobile": True,
    "user_agent": "Mozilla/5.0 (Linux; Android 14) Chrome/156 Mobile Safari/537.36",
}
RATE, EQUATION = "[aria-label='Learning rate']", ".rp-formula"
CHANGED = "([at, before]) => document.querySelector(at).innerText !== before"


@pytest.fixture(params=["firefox", "touch", "nginx"])
def user(request, tmp_path):
    fixture = request.getfixturevalue
    if request.param == "firefox":
        if not (visitors.FIREFOX and visitors.GECKODRIVER):
            pytest.skip("No firefox with geckodriver on PATH.")
        with visitors.firefox(fixture("server").url, tmp_path) as visitor:
            yield visitor
    elif request.param == "touch":
        with watched_page(fixture("browser"), **PHONE) as page:
            yield visitors.Finger(page, fixture("server").url, tmp_path)
    else:
        if not proxy.NGINX:
            pytest.skip("No nginx on PATH.")
        with watched_page(fixture("browser")) as page, proxy.behind_nginx(tmp_path) as url:
            yield visitors.Mouse(page, url, tmp_path)


def setting(user, name):
    return json.loads(dict(parse_qsl(user.run("() => location.search.slice(1)")))[name])


def pixel(user, chart, *point):
    plot = f"document.querySelectorAll('.rp-plot')[{chart}]"
    return user.run(f"(point) => ({PIXEL})({plot}, point)", [*map(float, point)])


def follows(user, start, end, selector=EQUATION):
    """Drag, and give the numbers that are shown before the hand lets go."""
    before = user.text(selector)
    with user.dragging(start, end):
        user.until(CHANGED, [selector, before])
        user.next_frame()
        return user.numbers(selector)


def test_from_a_first_look_to_a_price_and_back_after_a_reload(user, tmp_path):
    user.open(f"/?{urlencode(LINK)}")
    x, y = user.reach(RATE)
    width = user.run("(at) => document.querySelector(at).clientWidth", RATE)
    thumb = user.run("(at) => ((r) => r.value / r.max)(document.querySelector(at))", RATE)
    moving = follows(user, (x + (thumb - 0.5) * (width - 18), y), (x, y))
    rate = setting(user, "rate")
    w, b = literal_loop(scaled(SIZE), PRICE, rate, 15)[0][-1]
    line = w / SIZE.std(), b - w * SIZE.mean() / SIZE.std()
    assert rate < 0.1 and moving == user.numbers(EQUATION) == approx(line, rel=6e-3)
    user.click("button", "Reset")
    assert user.text(".rp-counter") == "step 0"
    user.click("button", "Play")
    user.sees("step 15 ·")
    assert user.numbers(EQUATION) == approx(line, rel=6e-3)

    # Over 1 MB, past which a proxy refuses it and a server would put it on disk.
    houses = town(400)[["area", "age", "price"]].assign(note="a quiet street " * 200)
    houses.to_csv(table := tmp_path / "town.csv", index=False)
    assert table.stat().st_size > 2**20
    user.upload("[data-testid=stSidebar] input[type=file]", table)
    user.sees("320 training rows")
    user.go_to("Improve")
    user.click("button", "Use this model")
    user.sees("In use.")
    user.go_to("Evaluate")
    user.click("[role=tab]", "Export")
    (saved := tmp_path / "saved").write_bytes(user.download("Model as JSON", "model.json"))
    model = tabular.load_model(saved)
    assert model.target.log

    user.go_to("Predict")
    for name, value in (("area", "2345"), ("age", "12")):
        user.retype(f"input[aria-label={name}]", value)
        user.settle()
    price = model.predict(pd.DataFrame({"area": [2345], "age": [12]}))
    assert user.numbers("[data-testid=stMetricValue]") == approx(price, rel=1e-3)
    user.reload()  # which is also a link straight to a page
    user.sees("320 training rows")
    assert user.numbers("[data-testid=stMetricValue]") == approx(price, rel=1e-3)

    user.click("[role=tab]", "A file of houses")
    user.upload("[data-testid=stTabs] input[type=file]", table)
    scored = pd.read_csv(io.BytesIO(user.download("Download with predictions", "*predict*.csv")))
    assert list(scored["predicted price"]) == approx(model.predict(houses), rel=1e-3)


def test_the_start_the_line_and_a_house_follow_the_hand(user):
    user.open(f"/data?{urlencode(LINK)}")
    user.go_to("Train")  # Streamlit writes this address itself, and the sheets are relative to it
    ball = user.reach("[aria-label='Start of the descent']")
    moving = follows(user, ball, pixel(user, 1, 200, 150))
    (_, w), (_, b) = setting(user, "start")
    start = [w * SIZE.std(), b + w * SIZE.mean()]
    assert start == approx([200, 150], abs=5)
    assert moving == approx(end_of_descent(SIZE, PRICE, start=start), rel=6e-3)

    user.click("button", "Start from zero")
    user.until("() => !location.search.includes('start=')")
    user.click("button", "Fit by hand")
    x, y = user.reach(end := "[aria-label='Right end of the line']")
    moving = follows(user, (x, y), (x, pixel(user, 2, 0, 500)[1]), ".rp-figures")
    assert user.reach(end)[1] == approx(pixel(user, 2, 0, 500)[1], abs=2)
    (_, w), (_, b) = setting(user, "start")
    assert moving[1] == approx(cost_of(np.c_[SIZE, np.ones(12)], PRICE, np.array([w, b])), rel=1e-4)

    user.click("button", "Start from zero")
    user.until("() => !location.search.includes('start=')")
    user.click("button", "Move the houses")
    user.reach("[aria-label='Chosen house']")
    moving = follows(user, pixel(user, 2, SIZE[3], PRICE[3]), pixel(user, 2, 5000, 100))
    ((_, row, ((_, y), (_, x))),) = setting(user, "edits")
    assert (row, x, y) == (3, approx(5000, abs=40), approx(100, abs=10))
    size, price = SIZE.copy(), PRICE.copy()
    size[3], price[3] = x, y
    assert moving == approx(end_of_descent(size, price), rel=0.02)
    assert user.numbers(EQUATION) == approx(end_of_descent(size, price), rel=6e-3)


def test_on_a_phone_a_charts_buttons_are_in_reach_and_cover_none_of_it(browser, server):
    with watched_page(browser, **PHONE) as page:
        for path in (f"/?{urlencode(LINK)}", "/data"):
            page.goto(server.url + path)
            settle(page)
            chart = page.locator(".js-plotly-plot").first
            chart.get_by_role("button", name="Pan").tap()
            buttons = chart.get_by_role("toolbar").bounding_box()
            assert buttons["y"] + buttons["height"] <= chart.bounding_box()["y"] + 1
