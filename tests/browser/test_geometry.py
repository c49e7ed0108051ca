"""What the player draws and says, against a literal loop of gradient descent."""

import re
from contextlib import contextmanager

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx

from benchmarks.driver import chart_options, press, settle, type_into, upload
from tests.browser.pictures import assert_on_the_surface, assert_on_the_traces, numbers_in, overlay

SIZE = np.array([850, 1100, 1300, 1500, 1750, 2000, 2300, 2900])
AGE = np.array([40, 62, 18, 45, 30, 8, 35, 12])
PRICE = np.array([182, 171, 305, 268, 349, 431, 402, 588])
HOUSES = np.column_stack([SIZE, AGE])
RATE, STEPS = 0.15, 20

MOVING_TRACES = """(plot) => plot.data.filter(({ uid }) => uid?.startsWith("live"))
  .map(({ x, y, z }) => [x, y, z].filter(Boolean).map((values) => [...values]))"""
PLANE_HIDDEN = "document.querySelectorAll('.rp-plot')[2].data.at(-1).opacity === 0"

# Press Play, and Pause after this many frames of a clock that is wound by hand, 50 ms at a time.
PLAY = """(button, frames) => {
  const real = [performance.now, requestAnimationFrame];
  let [time, next] = [0, null];
  performance.now = () => time;
  requestAnimationFrame = (callback) => (next = callback);
  button.click();
  const steps = [];
  while (steps.length < frames && button.textContent === "Pause") {
    time += 50;
    next();
    steps.push(Number(document.querySelector(".rp-counter").textContent.replace(/\\D/g, "")));
  }
  [performance.now, requestAnimationFrame] = real;
  if (button.textContent === "Pause") button.click();
  return steps;
}"""


def scaled(houses):
    return np.column_stack([(houses - HOUSES.mean(0)) / HOUSES.std(0), np.ones(len(houses))])


def descend(rate, steps):
    """The scaled [w, w, b] at steps 0 to `steps`."""
    X, path = scaled(HOUSES), [np.zeros(3)]
    for _ in range(steps):
        path.append(path[-1] - rate * X.T @ (X @ path[-1] - PRICE) / len(X))
    return np.array(path)


def cost(parameters):
    return ((parameters @ scaled(HOUSES).T - PRICE) ** 2).mean(axis=-1) / 2


@pytest.fixture(scope="module")
def page(shared_page, server):
    shared_page.goto(f"{server.url}/?v=1&fit_view=predicted")
    settle(shared_page)
    rows = ["size,age,price", *(f"{s},{a},{p}" for s, a, p in zip(SIZE, AGE, PRICE, strict=True))]
    upload(shared_page, "houses.csv", "\n".join(rows).encode())
    expect(shared_page.get_by_text(f"{len(PRICE)} training rows")).to_be_visible()
    press(shared_page, "Digits")
    shared_page.get_by_test_id("stMain").evaluate("(main) => main.scrollTo(0, 0)")
    settle(shared_page)
    return shared_page


def arrange(page, view="predicted", log=False, steps=STEPS):
    """The page is shared, so each test sets all that it relies on. The run is left at its end."""
    chart_options(page, "Fit")
    page.get_by_label("Fit view").select_option("predicted" if view == "predicted" else "fit")
    if view != "predicted":
        page.get_by_label("3D", exact=True).set_checked(view == "plane")
    for name in ("log steps", "log cost"):  # an edit even if the box is already so
        page.get_by_label(name).evaluate(
            "(box, on) => { box.checked = on; box.dispatchEvent(new Event('change')); }", log
        )
    type_into(page, "α", f"{RATE:e}")  # spelt unlike the box, so that it always counts as typed
    type_into(page, "Iterations", f"{steps}e0")
    settle(page)


@contextmanager
def holding(page, name, fraction):
    """Drag a slider to a fraction of its length, and let go on leaving."""
    box = page.get_by_role("slider", name=name).bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    try:
        page.mouse.move(box["x"] + fraction * box["width"], box["y"] + box["height"] / 2, steps=2)
        yield
    finally:
        page.mouse.up()
    settle(page)
    expect(page.locator(".rp-moving")).to_have_count(0)


def shown_rate(page):
    return float(page.get_by_label("α", exact=True).input_value())


def assert_readouts(page, rate, step):
    parameters = descend(rate, step)[-1]
    w = parameters[:2] / HOUSES.std(0)
    b = parameters[2] - w @ HOUSES.mean(0)
    expect(page.locator(".rp-counter")).to_have_text(f"step {step}")
    expect(page.locator(".rp-formula")).to_have_text(re.compile("price = .*size.*age"))
    assert numbers_in(page.locator(".rp-formula")) == approx([*w, b], rel=1e-5)
    assert numbers_in(page.locator(".rp-scaled")) == approx(parameters, rel=1e-5)
    shown_step, shown_cost, r2 = numbers_in(page.locator(".rp-figures"))
    assert (shown_step, shown_cost) == (step, approx(cost(parameters), rel=1e-5))
    assert r2 == approx(1 - 2 * cost(parameters) / PRICE.var(), rel=1e-5, abs=6e-5)


