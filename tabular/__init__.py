"""From a file or a generator to a typed table, and from a table to arrays."""

from .datasets.houses import generate_houses
from .engine import InputError
from .improving import improve
from .model import Model, load_model
from .reading import read_table
from .table import ReadOptions, Table

__all__ = [
    "InputError",
    "Model",
    "ReadOptions",
    "Table",
    "generate_houses",
    "improve",
    "load_model",
    "read_table",
]
