"""From a table to arrays: choose the rows, split them, encode the features and build the terms."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from .engine import (
    MAX_CELLS,
    MAX_MAGNITUDE,
    MAX_TERMS,
    Examples,
    Floats,
    Indices,
    InputError,
    Mask,
    Summary,
    check_finite,
    lazy,
    refuse,
    summarize,
)
from .features import Feature, Treatment, encode, learn_feature, without
from .table import PREDICTABLE, RANGED, Habits, Table
from .terms import TermChoice, design_of

Filter = tuple[str, float | None, float | None]  # a column, its lowest and highest; dates in days


@dataclass(frozen=True)
class Selection:
    target: str
    features: tuple[str, ...]
    filters: tuple[Filter, ...] = ()
    filter_gaps: bool = False  # whether a row with no value passes a filter
    gaps: Literal["fill", "mark", "drop"] = "fill"  # "mark" fills, and adds a term that says so
    held_out: int = 20  # per cent
    log_target: bool = False
    level_filters: tuple[
        tuple[str, tuple[str, ...]], ...
    ] = ()  # a category, and the levels to keep
    codes: tuple[tuple[str, float], ...] = ()  # a column, and a value that stands for a gap in it
    as_categories: tuple[str, ...] = ()  # numbers such as zip codes
    hold: bool = False
    most_levels: int = 0

    def codes_of(self, name: str) -> tuple[float, ...]:
        return tuple(code for column, code in self.codes if column == name)


@dataclass(frozen=True, eq=False)
class Rows:
    """Positions in the table, and what became of the others."""

    training: Indices
    held: Indices
    filtered_out: int = 0
    without_target: int = 0
    with_gaps: int = 0  # filled or dropped, as the selection says


def choose_rows(table: Table, selection: Selection, seed: int) -> Rows:
    _check_columns(table, selection)
    frame = table.frame
    wanted = passes_filters(table, selection)
    filtered_out = ~wanted
    wanted[list(table.removed)] = filtered_out[list(table.removed)] = False

    def is_gap(name: str) -> Mask:
        return without(frame[name], selection.codes_of(name)).isna().to_numpy()

    usable = wanted & ~is_gap(selection.target)
    gappy = np.zeros_like(usable)
    for name in selection.features:
        gappy |= is_gap(name)
    gaps = usable & gappy
    kept = np.flatnonzero(usable & ~gaps if selection.gaps == "drop" else usable)
    if len(kept) < 2:
        filtered = ", ".join(item[0] for item in selection.filters + selection.level_filters)
        widen = f"Widen the filter on {filtered}, fill" if filtered else "Fill"
        raise InputError(
            f"{len(kept)} of {len(frame):,} rows are left, and a model needs 2. "
            f"{widen} the gaps, or choose columns with more values."
        )
    # Drawn before any row is left out, so that a filter moves no other row across the split.
    held = np.zeros(len(frame), dtype=bool)
    drawn = np.arange(len(frame)) if selection.gaps != "drop" else np.flatnonzero(~gappy)
    drawn = drawn[drawn < len(frame) - table.added]  # a house added by hand is for training
    if count := min(round(len(drawn) * selection.held_out / 100), len(drawn) - 2):
        held[drawn[shuffled(len(drawn), seed)[:count]]] = True
    held = held[kept]
    held[np.flatnonzero(held)[: max(0, 2 - int((~held).sum()))]] = False  # a model needs two rows
    counts = filtered_out.sum(), (wanted & ~usable).sum(), gaps.sum()
    return Rows(kept[~held], kept[held], *map(int, counts))


def shuffled(count: int, seed: int) -> Indices:
    """NumPy promises never to change RandomState's numbers, so a link keeps its rows."""
    return np.random.RandomState(seed).permutation(count)


def passes_filters(table: Table, selection: Selection) -> Mask:
    passes = np.ones(len(table.frame), dtype=bool)
    for name, low, high in selection.filters:
        if table.kinds.get(name) not in RANGED:
            raise InputError(f"{name} has no range to filter by. Remove that filter.")
        if (low, high) != (None, None):
            values = _filter_values(table, name)
            inside = (values >= (-np.inf if low is None else low)) & (
                values <= (np.inf if high is None else high)
            )
            passes &= inside | (np.isnan(values) & selection.filter_gaps)
    for name, levels in selection.level_filters:
        if table.kinds.get(name) != "category":
            raise InputError(f"{name} has no levels to filter by. Remove that filter.")
        if levels:
            column = table.frame[name]
            passes &= (column.isin(levels) | (column.isna() & selection.filter_gaps)).to_numpy()
    return passes


