"""One column of cells, given its kind as the reader would."""

import pyarrow as pa

from tabular import ReadOptions
from tabular.reading.cells import Column
from tabular.reading.kinds import type_columns


def column(cells, name="v"):
    return Column(name, pa.chunked_array([pa.array(map(str, cells), pa.string())]))


def typed(cells, precedent=None, delimiter=",", name="v", **options):
    known = {name: precedent} if precedent else {}
    return type_columns([column(cells, name)], ReadOptions(**options), delimiter, known)[0]