def assert_traces(page, view, rate, step):
    plots = page.locator(".rp-plot")
    (whole, trail, head), (route, dot), (fit,) = (p.evaluate(MOVING_TRACES) for p in plots.all())
    path = descend(rate, STEPS)
    curve = np.array([np.arange(STEPS + 1), cost(path)])
    for drawn, steps in ((whole, slice(None)), (trail, slice(step + 1)), (head, [step])):
        assert np.floor(drawn[0]) == approx(curve[0, steps])  # a log axis has step 0 just below 1
        assert drawn[1] == approx(curve[1, steps])
    assert "size" in plots.nth(1).locator(".xtitle").text_content()
    assert np.array(route) == approx(path[: step + 1, :2].T, abs=1e-9)
    assert np.ravel(dot) == approx(path[step, :2])

    *inputs, predicted = fit
    if view == "predicted":
        assert inputs[0] == approx(PRICE)
        houses = HOUSES
    else:
        assert (min(inputs[0]), max(inputs[0])) == approx((SIZE.min(), SIZE.max()))
        ages = inputs[1] if view == "plane" else np.full(len(predicted), AGE.mean())
        houses = np.column_stack([inputs[0], ages])
    assert predicted == approx(scaled(houses) @ path[step])


def assert_overlays(page, view, inks):
    checks = [assert_on_the_traces] * 2
    checks.append(assert_on_the_surface if view == "plane" else assert_on_the_traces)
    for check, ink, chart in zip(checks, inks, page.locator(".rp-chart").all(), strict=True):
        check(ink, chart)


@pytest.mark.parametrize(("view", "log"), [("curve", False), ("predicted", True), ("plane", False)])
def test_a_scrub_and_a_drag_paint_what_is_drawn_on_release(page, view, log):
    arrange(page, view, log)
    charts = page.locator(".rp-chart").all()
    with holding(page, "Iteration", 0.2):
        assert_readouts(page, RATE, 4)
        inks = [overlay(chart) for chart in charts]
        expect(page.locator("[class*=tracelive]:visible")).to_have_count(0)
    assert_readouts(page, RATE, 4)
    assert_traces(page, view, RATE, 4)
    assert_overlays(page, view, inks)
    assert not any(overlay(chart).any() for chart in charts)

    with holding(page, "Learning rate", 0.78):
        rate = shown_rate(page)
        assert 2 * RATE < rate < 1
        assert_readouts(page, rate, 4)
        inks = [overlay(chart) for chart in charts]
        if view == "plane":  # the old rate's plane must not show through
            page.wait_for_function(PLANE_HIDDEN)
            assert_on_the_surface(inks[2], charts[2])
    assert shown_rate(page) == rate
    assert_traces(page, view, rate, 4)
    assert_overlays(page, view, inks)


def test_the_stable_limit_is_marked_between_the_stops_on_either_side_of_it(page):
    arrange(page)
    X = scaled(HOUSES)
    limit = 2 / np.linalg.eigvalsh(X.T @ X / len(X)).max()
    assert numbers_in(page.locator(".rp-limits")) == approx([limit], rel=1e-3)
    mark = page.locator(".rp-limits div").bounding_box()["x"]
    slider = page.get_by_role("slider", name="Learning rate")
    box, stops = slider.bounding_box(), int(slider.get_attribute("max"))
    for side in (-1, 1):
        with holding(page, "Learning rate", (mark - box["x"]) / box["width"] + side * 0.6 / stops):
            assert 0 < side * np.log(shown_rate(page) / limit) < 0.2
            assert ("Diverging" in page.locator(".rp-verdict").inner_text()) == (side == 1)


def test_step_back_and_reset_move_by_one_and_stop_at_the_ends(page):
    arrange(page)
    presses = [("Step", 20), ("Back", 19), ("Reset", 0), ("Back", 0), ("Step", 1), ("Step", 2)]
    for name, step in presses:
        press(page, name)
        assert_readouts(page, RATE, step)
        expect(page.get_by_role("slider", name="Iteration")).to_have_value(str(step))
    settle(page)
    assert_traces(page, "predicted", RATE, 2)
    expect(page).to_have_url(re.compile(r"[?&]step=2(&|$)"))


def test_play_starts_over_resumes_follows_the_speed_and_stops_at_the_end(page):
    # At 1×, the step after t of the 8 seconds is 64 (t / 8)² = t².
    arrange(page, steps=64)
    for speed, frames, first, last in (("1×", 40, 0, 4), ("2×", 30, 4, 25), ("0.5×", 40, 25, 36)):
        page.get_by_label("Speed").select_option(label=speed)
        steps = page.locator(".rp-play").evaluate(PLAY, frames)
        assert (steps[0], steps[-1]) == (first, last) and steps == sorted(steps)
        settle(page)
        assert_readouts(page, RATE, last)
    page.get_by_label("Speed").select_option(label="4×")
    assert len(page.locator(".rp-play").evaluate(PLAY, 100)) in (10, 11)
    assert_readouts(page, RATE, 64)


def test_typed_numbers_are_read_in_either_style_or_refused(page):
    arrange(page)
    type_into(page, "α", "0,05")
    type_into(page, "Iterations", "1.000")
    expect(page.locator(".rp-counter")).to_have_text("step 1,000")
    assert shown_rate(page) == 0.05
    type_into(page, "Iterations", "1,5")
    expect(page.get_by_text("Use a whole number")).to_be_visible()
    expect(page.get_by_label("Iterations")).to_have_value("1,000")


def test_in_compare_each_slider_moves_its_own_run(visit, server):
    views = "below=fits&fit_view=predicted&compare_iterations=20&compare_step=4"
    page = visit(f"{server.url}/compare?v=1&rows=40&{views}")
    fits = page.locator(".rp-chart").all()[1:]
    with holding(page, "Learning rate, scaled", 0.85):
        inks = [overlay(chart) for chart in fits]
    expect(page).to_have_url(re.compile("[?&]scaled_rate="))
    assert "unscaled_rate" not in page.url
    for ink, chart in zip(inks, fits, strict=True):
        assert_on_the_traces(ink, chart)
