"""Controls that correct how a file is read, whether it was read or refused."""

from collections.abc import Callable
from functools import partial
from typing import get_args

import streamlit as st

from core import InputError
from playground import words
from playground.settings import SETTINGS
from tabular import ReadOptions, Table
from tabular.reading.archive import is_path
from tabular.table import DateOrder, Kind, ReadError

from .widgets import control

ENCODINGS = (
    *("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp1257", "cp874", "cp932", "gb18030", "cp950", "cp949", "mac_roman", "cp850"),
)
MARKS = {".": "point (1,234.5)", ",": "comma (1.234,5)"}
FROM_THE_FILE = "from the file"

Correct = Callable[..., None]  # takes fields of ReadOptions


def refusal(
    outcome: str, error: InputError, key: str, options: ReadOptions, correct: Correct
) -> None:
    st.error(words.markdown(f"{outcome} {error}"), icon=":material/error:")
    if isinstance(error, ReadError):
        sheet, encoding = options.sheet or error.sheet, options.encoding or error.encoding
        _source(error, sheet, encoding, key, correct)
        if not error.form:
            _header_row(options.header_row, key, correct)


def file_corrections(table: Table, key: str, options: ReadOptions, correct: Correct) -> None:
    first, second, third = st.columns(3)
    with first:
        _source(table, table.sheet, table.encoding, key, correct)
    if not table.form:
        with second:
            _header_row(table.header_row, key, correct)
    control(
        third.selectbox,
        "Dates like 01/02/2024",
        f"{key} date order",
        options.date_order or FROM_THE_FILE,
        lambda order: correct(date_order=None if order == FROM_THE_FILE else order),
        options=[FROM_THE_FILE, *get_args(DateOrder)],
    )


def column_corrections(
    table: Table, key: str, options: ReadOptions, correct: Correct, with_kind: bool = True
) -> None:
    first, second, third = st.columns(3)
    name = first.selectbox("Column", list(table.kinds), key=f"{key} column")
    control(
        second.selectbox,
        "Kind",
        f"{key} kind",
        table.kinds[name],
        lambda kind: correct(kinds=tuple((dict(options.kinds) | {name: kind}).items())),
        options=get_args(Kind),
        help="A zip code is a category, though it looks like a number.",
        disabled=not with_kind,
    )
    marks = dict(options.decimal_marks)
    control(
        third.selectbox,
        "Decimal mark",
        f"{key} decimal mark",
        marks.get(name) or table.habits[name].decimal_mark or ".",
        lambda mark: correct(decimal_marks=tuple((marks | {name: mark}).items())),
        options=list(MARKS),
        format_func=MARKS.get,
        disabled=table.kinds[name] != "number",
    )


def sheet_box(sheets: tuple[str, ...], sheet: str | None, key: str, correct: Correct) -> None:
    control(
        st.selectbox,
        "Table in the zip" if all(map(is_path, sheets)) else "Sheet",
        f"{key} sheet",
        sheet if sheet in sheets else None,
        lambda chosen: correct(sheet=chosen, header_row=None),
        options=sheets,
    )


def _source(
    source: Table | ReadError, sheet: str | None, encoding: str | None, key: str, correct: Correct
) -> None:
    if sheets := source.sheets:
        sheet_box(sheets, sheet, key, correct)
    if source.encoding or not (sheets or source.form):
        control(
            st.selectbox,
            "Encoding",
            f"{key} encoding",
            encoding,
            lambda chosen: correct(encoding=chosen),
            options=list(dict.fromkeys(filter(None, (encoding, *ENCODINGS)))),
            help="Try another if accented letters look wrong.",
        )


def _header_row(row: int | None, key: str, correct: Correct) -> None:
    low, high = SETTINGS["header_row"].between or (0, 0)
    control(
        partial(st.number_input, value=None),  # or an emptied box reports its minimum
        "Header row (0 for none)",
        f"{key} header row",
        row,
        lambda chosen: correct(header_row=chosen),
        clearable=True,
        min_value=low,
        max_value=high,
        placeholder=FROM_THE_FILE,
    )
