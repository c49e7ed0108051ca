"""A typed table, and the corrections that a user can make to how a file is read."""

from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

from .engine import InputError

Kind = Literal["number", "yes/no", "category", "date", "text"]
RANGED = ("number", "date")  # kinds that can be filtered by range, or raised to a power
PREDICTABLE = ("number", "yes/no")
DecimalMark = Literal[".", ","]
DateOrder = Literal["day first", "month first"]


@dataclass(frozen=True)
class ReadOptions:
    """Corrections to the reader's decisions. Whatever is left out is decided from the file."""

    encoding: str | None = None
    sheet: str | None = None  # of a workbook, or the path of a file in a zip
    header_row: int | None = None  # counted from 1, as a spreadsheet does; 0 for no header
    kinds: tuple[tuple[str, Kind], ...] = ()
    decimal_marks: tuple[tuple[str, DecimalMark], ...] = ()
    date_order: DateOrder | None = None  # for dates such as 01/02/2024
    date_numbers: bool = True  # whether 41925 may be taken for a date unasked


class ReadError(InputError):
    """A refusal that another encoding, sheet or header row may cure, with what is known of them."""

    def __init__(
        self,
        message: str,
        sheets: tuple[str, ...] = (),
        sheet: str | None = None,
        encoding: str | None = None,
        form: str = "",
    ) -> None:
        super().__init__(message)
        self.sheets = sheets  # empty for a text file
        self.sheet = sheet
        self.encoding = encoding
        self.form = form


@dataclass(frozen=True)
class Habits:
    """How a column was written. They settle doubtful cells when another file is scored."""

    decimal_mark: DecimalMark | None = None
    date_order: DateOrder | None = None  # only if it had dates that depend on one
    dotted_dates: bool = False
    unit: str = ""


@dataclass(frozen=True, eq=False)
class Table:
    """Every data row of a file, and what was decided while reading it.

    In `frame`, numbers are float64, yes/no is 1.0 and 0.0, categories are `pd.Categorical`,
    dates are datetime64 and text is `str`. Gaps are NaN or NaT.
    """

    frame: pd.DataFrame
    kinds: dict[str, Kind]
    notes: list[str] = field(default_factory=list)
    habits: dict[str, Habits] = field(default_factory=dict)
    header_row: int = 1
    encoding: str | None = None  # None unless the file is text
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    form: str = ""  # "Parquet", "Stata" or "JSON": they name their columns, and have no header row
    empty_columns: tuple[str, ...] = ()  # named in the file, and left out for having no values
    unsaved_formulas: tuple[str, ...] = ()  # columns with formulas whose values were never saved
    # After edits by hand: rows that no longer count, and how many of the last rows are new.
    removed: tuple[int, ...] = ()
    added: int = 0


def number_table(frame: pd.DataFrame) -> Table:
    return Table(frame.astype(float), dict.fromkeys(frame.columns, "number"))
