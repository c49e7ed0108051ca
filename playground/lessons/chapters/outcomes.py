"""What the lessons' words are made from."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from core.descent.trajectory import Trajectory

from ... import words
from ...settings import Settings
from ...words import fixed
from ...workspace import Workspace
from ..goals import Attempt
from ..lesson import Condition, Goal


@dataclass(frozen=True)
class Outcome:
    """At the end of a run."""

    run: Trajectory
    cost: float
    held_cost: float
    r_squared: float

    @property
    def fit(self) -> str:
        return fixed(self.r_squared, 3)

    @property
    def needed(self) -> str:
        return words.steps(self.run.steps_to_converge)


@cache
def outcome(settings: Settings) -> Outcome:
    end = Attempt(Workspace(), settings.unpaused, None)  # so that the user's results stay in theirs
    return Outcome(end.workspace.run(end.settings), end.cost(), end.held_cost(), end.r_squared())


def screen(**changes: Any) -> Settings:
    return Settings().changed(**changes)


def goal(*conditions: Condition, within: int | None = None) -> Goal:
    return Goal(conditions, within)


def played_out(settings: Settings) -> Goal:
    return goal(("shown_step", "over", settings["iterations"] - 1))


def rounded(value: float) -> float:
    """For a goal."""
    return float(f"{value:.2g}")
