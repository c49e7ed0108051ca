"""Each thing that a user does, from the input to the last paint, in Chromium."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlencode

import numpy as np
from playwright.sync_api import Browser, Page

from playground.links import to_query
from playground.settings import Settings
from playground.sources import SAMPLE_SELECTIONS, File
from tabular import ReadOptions, generate_houses, read_table
from tabular.datasets import samples
from tabular.export import to_csv

from . import tables
from .driver import (
    choose,
    chromium,
    go_to,
    press,
    serve,
    settle,
    streamlit_command,
    type_into,
    upload,
)
from .player import opened
from .stopwatch import time_action

REPEATS = 4  # even, so that a setting ends where it began


@dataclass(frozen=True)
class Case:
    name: str
    data: bytes
    target: str
    features: tuple[str, ...]

    @property
    def query(self) -> str:
        """A link that awaits the file, so that the upload arrives with these features chosen."""
        file = File.of("file.csv", self.data).fingerprint
        chosen = {"target": self.target, "features": self.features}
        return urlencode(to_query(Settings().changed(source="upload", file=file, **chosen)))


def cases() -> Iterator[Case]:
    def houses(rows: int) -> Case:
        data = to_csv(generate_houses(rows).frame.round(2))
        return Case(f"{rows:,}", data, "price", Settings().selection.features)

    def everything(name: str, data: bytes, target: str) -> Case:
        kinds = read_table(data, "file.csv").kinds
        names = sorted(kinds.keys() - {target, "Id"}, key=lambda n: (kinds[n] != "number", n))
        return Case(name, data, target, tuple(names))

    yield houses(100)
    county = to_csv(samples.king_county(ReadOptions()).frame)
    yield Case("King County", county, "price", SAMPLE_SELECTIONS["king county"].features)
    yield everything(*tables.ames(), "SalePrice")
    yield houses(100_000)
    yield houses(1_000_000)
    yield everything("3,000 × 600", tables.wide(), "price")


def tour(page: Page, case: Case) -> Iterator[tuple[str, float]]:
    def once(action: Callable[[], object]) -> float:
        return time_action(page, action)

    def each(action: Callable[[str], object], *values: str) -> float:
        return float(
            np.median([once(partial(action, values[i % len(values)])) for i in range(REPEATS)])
        )

    def tab(name: str) -> float:
        return once(page.get_by_role("tab", name=name).click)

    def download(name: str) -> float:
        start = time.perf_counter()
        with page.expect_download(timeout=120_000) as started:
            page.get_by_role("button", name=name).click()
        started.value.path()
        return 1000 * (time.perf_counter() - start)

    def descent(where: str, rate: str) -> Iterator[tuple[str, float]]:
        yield f"{where}: α", each(partial(type_into, page, rate), "0.002", "0.001")
        yield f"{where}: iterations", each(partial(type_into, page, "Iterations"), "300", "200")
        yield f"{where}: scaling", each(partial(choose, page, "Scaling"), "Min-max", "Z-score")

    yield "upload", once(partial(upload, page, "file.csv", case.data))
    yield from descent("Train", "α")
    page.get_by_text("Polynomial terms").click()
    yield "Train: degree", each(partial(type_into, page, f"Degree of {case.features[0]}"), "2", "3")
    yield "Train: optimizer", each(partial(choose, page, "Optimizer"), "Adam", "Gradient descent")
    if (features := page.get_by_role("combobox", name="Features")).count():
        features.click()
        yield "Train: feature", once(partial(page.keyboard.press, "Backspace"))
        page.keyboard.press("Escape")
    else:  # many are chosen in a table
        yield "Train: feature", np.nan
    yield "Compare", once(partial(go_to, page, "Compare"))
    yield from descent("Compare", "α, scaled")
    yield "Compare: Learning rate", tab("Learning rate")
    yield "Compare: Optimizers", tab("Optimizers")
    yield "Data", once(partial(go_to, page, "Data"))
    yield "Data: Rows", tab("Rows")
    yield "export table", download("Download the table")
    yield "Evaluate", once(partial(go_to, page, "Evaluate"))
    yield "Evaluate: Residuals", tab("Residuals")
    yield "Evaluate: More rows?", tab("More rows?")
    tab("Export")
    yield "export report", download("Report")
    yield "export model", download("Model as JSON")
    yield "export script", download("NumPy script")
    tab("Overview")
    yield "Predict", once(partial(go_to, page, "Predict"))
    tab("A file of houses")
    yield "batch prediction", once(partial(upload, page, "new.csv", case.data, "stTabs"))
    yield "export predictions", download("Download with predictions")
    yield "Improve: the whole search", once(partial(go_to, page, "Improve"))
    yield "Improve: use it", once(partial(press, page, "Use this model"))
    yield "Evaluate, improved", once(partial(page.get_by_text("See what it learnt").click))


def large_against_small(browser: Browser, url: str) -> dict[str, float]:
    """Two open pages take turns, so that a slow spell on the machine falls on both."""
    ratios = {}
    for where, rate in (("", "α"), ("compare", "α, scaled")):
        changes: dict[str, tuple[Callable[[Page, str, str], None], str, tuple[str, str]]] = {
            "α": (type_into, rate, ("0.002", "0.001")),
            "iterations": (type_into, "Iterations", ("300", "200")),
            "scaling": (choose, "Scaling", ("Min-max", "Z-score")),
        }
        with (
            opened(browser, f"{url}/{where}?rows=100") as small,
            opened(browser, f"{url}/{where}?rows=1000000") as large,
        ):
            for name, (change, label, values) in changes.items():
                times = [
                    [
                        time_action(page, partial(change, page, label, text))
                        for page in (small, large)
                    ]
                    for text in values * (REPEATS // 2 + 1)
                ]
                few, many = np.median(times, axis=0)
                ratios[f"{where or 'train'} {name}"] = many / few
    return ratios


def bare_redraw(browser: Browser) -> float:
    features = SAMPLE_SELECTIONS["king county"].features
    query = urlencode(to_query(Settings().changed(source="king county", features=features)))
    with (
        serve(streamlit_command("benchmarks/peer_app.py")) as peer,
        opened(browser, f"{peer.url}/?mode=ready&{query}") as page,
    ):
        return float(
            np.median([time_action(page, page.get_by_text("Swap").click) for _ in range(9)])
        )


def main() -> None:
    results: dict[str, dict[str, float]] = {}
    with serve() as server, chromium() as browser:
        for case in cases():
            with opened(browser, server.url) as page:
                results[case.name] = {"open": page.evaluate("watch.painted")}
                page.goto(f"{server.url}/?{case.query}")
                settle(page)
                results[case.name] |= tour(page, case)
        bare = bare_redraw(browser)
        ratios = large_against_small(browser, server.url)
    print(f"{'ms':24}", *(f"{name:>12}" for name in results))
    for action in results["100"]:
        print(f"{action:24}", *(f"{times[action]:12,.0f}" for times in results.values()))

    def worst(case: str, other: dict[str, float], *endings: str) -> str:
        ratios = {a: ms / other[a] for a, ms in results[case].items() if a.endswith(endings)}
        action = max(ratios, key=ratios.__getitem__)
        return f"at worst {ratios[action]:.2f}× ({action})"

    descent = ("α", "iterations", "scaling")
    print("1,000,000 rows against 100:", ", ".join(f"{k} {v:.2f}×" for k, v in ratios.items()))
    print("Ten times the rows:", worst("1,000,000", results["100,000"], ""))
    flat = dict.fromkeys(results["100"], bare)
    print(
        f"King County against a bare page ({bare:.0f} ms):",
        worst("King County", flat, *descent, "degree", "feature"),
    )
