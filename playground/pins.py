"""Pinned runs, side by side. A pin is only settings; its run is worked out once and kept."""

import math
import zlib
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core import InputError
from core.descent.trajectory import Trajectory
from tabular.reading.wording import counted

from . import words
from .listing import Listing, Writer
from .project import Pin, is_same_run
from .session import Session
from .settings import SETTINGS, Settings
from .sources import source_name
from .training import method_of, penalty_in_words
from .workspace import Workspace

HISTORY_STEPS = 2000
PLAIN_NAMES = {"rate": "α", "held_out": "held out %", "file_name": "file", "file": "fingerprint"}
GENERATOR, FILE = ("rows", "noise", "outliers", "shape"), ("file", "file_name")
WRITERS: dict[str, Writer] = {
    "iterations": lambda count: "until converged" if count == math.inf else words.count(count),
    "steps to converge": lambda count: "never" if count == math.inf else words.count(count),
    "batch size": lambda count: "all" if count == math.inf else words.count(count),
    "final cost": words.number,
    "training R²": words.r_squared,
    "held-out R²": words.r_squared,
}


@dataclass(frozen=True, eq=False)
class PinnedRun:
    name: str
    settings: Settings
    run: Trajectory
    yardstick: Hashable  # equal for runs whose costs can be compared
    measures: str
    results: dict[str, str | float]
    size: tuple[int, int, list[int]]  # rows, features and terms


def can_pin(session: Session) -> bool:
    try:
        return bool(session.workspace.run(session.settings))
    except InputError:
        return False


def pinned_runs(session: Session) -> tuple[list[PinnedRun], list[str]]:
    """The pins that can be drawn, then the run on screen, and what needs saying about them."""
    project, runs, notes = session.project, [], []
    for place, pin in enumerate(project.pins):
        try:
            runs.append(_remembered(session, place, pin))
        except InputError as error:
            notes.append(f"{pin.name} cannot be drawn. {error}")
    if not project.is_pinned and can_pin(session):
        runs.append(_measured("Current", session.workspace, session.settings))
    if len({run.yardstick for run in runs}) > 1:
        notes.append("These runs' costs measure different things, so each kind has its own chart.")
    return runs, notes


def workspace_for(session: Session, settings: Settings) -> Workspace:
    """Another run's has its own, so that the screen's results stay."""
    is_on_screen = is_same_run(settings, session.settings)
    return session.workspace if is_on_screen else session.workspace.copy()


def _remembered(session: Session, place: int, pin: Pin) -> PinnedRun:
    def compute() -> PinnedRun:
        return _measured(pin.name, workspace_for(session, pin.settings), pin.settings)

    return session.workspace.remember(f"pin {place}", pin, compute, "Working out a pinned run")


def _measured(name: str, workspace: Workspace, settings: Settings) -> PinnedRun:
    problem, run, descent = workspace.problem(settings), workspace.run(settings), settings.descent
    data = problem.data
    targets = workspace.remember(
        "targets", (settings.data, settings.selection), lambda: zlib.crc32(problem.y.data)
    )
    yardstick = data.target_label, targets, descent.cost, descent.criterion.for_the_optimum
    cost = words.COST_NAMES[descent.cost] if descent.loss == "squared" else "Huber's loss"
    measures = (
        f"{source_name(settings)}, {counted(problem.summary.count, 'row')}: "
        f"{cost} of {data.target_label}"
    ) + penalty_in_words(descent.criterion.penalty)
    results: dict[str, str | float] = {
        "verdict": run.verdict,
        "steps to converge": run.steps_to_converge,
        "final cost": float(run.cost_after(run.iterations)),
    }
    for label, summary in (("training R²", problem.summary), ("held-out R²", problem.held_summary)):
        results[label] = math.nan
        if summary and run.verdict != "diverging":
            results[label] = float(summary.r_squared(*run.weights_after(run.iterations)))
    size = len(problem.y), len(data.features), [len(problem.design.terms)]
    return PinnedRun(name, settings, run, yardstick, measures, results, size)


def differences(pins: list[PinnedRun]) -> Listing:
    """A row for each run: the settings in which they differ, then the results."""
    settings = pd.DataFrame([_described(pin) for pin in pins])
    differing = settings.loc[:, settings.nunique() > 1]  # one that only some have is no difference
    names = pd.DataFrame({"run": [pin.name for pin in pins]})
    frame = pd.concat([names, differing, pd.DataFrame([pin.results for pin in pins])], axis=1)
    return Listing(frame, {**dict.fromkeys(differing.columns, words.exact), **WRITERS})


def history(pins: list[PinnedRun]) -> pd.DataFrame:
    """Each run's cost by step, with its settings."""
    tables = []
    for pin in pins:
        end = pin.run.iterations
        later = np.geomspace(1, max(end, 1), HISTORY_STEPS).round()
        steps = np.unique(np.minimum(np.append(np.arange(HISTORY_STEPS + 1), later), end))
        costs = {"run": pin.name, "step": steps.astype(int), "J": pin.run.cost_after(steps)}
        tables.append(pd.DataFrame(costs | _described(pin) | {"iterations": end}))
    return pd.concat(tables, ignore_index=True)


def history_note(pins: list[PinnedRun]) -> str:
    if all(pin.run.iterations <= HISTORY_STEPS for pin in pins):
        return "It has the cost at every step."
    return f"It has the cost at each of the first {HISTORY_STEPS:,} steps, then at a sample."


def _described(pin: PinnedRun) -> dict[str, str | float]:
    """Only the settings that had a part in this run."""
    settings = pin.settings.changed(rate=pin.run.rate)
    source = settings.data.source
    idle = GENERATOR * (source != "generated") + FILE * (source != "upload")
    idle += ("by_place", *(name for name in vars(settings.data.reading) if source == "generated"))
    idle += ("momentum",) * ("momentum" not in vars(method_of(settings).optimizer))
    idle += ("edits_elsewhere",) + ("bumps",) * (not settings.terms.location)
    idle += ("delta",) * (settings.descent.loss != "huber")
    idle += ("filter_gaps",) * (not settings["filters"] + settings["level_filters"])
    return {
        PLAIN_NAMES.get(name, name.replace("_", " ")): _value(name, value)
        for name, value in settings.items()
        if SETTINGS[name].part not in ("view", "compare", "tabs") and name not in idle
    }


def _value(name: str, value: object) -> str | float:
    if name == "iterations" and value is None:
        return math.inf
    if name == "batch_size" and value is None:
        return math.inf
    if name == "delta":
        return words.exact(value) if isinstance(value, float) else "from the data"
    if name == "edits" and isinstance(value, tuple):
        return len(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, int | float) else _written(name, value)


def _written(name: str, value: object) -> str:
    if name in ("scaling", "cost"):
        return {**words.SCALING_NAMES, **words.COST_NAMES}[str(value)]
    if isinstance(value, tuple):
        return (", " if name else " ").join(_written("", item) for item in value)
    return (
        "any" if value is None else words.exact(value) if isinstance(value, float) else str(value)
    )
