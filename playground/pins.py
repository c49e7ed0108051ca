"""Pinned runs: settings, kept with the little that is needed to draw and score them."""

import math
import zlib
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core import Run
from tabular.reading.wording import counted

from . import words
from .listing import Listing, Writer
from .settings import PART_OF, Settings
from .sources import source_name
from .workspace import Workspace

MOST_PINS = 8
HISTORY_STEPS = 2000
PLAIN_NAMES = {"rate": "α", "held_out": "held out %", "file_name": "file", "file": "fingerprint"}
GENERATOR, FILE = ("rows", "noise", "outliers", "shape"), ("file", "file_name", "reading")
WRITERS: dict[str, Writer] = {
    "iterations": lambda count: "until converged" if count == math.inf else words.count(count),
    "steps to converge": lambda count: "never" if count == math.inf else words.count(count),
    "final cost": words.number,
    "training R²": words.share,
    "held-out R²": words.share,
}


@dataclass(frozen=True, eq=False)
class Pin:
    name: str
    settings: Settings
    run: Run
    yardstick: Hashable  # equal for runs whose costs can be compared
    measures: str
    results: dict[str, str | float]


def make_pin(name: str, workspace: Workspace, settings: Settings) -> Pin:
    problem, run, descent = workspace.problem(settings), workspace.run(settings), settings.descent
    data = problem.data
    targets = workspace.remember(
        "targets", (settings.data, settings.selection), lambda: zlib.crc32(problem.y.data)
    )
    penalty = (descent.ridge, descent.scaling) if descent.ridge else None
    yardstick = data.target_label, targets, descent.cost, penalty
    measures = (
        f"{source_name(settings)}, {counted(problem.summary.count, 'row')}: "
        f"{words.COST_NAMES[descent.cost]} of {data.target_label}"
    ) + (f", ridge λ = {words.exact(descent.ridge)}" if penalty else "")
    results: dict[str, str | float] = {
        "verdict": run.verdict,
        "steps to converge": run.steps_to_converge,
        "final cost": float(run.cost_after(run.iterations)),
    }
    for label, summary in (("training R²", problem.summary), ("held-out R²", problem.held_summary)):
        results[label] = math.nan
        if summary and run.verdict != "diverging":
            results[label] = float(summary.r_squared(*run.weights_after(run.iterations)))
    return Pin(name, settings, run, yardstick, measures, results)


def differences(pins: list[Pin]) -> Listing:
    """A row for each run: the settings in which they differ, then the results."""
    settings = pd.DataFrame([_described(pin) for pin in pins])
    differing = settings.loc[:, settings.nunique() > 1]  # one that only some have is no difference
    names = pd.DataFrame({"run": [pin.name for pin in pins]})
    frame = pd.concat([names, differing, pd.DataFrame([pin.results for pin in pins])], axis=1)
    return Listing(frame, {**dict.fromkeys(differing.columns, words.exact), **WRITERS})


def history(pins: list[Pin]) -> pd.DataFrame:
    """Each run's cost by step, with its settings."""
    tables = []
    for pin in pins:
        end = pin.run.iterations
        later = np.geomspace(1, max(end, 1), HISTORY_STEPS).round()
        steps = np.unique(np.minimum(np.append(np.arange(HISTORY_STEPS + 1), later), end))
        costs = {"run": pin.name, "step": steps.astype(int), "J": pin.run.cost_after(steps)}
        tables.append(pd.DataFrame(costs | _described(pin) | {"iterations": end}))
    return pd.concat(tables, ignore_index=True)


def history_note(pins: list[Pin]) -> str:
    if all(pin.run.iterations <= HISTORY_STEPS for pin in pins):
        return "It has the cost at every step."
    return f"It has the cost at each of the first {HISTORY_STEPS:,} steps, then at a sample."


def _described(pin: Pin) -> dict[str, str | float]:
    """Only the settings that had a part in this run."""
    settings = pin.settings.changed(rate=pin.run.rate)
    source = settings.data.source
    idle = GENERATOR * (source != "generated") + FILE * (source != "upload")
    idle += ("filter_gaps",) * (not settings.selection.filters)
    return {
        PLAIN_NAMES.get(name, name.replace("_", " ")): _value(name, value)
        for name, value in settings.items()
        if PART_OF[name] not in ("view", "compare") and name not in idle
    }


def _value(name: str, value: object) -> str | float:
    if name == "iterations" and value is None:
        return math.inf
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, int | float) else _written(name, value)


def _written(name: str, value: object) -> str:
    if name in ("scaling", "cost"):
        return {**words.SCALING_NAMES, **words.COST_NAMES}[str(value)]
    if name == "reading":
        chosen = {key: item for key, item in vars(value).items() if item not in (None, ())}
        return ", ".join(f"{key} {_written('', item)}" for key, item in chosen.items())
    if isinstance(value, tuple):
        return (", " if name else " ").join(_written("", item) for item in value)
    return (
        "any" if value is None else words.exact(value) if isinstance(value, float) else str(value)
    )
