"""A model trained as the app trains one, from a file's text or a DataFrame."""

import pandas as pd

from playground.settings import Settings
from playground.sources import File
from playground.workspace import Workspace


def opened(data, **changes):
    """The last column from all the others, on all the rows, unless `changes` say otherwise."""
    if isinstance(data, pd.DataFrame):
        data = data.to_csv(index=False)
    file = File.of("a.csv", data.encode() if isinstance(data, str) else data)
    own = {"source": "upload", "file": file.fingerprint, "held_out": 0}
    workspace, settings = Workspace([file]), Settings().changed(**own | changes)
    *features, target = workspace.table(settings.data).kinds
    return workspace, settings.changed(**{"target": target, "features": tuple(features)} | changes)


def trained(data, **changes):
    workspace, settings = opened(data, **changes)
    return workspace.model(settings)
