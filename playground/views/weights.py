"""Scaled, original-unit and exact weights side by side."""

import math

import numpy as np

from core import ExactFit
from core.arrays import Floats
from core.descent.trajectory import Trajectory
from core.exact.inference import Uncertainty, f_tail, variance_inflation
from core.exact.summary import Summary
from core.terms import parse_term
from tabular.datasets.houses import TRUTHS, Truth
from tabular.prepare import Problem
from tabular.reading.wording import listed

from .. import words
from ..listing import Listing, digits
from ..settings import Settings
from ..workspace import Workspace
from .weight_sentences import weight_sentences

DIGITS = 6
HINTS = {
    "Descent, scaled": "What gradient descent itself updates: the weight on the scaled term.",
    "Descent": "The same weight in the data's own units.",
    "Exact": "The optimum in the data's own units: where descent is heading.",
    "True": "The weight that generated these houses.",
    "t": "The weight over its standard error.",
    "p": "The chance of a t this large if the true weight were 0, and no term was picked by trial.",
    "VIF": "Variance inflation factor. Above about 10, the term mostly repeats the others.",
}


def at_the_players_step(workspace: Workspace, settings: Settings) -> tuple[Listing, list[str]]:
    step, notes = workspace.paused_step(settings), []
    if _has_weights(workspace.run(settings), step):
        notes.append(f"Descent's weights are those at step {step:,}.")
    return _listing(workspace, settings, step, {}), notes + _notes(workspace, settings, step)


def with_statistics(workspace: Workspace, settings: Settings) -> tuple[Listing, list[str]]:
    is_plain = settings.descent.criterion.is_least_squares
    more = _statistics(workspace.exact_fit(settings)) if _is_exact(settings) and is_plain else {}
    step = None if _is_exact(settings) else workspace.run(settings).iterations
    notes = _notes(workspace, settings, step) + (
        _f_test(workspace.exact_fit(settings)) if more else []
    )
    return _listing(workspace, settings, step, more), notes


def in_words(workspace: Workspace, settings: Settings) -> tuple[str, Listing]:
    problem, model = workspace.problem(settings), workspace.model(settings)
    sentences = weight_sentences(
        problem, model.w, workspace.units(settings), bool(settings["shrinkage"])
    )
    title = f"What the weights of the {'exact fit' if _is_exact(settings) else 'descent'} mean"
    return title, Listing.of({"Term": parameter_names(problem), "Other things equal": sentences})


def digits_to_show(summary: Summary, w: Floats, b: float, least: int) -> int:
    """Large terms that cancel need more digits, for the weights on screen to give the price."""
    parts = summary.size_of_parts(w, b)
    size = math.hypot(summary.target_mean, math.sqrt(summary.target_variance))
    return min(17, least + int(math.log10(max(1, min(parts / (size or 1), 1e17)))))


def _listing(
    workspace: Workspace, settings: Settings, step: int | None, more: dict[str, Floats]
) -> Listing:
    problem, best, columns = workspace.problem(settings), workspace.best_weights(settings), {}
    if step is not None and _has_weights(run := workspace.run(settings), step):
        columns["Descent, scaled"] = run.parameters_after(step)
        columns["Descent"] = np.append(*run.weights_after(step))
    columns["Exact"] = np.append(*best)
    if truth := _truth(settings):
        known = [truth.weights.get(str(term), 0) for term in problem.design.terms]
        columns["True"] = np.append(known, truth.b)
    writers = dict.fromkeys(columns, digits(DIGITS)) | {
        "VIF": digits(3),
        "t": digits(3),
        "p": digits(2),
    }
    return Listing.of({"Term": parameter_names(problem), **columns, **more}, writers, HINTS)


def _statistics(fit: ExactFit) -> dict[str, Floats]:
    if not (sure := Uncertainty.of(fit)):
        return {}
    exact = np.append(fit.w, fit.b)
    error, margin, inflation = np.full((3, len(exact)), np.nan)
    # The fit lists b first, and this table lists it last.
    error[fit.used - 1], margin[fit.used - 1] = sure.standard_errors, sure.margins
    inflation[fit.used[1:] - 1] = variance_inflation(fit)
    ends = {"95% low": exact - margin, "95% high": exact + margin}
    with np.errstate(all="ignore"):
        t = np.where(error > 0, exact / error, np.nan)
        p = np.array([f_tail(each, 1, sure.freedom) for each in (t * t).tolist()])
    return {"Standard error": error, "t": t, "p": p, **ends, "VIF": inflation}


def _f_test(fit: ExactFit) -> list[str]:
    sure, weights = Uncertainty.of(fit), len(fit.used) - 1
    if not (sure and sure.sigma and weights):
        return []
    f = (fit.summary.count * fit.summary.target_variance / sure.sigma**2 - sure.freedom) / weights
    p = f_tail(f, weights, sure.freedom)
    return [
        f"Against the mean alone, F({weights:,}, {sure.freedom:,}) = {words.number(f)} and p "
        f"{f'= {words.number(p, 2)}' if p else 'is below 1e-300'}."
    ]


def _notes(workspace: Workspace, settings: Settings, step: int | None) -> list[str]:
    problem, notes = workspace.problem(settings), []
    if (
        step is not None
        and (run := workspace.run(settings)).verdict != "converged"
        and step == run.iterations
    ):
        notes.append(f"The run is {run.verdict}, so it has not reached the exact weights.")
    if settings.descent.shrinkage:
        return notes
    terms, used = problem.design.terms, set(problem.unpenalised.used.tolist())
    if dependent := [term.label for index, term in enumerate(terms, 1) if index not in used]:
        notes.append(
            f"The other terms already determine {listed(dependent, 20)}. Without a "
            "penalty the exact fit gives such a term no weight, while descent shares the weight "
            "out; both fit the training rows equally well."
        )
    fit = workspace.exact_fit(settings)
    if digits_to_show(problem.summary, fit.w, fit.b, DIGITS) > DIGITS + 2:
        notes.append(
            f"Large terms cancel here, so {DIGITS} digits are too few to work out a price by hand. "
            "The exported model has every digit."
        )
    if (truth := _truth(settings)) and not truth.weights.keys() <= set(map(str, terms)):
        names = list(workspace.table(settings.data).kinds)
        parts = [
            f"{words.number(weight)}·{parse_term(term, names).label}"
            for term, weight in truth.weights.items()
        ]
        formula = " + ".join([*parts, words.number(truth.b)]).replace("+ −", "− ")
        notes.append(f"The true price is {formula}, plus noise.")
    return notes


def parameter_names(problem: Problem) -> list[str]:
    return [*(term.label for term in problem.design.terms), words.BIAS]


def _is_exact(settings: Settings) -> bool:
    return settings.view.model == "exact"


def _has_weights(run: Trajectory, step: int) -> bool:
    """Where a run has blown up there is nothing to read."""
    return not run.diverges or step < run.iterations


def _truth(settings: Settings) -> Truth | None:
    selection = settings.selection
    applies = selection.target == "price" and not selection.log_target
    return TRUTHS[settings.data.shape] if settings.data.source == "generated" and applies else None
