"""Choose the features in a table, beside their histograms."""

from typing import Any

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

    def unmet_edits() -> dict[str, dict[str, Any]]:
        edits = st.session_state.get(f"feature table {own.table_edits}", {}).get("edited_rows", {})
        return feature_table.news(rows, edits)

    def report() -> None:
        for name, cells in unmet_edits().items():
            settings, notices = feature_table.changed(current.settings, table, name, cells)
            current.show(settings, *notices)

    # The editor lays its edits over the rows for good. Only a new one forgets them, and the focus.
    own.table_edits += bool(unmet_edits())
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
        key=f"feature table {own.table_edits}",
        on_change=report,
        column_config=config,
        disabled=["Column", "Kind", "Histogram", "Gaps"],
        hide_index=True,
        height="content" if len(rows) <= 15 else 560,
    )
    say("Tick a column to use it. Double-click its transform or its bends to change them.")
