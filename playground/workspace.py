"""Settings in, results out. Each result is remembered under only the settings that it needs."""

from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from core import ExactFit, InputError, Run
from core.arrays import Floats, Indices
from core.inference import Dependencies, Uncertainty
from core.limits import MAX_ITERATIONS
from core.scaling import Scaling
from core.surface import Surface
from tabular import Table, generate_houses, samples
from tabular.model import Model
from tabular.model.formula import Origin, Target
from tabular.prepare import Prepared, Problem, choose_rows, passes_filters, prepare
from tabular.validation import Trainer, Weights

from . import words
from .settings import DataSettings, Settings
from .sources import Upload

Result = TypeVar("Result")

# A diverging run stops once its cost has grown this much: there is nothing more to see.
BLOWN_UP = 1e12


class Workspace:
    """One user's uploads and results. Nothing here is shared with another user."""

    def __init__(self, busy: Callable[[str], AbstractContextManager[Any]] = nullcontext) -> None:
        self.busy = busy
        self.uploads: dict[str, Upload] = {}
        self._results: dict[str, tuple[Hashable, Any]] = {}

    def remember(
        self, name: str, key: Hashable, compute: Callable[[], Result], doing: str = ""
    ) -> Result:
        """Only the latest result of each name is kept, which bounds a session's memory."""
        entry = self._results.get(name)
        if entry is None or entry[0] != key:
            del entry  # free the old result before making the new
            self._results.pop(name, None)
            with self.busy(doing) if doing else nullcontext():
                entry = self._results[name] = key, compute()
        result: Result = entry[1]
        return result

    def knows(self, name: str, key: Hashable) -> bool:
        return name in self._results and self._results[name][0] == key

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
            case "king county":
                return samples.king_county(data.reading)
            case "upload":
                if data.file not in self.uploads:
                    raise InputError(
                        f"This link uses the file {data.file_name or 'of its author'}, and links "
                        "never carry data. Upload it in the sidebar, and the settings will apply."
                    )
                upload, key = self.uploads[data.file], (data.file, data.reading)
                return self.remember("table", key, lambda: upload.table(data.reading), "Reading")

    def file(self, data: DataSettings) -> Upload | None:
        """What the table was read from, if it was read."""
        if data.source == "king county":
            return self.remember("sample", "", lambda: Upload("", samples.king_county_file()))
        return self.uploads.get(data.file) if data.source == "upload" else None

    def units(self, settings: Settings) -> dict[str, str]:
        habits = self.table(settings.data).habits
        return {name: own.unit for name, own in habits.items() if own.unit not in ("", "%")}

    def with_unit(self, name: str, settings: Settings) -> str:
        return words.with_unit(name, self.units(settings).get(name, ""))

    @staticmethod
    def filter_key(settings: Settings) -> Hashable:
        return settings.data, settings.selection.filters, settings.selection.filter_gaps

    def filtered(self, settings: Settings) -> Indices:
        """The table's rows that pass the filters."""

        def compute() -> Indices:
            return np.flatnonzero(passes_filters(self.table(settings.data), settings.selection))

        return self.remember("filtered", self.filter_key(settings), compute)

    def prepared(self, settings: Settings) -> Prepared:
        def compute() -> Prepared:
            table = self.table(settings.data)
            rows = choose_rows(table, settings.selection, settings.data.seed)
            return prepare(table, settings.selection, rows)

        key = settings.data, settings.selection
        return self.remember("prepared", key, compute, "Preparing the rows")

    def problem(self, settings: Settings) -> Problem:
        def compute() -> Problem:
            return Problem(self.prepared(settings), settings.terms)

        return self.remember("problem", settings.problem, compute, "Summarising the rows")

    def surface(self, settings: Settings, scaling: Scaling | None = None) -> Surface:
        chosen, descent = scaling or settings.descent.scaling, settings.descent

        def compute() -> Surface:
            return Surface(self.problem(settings).summary, chosen, descent.cost, descent.ridge)

        key = settings.problem, descent.cost, descent.ridge
        return self.remember(f"surface {chosen}", key, compute, "Measuring the cost surface")

    def run(self, settings: Settings) -> Run:
        return start_run(self.surface(settings), settings.descent.rate, settings.descent.iterations)

    def paused_step(self, settings: Settings) -> int:
        end, step = self.run(settings).iterations, settings.view.step
        return end if step is None else min(step, end)

    def exact_fit(self, settings: Settings) -> ExactFit:
        ridge = settings.descent.ridge
        scaling = settings.descent.scaling if ridge else "none"

        def compute() -> ExactFit:
            return self.problem(settings).exact_fit(ridge, scaling)

        return self.remember("exact", (settings.problem, ridge, scaling), compute, "Solving")

    def model(self, settings: Settings) -> Model:
        """The one that the user picked: the exact fit, or the end of the descent."""
        return self.remember("model", self.model_key(settings), lambda: self._model(settings))

    @staticmethod
    def model_key(settings: Settings) -> Hashable:
        descent = settings.descent
        exact = settings.view.model == "exact"
        return settings.problem, (descent.ridge, descent.scaling) if exact else descent

    def _model(self, settings: Settings) -> Model:
        problem, ridge = self.problem(settings), settings.descent.ridge
        penalty = f", ridge λ = {words.exact(ridge)}" if ridge else ""
        if settings.view.model == "exact":
            fit = self.exact_fit(settings)
            weights, method = (fit.w, fit.b), f"the exact least-squares fit{penalty}"
            uncertainty = None if ridge else Uncertainty.of(fit)
        else:
            run = self.run(settings)
            weights, uncertainty = final_weights(run), None
            method = (
                f"gradient descent after {words.steps(run.iterations)} "
                f"at α = {words.exact(run.rate)}{penalty} ({run.verdict})"
            )
        name, known = settings.selection.target, problem.data.observed[problem.data.training]
        unit, log = self.units(settings).get(name, ""), settings.selection.log_target
        return Model(
            method,
            Target(name, log, unit, float(known.min()), float(known.max())),
            problem.data.features,
            Origin.of(self.table(settings.data), settings.data.reading),
            problem.design,
            *weights,
            Dependencies.of(problem.unpenalised),
            uncertainty,
        )


