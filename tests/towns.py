"""Made-up houses whose price has one of everything that Improve looks for."""

import numpy as np
import pandas as pd


def town(rows, seed=0):
    rng = np.random.default_rng(seed)
    area, age = np.exp(rng.normal(7.3, 0.5, rows)).round(), rng.integers(0, 100, rows)
    lat, lon = 47 + rng.random(rows), -122 + rng.random(rows)
    zipcode, garden = 98000 + rng.integers(0, 40, rows), rng.random(rows) < 0.4
    hill = np.exp(-((lat - 47.6) ** 2 + (lon + 121.7) ** 2) / 0.03)
    log = 6.5 + 0.8 * np.log(area) + 0.01 * np.abs(age - 60) + 0.9 * hill + 0.2 * np.sin(zipcode)
    price = np.exp(log + 0.1 * garden + rng.normal(0, 0.05, rows)).round(-2)
    columns = {"id": np.arange(rows) + 1, "area": area, "age": age, "lat": lat.round(5)}
    columns |= {"long": lon.round(5), "zipcode": zipcode, "garden": np.where(garden, "yes", "no")}
    columns |= {"style": rng.choice(["flat", "villa", "farm"], rows)}
    return pd.DataFrame(columns | {"price per sqft": (price / area).round(2), "price": price})
