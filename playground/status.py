"""The line above every page: which rows are in use, and what became of the others."""

import numpy as np

from tabular import Model, Table
from tabular.reading.wording import counted

from . import words
from .settings import Settings
from .sources import source_name
from .workspace import Workspace


def status_line(workspace: Workspace, settings: Settings) -> str:
    problem, selection = workspace.problem(settings), settings.selection
    rows, terms = problem.data.rows, problem.design.terms
    parts = [
        source_name(settings),
        f"{problem.data.target_label} from {counted(len(terms), 'term')}",
        f"{counted(len(rows.training), 'training row')}, {len(rows.held):,} held out",
    ]
    table = workspace.table(settings.data)
    if ranges := [_range(table, *item) for item in selection.filters if item[1:] != (None, None)]:
        kept = ", ".join(ranges) + ", or no value" * selection.filter_gaps
        parts.append(f"{rows.filtered_out:,} filtered out (keeping {kept})")
    if rows.without_target:
        parts.append(f"{rows.without_target:,} with no target left out")
    if rows.with_gaps:
        fate = "filled" if selection.gaps == "fill" else "dropped"
        parts.append(f"{rows.with_gaps:,} with gaps {fate}")
    if ridge := settings.descent.ridge:
        parts.append(f"ridge λ = {words.exact(ridge)}")
    flat = problem.summary.constant
    constant = [feature.name for feature in problem.data.features if not feature.columns]
    if constant := constant + [terms[index].label for index in np.flatnonzero(flat)]:
        parts.append(f"constant: {words.listing(constant)}")
    repeats = np.setdiff1d(np.flatnonzero(~flat), problem.summary.independent)
    if dependent := [terms[index].label for index in repeats]:
        parts.append(f"determined by other terms: {words.listing(dependent, 2)}")
    return " · ".join(parts)


def loaded_model_line(name: str, model: Model) -> str:
    target = f"log({model.target.name})" if model.target.log else model.target.name
    return f"{name} · {target} from {counted(len(model.w), 'term')} · {model.method}"


def _range(table: Table, name: str, low: float | None, high: float | None) -> str:
    def written(bound: float) -> str:
        is_date = table.kinds[name] == "date"
        return str(np.datetime64(int(bound), "D")) if is_date else words.cell(bound)

    if low is not None and high is not None:
        return f"{written(low)} ≤ {name} ≤ {written(high)}"
    return f"{name} ≥ {written(low)}" if low is not None else f"{name} ≤ {written(high or 0)}"
