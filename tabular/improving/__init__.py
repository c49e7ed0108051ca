"""From a table to an accurate linear model, one idea at a time."""

from dataclasses import replace

import pandas as pd

from ..engine import InputError
from ..model import Model
from ..model.frames import table_of
from ..model.making import error_quantiles, model_of
from ..prepare import Problem, Selection, prepare
from ..reading.wording import listed
from ..suspects import NO_PRICE, suspects
from ..table import ReadOptions, Table
from .search import Search


def improve(frame: pd.DataFrame | Table, target: str, *, seed: int = 0) -> Model:
    """Try each idea in cross-validation, then fit those that helped to all the rows."""
    table = frame if isinstance(frame, Table) else table_of(frame)
    if target not in table.kinds:
        raise InputError(
            f"There is no column {target} with values. It has {listed(table.kinds, 8)}."
        )
    doubted = suspects(replace(table, kinds={target: table.kinds[target]}), target)
    codes = tuple((target, each.value) for each in doubted if each.reason == NO_PRICE)
    search = Search(table, Selection(target, (), held_out=0, codes=codes), seed)
    steps = list(search.steps())
    best, unused = steps[-1].after, search.rows.without_target
    problem = Problem(prepare(table, best.recipe.selection, search.rows), best.recipe.terms)
    kept = [step.idea.title.lower() for step in steps if step.outcome == "kept"]
    method = f"the exact fit after trying ideas, with {listed(kept, 20) or 'none of them'}"
    method += (
        f"; {unused:,} rows with no {target}{', or one of 0,' * bool(codes)} were left out"
        * bool(unused)
    )
    weights = problem.best_weights(best.criterion)
    model = model_of(table, ReadOptions(), problem, best.criterion, weights, method)
    return model.with_errors(error_quantiles(search.errors(model.target.log)))
