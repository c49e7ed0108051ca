"""Choose the features in a table, beside their histograms."""

import streamlit as st

from playground.settings import MOST_BENDS
from playground.views import feature_table

from .. import plots
from ..state import session, tab, view
from .common import say


def show() -> None:
    current, rows = session(), feature_table.rows(*view())
    table = current.workspace.table(current.settings.data)
    own = tab()
    key = f"feature table {own.table_edits}"  # a new one each time, which holds no edits of its own

    def report() -> None:
        own.table_edits += 1
        for place, cells in st.session_state[key]["edited_rows"].items():
            settings, notices = feature_table.changed(
                current.settings, table, rows["Column"][int(place)], cells
            )
            current.show(settings, *notices)

    shapes = [feature_table.AS_IT_IS, *feature_table.transforms(), feature_table.AS_CATEGORY]
    bends = "Places where the line may turn, at even shares of the training rows."
    config = {
        "Use": st.column_config.CheckboxColumn(width=60, pinned=True),
        "Histogram": st.column_config.BarChartColumn(y_min=0, color=plots.ROWS),
        "Transform": st.column_config.SelectboxColumn(options=shapes, required=True),
        "Bends": st.column_config.NumberColumn(
            min_value=0, max_value=MOST_BENDS, step=1, help=bends
        ),
    }
    st.data_editor(
        rows,
        key=key,
        on_change=report,
        column_config=config,
        disabled=["Column", "Kind", "Histogram", "Gaps"],
        hide_index=True,
        height="content" if len(rows) <= 15 else 560,
    )
    say("Tick a column to use it. Double-click its transform or its bends to change them.")
