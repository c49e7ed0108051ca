"""What each column of a table can be used for, judged on the training rows."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from .. import clues, guess
from ..engine import MAX_CELLS, MAX_TERMS, Floats
from ..places import coordinates
from ..prepare import Rows, Selection
from ..table import Table

POSTCODE = r"\b(zip|zipcode|postcode|postal|plz|block)\b"


@dataclass(frozen=True, eq=False)
class Survey:
    table: Table
    rows: Rows  # those that are searched on
    observed: Floats  # their training targets
    held: Floats
    training: pd.DataFrame  # all the training rows, for what must hold in every one
    is_positive: bool  # whether the target has a log in every row that is used
    left_out: dict[str, str]  # with the reason
    doubtful: list[str]  # kept, though they follow the target almost exactly
    narrow: dict[str, int]  # numbers and small categories, the strongest first, with their terms
    wide: list[str]  # categories with many levels
    levels: dict[str, int]  # of each category, those that two rows share
    coordinates: tuple[str, ...]
    most_terms: int

    @property
    def room_for_location(self) -> int:
        return min(self.most_terms * 2 // 5, len(self.observed) // 4) if self.coordinates else 0


def survey_of(table: Table, selection: Selection, rows: Rows, searched: Rows) -> Survey:
    target, sample = selection.target, table.frame.take(np.sort(searched.training))
    names = [name for name in table.kinds if name != target and guess.varies(sample[name])]
    left_out = dict.fromkeys(
        sorted(guess.giveaways(table, sample, names, target)), "gives the answer away"
    )
    training = table.frame.take(rows.training)
    copies = _copies(table, sample, names, target)
    if clues.says(
        target, f"{clues.PRICE}|{clues.TARGETS[-1]}"
    ):  # in a table of x and y, it is the find
        left_out |= dict.fromkeys(copies, "gives the answer away")
    narrow, wide, levels = {}, [], {}
    for name in [name for name in names if name not in left_out]:
        kind, column = table.kinds[name], training[name]
        is_postcode = kind == "number" and clues.says(name, POSTCODE) and not (column % 1 > 0).any()
        if kind in ("category", "text") or is_postcode:
            counts = column.value_counts(dropna=False)
            if counts[counts > 1].sum() < len(column) / 5:
                left_out[name] = "is different in nearly every row"
                continue
            levels[name] = int((counts > 1).sum())
            if kind == "category" and len(counts) <= guess.MOST_LEVELS:
                narrow[name] = len(counts)
            else:
                wide.append(name)
        elif clues.is_id(table.frame[name]) or clues.is_label(column):
            left_out[name] = "numbers the rows"
        else:
            narrow[name] = 1 + column.hasnans
    strength = {n: np.nan_to_num(abs(guess.relation(sample[n], sample[target]))) for n in narrow}
    used, y = np.append(rows.training, rows.held), table.frame[target].to_numpy()
    return Survey(
        table,
        searched,
        y[searched.training],
        y[searched.held],
        training,
        bool((y[used] > 0).all()) and table.kinds[target] == "number",
        left_out,
        [name for name in copies if name not in left_out],
        dict(sorted(narrow.items(), key=lambda item: -strength[item[0]])),
        wide,
        levels,
        both if set(both := coordinates(table)) <= narrow.keys() else (),
        min(MAX_TERMS, MAX_CELLS // len(used)),
    )


def _copies(table: Table, sample: pd.DataFrame, names: list[str], target: str) -> list[str]:
    """Whatever it is called, no honest feature of a real house ranks it just as its price does."""
    if len(sample) < 30:
        return []
    numbers = [n for n in names if table.kinds[n] == "number" and not clues.says(n, clues.SIZE)]
    some = sample.head(2000)
    ranks = some[target].rank()
    copies = [n for n in numbers if abs(guess.relation(some[n].rank(), ranks)) > 0.995]
    return copies if len(copies) < len(names) else []
