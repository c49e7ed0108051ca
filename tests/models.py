"""A model trained as the app trains one, from a file's text."""

from playground.settings import Settings
from playground.sources import Upload
from playground.workspace import Workspace
from tabular import ReadOptions


def trained(data, with_workspace=False, **changes):
    """The last column from all the others, on all the rows, unless `changes` say otherwise."""
    upload, workspace = (
        Upload("a.csv", data.encode() if isinstance(data, str) else data),
        Workspace(),
    )
    workspace.uploads[upload.fingerprint] = upload
    reading = ReadOptions(**{k: changes.pop(k) for k in vars(ReadOptions()) if k in changes})
    *features, target = upload.table(reading).kinds
    own = {"source": "upload", "file": upload.fingerprint, "reading": reading, "held_out": 0}
    settings = Settings().changed(**own | {"target": target, "features": tuple(features)} | changes)
    model = workspace.model(settings)
    return (workspace, settings, model) if with_workspace else model
