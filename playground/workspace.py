"""Settings in, results out. Each result is remembered under only the settings that it needs."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from itertools import islice
from typing import Any, TypeVar

import numpy as np

from core import ExactFit, InputError
from core.arrays import Indices
from core.descent.descent import Descent
from core.descent.trajectory import Trajectory
from core.exact.inference import Uncertainty
from core.objective.objective import Objective
from core.objective.surface import Surface
from core.scaling import Scaling
from tabular import Model, ReadOptions, Table, generate_houses, read_table
from tabular.datasets import samples
from tabular.edits import edited
from tabular.improving.search import FEW_ROWS, FEWEST_ROWS, Search, rows_only
from tabular.model.making import model_of, widest_quantiles
from tabular.prepare import Prepared, Problem, choose_rows, passes_filters, prepare
from tabular.validation import Weights, cross_validate, folds

from . import words
from .settings import DataSettings, Settings
from .sources import File
from .training import (
    descent_on,
    exact_in_words,
    final_weights,
    run_in_words,
    start_run,
    trainer,
)

ENOUGH_ERRORS = 3000  # for the quantiles of an interval

Result = TypeVar("Result")
Busy = Callable[[str], AbstractContextManager[Any]]


class MissingFileError(InputError):
    """The settings rest on a file whose rows are not here."""


class Workspace:
    """One user's results. Nothing here is shared with another user."""

    def __init__(self, files: Iterable[File] = (), busy: Busy = nullcontext) -> None:
        self.files, self.busy = tuple(files), busy
        self._results: dict[str, tuple[Hashable, Any]] = {}

    def remember(
        self, name: str, key: Hashable, compute: Callable[[], Result], doing: str = ""
    ) -> Result:
        """Only the latest result of each name is kept, which bounds a session's memory."""
        if not self.knows(name, key):
            self._results.pop(name, None)  # free the old result before making the new
            with self.busy(doing) if doing else nullcontext():
                self._results[name] = key, compute()
        result: Result = self._results[name][1]
        return result

    def knows(self, name: str, key: Hashable) -> bool:
        return name in self._results and self._results[name][0] == key

    def learn_from(self, other: "Workspace") -> None:
        """For the same user's new session."""
        self._results |= other._results

    def copy(self) -> "Workspace":
        """For other settings: it starts with these results, and leaves them as they are."""
        own = Workspace(self.files)
        own.learn_from(self)
        return own

    def forget(self) -> None:
        self._results.clear()

    def file(self, data: DataSettings) -> File | None:
        """What the table is read from, if it is read."""
        if data.source == "king county":
            return self.remember("sample", "", lambda: File.of("", samples.king_county_file()))
        found = (file for file in self.files if file.fingerprint == data.file)
        return next(found, None) if data.source == "upload" else None

    def read(self, file: File, options: ReadOptions) -> Table:
        def compute() -> Table:
            return read_table(file.data, file.name, options)

        return self.remember("table", (file.fingerprint, options), compute, "Reading the file")

    def table(self, data: DataSettings) -> Table:
        match data.source:
            case "generated":
                recipe = data.rows, data.noise, data.outliers / 100, data.shape, data.seed
                return self.remember(
                    "table", recipe, lambda: generate_houses(*recipe), "Generating"
                )
            case "three houses":
                return samples.three_houses()
            case "valley":
                return samples.valley_houses()
            case "few houses":
                return samples.few_houses()
            case "king county":
                return samples.king_county(data.reading)
        if file := self.file(data):
            return self.read(file, data.reading)
        raise MissingFileError(
            f"These settings use the file {data.file_name or 'of their author'}, and its rows are "
            "not here. Upload it in the sidebar, and the settings will apply."
        )

    def units(self, settings: Settings) -> dict[str, str]:
        habits = self.table(settings.data).habits
        return {name: own.unit for name, own in habits.items() if own.unit not in ("", "%")}

    def with_unit(self, name: str, settings: Settings) -> str:
        return words.with_unit(name, self.units(settings).get(name, ""))

    @staticmethod
    def filter_key(settings: Settings) -> Hashable:
        return (
            settings.data,
            settings["filters"],
            settings["level_filters"],
            settings["filter_gaps"],
        )

    def filtered(self, settings: Settings) -> Indices:
        """The table's rows that pass the filters."""

        def compute() -> Indices:
            return np.flatnonzero(passes_filters(self.table(settings.data), settings.selection))

        return self.remember("filtered", self.filter_key(settings), compute)

    def edited(self, settings: Settings) -> Table:
        """The table that models are made from: with the houses that were moved by hand."""
        table, edits = self.table(settings.data), settings.selection.edits
        return self.remember("edited", (table, edits), lambda: edited(table, edits))

    def prepared(self, settings: Settings) -> Prepared:
        table, selection = self.edited(settings), settings.selection

        def compute() -> Prepared:
            return prepare(table, selection, choose_rows(table, selection, settings.data.seed))

        return self.remember("prepared", (settings.data, selection), compute, "Preparing the rows")

    def problem(self, settings: Settings) -> Problem:
        data = self.prepared(settings)

        def summarised() -> Problem:
            problem = Problem(data, settings.terms)
            if not settings.descent.shrinkage:  # that fit needs no summary, and has many terms
                _ = problem.summary
            return problem

        return self.remember("problem", settings.problem, summarised, "Summarising the rows")

    def surface(self, settings: Settings, scaling: Scaling | None = None) -> Surface:
        criterion = replace(settings.descent.criterion, scaling=scaling or settings.descent.scaling)
        problem, name = self.problem(settings), f"surface {criterion.scaling}"

        def compute() -> Surface:
            return Surface(problem.summary, criterion)

        return self.remember(name, (settings.problem, criterion), compute, "Measuring the cost")

    def objective(self, settings: Settings, scaling: Scaling | None = None) -> Objective:
        problem, bowl = self.problem(settings), self.surface(settings, scaling)
        name = f"objective {bowl.criterion.scaling}"
        return self.remember(name, bowl, lambda: problem.objective(bowl))

    def descent(self, settings: Settings, scaling: Scaling | None = None) -> Descent:
        bowl, objective = self.surface(settings, scaling), self.objective(settings, scaling)

        def prepare() -> Descent:
            return descent_on(self.problem(settings), bowl, objective, settings)

        key = objective, replace(settings.descent.way, scaling="none")
        return self.remember(f"descent {bowl.criterion.scaling}", key, prepare)

    def run(self, settings: Settings) -> Trajectory:
        descent, own = self.descent(settings), settings.descent
        return self.remember(
            "run", (settings.problem, own), lambda: start_run(descent, own.rate, own.iterations)
        )

    def paused_step(self, settings: Settings) -> int:
        end, step = self.run(settings).iterations, settings.view.step
        return end if step is None else min(step, end)

    def exact_fit(self, settings: Settings) -> ExactFit:
        problem, criterion = self.problem(settings), settings.descent.criterion.for_the_optimum
        key = settings.problem, criterion
        return self.remember("exact", key, lambda: problem.exact_fit(criterion), "Solving")

    def best_weights(self, settings: Settings) -> Weights:
        problem, criterion = self.problem(settings), settings.descent.criterion.for_the_optimum
        if criterion.loss == "squared" and not criterion.penalty.families:
            return (fit := self.exact_fit(settings)).w, fit.b
        key = settings.problem, criterion
        return self.remember("best", key, lambda: problem.best_weights(criterion), "Solving")

    def model(self, settings: Settings) -> Model:
        """The one that the user picked: the exact fit, or the end of the descent."""
        self.table(settings.data)  # a model whose file has gone is not shown from memory
        return self.remember("model", self.model_key(settings), lambda: self._model(settings))

    @staticmethod
    def model_key(settings: Settings) -> Hashable:
        descent, is_exact = settings.descent, settings.view.model == "exact"
        return settings.problem, descent.criterion.for_the_optimum if is_exact else descent

    def _model(self, settings: Settings) -> Model:
        problem, uncertainty = self.problem(settings), None
        if settings.view.model == "descent":
            descent, run = self.descent(settings), self.run(settings)
            weights, method = final_weights(descent, run), run_in_words(descent, run)
        else:
            weights, method = self.best_weights(settings), exact_in_words(settings.descent)
            if settings.descent.criterion.is_least_squares:
                uncertainty = Uncertainty.of(self.exact_fit(settings))
        source = self.table(settings.data), settings.data.reading
        return model_of(*source, problem, settings.descent.criterion, weights, method, uncertainty)

    def model_with_intervals(self, settings: Settings) -> Model:
        """Where no formula gives them, they come from errors out of fold."""
        model, data = self.model(settings), self.prepared(settings)

        def validate() -> Model:
            rows = len(data.rows.training)
            splits = folds(self.edited(settings), data, min(rows, 5), settings.data.seed)
            enough = islice(splits, -(-5 * ENOUGH_ERRORS // rows))
            try:
                (found,) = cross_validate(enough, [settings.terms], trainer(settings))
            except InputError:
                return model
            errors = [found.log_errors if model.target.log else found.observed - found.predicted]
            # Improve's choices flatter a few rows, unless they too are made again in each fold.
            if settings.descent.shrinkage and FEWEST_ROWS <= rows <= FEW_ROWS:
                with suppress(InputError):
                    errors.append(self.search(settings).errors(model.target.log))
            return model.with_errors(widest_quantiles(*errors))

        return (
            model
            if model.uncertainty
            else self.remember("intervals", model, validate, "Finding intervals")
        )

    def search(self, settings: Settings) -> Search:
        table, seed = self.edited(settings), settings.data.seed
        key = table, rows_only(settings.selection), seed
        return self.remember(
            "search", key, lambda: Search(table, settings.selection, seed), "Looking at the columns"
        )
