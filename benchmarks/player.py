"""The player beside `st.slider` + `st.plotly_chart`, on the same scene in the same browser."""

from functools import partial

import numpy as np
from playwright.sync_api import Browser, Page

from .driver import chromium, new_page, serve, settle, streamlit_command
from .stopwatch import WATCH, time_action

SCENES = {"2D views": "fit_view=predicted", "with the 3D view": "fit_view=fit"}
MOVES, PLAY_MS = 12, 4000

# From the pointer's move to the end of the frame that shows the slider's new value.
DRAG_TIMES = """() => {
  window.dragTimes = [];
  let moved;
  addEventListener("pointermove", (event) => (moved = event.timeStamp), true);
  addEventListener("input", () => {
    const start = moved;
    requestAnimationFrame(() => setTimeout(() => dragTimes.push(performance.now() - start)));
  });
}"""

# Frames that show a new step, and frames in which the learning curve is missing.
FRAMES = """async ([duration, ours]) => {
  const probe = new OffscreenCanvas(64, 64).getContext("2d", { willReadFrequently: true });
  const look = () => {
    const lines = document.querySelector(".js-plotly-plot")?.querySelectorAll("path.js-line");
    if (!ours) return [...(lines ?? [])].map((path) => path.getAttribute("d")).join("");
    probe.clearRect(0, 0, 64, 64);
    probe.drawImage(document.querySelector(".rp-chart > canvas"), 0, 0, 64, 64);
    const inked = probe.getImageData(0, 0, 64, 64).data.some(Boolean);
    return inked ? document.querySelector(".rp-counter").textContent : "";
  };
  let [fresh, blank, last] = [0, 0, null];
  const start = performance.now();
  while (performance.now() - start < duration) {
    await new Promise(requestAnimationFrame);
    const now = look();
    if (!now) blank++;
    else if (now !== last) [fresh, last] = [fresh + 1, now];
  }
  return [(1000 * fresh) / (performance.now() - start), blank];
}"""


def opened(browser: Browser, url: str, wait: bool = True) -> Page:
    page = new_page(browser)
    page.add_init_script(WATCH)
    page.goto(url)
    page.locator(".js-plotly-plot").first.wait_for()
    if wait:
        settle(page)
    page.wait_for_timeout(1500)
    return page


def our_drag(page: Page) -> float:
    page.evaluate(DRAG_TIMES)
    box = page.get_by_role("slider", name="Learning rate").bounding_box()
    assert box
    for index, share in enumerate(np.linspace(0.7, 0.3, MOVES + 1)):
        page.mouse.move(box["x"] + share * box["width"], box["y"] + 12)
        if not index:
            page.mouse.down()
        page.wait_for_timeout(100)
    assert not page.locator(".rp-waiting").count()  # every chart followed
    page.mouse.up()
    return float(np.median(page.evaluate("dragTimes")))


def peer_drag(page: Page) -> float:
    box = page.get_by_test_id("stSlider").bounding_box()
    assert box
    shares = np.linspace(0.6, 0.2, MOVES // 2)
    clicks = (
        partial(page.mouse.click, box["x"] + s * box["width"], box["y"] + 0.7 * box["height"])
        for s in shares
    )
    return float(np.median([time_action(page, click) for click in clicks]))


def main() -> None:
    with (
        serve() as ours,
        serve(streamlit_command("benchmarks/peer_app.py")) as peer,
        chromium() as browser,
    ):
        for name, query in SCENES.items():
            with opened(browser, f"{peer.url}/?mode=slider&{query}") as page:
                theirs = peer_drag(page)
            with opened(browser, f"{ours.url}/?{query}") as page:
                mine = our_drag(page)
            print(
                f"α to paint, {name}: {mine:.0f} ms against {theirs:.0f} ms, {theirs / mine:.1f}×"
            )

            tries = []
            for pace in (0.05, 0.1, 0.2, 0.5):  # the peer gets whichever pace suits it best
                with opened(browser, f"{peer.url}/?mode=play&pace={pace}&{query}", False) as page:
                    tries.append(page.evaluate(FRAMES, [PLAY_MS, False]))
            their_rate, their_blanks = max(tries)
            with opened(browser, f"{ours.url}/?iterations=1000&step=100&{query}") as page:
                page.get_by_role("button", name="Play", exact=True).click()
                rate, blanks = page.evaluate(FRAMES, [PLAY_MS, True])
            print(
                f"Playback, {name}: {rate:.0f} fps against {their_rate:.1f}, "
                f"{rate / their_rate:.1f}×; blank frames {blanks} against {their_blanks}"
            )
