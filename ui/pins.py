"""Pinned runs: settings, kept with the little that is needed to draw and score them."""

import zlib
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core import Run
from tabular.reading.wording import counted

from . import words
from .settings import PART_OF, Settings
from .sources import source_name
from .workspace import Workspace

MOST_PINS = 8
HISTORY_STEPS = 2000
PLAIN_NAMES = {"rate": "α", "held_out": "held out %", "file_name": "file", "file": "fingerprint"}


@dataclass(frozen=True, eq=False)
class Pin:
    name: str
    settings: Settings
    run: Run
    yardstick: Hashable  # equal for runs whose costs can be compared
    measures: str
    results: dict[str, str]


def make_pin(name: str, workspace: Workspace, settings: Settings) -> Pin:
    problem, run, descent = workspace.problem(settings), workspace.run(settings), settings.descent
    data = problem.data
    targets = workspace.remember(
        "targets",
        (settings.data, settings.selection),
        lambda: zlib.crc32(data.y[data.training].data),
    )
    penalty = (descent.ridge, descent.scaling) if descent.ridge else None
    yardstick = data.target_label, targets, descent.cost, penalty
    measures = (
        f"{source_name(settings)}, {counted(problem.summary.count, 'row')}: "
        f"{words.COST_NAMES[descent.cost]} of {data.target_label}"
    ) + (f", ridge λ = {words.exact(descent.ridge)}" if penalty else "")
    results = {
        "verdict": run.verdict,
        "steps to converge": "never"
        if run.verdict == "diverging"
        else words.count(run.steps_to_converge),
        "final cost": words.number(float(run.cost_after(run.iterations))),
    }
    for label, summary in (("training R²", problem.summary), ("held-out R²", problem.held_summary)):
        results[label] = words.UNDEFINED
        if summary and run.verdict != "diverging":
            results[label] = words.share(
                float(summary.r_squared(*run.weights_after(run.iterations)))
            )
    return Pin(name, settings, run, yardstick, measures, results)


def differences(pins: list[Pin]) -> pd.DataFrame:
    """A row for each run: the settings that are not the same in all of them, then the results."""
    described = [_described(pin) for pin in pins]
    differing = [name for name in described[0] if len({row[name] for row in described}) > 1]
    rows = [
        {"run": pin.name, **{name: row[name] for name in differing}, **pin.results}
        for pin, row in zip(pins, described, strict=True)
    ]
    return pd.DataFrame(rows)


def history(pins: list[Pin]) -> pd.DataFrame:
    """Each run's cost by step, with its settings. Long runs are sampled."""
    tables = []
    for pin in pins:
        end = pin.run.iterations
        later = np.geomspace(1, max(end, 1), HISTORY_STEPS).round()
        steps = np.unique(np.minimum(np.append(np.arange(HISTORY_STEPS), later), end)).astype(int)
        costs = {"run": pin.name, "step": steps, "J": pin.run.cost_after(steps)}
        tables.append(pd.DataFrame(costs | _described(pin)))
    return pd.concat(tables, ignore_index=True)


def _described(pin: Pin) -> dict[str, str]:
    settings = pin.settings.changed(rate=pin.run.rate)
    return {
        PLAIN_NAMES.get(name, name.replace("_", " ")): _written(name, value)
        for name, value in settings.items()
        if PART_OF[name] not in ("view", "compare")
    }


def _written(name: str, value: object) -> str:
    if name in ("scaling", "cost"):
        return {**words.SCALING_NAMES, **words.COST_NAMES}[str(value)]
    if name == "reading":
        return ", ".join(f"{key} {_written('', item)}" for key, item in vars(value).items() if item)
    if isinstance(value, tuple):
        return (", " if name else " ").join(_written("", item) for item in value)
    if value is None:
        return "until converged" if name == "iterations" else "any"
    return words.exact(value) if isinstance(value, float) else str(value)
