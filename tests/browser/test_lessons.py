"""A lesson by hand, through the browser's history, and from a lecturer's link to a student."""

import pytest
from playwright.sync_api import expect

from benchmarks.driver import centre_of, choose, go_to, press, settle, type_into


def card(page):
    return page.locator(".st-key-lesson-card")


def test_a_beginner_fits_the_line_and_back_retraces_each_step(visit, server):
    page = visit(f"{server.url}/learn")
    press(page, "Fit a line by hand")
    expect(card(page)).to_contain_text("Your turn")
    settle(page)
    for place, rise in ((0, 0.2), (1, 0.56)):
        height = page.locator(".rp-chart").bounding_box()["height"] - 64
        x, y = centre_of(page.locator(".rp-handle").nth(place))
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x, y - rise * height, steps=4)
        page.mouse.up()
        settle(page)
    expect(card(page)).to_contain_text("That is linear regression")

    visit(f"{server.url}/?lesson=12")
    for _ in range(3):
        press(page, "Next")
        settle(page)
    expect(page.get_by_label("Schedule for α")).to_be_in_viewport()
    page.go_back()
    expect(card(page)).to_contain_text("3 of 4")
    expect(page.get_by_text("Paths", exact=True)).to_be_visible()


@pytest.mark.parametrize("size", [(1366, 768), (1280, 720)])  # the second is 1920 × 1080 at 150%
def test_the_charts_stay_on_the_first_screen(blank_page, visit, server, size):
    blank_page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    for number in (10, 11, 14):
        for chart in visit(f"{server.url}/?lesson={number}").locator(".rp-chart").all():
            expect(chart).to_be_in_viewport(ratio=1)


def test_a_lecturers_exercise_reaches_a_student_by_link(visit, server):
    page = visit(f"{server.url}/?v=2&rate=0.001")
    page.get_by_text("Add to my lesson").click()
    expect(page.get_by_role("button", name="Add this screen")).to_be_in_viewport()
    type_into(page, "Step title", "Find α")
    settle(page)
    page.reload()
    settle(page)
    page.get_by_text("Add to my lesson").click()
    expect(page.get_by_label("Step title")).to_have_value("Find α")
    page.get_by_label("What to say", exact=True).fill("<b>Go</b> *on*")
    choose(page, "Goal", "Cost under")
    page.get_by_label("Value", exact=True).fill("400")
    page.get_by_label("Within steps").fill("50")
    page.get_by_text("Exercise", exact=True).click()
    press(page, "Add this screen")
    expect(page.get_by_label("Step title")).to_have_value("")
    go_to(page, "Learn")
    page.get_by_role("tab", name="Write a lesson").click()
    settle(page)
    page.reload()
    link = page.locator("code").inner_text()

    page.goto("about:blank")
    visit(link, "sessionStorage.clear()")
    expect(card(page)).to_contain_text("The author writes <b>Go</b> *on*")
    expect(card(page)).to_contain_text("Your turn Get the cost under 400 within 50 steps.")
    expect(page.locator(".rp-player")).not_to_contain_text("imit")
    expect(page.get_by_role("button", name="Suggested")).to_have_count(0)
    page.get_by_role("slider", name="Learning rate").press("ArrowRight")
    expect(page.locator(".rp-verdict")).to_have_count(0)
    settle(page)
    type_into(page, "α", "0.3")
    expect(card(page)).to_contain_text("Done")
    settle(page)
    page.reload()
    press(page, "Reveal the answers")
    expect(page.locator(".rp-verdict")).to_contain_text("Converged")


def test_an_opened_expander_shows_its_heading_and_the_next_step_its_charts(visit, server):
    page = visit(f"{server.url}/?lesson=2")
    (heading := page.get_by_text("Inside one step")).click()
    settle(page)
    box = card(page).bounding_box()
    assert 0 < heading.bounding_box()["y"] - box["y"] - box["height"] < 300
    card(page).get_by_role("button", name="Next").dispatch_event("click")  # `click` scrolls
    expect(page.locator(".rp-chart").first).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Play")).to_be_in_viewport()
