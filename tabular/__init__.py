"""From a file or a generator to a typed table, and from a table to arrays."""

from .houses import generate_houses
from .model import Model, load_model
from .reading import read_table
from .table import ReadOptions, Table

__all__ = ["Model", "ReadOptions", "Table", "generate_houses", "load_model", "read_table"]
