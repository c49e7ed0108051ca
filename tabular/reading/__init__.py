"""A file's bytes become a grid of text, the table is found in it, and each column gets a kind."""

from .reader import read_cells, read_table

__all__ = ["read_cells", "read_table"]
