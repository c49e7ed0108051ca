"""A lesson is a list of steps: a screen, a few sentences, and something to do there."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from ..settings import Settings

MOST_STEPS, LONGEST_TITLE, LONGEST_TEXT = 20, 80, 500

Page = Literal["train", "compare", "data", "improve", "evaluate", "predict"]
# What Train shows: the fit alone, the fit and its cost, or a picture that only lessons have.
Exhibit = Literal["", "fit", "cost", "equation", "refits", "speed"]
Relation = Literal["under", "over", "is", "has", "lacks"]
Condition = tuple[str, Relation, float | str | bool | None]  # on a measure, or on a setting


@dataclass(frozen=True)
class Goal:
    conditions: tuple[Condition, ...]
    within: int | None = None  # steps; None judges the step that is on show
    on_same_terms: bool = False  # whether the data and the cost must stay as they were set


@dataclass(frozen=True)
class Step:
    title: str
    text: str
    settings: Settings | None  # None keeps the reader's own
    page: Page = "train"
    exhibit: Exhibit = ""
    task: str = ""  # without one, the goal is put into words
    goal: Goal | None = None
    then: str = ""  # said once the goal is met
    solution: Settings | None = None
    conceals: bool = False  # the stable limit, the suggestion, the optimum and the verdict


@dataclass(frozen=True)
class Lesson:
    title: str = ""
    steps: tuple[Step, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.title or self.steps)

    def step(self, part: int) -> Step | None:
        """Counted from 1. Past the end, it is the last."""
        return self.steps[min(part, len(self.steps)) - 1] if self.steps else None

    @property
    def files(self) -> set[str]:
        data = (step.settings.data for step in self.steps if step.settings)
        return {each.file for each in data if each.source == "upload"}

    def with_file(self, old: str, /, **new: Any) -> "Lesson":
        """On a newer copy of one of its files."""
        steps = (
            replace(step, settings=step.settings.changed(**new))
            if step.settings and step.settings.data.file == old
            else step
            for step in self.steps
        )
        return replace(self, steps=tuple(steps))
