"""From a file or a generator to a typed table, and from a table to arrays."""

from .houses import generate_houses
from .reading import read_table
from .table import ReadOptions, Table

__all__ = ["ReadOptions", "Table", "generate_houses", "read_table"]
