"""A file of houses to price, read as the training file was. Every row comes back, in place."""

import codecs
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..engine import InputError
from ..reading.archive import Content
from ..reading.encoding import find_encoding
from ..reading.grid import Grid
from ..reading.layout import NO_HEADER, Layout
from ..reading.reader import cells_of, content_of, grid_of, layout_of, table_of
from ..reading.spelling import is_gap
from ..reading.wording import counted
from ..reading.workbook import is_workbook
from ..table import ReadOptions, Table
from .assessment import assess
from .formula import Formula, Origin
from .frames import own_names, precedent_of


@dataclass(frozen=True, eq=False)
class ScoredFile:
    target: str
    table: Table
    cells: pd.DataFrame  # as the owner typed them
    results: pd.DataFrame
    tally: Counter[str]

    def added_columns(self) -> pd.DataFrame:
        """The results, under names that take none of the owner's."""
        names = {"prediction": f"predicted {self.target}", "low": "95% low", "high": "95% high"}

        def free(name: str) -> str:
            return free(f"{name} (new)") if name in self.cells else name

        return self.results.set_axis([free(names.get(k, k)) for k in self.results.columns], axis=1)

    def joined(self) -> pd.DataFrame:
        return self.cells.join(self.added_columns())


def score_file(
    model: Formula, data: bytes, name: str, options: ReadOptions = ReadOptions()
) -> ScoredFile:
    """`options` are the user's corrections to this file, and come before training's reading."""
    grid, layout, own = _located(model, data, name, options)
    precedents = {own[f.name]: precedent_of(f, model.origin) for f in model.features}
    table = table_of(grid, layout, options, precedents)

    def among(rows: list[int]) -> np.ndarray:
        return np.isin(np.arange(len(table.frame)), rows)

    refusals = {
        "no prediction: the row is empty, or repeats the names": among(layout.fillers),
        "no prediction: the row's cells do not fit the columns": among(layout.misfits),
    }
    doubts = {"this row looks like a total or a note, not a house": among(layout.asides)}
    houses = pd.DataFrame({feature: table.frame[column] for feature, column in own.items()})
    found = assess(model, houses, refusals, doubts)
    return ScoredFile(model.target.name, table, cells_of(layout), found.rows, found.tally)


def _located(
    model: Formula, data: bytes, name: str, options: ReadOptions
) -> tuple[Grid, Layout, dict[str, str]]:
    """The first reading that finds the model's columns, and what the file calls each feature."""
    failures: list[InputError] = []
    headers = dict.fromkeys([options.header_row, model.origin.header_row])
    content = content_of(data, name, options, scoring=True)
    for source in _sources(model.origin, content, options):
        try:
            grid = grid_of(content, source)
        except InputError as error:
            failures.append(error)
            continue
        for header_row in headers if options.header_row is None else [options.header_row]:
            try:
                layout = _named(layout_of(grid, header_row, scoring=True), model)
                return grid, layout, own_names(model, [each.name for each in layout.columns], name)
            except InputError as error:
                failures.insert(0, grid.refusal(str(error)))
    raise failures[0]


def _sources(origin: Origin, content: Content, options: ReadOptions) -> Iterator[ReadOptions]:
    """Training's sheet or code page, where the file could have it; then the file's own."""
    if is_workbook(content.data):
        if origin.sheet and not content.inner(options.sheet):
            sheet = origin.sheet.rpartition("/")[2]  # either workbook may be in a zip
            yield replace(options, sheet=f"{content.path}/{sheet}".removeprefix("/"))
    elif _is_code_page(origin.encoding) and not options.encoding:
        with suppress(InputError):
            if not _is_code_page(find_encoding(content.data)):
                yield options
        yield replace(options, encoding=origin.encoding)
    yield options


def _is_code_page(encoding: str | None) -> bool:
    with suppress(LookupError, ValueError):
        return not codecs.lookup(encoding or "ascii").name.startswith(("utf", "ascii"))
    return False


def _named(layout: Layout, model: Formula) -> Layout:
    """A file with no header has the training file's columns, with or without the target."""
    if layout.header_row:
        return layout
    columns, whole = layout.columns, model.origin.unnamed_columns
    filled = [column for column in columns if not column.all_are(is_gap)]
    if not whole:  # then only features named x1, x2... can be among them
        whole = tuple(f"x{place + 1}" for place in range(len(columns)))
    features = [name for name in whole if name != model.target.name]
    fits_both = len(columns) == len(whole) and len(filled) == len(features) < len(whole)
    if fits_both and columns[-1].all_are(is_gap) and whole[-1] != model.target.name:
        raise InputError(
            f"The file has no names and its last column is empty, so either {whole[-1]} or "
            f"{model.target.name} is left out. Add a row of names, or drop the last separator."
        )
    for names in (whole, features):
        for kept in (columns, filled):
            if len(kept) == len(names):
                renamed = [replace(c, name=name) for c, name in zip(kept, names, strict=True)]
                notes = [note for note in layout.notes if note != NO_HEADER]
                notes.append(
                    f"No row of names was found, so the columns are {', '.join(names[:12])}."
                )
                return replace(layout, columns=renamed, notes=notes)
    raise InputError(
        f"The file has no names and {counted(len(columns), 'column')}. Give it the training "
        f"file's {len(whole)}, with or without the target, or name them as the model does."
    )
