"""Which table is in use, how it was read, and what became of its rows."""

from pathlib import PurePath

import numpy as np

from tabular import Model, Table
from tabular.prepare import Problem
from tabular.reading.archive import is_path
from tabular.reading.wording import counted, listed

from . import words
from .project import Project
from .settings import Settings
from .sources import SAMPLE_NAMES, source_name
from .training import method_in_words, method_of, penalty_in_words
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
    ranges = [_range(table, *item) for item in selection.filters if item[1:] != (None, None)]
    ranges += [
        f"{name} = {' or '.join(levels)}" for name, levels in selection.level_filters if levels
    ]
    if ranges:
        kept = ", ".join(ranges) + ", or no value" * selection.filter_gaps
        parts.append(f"{rows.filtered_out:,} filtered out (keeping {kept})")
    if rows.without_target:
        parts.append(f"{rows.without_target:,} with no target left out")
    if rows.with_gaps:
        fate = "dropped" if selection.gaps == "drop" else "filled"
        parts.append(f"{rows.with_gaps:,} with gaps {fate}")
    if penalty := penalty_in_words(settings.descent.criterion.penalty):
        parts.append(penalty.removeprefix(", "))
    if settings.descent.loss == "huber":
        parts.append(f"Huber's loss, δ = {words.exact(delta_of(workspace, settings))}")
    if selection.edits:
        parts.append(f"{counted(len(selection.edits), 'edit')} by hand")
    if selection.edits_elsewhere:
        parts.append(
            f"without the {counted(selection.edits_elsewhere, 'edit')} that no link carries"
        )
    if start := settings.descent.start:
        is_level = [key for key, _ in start] == ["b"]
        own = f"b = {words.number(start[0][1])}" if is_level else "your own weights"
        parts.append(f"starting from {own}")
    return " · ".join(parts + ([] if settings.descent.shrinkage else _idle_terms(problem)))


def delta_of(workspace: Workspace, settings: Settings) -> float:
    rows = None if settings.descent.delta else workspace.objective(settings).rows
    return rows.delta if rows else settings.descent.delta or np.inf


def _idle_terms(problem: Problem) -> list[str]:
    terms, flat, parts = problem.design.terms, problem.summary.constant, []
    constant = [feature.name for feature in problem.data.features if not feature.columns]
    if constant := constant + [terms[index].label for index in np.flatnonzero(flat)]:
        parts.append(f"constant: {listed(constant)}")
    repeats = np.setdiff1d(np.flatnonzero(~flat), problem.summary.independent)
    if dependent := [terms[index].label for index in repeats]:
        parts.append(f"determined by other terms: {listed(dependent, 2)}")
    return parts


def what_is_happening(settings: Settings) -> str:
    """For someone who has never seen gradient descent."""
    own = settings.descent
    error = "mean squared error" if own.loss == "squared" else "mean of Huber's loss"
    half, penalty = (
        "half " * (own.cost == "half_mse"),
        " plus a penalty" * bool(own.criterion.penalty),
    )
    cost, method = f"{half}the {error}{penalty}", method_in_words(method_of(settings))
    return f"{method} is looking for the fit with the lowest cost: {cost}."


def data_list(project: Project) -> dict[str, str]:
    """Each table's name, by its key. Two files of one name are told apart."""
    uploads = {
        each.data.table: each.data
        for each in (*project.tables, project.settings)
        if each.data.source == "upload"
    }
    names: dict[str, str] = dict(SAMPLE_NAMES.items())
    for table, data in sorted(uploads.items(), key=lambda item: (item[1].file_name, item[0])):
        name = data.file_name or "Your file"
        if sum(other.file_name == data.file_name for other in uploads.values()) > 1:
            name += f" ({data.file[:4]})"
        names[table] = name if project.file(data.file) else f"{name} (not loaded)"
    return names


def project_file_name(project: Project) -> str:
    return f"{PurePath(source_name(project.settings)).stem}.playground"


def reading_notes(table: Table) -> list[str]:
    sheet = table.sheet and f"{'file' if is_path(table.sheet) else 'sheet'} {table.sheet}"
    header = f"names from row {table.header_row}" if table.header_row else "no header"
    how = sheet, table.encoding and f"encoding {table.encoding}", table.form or header
    size = f"{counted(len(table.frame), 'row')} and {len(table.kinds):,} columns"
    return [f"Read {size} ({', '.join(filter(None, how))}).", *table.notes]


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
