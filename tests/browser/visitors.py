"""One way to use the app, whatever the browser and the pointer.

Playwright cannot drive a stock Firefox and Selenium can, so both are asked only for the basics.
"""

import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Page
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder

from benchmarks.driver import IDLE

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
GECKODRIVER = shutil.which("geckodriver")
FIREFOX_SETTINGS = {
    # No name is looked up, which ends whatever background traffic geckodriver leaves on.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "ui.prefersReducedMotion": 1,
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": False,
}

# Where a pointer can reach the first match that has this text, once nothing covers it.
REACH = """([selector, text]) => {
  const node = [...document.querySelectorAll(selector)].find((each) =>
    each.checkVisibility() && (!text || each.innerText.split("\\n").includes(text)));
  node?.scrollIntoView({ block: "center", behavior: "instant" });
  const { x, y, width, height } = node?.getBoundingClientRect() ?? new DOMRect();
  const centre = [x + width / 2, y + height / 2];
  return node?.contains(document.elementFromPoint(...centre)) && centre;
}"""

Point = tuple[float, float]


class Visitor:
    """A subclass gives `open`, `reload`, `run`, `down`, `move`, `up`, `retype` and `upload`."""

    url: str
    downloads: Path

    def until(self, function: str, argument: Any = None) -> Any:
        for _ in range(1200):
            if result := self.run(function, argument):
                return result
            time.sleep(0.05)
        raise TimeoutError(f"{argument!r} in {function}\n{self.text('body')}")

    def settle(self) -> None:
        for _ in range(3):
            time.sleep(0.12)
            self.until(f"() => Boolean(({IDLE})())")

    def text(self, selector: str) -> str:
        return self.run("(selector) => document.querySelector(selector).innerText", selector)

    def numbers(self, selector: str) -> list[float]:
        text = re.sub(r"[,\xa0]", "", self.text(selector)).replace("−", "-")
        return [float(value) for value in re.findall(r"-?\d+(?:\.\d+)?(?:e-?\d+)?", text)]

    def sees(self, text: str) -> None:
        self.until("(text) => document.body.innerText.includes(text)", text)
        self.settle()

    def reach(self, selector: str, text: str = "") -> Point:
        self.until(REACH, [selector, text])
        self.next_frame()  # so that the scroll is on screen before the pointer comes down
        return self.until(REACH, [selector, text])

    def next_frame(self) -> None:
        self.run("() => new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))")

    def click(self, selector: str, text: str = "") -> None:
        self.down(self.reach(selector, text))
        self.up()
        self.settle()

    def go_to(self, page: str) -> None:
        if self.run("() => innerWidth < 768"):  # a phone lists the pages in its sidebar
            self.click("[data-testid=stExpandSidebarButton]")
        self.click("a", page)

    @contextmanager
    def dragging(self, start: Point, end: Point) -> Iterator[None]:
        self.down(start)
        for share in (0.25, 0.5, 0.75, 1):
            self.move([a + share * (b - a) for a, b in zip(start, end, strict=True)])
        yield
        self.up()
        self.settle()

    def download(self, label: str, pattern: str) -> bytes:
        self.click("button", label)
        for _ in range(1200):
            saved = list(self.downloads.glob(pattern))
            if saved and saved[0].stat().st_size and not any(self.downloads.glob("*.part")):
                return saved[0].read_bytes()
            self.run("() => new Promise((resume) => setTimeout(resume, 50))")
        raise TimeoutError(f"{label} saved no {pattern}.")


class Mouse(Visitor):
    """In Chromium."""

    def __init__(self, page: Page, url: str, downloads: Path) -> None:
        self.page, self.url, self.downloads = page, url, downloads
        page.on("download", self._save)

    def _save(self, download: Any) -> None:
        download.save_as(part := self.downloads / "saving.part")
        part.rename(self.downloads / download.suggested_filename)

    def open(self, path: str) -> None:
        self.page.goto(self.url + path)
        self.settle()

    def reload(self) -> None:
        self.page.reload()
        self.settle()

    def run(self, function: str, argument: Any = None) -> Any:
        return self.page.evaluate(function, argument)

    def down(self, point: Point) -> None:
        self.move(point)
        self.page.mouse.down()

    def move(self, point: Point) -> None:
        self.page.mouse.move(*point)

    def up(self) -> None:
        self.page.mouse.up()

    def retype(self, selector: str, text: str) -> None:
        self.page.fill(selector, text)
        self.page.press(selector, "Enter")

    def upload(self, selector: str, path: Path) -> None:
        self.page.set_input_files(selector, path)


class Finger(Mouse):
    """These go through the browser's own gestures, so a drag can turn into a scroll."""

    def __init__(self, page: Page, url: str, downloads: Path) -> None:
        super().__init__(page, url, downloads)
        self.screen = page.context.new_cdp_session(page)

    def _touch(self, kind: str, *points: Point) -> None:
        touches = [{"x": x, "y": y} for x, y in points]
        self.screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def down(self, point: Point) -> None:
        self._touch("touchStart", point)

    def move(self, point: Point) -> None:
        self._touch("touchMove", point)

    def up(self) -> None:
        time.sleep(0.2)  # a finger that leaves in motion flings, and the next tap only stops that
        self._touch("touchEnd")

    def click(self, selector: str, text: str = "") -> None:
        self.page.touchscreen.tap(*self.reach(selector, text))  # never slow enough for a long press
        self.settle()


class Firefox(Visitor):
    def __init__(self, driver: webdriver.Firefox, url: str, downloads: Path) -> None:
        self.driver, self.url, self.downloads = driver, url, downloads

    def open(self, path: str) -> None:
        self.driver.get(self.url + path)
        self.settle()

    def reload(self) -> None:
        self.driver.refresh()
        self.settle()

    def run(self, function: str, argument: Any = None) -> Any:
        return self.driver.execute_script(f"return ({function})(arguments[0])", argument)

    @contextmanager
    def _mouse(self) -> Iterator[Any]:
        actions = ActionBuilder(self.driver, duration=0)
        yield actions.pointer_action
        actions.perform()

    def down(self, point: Point) -> None:
        with self._mouse() as mouse:
            mouse.move_to_location(*map(round, point)).pointer_down()

    def move(self, point: Point) -> None:
        with self._mouse() as mouse:
            mouse.move_to_location(*map(round, point))

    def up(self) -> None:
        with self._mouse() as mouse:
            mouse.pointer_up()

    def retype(self, selector: str, text: str) -> None:
        box = self.driver.find_element("css selector", selector)
        self.run("(box) => { box.focus(); box.select(); }", box)
        box.send_keys(text, webdriver.Keys.ENTER)

    def upload(self, selector: str, path: Path) -> None:
        self.driver.find_element("css selector", selector).send_keys(str(path))


@contextmanager
def firefox(url: str, folder: Path) -> Iterator[Firefox]:
    """The test fails if one of the page's scripts throws."""
    os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")  # no downloads, no statistics
    options, log = webdriver.FirefoxOptions(), folder / "firefox.log"
    options.binary_location = FIREFOX
    for argument in ("--headless", "--width=1366", "--height=900"):
        options.add_argument(argument)
    for name, value in (FIREFOX_SETTINGS | {"browser.download.dir": str(folder)}).items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(GECKODRIVER, log_output=str(log))
    with webdriver.Firefox(options, service) as driver:
        yield Firefox(driver, url, folder)
    thrown = re.findall(r"JavaScript error: (?:blob:)?http.*", log.read_text("utf-8"))
    assert not thrown, thrown
