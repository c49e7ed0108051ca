"""The two waits that everyone meets, each taking turns with what it is held against."""

import io
import subprocess
import sys
import tarfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import Browser, Page

from .driver import ROOT, choose, chromium, new_page, serve, settle, streamlit_command, type_into
from .player import opened
from .stopwatch import time_action

RELEASE, OPENS, CHANGES = "b4320a7", 7, 10
FIRST_CHART = """new MutationObserver((_, observer) => {
  if (!document.querySelector(".js-plotly-plot .scatterlayer .trace")) return;
  observer.disconnect();
  const stamp = () => (window.firstChart = performance.now());
  requestAnimationFrame(() => scheduler.postTask(stamp, { priority: "user-blocking" }));
}).observe(document, { subtree: true, childList: true });"""
TYPED: dict[str, tuple[Callable[[Page, str, str], None], str, tuple[str, str]]] = {
    "α": (type_into, "α", ("0.002", "0.001")),
    "iterations": (type_into, "Iterations", ("300", "200")),
    "degree": (type_into, "Degree of size", ("2", "3")),
    "scaling": (choose, "Scaling", ("Min-max", "Z-score")),
}


def first_chart(browser: Browser, url: str) -> float:
    """Each new page has an empty cache."""
    with new_page(browser) as page:
        page.add_init_script(FIRST_CHART)
        page.goto(url, wait_until="commit")
        page.wait_for_function("window.firstChart", polling=250)
        settle(page)
        return float(page.evaluate("firstChart"))


def cold_open(browser: Browser, url: str) -> None:
    with serve(streamlit_command("benchmarks/bare_app.py")) as bare:
        times = [[first_chart(browser, each) for each in (url, bare.url)] for _ in range(OPENS + 1)]
    ours, theirs = np.median(times[1:], axis=0)  # the first also starts the server's imports
    print(f"First chart: {ours:,.0f} ms against a bare page's {theirs:,.0f}, {ours / theirs:.2f}×")


def typed_changes(browser: Browser, url: str, release: Path) -> None:
    command = [sys.executable, "-m", "streamlit", "run", "streamlit_app.py"]
    with (
        serve(command, release) as old,
        opened(browser, url) as now,
        opened(browser, old.url) as then,
    ):
        for name, (change, label, values) in TYPED.items():
            for page in (now, then) if name == "degree" else ():
                page.get_by_text("Polynomial terms").click()
                settle(page)
            times = [
                [time_action(page, partial(change, page, label, text)) for page in (now, then)]
                for text in values * (CHANGES // 2)
            ]
            ours, theirs = np.median(times, axis=0)
            print(f"{name}: {ours:.0f} ms against {RELEASE}'s {theirs:.0f}, {ours / theirs:.2f}×")


def main() -> None:
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True)
    with serve() as server, chromium() as browser, TemporaryDirectory() as folder:
        cold_open(browser, server.url)
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
        typed_changes(browser, server.url, Path(folder))
