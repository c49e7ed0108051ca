"""Notice when a step's goal has been met, and say how near it is."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real

import numpy as np

from core.descent.trajectory import Frames

from .. import words
from ..player.curve import held_out_cost
from ..settings import SETTINGS, Settings
from ..views.scores import by_part
from ..workspace import Workspace
from .lesson import Condition, Goal, Step

MOST_JUDGED = 2000  # steps; of more, a sample
# A goal is for one problem. Changing any of these would be moving the goalposts.
TERMS_OF_A_GOAL = {
    "the data": ("source", "file", "rows", "noise", "outliers", "shape", "seed", "edits"),
    "the target": ("target", "log_target"),
    "the rows": ("held_out", "filters", "level_filters", "codes", "gaps"),
    "the cost": ("cost", "loss", "delta"),
}


@dataclass(frozen=True)
class Attempt:
    workspace: Workspace
    settings: Settings
    within: int | None

    def frames(self) -> Frames:
        """At the steps that count."""
        run = self.workspace.run(self.settings)
        if self.within is None:
            return run.frames(np.array([float(self.workspace.paused_step(self.settings))]))
        last = min(self.within, run.iterations)
        early, sampled = np.arange(min(last, MOST_JUDGED) + 1), np.geomspace(1, max(last, 1), 200)
        return run.frames(np.union1d(early, sampled.round().clip(0, last)))

    def cost(self) -> float:
        return float(np.fmin.reduce(self.frames().cost))

    def held_cost(self) -> float:
        frames = self.frames()
        held = held_out_cost(self.workspace.problem(self.settings), frames.objective)
        return float(np.fmin.reduce(held(frames))) if held else np.nan

    def r_squared(self) -> float:
        frames = self.frames()
        return float(np.fmax.reduce(frames.objective.summary.r_squared(*frames.weights)))

    def converged(self) -> bool:
        run = self.workspace.run(self.settings)
        return bool(run.steps_to_converge <= self.frames().steps[-1])

    def tilt(self) -> float:
        """The share by which the edits by hand have changed the first weight."""
        plain = self.workspace.copy().best_weights(self.settings.changed(edits=()))[0][0]
        return float(abs(self.workspace.best_weights(self.settings)[0][0] / plain - 1))

    def typical_error(self) -> float:
        return list(by_part(self.workspace, self.settings).values())[-1].typical_error


MEASURES: dict[str, Callable[[Attempt], float | bool]] = {
    "J": Attempt.cost,
    "held_J": Attempt.held_cost,
    "r2": Attempt.r_squared,
    "converged": Attempt.converged,
    "tilt": Attempt.tilt,
    "error": Attempt.typical_error,
    "diverges": lambda own: own.workspace.run(own.settings).diverges,
    "shown_step": lambda own: own.workspace.paused_step(own.settings),
    "terms": lambda own: len(own.workspace.problem(own.settings).design.terms),
}
# Those that an author can choose: each one's name, which way is better, and its words.
OFFERED: dict[str, tuple[str, str]] = {
    "J": ("cost", "under"),
    "held_J": ("held-out cost", "under"),
    "r2": ("R²", "over"),
    "error": ("typical error", "under"),
}


@dataclass(frozen=True)
class Progress:
    is_met: bool
    remark: str = ""


def progress(workspace: Workspace, settings: Settings, step: Step) -> Progress:
    if not (goal := step.goal):
        return Progress(False)
    if moved := _moved_goalposts(settings, step):
        return Progress(False, f"It counts only with {moved} as set. “Start again” restores that.")
    attempt = Attempt(workspace, settings, goal.within)
    with np.errstate(all="ignore"):
        values = [_value(attempt, name) for name, _, _ in goal.conditions]
    name, now = goal.conditions[0][0], values[0]
    remark = (
        f"{'Your best' if goal.within else 'Yours'} is {_written(name, now)}."
        if name in OFFERED and isinstance(now, float)
        else ""
    )
    return Progress(all(map(_holds, goal.conditions, values)), remark)


def task_of(step: Step) -> str:
    return step.task or (in_words(step.goal) if step.goal else "")


def in_words(goal: Goal) -> str:
    (name, relation, value), within = goal.conditions[0], goal.within
    aim = "Converge" if name == "converged" else "Meet the author's goal"
    if name in OFFERED and isinstance(value, int | float):
        aim = f"Get the {OFFERED[name][0]} {relation} {_written(name, value, 8)}"
    if within is None or name == "error":
        return f"{aim}."
    return f"{aim} within {words.steps(within)}." if within else f"{aim} by hand, before any step."


def _written(name: str, value: float, digits: int = 4) -> str:
    return (
        f"{words.number(100 * value, digits)}%" if name == "error" else words.number(value, digits)
    )


def _moved_goalposts(settings: Settings, step: Step) -> str:
    if not (step.goal and step.goal.on_same_terms and step.settings):
        return ""
    fixed = TERMS_OF_A_GOAL | ({"the start": ("start",)} if step.goal.within else {})
    asked = step.settings
    moved = (part for part, names in fixed.items() if any(settings[n] != asked[n] for n in names))
    return next(moved, "")


def _value(attempt: Attempt, name: str) -> object:
    if name in MEASURES:
        return MEASURES[name](attempt)
    return attempt.settings[name] if name in SETTINGS else np.nan


def _holds(condition: Condition, value: object) -> bool:
    """A list is over or under by its length."""
    _, relation, wanted = condition
    if relation == "is":
        return value == wanted
    if relation in ("has", "lacks"):
        return isinstance(value, tuple) and (wanted in value) == (relation == "has")
    size = len(value) if isinstance(value, tuple) else value
    if not (isinstance(size, Real) and isinstance(wanted, Real)):
        return False
    return bool(size < wanted if relation == "under" else wanted < size)
