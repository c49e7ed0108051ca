"""Try each idea, and keep it if it helps in cross-validation."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from ..engine import Floats, InputError, Penalty, tamed
from ..guess import guess_selection
from ..prepare import Rows, Selection, choose_rows
from ..table import Table
from ..validation import typical_error
from .ideas import IDEAS, Idea
from .survey import survey_of
from .trial import FOLDS, Recipe, Trial, rows_to_search, try_recipe

FEWEST_ROWS, FEW_ROWS = 10, 300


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

    def __init__(
        self, table: Table, selection: Selection, seed: int = 0, rows: Rows | None = None
    ) -> None:
        plain, self.table, self.seed = rows_only(selection), table, seed
        others = tuple(name for name in table.kinds if name != selection.target)
        self.rows = rows or choose_rows(table, replace(plain, features=others[:1]), seed)
        if not rows and len(self.rows.training) < FEWEST_ROWS:
            raise InputError(
                f"{len(self.rows.training)} training rows are too few to tell a good idea from "
                f"luck. It takes {FEWEST_ROWS}."
            )
        # A held-out row must not decide whether the target has a log, so it is the one to go.
        y, held = table.frame[plain.target].to_numpy(), self.rows.held
        self.unscored = held[y[held] <= 0] if (y[self.rows.training] > 0).all() else held[:0]
        codes = tuple((plain.target, value) for value in np.unique(y[self.unscored]).tolist())
        plain = replace(plain, codes=plain.codes + codes)
        self.rows = replace(self.rows, held=np.setdiff1d(held, self.unscored))
        searched = rows_to_search(self.rows, seed)
        self.survey = survey_of(table, plain, self.rows, searched)
        training = replace(table, frame=table.frame.take(np.sort(searched.training)))
        guessed = guess_selection(training, selection.target).features
        fair = tuple(name for name in guessed if name not in self.survey.left_out)
        self._start = Recipe(replace(plain, features=fair or guessed))
        self._unseen: dict[frozenset[str], list[Floats]] = {}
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
            helps = self._loss(tried) < self._loss(best) * (1 - idea.gain - self._luck(idea))
            helps |= idea.is_needed(best)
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

    @property
    def is_small(self) -> bool:
        """Whether choosing among ideas would flatter their cross-validation much."""
        return len(self.rows.training) <= FEW_ROWS

    def unseen(self, off: Collection[str] = ()) -> list[Floats]:
        """Each row's prediction by the start and the end of a whole search without it."""
        if (key := frozenset(off)) not in self._unseen:
            rows, found = self.survey.rows.training, np.empty((2, len(self.survey.observed)))
            for held in np.array_split(np.arange(len(rows)), FOLDS):
                inner = Search(
                    self.table,
                    self._start.selection,
                    self.seed,
                    Rows(np.delete(rows, held), rows[held]),
                )
                best = [inner.start, *(step.after for step in inner.steps(off))][-1]
                found[:, held] = np.nan  # a row that it could not score
                places = held[pd.Index(rows[held]).get_indexer(pd.Index(inner.survey.rows.held))]
                found[:, places] = inner.start.held, best.held
            self._unseen[key] = list(found)
        return self._unseen[key]

    def errors(self, is_log: bool) -> Floats:
        """The best model's, on rows that it has not seen. It finishes the search."""
        unseen = self.unseen()[1] if self.is_small else [*self.steps()][-1].after.validated
        scale = np.log if is_log else np.asarray
        with np.errstate(all="ignore"):
            return np.asarray(scale(self.survey.observed) - scale(unseen))

    def _try(self, recipe: Recipe, earlier: Penalty) -> Trial:
        if (key := (recipe, earlier)) not in self._trials:
            self._trials[key] = try_recipe(self.table, self.survey.rows, *key)
        return self._trials[key]

    def _luck(self, idea: Idea) -> float:
        """What an idea that adds terms may gain by chance alone. It matters only on a few rows."""
        rows = len(self.survey.observed)
        return 0 if idea.gain < 0 or rows >= 100 else 3 / rows

    def _loss(self, trial: Trial) -> float:
        """A mean, which is steadier than the median; but no one row can count for much."""
        observed = self.survey.observed
        errors = np.abs(trial.validated - observed)
        size = observed if self.survey.is_positive else 6 * tamed(observed).std() or 1.0
        return float(np.fmin(errors / size, 0.5).mean())
