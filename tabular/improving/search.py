"""Try each idea, and keep it if it helps in cross-validation."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ..engine import InputError, Penalty, tamed
from ..guess import guess_selection
from ..prepare import Selection, choose_rows
from ..table import Table
from ..validation import typical_error
from .ideas import IDEAS, Idea
from .survey import survey_of
from .trial import Recipe, Trial, rows_to_search, try_recipe

FEWEST_ROWS = 10


@dataclass(frozen=True, eq=False)
class Step:
    idea: Idea
    outcome: Literal["kept", "no help", "off"]
    sentence: str
    before: Trial
    tried: Trial | None

    @property
    def after(self) -> Trial:
        return self.tried if self.tried and self.outcome == "kept" else self.before


def rows_only(selection: Selection) -> Selection:
    """Without the choices that a search makes for itself."""
    kept = ["target", "filters", "filter_gaps", "level_filters", "codes", "held_out"]
    return Selection(features=(), **{name: getattr(selection, name) for name in kept})


class Search:
    """Of `selection`, only the target and the rows count. Held-out rows decide nothing."""

    def __init__(self, table: Table, selection: Selection, seed: int = 0) -> None:
        plain = rows_only(selection)
        others = tuple(name for name in table.kinds if name != selection.target)
        self.table, self.rows = table, choose_rows(table, replace(plain, features=others[:1]), seed)
        if len(self.rows.training) < FEWEST_ROWS:
            raise InputError(
                f"{len(self.rows.training)} training rows are too few to tell a good idea from "
                f"luck. It takes {FEWEST_ROWS}."
            )
        searched = rows_to_search(self.rows, seed)
        self.survey = survey_of(table, plain, self.rows, searched)
        training = replace(table, frame=table.frame.take(np.sort(searched.training)))
        guessed = guess_selection(training, selection.target).features
        fair = tuple(name for name in guessed if name not in self.survey.left_out)
        self._start = Recipe(replace(plain, features=fair or guessed))
        self._trials: dict[tuple[Recipe, Penalty], Trial] = {}

    @property
    def start(self) -> Trial:
        return self._try(self._start, Penalty())

    def steps(self, off: Collection[str] = (), only_known: bool = False) -> Iterator[Step]:
        """Trials are remembered, so switching an idea off repeats only those after it."""
        best = self.start
        for idea in IDEAS:
            if not (proposal := idea.propose(self.survey, best)):
                continue
            recipe, sentence = proposal
            if idea.key in off:
                yield Step(idea, "off", sentence, best, None)
                continue
            if only_known and (recipe, best.criterion.penalty) not in self._trials:
                return
            tried = self._try(recipe, best.criterion.penalty)
            helps = self._loss(tried) < self._loss(best) * (1 - idea.gain)
            helps |= idea.key == "log" and bool((best.validated <= 0).any())
            yield (step := Step(idea, "kept" if helps else "no help", sentence, best, tried))
            best = step.after

    def is_over(self, off: Collection[str]) -> bool:
        """Whether every step is known."""
        steps = list(self.steps(off, only_known=True))
        best, done = (
            (steps[-1].after, IDEAS.index(steps[-1].idea) + 1) if steps else (self.start, 0)
        )
        return not any(idea.propose(self.survey, best) for idea in IDEAS[done:])

    def typical_error(self, trial: Trial, held_out: bool = False) -> float:
        """In cross-validation, or on the held-out rows."""
        observed = self.survey.held if held_out else self.survey.observed
        predicted = trial.held if held_out else trial.validated
        return typical_error(observed, predicted, self.survey.is_positive)

    def _try(self, recipe: Recipe, earlier: Penalty) -> Trial:
        if (key := (recipe, earlier)) not in self._trials:
            self._trials[key] = try_recipe(self.table, self.survey.rows, *key)
        return self._trials[key]

    def _loss(self, trial: Trial) -> float:
        """A mean, which is steadier than the median; but no one row can count for much."""
        observed = self.survey.observed
        errors = np.abs(trial.validated - observed)
        size = observed if self.survey.is_positive else 6 * tamed(observed).std() or 1.0
        return float(np.fmin(errors / size, 0.5).mean())
