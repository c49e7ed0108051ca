"""What the reader skipped and assumed, and the user's corrections to it."""

from dataclasses import replace
from typing import Any, get_args

import streamlit as st

from core import InputError
from tabular import Table
from tabular.reading.wording import counted
from tabular.samples import KING_COUNTY_CREDIT
from tabular.table import PREDICTABLE, DateOrder, Kind

from .. import words
from ..settings import RANGES
from ..sources import fitted_to
from ..state import control, session
from .common import say

ENCODINGS = (
    *("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "mac_roman", "cp850"),
    *("shift_jis", "gb18030", "big5", "euc_kr"),
)
MARKS = {".": "point (1,234.5)", ",": "comma (1.234,5)"}


def show() -> None:
    data = session().settings.data
    table = session().workspace.table(data)
    with st.container():
        if data.source == "king county":
            say(KING_COUNTY_CREDIT)
        if data.source in ("upload", "king county"):
            form = f"sheet {table.sheet}" if table.sheet else f"encoding {table.encoding}"
            header = f"names from row {table.header_row}" if table.header_row else "no header"
            size = f"{counted(len(table.frame), 'row')} and {len(table.kinds):,} columns"
            notes = [f"Read {size} ({form}, {header}).", *table.notes]
            st.markdown("\n".join(f"- {words.markdown(note)}" for note in notes))
            with st.expander("Correct the reading", key="corrections", icon=":material/edit:"):
                _file_corrections(table)
                _column_corrections(table)


def _file_corrections(table: Table) -> None:
    options = session().settings.data.reading
    first, second, third = st.columns(3)
    if table.sheets:
        control(
            first.selectbox,
            "Sheet",
            "sheet",
            table.sheet,
            lambda sheet: _correct(sheet=sheet, header_row=None),
            options=table.sheets,
        )
    else:
        control(
            first.selectbox,
            "Encoding",
            "encoding",
            table.encoding,
            lambda encoding: _correct(encoding=encoding),
            options=list(dict.fromkeys((table.encoding, *ENCODINGS))),
            help="Try another if accented letters look wrong.",
        )
    control(
        second.number_input,
        "Header row (0 for none)",
        "header row",
        table.header_row,
        lambda row: _correct(header_row=row),
        min_value=RANGES["header_row"][0],
        max_value=RANGES["header_row"][1],
    )
    control(
        third.selectbox,
        "Dates like 01/02/2024",
        "date order",
        options.date_order or "from the file",
        lambda order: _correct(date_order=order if order in get_args(DateOrder) else None),
        options=["from the file", *get_args(DateOrder)],
    )


def _column_corrections(table: Table) -> None:
    options = session().settings.data.reading
    first, second, third = st.columns(3)
    name = first.selectbox("Column", list(table.kinds))
    control(
        second.selectbox,
        "Kind",
        "kind",
        table.kinds[name],
        lambda kind: _correct(kinds=tuple((dict(options.kinds) | {name: kind}).items())),
        options=get_args(Kind),
        help="A zip code is a category, though it looks like a number.",
    )
    control(
        third.selectbox,
        "Decimal mark",
        "decimal mark",
        table.habits[name].decimal_mark or ".",
        lambda mark: _correct(
            decimal_marks=tuple((dict(options.decimal_marks) | {name: mark}).items())
        ),
        options=list(MARKS),
        format_func=MARKS.get,
        disabled=table.kinds[name] != "number",
    )


def _correct(**changes: Any) -> None:
    current = session()
    target = current.settings.selection.target
    if dict(changes.get("kinds", ())).get(target, "number") not in PREDICTABLE:
        current.notices = [f"{target} is the target, so it must be a number. Choose another first."]
        return
    settings = current.settings.changed(reading=replace(current.settings.data.reading, **changes))
    try:
        fitted, notices = fitted_to(settings, current.workspace.table(settings.data))
    except InputError as error:
        current.notices = [f"The correction was not applied. {error}"]
    else:
        current.adopt(fitted, *notices)