def _filter_values(table: Table, name: str) -> Floats:
    column = table.frame[name].to_numpy()
    if table.kinds[name] == "date":
        return np.asarray(np.floor((column - np.datetime64(0, "D")) / np.timedelta64(1, "D")))
    return column


def _check_columns(table: Table, selection: Selection) -> None:
    filtered = [name for name, _, _ in selection.filters]
    for name in (selection.target, *selection.features, *filtered):
        if name not in table.kinds:
            raise InputError(f"This table has no column {name}. Choose one of its own.")
    if table.kinds[selection.target] not in PREDICTABLE:
        raise InputError(f"The target {selection.target} is not a number. Choose another.")
    if not selection.features or selection.target in selection.features:
        raise InputError("Choose at least one feature, other than the target.")


@dataclass(frozen=True, eq=False)
class Prepared:
    """The chosen rows as numbers: the training rows first, then the held-out ones."""

    selection: Selection
    rows: Rows
    features: tuple[Feature, ...]
    X: Floats
    observed: Floats  # the target in its own units
    y: Floats  # what the model learns: the target, or its log

    @property
    def training(self) -> slice:
        return slice(len(self.rows.training))

    @property
    def held(self) -> slice:
        return slice(len(self.rows.training), None)

    @lazy
    def column_means(self) -> Floats:
        return np.asarray(self.X[self.training].mean(axis=0))

    @property
    def target_label(self) -> str:
        target = self.selection.target
        return f"log({target})" if self.selection.log_target else target


def prepare(table: Table, selection: Selection, rows: Rows) -> Prepared:
    """Medians, levels and pooling come from the training rows alone."""
    order = np.concatenate([rows.training, rows.held])
    check_size(len(order), len(selection.features))
    frame = table.frame[[*selection.features, selection.target]].take(order)
    training = frame.iloc[: len(rows.training)]

    def learn(name: str) -> Feature:
        kind = "category" if name in selection.as_categories else table.kinds[name]
        marks, codes = selection.gaps == "mark", selection.codes_of(name)
        how = Treatment(selection.hold, marks, selection.most_levels, codes)
        return learn_feature(name, kind, training[name], table.habits.get(name, Habits()), how)

    features = tuple(map(learn, selection.features))
    check_size(len(order), sum(len(feature.columns) for feature in features))
    y = observed = frame[selection.target].to_numpy(dtype=float)
    check_finite(y, selection.target)
    if selection.log_target:
        remedy = "Filter those rows out, or switch the log target off."
        refuse(y <= 0, y, selection.target, "is zero or negative, and so has no log,", remedy)
        y = np.log(y)
    return Prepared(selection, rows, features, encode(features, frame), observed, y)


def to_target_units(predictions: Floats, log_target: bool) -> Floats:
    with np.errstate(over="ignore"):
        return np.exp(predictions) if log_target else predictions


def check_size(rows: int, terms: int) -> None:
    if terms > MAX_TERMS:
        raise InputError(
            f"These features make {terms:,} terms, and the limit is {MAX_TERMS:,}. "
            "Remove a feature with many categories."
        )
    if rows * terms > MAX_CELLS:
        raise InputError(
            f"{rows:,} rows × {terms:,} terms is past the limit of {MAX_CELLS:,} values. "
            "Choose fewer features or terms, or filter the rows."
        )


class Problem(Examples):
    """The prepared training rows with their terms, and the held-out rows beside them."""

    def __init__(self, data: Prepared, choice: TermChoice) -> None:
        self.data, X = data, data.X[data.training]
        design = design_of(data.features, choice, X)
        check_size(len(data.y), len(design.terms))
        super().__init__(design, X, data.y[data.training])
        extremes = np.array([data.X.min(axis=0), data.X.max(axis=0)])
        if not (np.abs(self.design.matrix(extremes)) <= MAX_MAGNITUDE).all():
            self.design.check(data.X)  # so that the message counts the rows of both parts

    @lazy
    def held_summary(self) -> Summary | None:
        X, y = self.data.X[self.data.held], self.data.y[self.data.held]
        return summarize(self.design, X, y) if len(y) else None
