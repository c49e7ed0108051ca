"""Houses to price, from a file or a data frame, read as the training file was."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.errors import InputError

from ..reading import read_cells, read_table
from ..table import ReadOptions, Table
from .assessment import assess
from .formula import Formula


@dataclass(frozen=True, eq=False)
class ScoredFile:
    target: str
    table: Table
    cells: pd.DataFrame  # as the owner typed them
    results: pd.DataFrame
    tally: Counter[str]

    def added_columns(self) -> pd.DataFrame:
        """The results, under names that take none of the owner's."""
        names = {"prediction": f"predicted {self.target}", "low": "95% low", "high": "95% high"}

        def free(name: str) -> str:
            return free(f"{name} (new)") if name in self.cells else name

        return self.results.set_axis([free(names.get(k, k)) for k in self.results.columns], axis=1)

    def joined(self) -> pd.DataFrame:
        return self.cells.join(self.added_columns())


def typed_houses(model: Formula, houses: pd.DataFrame) -> pd.DataFrame:
    return houses


def score_file(
    model: Formula, data: bytes, name: str, options: ReadOptions = ReadOptions()
) -> ScoredFile:
    """Predict every row. Where the file leaves a cell in doubt, it is read as in training."""
    cells = read_cells(data, name, scoring=True)
    own_name = {column.casefold(): column for column in cells.columns}
    if cells.columns[-1] == "y":  # with no header the last column is y, even if it is a feature
        own_name.setdefault(f"x{cells.shape[1]}", "y")
    if missing := [f.name for f in model.features if f.name.casefold() not in own_name]:
        raise InputError(f"{name} has no column {', '.join(missing[:10])}.")
    sources = {feature: own_name[feature.name.casefold()] for feature in model.features}
    options = ReadOptions(kinds=tuple((own, feature.kind) for feature, own in sources.items()))
    habits = {own: f.habits for f, own in sources.items() if f.kind != "category"}
    table = read_table(data, name, options, scoring=True, habits=habits)
    for own, trained in habits.items():
        if trained.unit and (unit := table.habits[own].unit) not in ("", trained.unit):
            raise InputError(
                f"{own} is in {unit} in {name}, but the model learnt it in {trained.unit}. "
                "Convert that column first."
            )
    places = np.arange(len(cells))
    found = assess(
        model,
        pd.DataFrame({f.name: table.frame[own] for f, own in sources.items()}),
        {"no prediction: the row's cells do not fit the columns": np.isin(places, table.misfits)},
        {"this row looks like a total or a note, not a house": np.isin(places, table.asides)},
    )
    return ScoredFile(model.target.name, table, cells, found.rows, found.tally)
