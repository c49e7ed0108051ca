"""The table: what was read, each column's range, and what scaling does to the ranges."""

from ui.sections import columns, reading
from ui.state import tabs

reading.show()
tabs("data_tab", columns.show_overview, columns.show_rows, columns.show_ranges)
