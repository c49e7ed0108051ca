"""Dragging α, the ball, the line and a house, on small and real data, in Chromium."""

import time
from urllib.parse import urlencode

import numpy as np
from playwright.sync_api import Browser, Page

from core.descent.optimizers import OPTIMIZERS
from playground.links import to_query
from playground.settings import Settings
from playground.sources import sample_settings

from .driver import centre_of, chromium, serve
from .player import opened, our_drag

DATA = {
    "Generated": Settings(),
    "King County": sample_settings("king county"),
    "1,000,000 rows": Settings().changed(rows=1_000_000),
}
GRIPS = {"ball": "Start of the descent", "line": "Right end of the line", "houses": "Chosen house"}

# A pointer that moves on every frame, as a real one does.
CIRCLE = """async ([x, y]) => {
  const chart = document.elementFromPoint(x, y).closest(".rp-chart");
  const start = performance.now();
  let frames = 0;
  while (performance.now() - start < 2000) {
    const at = { clientX: x + 40 * Math.sin(frames / 9), clientY: y - 40 * Math.cos(frames / 9) };
    chart.dispatchEvent(new PointerEvent("pointermove", at));
    await new Promise(requestAnimationFrame);
    frames++;
  }
  if (!chart.classList.contains("rp-moving")) throw new Error("Nothing moved.");
  return (1000 * frames) / (performance.now() - start);
}"""


def showing(browser: Browser, url: str, settings: Settings) -> Page:
    return opened(browser, f"{url}/?{urlencode(to_query(settings.changed(fit_3d=False)))}")


def carry(page: Page, handle: str) -> str:
    x, y = centre_of(page.get_by_label(handle))
    page.mouse.move(x, y)
    start = time.perf_counter()
    with page.expect_response("**/sheet*") as sheet:
        page.mouse.down()
    sheet.value.finished()
    wait = 1000 * (time.perf_counter() - start)
    page.mouse.move(x, y - 40)
    page.wait_for_timeout(200)
    if page.locator(".rp-waiting").count():
        return "waits for the release"
    return f"follows after {wait:.0f} ms, at {page.evaluate(CIRCLE, [x, y]):.0f} fps"


def main() -> None:
    with serve() as server, chromium() as browser:
        for name, settings in DATA.items():
            for grip, handle in GRIPS.items():
                mode = {"hand": grip, "errors": "squares"} if grip != "ball" else {}
                with showing(browser, server.url, settings.changed(**mode)) as page:
                    print(f"{name}, {grip}: {carry(page, handle)}", flush=True)
        for kind in OPTIMIZERS:
            times = []
            for size in (None, 1, 32, 5000):
                settings = DATA["King County"].changed(optimizer=kind.key, batch_size=size)
                with showing(browser, server.url, settings) as page:
                    times.append(our_drag(page))
            print(f"α to paint on King County, {kind.name}, by batch size: {np.round(times)} ms")
