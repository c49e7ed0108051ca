"""What a program can do with a fitted model."""

from dataclasses import replace
from itertools import product
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from ..engine import CONFIDENCE, Floats, InputError
from ..features import encode
from .assessment import assess, predicted, row_blocks
from .file import MAX_BYTES, read_model, write_model
from .formula import Formula
from .frames import typed_houses

NO_INTERVAL = "This model has no interval, as it was not cross-validated."


class Model(Formula):
    """Columns go by name, whatever their case and order. Other columns are ignored."""

    def predict(self, houses: pd.DataFrame) -> Floats:
        """In the target's units. NaN where a cell is unreadable or a term is undefined."""
        return self._predicted(houses, None)["prediction"]

    def interval(
        self, houses: pd.DataFrame, confidence: float = CONFIDENCE
    ) -> tuple[Floats, Floats]:
        """The lows and highs that should hold this share of the true values."""
        if not self.uncertainty and self.errors is None:
            raise InputError(NO_INTERVAL)
        if not 0 < confidence < 1:
            raise InputError(f"confidence is {confidence!r}. Use a share such as 0.9.")
        values = self._predicted(houses, confidence)
        return values["low"], values["high"]

    def flags(self, houses: pd.DataFrame) -> list[str]:
        """For each house, the reasons to doubt its prediction; "" if there are none."""
        return list(assess(self, *typed_houses(self, houses)).rows["flags"])

    def with_errors(self, errors: Floats | None) -> "Model":
        return replace(self, errors=errors)

    def to_bytes(self) -> bytes:
        return write_model(self)

    def save(self, path: str | PathLike[str]) -> None:
        Path(path).write_bytes(self.to_bytes())

    def __repr__(self) -> str:
        return f"<Model of {self.target.name} from {len(self.w):,} terms, by {self.method}>"

    def _predicted(self, houses: pd.DataFrame, confidence: float | None) -> dict[str, Floats]:
        typed, refusals = typed_houses(self, houses)
        blocks = [
            predicted(self, self.design.matrix(encode(self.features, typed.iloc[rows])), confidence)
            for rows in row_blocks(self, len(typed))
        ]
        values = {key: np.concatenate([block[key] for block in blocks]) for key in blocks[0]}
        for each, refused in product(values.values(), refusals.values()):
            each[refused] = np.nan
        return values


def model_from_bytes(data: bytes) -> Model:
    return Model(**vars(read_model(data)))


def load_model(path: str | PathLike[str]) -> Model:
    """Open a model file of any version."""
    with Path(path).open("rb") as file:
        return model_from_bytes(file.read(MAX_BYTES + 1))
