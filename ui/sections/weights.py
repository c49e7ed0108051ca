"""Scaled, original-unit and exact weights side by side, with what each one means."""

from collections.abc import Iterable

import numpy as np
import streamlit as st

from core.arrays import Floats
from core.inference import Uncertainty, variance_inflation
from tabular.houses import TRUTHS, Truth
from tabular.prepare import Problem

from .. import plots, words
from ..meanings import meanings
from ..settings import Settings
from ..state import session
from .common import say, table

HINTS = {
    "Descent, scaled": "What gradient descent itself updates: the weight on the scaled term.",
    "Descent": "The same weight in the data's own units, at the end of the run.",
    "Exact": "The least-squares optimum in the data's own units: where descent is heading.",
    "True": "The weight that generated these houses.",
    "VIF": "Variance inflation factor. Above about 10, the term mostly repeats the others.",
}


def show(with_statistics: bool = True) -> None:
    workspace, settings = session().workspace, session().settings
    problem, run, fit = (
        workspace.problem(settings),
        workspace.run(settings),
        workspace.exact_fit(settings),
    )
    names = [*map(str, problem.design.terms), words.BIAS]
    exact = np.append(fit.w, fit.b)
    columns = {"Term": names}
    shown, whose = exact, "exact fit"
    if run.verdict != "diverging":
        learnt = np.append(*run.weights_after(run.iterations))
        columns |= {"Descent, scaled": _written(run.parameters), "Descent": _written(learnt)}
        if settings.view.model == "descent" or not with_statistics:
            shown, whose = learnt, "descent"
    columns["Exact"] = _written(exact)
    truth = _truth(settings)
    if truth:
        columns["True"] = _written([*(truth.weights.get(name, 0) for name in names[:-1]), truth.b])
    sure = None if settings.descent.ridge else Uncertainty.of(fit)
    if sure and with_statistics and whose == "exact fit":
        # The fit lists b first, and this table lists it last.
        error, margin, inflation = np.full((3, len(names)), np.nan)
        error[fit.used - 1], margin[fit.used - 1] = sure.standard_errors, sure.margins
        inflation[fit.used[1:] - 1] = variance_inflation(fit)
        columns["Standard error"] = _written(error, 4)
        columns["95% interval"] = [
            words.UNDEFINED
            if np.isnan(half)
            else " to ".join(_written([mid - half, mid + half], 4))
            for mid, half in zip(exact, margin, strict=True)
        ]
        columns["VIF"] = _written(inflation, 3)
    table(columns, HINTS)
    if with_statistics:
        st.markdown(f"**What the weights of the {whose} mean**")
        table(
            {"Term": names, "Other things equal": meanings(problem, shown, plots.units(settings))}
        )
    _notes(problem, truth, run.verdict)


def _written(values: Floats | Iterable[float], digits: int = 7) -> list[str]:
    return [words.number(value, digits) for value in values]


def _truth(settings: Settings) -> Truth | None:
    selection = settings.selection
    applies = selection.target == "price" and not selection.log_target
    return TRUTHS[settings.data.shape] if settings.data.source == "generated" and applies else None


def _notes(problem: Problem, truth: Truth | None, verdict: str) -> None:
    if verdict != "converged":
        say(f"Gradient descent is {verdict}, so it has not reached the exact weights.")
    if dependent := problem.unpenalised.dependent:
        say(
            f"The other terms already determine {words.listing(dependent, 20)}. Without a ridge "
            "penalty the exact fit gives such a term no weight, while descent shares the weight "
            "out; both fit the training rows equally well."
        )
    if truth and not truth.weights.keys() <= set(map(str, problem.design.terms)):
        formula = " + ".join(f"{words.number(w)}·{term}" for term, w in truth.weights.items())
        say(f"The true price is {formula} + {truth.b:g}, plus noise.".replace("+ -", "− "))
