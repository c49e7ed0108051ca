"""A whole file of houses with their prices."""

import math
from dataclasses import dataclass
from pathlib import PurePath

import numpy as np

from tabular import ReadOptions, Table
from tabular.export import to_csv
from tabular.model import Model
from tabular.model.scoring import ScoredFile, score_file
from tabular.reading.wording import counted, listed

from .. import words
from ..listing import Listing
from ..sources import File
from ..workspace import Workspace
from .rows import Sheet, cut_short_note, readable, rows_to_show


@dataclass(frozen=True, eq=False)
class Batch:
    table: Table  # how the file was read
    counts: str
    sheet: Sheet
    download_name: str
    flags: Listing | None


def needs(model: Model) -> str:
    if columns := model.origin.unnamed_columns:
        return f"The file needs the training file's {len(columns)} columns, or all but its target."
    return f"The file needs these columns: {listed([f.name for f in model.features], 12)}."


def priced(workspace: Workspace, model: Model, file: File, options: ReadOptions) -> Batch:
    def compute() -> Batch:
        return _batch(file.name, score_file(model, file.data, file.name, options))

    return workspace.remember("scored", (model, file, options), compute, "Predicting")


def _batch(name: str, scored: ScoredFile) -> Batch:
    results, tally = scored.results, scored.tally
    flagged, count = (results["flags"] != "").sum(), results["prediction"].count()
    counts = f"{name}: {counted(len(results), 'row')}, {count:,} priced, {flagged:,} flagged."
    shown = np.arange(min(len(results), rows_to_show(scored.table)))
    ours = scored.added_columns().iloc[shown]
    theirs = readable(scored.table, shown, scored.cells.iloc[shown])
    size = float(results["prediction"].abs().median()) if count else 1
    places = dict.fromkeys(ours.columns[:-1], max(0, 5 - math.floor(math.log10(size or 1))))
    note = cut_short_note(len(shown), len(results))
    sheet = Sheet(ours.join(theirs), places, note, lambda: to_csv(scored.joined()))
    rows = [{"Flag": flag, "Rows": number} for flag, number in tally.most_common()]
    flags = Listing.of(rows, {"Rows": words.count}) if rows else None
    return Batch(scored.table, counts, sheet, f"{PurePath(name).stem}_predictions.csv", flags)
