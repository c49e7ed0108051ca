import os

import numpy as np
import pandas as pd
import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker takes all the browser tests, and any other file stays with its fixtures."""
    for item in items:
        group = "browser" if item.path.parent.name == "browser" else item.path.stem
        item.add_marker(pytest.mark.xdist_group(group))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("FORBID_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipped, and FORBID_SKIPS is set: {report.longrepr[2]}"
    return report


@pytest.fixture
def sales():
    """A table with the usual troubles: an id, gaps, a rare level, a yes/no and a date."""
    rng = np.random.default_rng(7)
    rows = 120
    area = rng.integers(600, 4000, rows).astype(float)
    district = rng.choice(["north", "south", "west"], rows, p=[0.5, 0.3, 0.2]).astype(object)
    district[5] = "island"
    garden = rng.choice(["yes", "no"], rows)
    price = 90 + 0.1 * area + 40 * (district == "south") + 25 * (garden == "yes")
    area[[3, 40, 77]] = np.nan
    return pd.DataFrame(
        {
            "Id": np.arange(1, rows + 1),
            "SalePrice": (price + rng.normal(0, 8, rows)).round(1),
            "area": area,
            "rooms": rng.integers(1, 7, rows),
            "district": district,
            "garden": garden,
            "sold": pd.Timestamp("2020-03-01") + pd.to_timedelta(rng.integers(0, 900, rows), "D"),
        }
    )


@pytest.fixture
def sales_csv(sales):
    return sales.to_csv(index=False).encode()
