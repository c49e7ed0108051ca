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
from .table import DateOrder, ReadOptions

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
            undetermined = self.dependencies.undetermined(terms)
        doubts["the training data cannot determine this row"] = undetermined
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


def score_file(
    model: Predictor, data: bytes, name: str, date_order: DateOrder | None = None
) -> ScoredFile:
    """Read each feature as the kind that it had in training, and predict every row."""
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
    kinds = tuple((column, feature.kind) for feature, column in sources.items())
    table = read_table(data, name, ReadOptions(kinds=kinds, date_order=date_order), scoring=True)
    houses = pd.DataFrame(
        {feature.name: table.frame[column] for feature, column in sources.items()}
    )
    return ScoredFile(model.target, cells, model.predict(houses), table.notes)
