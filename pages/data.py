"""The table: what was read, each column's range, and what scaling does to the ranges."""

import streamlit as st

from ui.sections import columns, reading

reading.show()

overview, rows, ranges = st.tabs(["Columns", "Rows", "Scaling"], key="data tab", on_change="rerun")
if overview.open:
    with overview:
        columns.show_overview()
if rows.open:
    with rows:
        columns.show_rows()
if ranges.open:
    with ranges:
        columns.show_ranges()
