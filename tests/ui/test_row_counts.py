"""What the status line says became of the rows, against pandas."""

import numpy as np
import pytest

from tests.ui.by_the_book import FEATURES


@pytest.mark.parametrize(("gaps", "fate"), [("fill", "filled"), ("drop", "dropped")])
def test_a_row_with_several_troubles_is_counted_once(open_app, sales, gaps, fate):
    sales.loc[::5, "area"] = np.nan
    sales.loc[::7, "SalePrice"] = np.nan
    sales.loc[::15, "garden"] = np.nan
    app = open_app().upload("sales.csv", sales.to_csv(index=False).encode())
    app.session.change(
        features=tuple(FEATURES), filters=(("rooms", 3.0, None),), gaps=gaps, held_out=0
    )
    said = app.visit("data").text
    wanted = sales[sales["rooms"] >= 3]
    priced = wanted.dropna(subset="SalePrice")
    whole = priced.dropna(subset=FEATURES)
    assert f"· {len(priced if gaps == 'fill' else whole)} training rows, 0 held out" in said
    assert f"· {len(sales) - len(wanted)} filtered out" in said
    assert f"· {len(wanted) - len(priced)} with no target left out" in said
    assert f"· {len(priced) - len(whole)} with gaps {fate}" in said
