"""Start the app on loopback and drive it in Chromium. The browser tests use this too."""

import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Locator, Page, sync_playwright

ROOT = Path(__file__).resolve().parents[1]
CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
SOFTWARE_WEBGL = (
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-gpu-compositing",
)

IDLE = """() => document.querySelector('[data-test-script-state=notRunning]')
  && document.querySelector('[data-testid=stMain] [data-testid=stElementContainer]')
  && !document.querySelector('[aria-busy=true], [data-testid=stSkeleton], [data-stale=true]')
  && [...document.querySelectorAll('[class*=st-key-][class*=-player]')]
       .every((player) => player.querySelector('.rp-plot svg'))"""


@dataclass(frozen=True)
class Server:
    url: str
    pid: int


def streamlit_command(script: str = "streamlit_app.py") -> list[str]:
    return [sys.executable, "-m", "streamlit", "run", str(ROOT / script)]


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def serve(command: Sequence[str] | None = None, folder: Path = ROOT) -> Iterator[Server]:
    port = free_port()
    options = ["--server.port", str(port), "--server.headless", "true", "--logger.level", "warning"]
    with listening([*(command or streamlit_command()), *options], port, folder) as server:
        yield server


@contextmanager
def listening(command: Sequence[str], port: int, folder: Path) -> Iterator[Server]:
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        try:
            _wait_for(port, process)
            yield Server(f"http://127.0.0.1:{port}", process.pid)
        finally:
            process.kill()


def _wait_for(port: int, process: "subprocess.Popen[bytes]") -> None:
    for _ in range(600):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        if process.poll() is not None:
            break
        time.sleep(0.1)
    raise RuntimeError("The server did not start.")


@contextmanager
def chromium(flags: Sequence[str] = SOFTWARE_WEBGL) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


def new_page(browser: Browser, **options: Any) -> Page:
    """With reduced motion, the run does not play on arrival."""
    options = {"viewport": {"width": 1366, "height": 768}, "reduced_motion": "reduce"} | options
    page = browser.new_page(**options)
    page.set_default_timeout(60_000)
    return page


def settle(page: Page) -> None:
    """Wait until the app has been idle on three looks in a row."""
    for _ in range(3):
        page.wait_for_timeout(120)
        page.wait_for_function(IDLE)


def choose(page: Page, label: str, option: str) -> None:
    """Pick from one of Streamlit's select boxes. Its list would shut if the page scrolled."""
    box = page.get_by_role("combobox", name=label, exact=True)
    box.focus()
    settle(page)
    box.click()
    box.fill(option)
    page.get_by_role("option", name=option, exact=True).click()


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).click()


def chart_options(page: Page, title: str) -> None:
    page.get_by_role("button", name=f"Options: {title}", exact=True).click()


def centre_of(locator: Locator) -> tuple[float, float]:
    box = locator.bounding_box()
    assert box
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def type_into(page: Page, label: str, text: str) -> None:
    box = page.get_by_label(label, exact=True)
    box.fill(text)
    box.press("Enter")


def upload(page: Page, name: str, data: bytes, where: str = "stSidebar") -> None:
    files = page.locator(f"[data-testid={where}] input[type=file]")
    files.set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def go_to(page: Page, name: str) -> None:
    page.get_by_role("link", name=name).first.click()
