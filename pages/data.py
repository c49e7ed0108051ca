"""The table: what was read, each column's range, and what scaling does to the ranges."""

from ui.sections import columns, reading
from ui.widgets import tabs

reading.show()
tabs(
    "data_tab",
    {"Columns": columns.show_overview, "Rows": columns.show_rows, "Scaling": columns.show_ranges},
)