def start_run(surface: Surface, rate: float | None, iterations: int | None) -> Run:
    rate = rate or surface.suggested_rate
    return Run(surface, rate, int(last_step(surface, rate, iterations)))


def trainer(settings: Settings) -> Trainer:
    """The user's way to fit, for use on other rows."""
    descent = settings.descent

    def train(problem: Problem) -> Weights:
        if settings.view.model == "exact":
            fit = problem.quick_fit(descent.ridge, descent.scaling)
            return fit.w, fit.b
        surface = Surface(problem.summary, descent.scaling, descent.cost, descent.ridge)
        return final_weights(start_run(surface, descent.rate, descent.iterations))

    return train


def last_step(surface: Surface, rate: ArrayLike, iterations: int | None) -> Floats:
    """Where a run ends. `iterations` of None means when it has converged."""
    if iterations is None:
        planned = np.clip(surface.steps_to_converge(rate), 1, MAX_ITERATIONS)
    else:
        planned = np.asarray(float(iterations))
    # Ten steps are shown even of a violent blow-up, if float64 can hold them.
    holdable = surface.steps_to_grow(rate, 1e290 / max(surface.start_cost, 1e10))
    watchable = np.minimum(np.clip(surface.steps_to_grow(rate, BLOWN_UP), 10, 1e6), holdable)
    return np.where(surface.diverges(rate), np.minimum(planned, watchable), planned)


def final_weights(run: Run) -> Weights:
    if run.verdict == "diverging":
        raise InputError(
            f"Gradient descent diverges at α = {words.exact(run.rate)}, so it gives no model. "
            f"Set α below {words.number(run.surface.stable_rate)} on Train, or use the exact fit."
        )
    w, b = run.weights_after(run.iterations)
    return w, float(b)
