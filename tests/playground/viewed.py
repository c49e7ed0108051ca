"""The tables and settings that the views are tried on."""

import pandas as pd

from playground.settings import Settings
from playground.workspace import Workspace
from tests.towns import town

TOWN = town(100)
SHAPED = {
    "features": ("area", "age", "lat", "long", "zipcode", "garden", "style"),
    "level_filters": (("style", ("flat", "farm")),),
    "codes": (("age", 9999),),
    "as_categories": ("zipcode",),
    "functions": (("area", "log"),),
    "degrees": (("area", 0), ("age", 2), ("lat", 1)),
    "products": ("area", "age"),
    "bends": (("age", 2),),
    "interactions": ("area", "garden"),
    "slopes": (("style", "age"),),
    "ratios": (("age", "area"),),
    "location": ("lat", "long"),
}


def csv(**columns):
    return pd.DataFrame(columns).to_csv(index=False)


def generated(**changes):
    return Workspace(), Settings().changed(**changes)
