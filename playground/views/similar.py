"""The training houses that are most like one house, in what matters most to the price."""

import numpy as np

from tabular.features import encode
from tabular.model.explanation import House, as_frame

from ..listing import Listing
from ..settings import Settings
from ..workspace import Workspace
from .effects import importances
from .rows import cell_writer, readable

HOUSES, COMPARED, SHOWN = 5, 10, 7
NEARNESS = 5  # a place counts as alike only if it is much nearer than most


def similar_houses(workspace: Workspace, settings: Settings, house: House) -> Listing:
    model, problem = workspace.model(settings), workspace.problem(settings)
    own, features = encode(model.features, as_frame(house))[0], {f.name: f for f in model.features}
    distance, names = np.zeros(len(problem.y)), list[str]()
    for each in importances(workspace, settings)[:COMPARED]:
        for feature in (features[name] for name in each.features if features[name].columns):
            places = [model.design.position[column] for column in feature.columns]
            if feature.kind == "category":
                level = [place for place in places if own[place]]
                apart = 1 - problem.X[:, level[0]] if level else problem.X[:, places].sum(axis=1)
            else:
                x = problem.X[:, places[0]]
                apart = np.abs(x - own[places[0]]) / (np.abs(x - feature.fill).mean() or 1)
            distance += each.size * apart * (NEARNESS if len(each.features) > 1 else 1)
            names.append(feature.name)
    nearest = np.argpartition(distance, min(HOUSES, len(distance)) - 1)[:HOUSES]
    rows = problem.data.rows.training[nearest[np.argsort(distance[nearest], kind="stable")]]
    frame = readable(workspace.edited(settings), rows)[[model.target.name, *names[:SHOWN]]]
    frame.insert(0, "Data row" + " " * ("Data row" in frame), rows + 1)
    return Listing(frame, dict.fromkeys(frame.columns, cell_writer(workspace, settings)))
