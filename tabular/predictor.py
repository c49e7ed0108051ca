"""A finished model: everything needed to price new houses, with no training rows."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.arrays import Floats, Mask
from core.design import Design
from core.errors import InputError
from core.inference import Dependencies, Uncertainty
from core.scaling import Scaler

from .features import Feature, encode
from .prepare import to_target_units
from .reading import read_cells, read_table
from .table import ReadOptions

BLOCK_CELLS = 4_000_000


@dataclass(frozen=True, eq=False)
class Predictor:
    method: str  # how the weights were found, in words
    target: str
    log_target: bool
    features: tuple[Feature, ...]
    design: Design
    scaler: Scaler
    w: Floats
    b: float
    dependencies: Dependencies
    uncertainty: Uncertainty | None  # only for the exact, unpenalised fit

    def terms(self, houses: pd.DataFrame) -> Floats:
        return self.design.matrix(encode(self.features, houses))

    def predict(self, houses: pd.DataFrame) -> pd.DataFrame:
        """A row for each house: `prediction`, `low` and `high` if they are known, and `flags`."""
        size = BLOCK_CELLS // max(len(self.w), len(self.design.names))
        blocks = [self._predict(houses.iloc[i : i + size]) for i in range(0, len(houses), size)]
        return pd.concat(blocks, ignore_index=True)

    def _predict(self, houses: pd.DataFrame) -> pd.DataFrame:
        terms = self.terms(houses)
        doubts: dict[str, Mask] = {}
        for feature in self.features:
            doubts |= feature.doubts(houses[feature.name])
        for index in np.flatnonzero(~np.isfinite(terms).all(axis=0)):
            undefined = ~np.isfinite(terms[:, index])
            doubts[f"no prediction: {self.design.terms[index]} is undefined"] = undefined
        with np.errstate(all="ignore"):
            values = {"prediction": terms @ self.w + self.b}
            if self.uncertainty:
                margins = self.uncertainty.prediction_margins(terms)
                values |= {"low": values["prediction"] - margins}
                values |= {"high": values["prediction"] + margins}
            broken = self.dependencies.broken(terms)
        for index, rows in zip(self.dependencies.dependent, broken.T, strict=True):
            term = self.design.terms[index]
            reason = f"there, {term} always followed from other terms"
            doubts[f"the training data cannot determine this row: {reason}"] = rows
        result = pd.DataFrame({k: to_target_units(v, self.log_target) for k, v in values.items()})
        defined = np.asarray(np.isfinite(terms).all(axis=1))
        overflows = ~np.isfinite(result["prediction"].to_numpy()) & defined
        doubts["no prediction: the result is too large"] = overflows
        result = result.where(np.isfinite(result) & defined[:, None])
        return result.assign(flags=_flags(doubts, len(houses)))


def _flags(doubts: dict[str, Mask], rows: int) -> pd.Series:
    flags = np.full(rows, "", dtype=object)
    for words, applies in doubts.items():
        flags[applies] += "; " + words
    return pd.Series(flags, dtype=str).str.removeprefix("; ")


@dataclass(frozen=True, eq=False)
class ScoredFile:
    target: str
    cells: pd.DataFrame  # as the owner typed them
    results: pd.DataFrame
    notes: list[str]

    def joined(self, rows: int | None = None) -> pd.DataFrame:
        """The owner's columns, then ours under names that take none of theirs."""
        names = {"prediction": f"predicted {self.target}", "low": "95% low", "high": "95% high"}
        joined = self.cells.iloc[:rows].reset_index(drop=True)
        for key in self.results.columns:
            name = names.get(key, key)
            while name in joined:
                name += " (new)"
            joined[name] = self.results[key].iloc[:rows]
        return joined


def score_file(model: Predictor, data: bytes, name: str) -> ScoredFile:
    """Predict every row. Where the file leaves a cell in doubt, it is read as in training."""
    cells = read_cells(data, name, scoring=True)
    own_name = {column.casefold(): column for column in cells.columns}
    if cells.columns[-1] == "y":  # with no header the last column is y, even if it is a feature
        own_name.setdefault(f"x{cells.shape[1]}", "y")
    if missing := [f.name for f in model.features if f.name.casefold() not in own_name]:
        raise InputError(
            f"{name} has no column {', '.join(missing[:10])}"
            f"{f' and {len(missing) - 10} more' if len(missing) > 10 else ''}. "
            "Add what is missing, with the name used in training, or train without it."
        )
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
    results = model.predict(pd.DataFrame({f.name: table.frame[own] for f, own in sources.items()}))
    aside = "this row looks like a total or a note, not a house; " + results["flags"][table.asides]
    results.loc[table.asides, "flags"] = aside.str.removesuffix("; ")
    results.loc[table.misfits] = np.nan
    results.loc[table.misfits, "flags"] = "no prediction: the row's cells do not fit the columns"
    if not table.header_row:
        cells = cells.rename(columns={own: feature.name for feature, own in sources.items()})
    return ScoredFile(model.target, cells, results, table.notes)
