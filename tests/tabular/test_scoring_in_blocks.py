"""A long file is scored a block at a time, and each price and flag stays on its own row."""

import numpy as np
import pytest
from pytest import approx

from tabular.model import assessment
from tabular.model.scoring import score_file
from tests.models import trained

EMPTY = "no prediction: the row is empty, or repeats the names"
TOTAL = "this row looks like a total or a note, not a house"
GAP = "size: gap filled with the training median"
OUTSIDE = "size: outside the training range"


@pytest.mark.parametrize("block", [1, 4, 7, 100])
def test_prices_and_flags_stay_on_their_rows(monkeypatch, block):
    model = trained("size,price\n" + "\n".join(f"{n},{3 * n + 5}" for n in range(10, 1001, 10)))
    monkeypatch.setattr(assessment, "BLOCK_CELLS", block)  # one term, so this many rows
    sizes = [20 + n for n in range(18)]
    sizes[9] = 8
    rows = [f"house {n},{size}" for n, size in enumerate(sizes)]
    rows[5], rows[13] = "name,size", "house 13,"
    sizes[5], sizes[13] = np.nan, 505
    total = sum(size for n, size in enumerate(sizes) if n not in (5, 13))
    text = "\n".join(["name,size", *rows, f"Total,{total}"])

    scored = score_file(model, text.encode(), "new.csv")
    expected = 3 * np.array([*sizes, total]) + 5
    assert scored.results["prediction"].to_numpy() == approx(expected, nan_ok=True)
    flags = {5: EMPTY, 9: OUTSIDE, 13: GAP, 18: TOTAL}
    assert list(scored.results["flags"]) == [flags.get(row, "") for row in range(19)]
    assert scored.tally == dict.fromkeys([EMPTY, OUTSIDE, GAP, TOTAL], 1)
