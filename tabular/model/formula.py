"""What a fitted model consists of."""

from dataclasses import dataclass

import numpy as np

from ..engine import Dependencies, Design, Floats, Uncertainty
from ..features import Feature
from ..table import ReadOptions, Table


@dataclass(frozen=True)
class Target:
    name: str
    log: bool = False  # whether the weights predict its log
    unit: str = ""
    low: float | None = None  # in the training rows, if known
    high: float | None = None


@dataclass(frozen=True)
class Origin:
    """How the training file was read, beyond each feature's own habits."""

    encoding: str | None = None
    sheet: str | None = None
    unnamed_columns: tuple[str, ...] = ()  # all of them, if it had no header
    # The user's corrections.
    header_row: int | None = None
    corrected_marks: tuple[str, ...] = ()

    @classmethod
    def of(cls, table: Table, corrections: ReadOptions) -> "Origin":
        return cls(
            table.encoding,
            table.sheet,
            () if table.header_row else tuple(table.kinds),
            corrections.header_row,
            tuple(name for name, _ in corrections.decimal_marks),
        )


@dataclass(frozen=True, eq=False)
class Formula:
    method: str  # how the weights were found, in words
    target: Target
    features: tuple[Feature, ...]
    origin: Origin
    design: Design
    w: Floats
    b: float
    dependencies: Dependencies
    uncertainty: Uncertainty | None  # only for the exact, unpenalised fit
    errors: Floats | None = None  # for the others: evenly spaced quantiles of those out of fold

    def fitted(self, X: Floats) -> Floats:
        """w·x + b for encoded rows; not finite where a term is undefined."""
        with np.errstate(all="ignore"):
            return self.design.matrix(X) @ self.w + self.b
